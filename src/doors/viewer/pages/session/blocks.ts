// The blocks that an entry's body is made of.
import { html } from 'hono/html';
import type { Bounded, Diff, DiffLine } from '../../conversation/types.ts';
import { highlighted } from '../../highlight.ts';
import type { Html } from '../../layout.ts';
import { messageHtml } from '../../markdown.ts';
import type { SessionWords } from '../../words/session.ts';

const SIGNS: Record<DiffLine['type'], string> = { added: '+', removed: '-', same: ' ', gap: '⋯' };

export function proseBlock({ head, omittedLines, tail }: Bounded, words: SessionWords): Html {
  // The cut may lie inside a code block, so the end is not taken for Markdown.
  return html`<div class="prose">${messageHtml(head, words.image)}${gap(omittedLines, words)}${tail && html`<pre>${tail}</pre>`}</div>`;
}

export function codeBlock({ head, omittedLines, tail }: Bounded, words: SessionWords, language = ''): Html {
  const end = tail && html`${gap(omittedLines, words) || '\n'}${highlighted(tail, language)}`;
  return html`<pre class="block"><code>${highlighted(head, language)}${end}</code></pre>`;
}

export function diffBlock({ lines, omittedLines, removed, isSample }: Diff, words: SessionWords): Html {
  if (lines.length === 0) return html`<p class="faint">${words.noChange}</p>`;
  const rows = lines.map(
    ({ type, text, number }) => html`<span data-line="${number}" class="${type}">${SIGNS[type]} ${text}\n</span>`,
  );
  const note = isSample ? words.everyMatch : removed === undefined && words.earlierUnknown;
  const isNumbered = lines.some(({ number }) => number !== undefined);
  return html`<pre class="block diff ${isNumbered && 'numbered'}">${rows}${gap(omittedLines, words)}</pre>${note && html`<p class="faint">${note}</p>`}`;
}

export function diffCounts({ added, removed }: Diff): Html {
  return html`<span class="counts"><span class="plus">+${added}</span>${removed !== undefined && html` <span class="minus">−${removed}</span>`}</span>`;
}

// The words are an attribute, so that a search cannot match them and a copy does not take them for output.
function gap(lines: number, words: SessionWords): Html | false {
  return lines > 0 && html`<span class="omitted" data-label="${words.omitted(lines)}">\n</span>`;
}
