// Markdown as HTML. Markup in the text stays text, and nothing is loaded from elsewhere.
import { html } from 'hono/html';
import MarkdownIt, { type Token } from 'markdown-it';
import { ownMarkdown } from '../../core/text/markdown-parser.ts';
import { oneLine } from '../../core/text/text.ts';
import { highlighted } from './highlight.ts';
import { type Html, refLink } from './layout.ts';

const REF = /\[([\w-]{4,}(?:\.[\w-]+)?:[0-9a-z]{1,10})\]/;
const WEB_ADDRESS = /^https?:\/\//i;
/** A heading or a paragraph is its opening, its text and its closing. */
const BLOCK_TOKENS = 3;
/** A title comes from this many characters, however long its message is. */
const TITLE_SOURCE = 2000;
/** A message's headings rank below the page's own. */
const HEADINGS: Record<string, string> = { h1: 'h3', h2: 'h4', h3: 'h5', h4: 'h6', h5: 'h6' };

// These rules would take from the text: a link's definition, the backslashes of a path, or the layout of pasted output.
const messages = new MarkdownIt({ linkify: true }).disable(['reference', 'code', 'lheading', 'entity', 'escape']);
messages.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

/** A briefing of our own, with its refs as links. */
export function briefingHtml(markdown: string): Html {
  const withRefs = (text: string): Html =>
    html`${text.split(REF).map((part, index) => (index % 2 === 1 ? refLink(part) : part))}`;
  // The page has the title already, and needs no command line.
  return draw(ownMarkdown.parse(markdown, {}).slice(BLOCK_TOKENS, -BLOCK_TOKENS), { text: withRefs, image: '' });
}

/** What a person or an agent wrote. `image` is the word that stands for a picture. */
export function messageHtml(markdown: string, image: string): Html {
  return draw(messages.parse(markdown, {}), { text: (text) => html`${text}`, image });
}

/** The start of a message on one line and without its markup, for a title. */
export function plainLine(markdown: string): string {
  return oneLine(plainText(messages.parse(markdown.slice(0, TITLE_SOURCE).toWellFormed(), {}))) || oneLine(markdown);
}

function plainText(tokens: Token[]): string {
  const texts = tokens.map(({ type, markup, content, children, info, nesting, block }) => {
    if (children) return plainText(children);
    if (type === 'list_item_open' && info) return ` ${info}${markup} `;
    if (markup.startsWith('_') && nesting !== 0) return markup;
    return block || type.endsWith('break') ? ` ${content}` : content;
  });
  return texts.join('');
}

interface Style {
  text(text: string): Html;
  image: string;
}

function draw(tokens: Token[], style: Style): Html {
  let linkEnd = html``;
  const drawn = tokens.map((token): Html => {
    const { type, content, children } = token;
    switch (type) {
      case 'inline':
        return draw(children ?? [], style);
      case 'fence':
        return html`<pre><code>${highlighted(content, token.info.trim().split(/\s/)[0] ?? '')}</code></pre>`;
      case 'code_inline':
        return html`<code>${content}</code>`;
      case 'softbreak':
      case 'hardbreak':
        return html`<br>`;
      case 'image':
        return html`<span class="faint">[${style.image}: ${content} ${token.attrGet('src')}]</span>`;
      case 'link_open': {
        const address = String(token.attrGet('href'));
        const isWeb = WEB_ADDRESS.test(address);
        linkEnd = isWeb ? html`</a>` : html`</span>`;
        return isWeb
          ? html`<a href="${address}" title="${address}" target="_blank" rel="noopener noreferrer nofollow">`
          : html`<span class="path" title="${address}">`;
      }
      case 'link_close':
        return linkEnd;
      case 'list_item_open':
        // Answers to questions 1 and 3 keep their numbers.
        return token.info ? html`<li value="${token.info}">` : html`<li>`;
      default:
        // Underscores are far more often part of a name, as in __init__.py, than emphasis.
        if (token.markup.startsWith('_') && token.nesting !== 0) return html`${token.markup}`;
        return token.tag ? tagOf(token) : style.text(content);
    }
  });
  return html`${drawn}`;
}

/** The name is the parser's own, never the text's. */
function tagOf({ tag, nesting, hidden }: Token): Html {
  if (hidden) return html``;
  const name = HEADINGS[tag] ?? tag;
  return nesting < 0 ? html`</${name}>` : html`<${name}>`;
}
