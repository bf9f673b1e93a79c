import { html } from 'hono/html';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { type Html, refLink } from './layout.ts';

const REF = /\[([\w-]{4,}(?:\.[\w-]+)?:[0-9a-z]{1,10})\]/;

/** A briefing of our own as HTML, with its refs as links. Anything but its few kinds of node stays text. */
export function briefingHtml(markdown: string): Html {
  // The page has the title already, and needs no command line.
  return html`${fromMarkdown(markdown).children.slice(1, -1).map(draw)}`;
}

function draw(node: Nodes): Html {
  const inner = 'children' in node ? node.children.map(draw) : [];
  switch (node.type) {
    case 'heading':
      return html`<h2>${inner}</h2>`;
    case 'paragraph':
      return html`<p>${inner}</p>`;
    case 'list':
      return html`<ul>${inner}</ul>`;
    case 'listItem':
      return html`<li>${inner}</li>`;
    case 'code':
      return node.lang === 'diff' ? diffHtml(node.value) : html`<pre>${node.value}</pre>`;
    case 'inlineCode':
      return html`<code>${node.value}</code>`;
    case 'text':
      return html`${node.value.split(REF).map((part, index) => (index % 2 === 1 ? refLink(part) : part))}`;
    default:
      return html`${'value' in node ? node.value : inner}`;
  }
}

export function diffHtml(diff: string): Html {
  return html`<pre>${diff.split(/(?<=\n)/).map((line) => html`<span class="${line.startsWith('-') ? 'removed' : 'added'}">${line}</span>`)}</pre>`;
}
