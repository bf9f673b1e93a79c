import type { View } from '../words/view.ts';
import { type Block, bullet, code, fence, type Inline, paragraph, serialise } from './markdown.ts';
import { byteLength, headBytes } from './text.ts';

export interface Labelled {
  label: Inline;
  /** Undefined for a part that is only its label. */
  text: string | undefined;
}

/** Pages that may be saved or passed on, so that not even a terminal gets them laid out. */
export interface Verbatim {
  verbatim: Iterable<string>;
}

/** A page holds at least this much text, however small the budget. */
const LEAST_TEXT_BYTES = 16;

/** Lays texts out verbatim, each fenced under its label, on pages of at most `room` bytes. It reads no further than it is asked. */
export function* paginate(parts: Iterable<Labelled>, room: number): Generator<string> {
  let page = '';
  let inList = false;
  for (const { label, text } of parts) {
    const lead = serialise(text === undefined ? bullet(label) : paragraph(label));
    if (text === undefined) {
      if (page && byteLength(page + lead) >= room) {
        yield page;
        page = '';
      }
      page += page && !inList ? `\n${lead}` : lead;
    }
    inList = text === undefined;
    for (let rest = text === '' ? ' ' : text; rest; ) {
      const left = room - byteLength(page + lead) - 1;
      const [piece, fenced] = largestFence(rest, left);
      // Rather begin a new page than leave a scrap of the text at the foot of this one.
      if (!page || (byteLength(fenced) <= left && (piece.length === rest.length || left >= room / 4))) {
        page += `${page && '\n'}${lead}${fenced}`;
        rest = rest.slice(piece.length);
        if (!rest) break;
      }
      yield page;
      page = '';
    }
  }
  if (page) yield page;
}

// The fence grows with the runs of backticks inside it, so its size is known only by trying.
function largestFence(text: string, room: number): [piece: string, fenced: string] {
  for (let bytes = room - 9; ; ) {
    let piece = headBytes(text, Math.max(bytes, LEAST_TEXT_BYTES));
    const lineEnd = piece.lastIndexOf('\n') + 1;
    if (piece.length < text.length && lineEnd > piece.length / 2) piece = piece.slice(0, lineEnd);
    const fenced = serialise(fence(piece.replace(/\n$/, '')));
    const excess = byteLength(fenced) - room;
    if (excess <= 0 || bytes <= LEAST_TEXT_BYTES) return [piece, fenced];
    bytes = Math.max(bytes - excess, Math.floor(bytes / 2));
  }
}

export function sizeOf(...blocks: Block[]): number {
  return blocks.reduce((sum, block) => sum + byteLength(serialise(block)) + 1, 0);
}

/** Groups whole texts, in order, into pages of at most `room` bytes. A text over that has a page to itself. */
export function groupIntoPages(texts: string[], room: number): string[][] {
  const pages: string[][] = [[]];
  let left = room;
  for (const text of texts) {
    const size = byteLength(text) + 1;
    if (size > left && pages.at(-1)?.length) {
      pages.push([]);
      left = room;
    }
    pages.at(-1)?.push(text);
    left -= size;
  }
  return pages;
}

/** A document is the user's own Markdown, so it is printed as it is. */
export function textPages(text: string, again: string, { say, budget, command, layout }: View): Verbatim {
  const footer = (page: number): string =>
    `\n\n${serialise(paragraph(say.nextPage, code(command(`${again} --page ${page + 1}${layout}`))))}`;
  const pages: string[] = [];
  let rest = text;
  while (byteLength(rest) > budget) {
    const head = headBytes(rest, Math.max(16, budget - byteLength(footer(pages.length + 1))));
    const piece = head.lastIndexOf('\n') > head.length / 2 ? head.slice(0, head.lastIndexOf('\n') + 1) : head;
    pages.push(piece.replace(/\n$/, '') + footer(pages.length + 1));
    rest = rest.slice(piece.length);
  }
  return { verbatim: [...pages, rest] };
}
