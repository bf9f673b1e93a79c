// Marks a search's words in markup that is already drawn, so that a match may run across emphasis or coloured code.
import { html, raw } from 'hono/html';
import type { Finder } from '../../core/matching/finder.ts';
import type { Html } from './layout.ts';

const TAG = /(<[^>]*>)/;
/** All that `html` and the highlighter write. */
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", '#x27': "'" };
const BLOCK_END = /^<(?:br|\/(?:p|li|h\d|t[dh]|pre|div))>/;
/** Characters of a long text that are shown on each side of a match. */
const AROUND = 400;

/** Undefined if the text has no match. The best one gets the id `target`. */
export function marked(markup: Html, find: Finder): Html | undefined {
  // Text stands at the even places, and tags at the odd ones.
  const parts = String(markup).split(TAG);
  const texts = parts.map((part, index) => (index % 2 === 0 ? unescaped(part) : spaceOf(part)));
  const matches = find(texts.join(''));
  if (!matches) return undefined;
  let end = 0;
  const drawn = texts.map((text, index) => {
    const start = end;
    end += text.length;
    if (index % 2 === 1) return raw(parts[index]);
    let done = 0;
    const pieces = matches.spans
      .filter(({ from, to }) => text !== '' && from < end && to > start)
      .map((span) => {
        const [from, to] = [Math.max(0, span.from - start), span.to - start];
        const before = text.slice(done, from);
        const isTarget = span === matches.best && span.from >= start;
        done = to;
        return html`${before}<mark${isTarget && html` id="target"`}>${text.slice(from, to)}</mark>`;
      });
    return html`${pieces}${text.slice(done)}`;
  });
  return html`${drawn}`;
}

/** The stretch of a plain text around its best match, marked. */
export function markedExcerpt(text: string, find: Finder): Html | undefined {
  const best = find(text)?.best;
  if (!best) return undefined;
  const [from, to] = [Math.max(0, best.from - AROUND), best.to + AROUND];
  const before = text.slice(from, best.from).replace(/^.*\n/, (line) => (from > 0 ? '' : line));
  const after = text.slice(best.to, to).replace(/\n.*$/, (line) => (to < text.length ? '' : line));
  const match = text.slice(best.from, best.to);
  // Words that lie far apart are not all in the stretch.
  return marked(html`${before + match + after}`, find) ?? html`${before}<mark id="target">${match}</mark>${after}`;
}

function spaceOf(tag: string): string {
  return BLOCK_END.test(tag) ? '\n' : '';
}

function unescaped(text: string): string {
  return text.replace(/&([#\w]+);/g, (entity, name: string) => ENTITIES[name] ?? entity);
}
