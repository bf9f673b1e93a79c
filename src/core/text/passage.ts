// A text that is shown a few whole statements at a time. What one page leaves out, the next one gives.
import { once } from '../once.ts';
import type { Entry, Size } from './budget.ts';
import { GAP, UNIT } from './clip.ts';
import type { Block } from './markdown.ts';
import { byteLength, headBytes } from './text.ts';

/** Gives each statement of a text a score. The lowest are shown first. */
export type Order = (statements: Statement[]) => number[];

export interface Statement {
  text: string;
  bytes: number;
  /** It is a line of code, of a log or of a table. */
  isBulk: boolean;
}

interface Piece {
  text: string;
  place: number;
  statement: number;
  /** The bytes of this piece and of all that go before it. */
  total: number;
  /** The same, as a form's size counts them. */
  cost: number;
}

export interface Passage {
  text(): string;
  order: Order;
  /** The most of it that one page may hold. */
  pageBytes: number;
  /** `shown` is empty for a size of 0. */
  block(shown: string): Block | undefined;
}

/** A longer line is taken a sentence at a time. */
const LONG_LINE_BYTES = 450;
const PIECE_BYTES = 160;
/** A shorter code block is a command or a name, and part of the sentence around it. */
const SHORT_CODE_BYTES = 240;
/** The mark of a cut takes room too, so a slight excess is kept whole. */
const SLACK = 1.1;
const AFTER_ALL_PROSE = 1e9;
/** Code and logs that go after the prose count so many times, which leaves their room to other texts. */
const BULK_COST = 3;
const HEADING = /^(?:#{1,6} |\*\*[^*\n]+\*\*:?$)/;
const FENCE = /^ *```[^`]*$/;
/** Of a longer text, only so much of each end is ever offered. */
const END_CHARACTERS = 100_000;
const NOT_WORDS = /[^\p{L}\p{M}\s,.'、。]/gu;

/** An entry whose forms hold so many bytes of the text. */
export function passage(sizes: (Size | false)[], source: Passage): Entry {
  const pieces = once(() => piecesOf(source.text(), source.order));
  const fits = (bytes: number): boolean => byteLength(source.text()) <= Math.min(bytes, source.pageBytes) * SLACK;

  function from(start: number, steps: Size[]): Entry {
    const endAt = (bytes: number): number => endOf(pieces(), start, bytes, source.pageBytes);
    const shownAt = (bytes: number): string => {
      if (bytes === 0) return '';
      return start === 0 && fits(bytes) ? source.text() : joined(pieces(), start, endAt(bytes));
    };
    let last: { shown: string; block: Block | undefined } | undefined;
    const forms: Entry = steps.map(([rank, bytes]) => ({
      rank,
      block() {
        const shown = shownAt(bytes);
        // The same block again is not serialised again.
        if (last?.shown !== shown) last = { shown, block: source.block(shown) };
        return last.block;
      },
    }));
    forms.rest = (index) => {
      const bytes = steps[index]?.[1] ?? 0;
      if (start === 0 && fits(bytes)) return [];
      const end = bytes === 0 ? start : endAt(bytes);
      const next = pieces()[end];
      return next
        ? from(
            end,
            steps.filter(([, size]) => size >= next.cost),
          )
        : [];
    };
    return forms;
  }

  return from(
    0,
    sizes.filter((step) => step !== false).sort((a, b) => a[1] - b[1]),
  );
}

export const fromStart: Order = (statements) => statements.map((_, index) => index);

/** From both ends inwards: a question may come before or after a paste, and a reply's conclusion comes last. */
export function byEnds(headShare: number): Order {
  return (statements) => {
    let [before, after] = [0, statements.reduce((sum, { bytes }) => sum + bytes, 0)];
    return statements.map(({ bytes }) => {
      after -= bytes;
      const score = Math.min((before + 1) / headShare, (after + 1) / (1 - headShare));
      before += bytes;
      return score;
    });
  };
}

/** Sentences go before code, logs and tables. */
export function proseFirst(order: Order): Order {
  return (statements) => {
    const ofProse = order(statements.map((one) => (one.isBulk ? { ...one, bytes: 0 } : one)));
    return order(statements).map((score, index) =>
      statements[index]?.isBulk ? AFTER_ALL_PROSE + score : (ofProse[index] ?? 0),
    );
  };
}

/** A plan or a ticket keeps the start of each of its sections. */
export const byOutline: Order = (statements) => {
  const isHeading = ({ text }: Statement): boolean => HEADING.test(text.trimEnd());
  if (statements.filter(isHeading).length < 2) return byEnds(0.8)(statements);
  let depth = 0;
  return statements.map((statement) => {
    depth = isHeading(statement) ? 0 : depth + statement.bytes;
    return depth;
  });
};

/** How much of a text is sentences, and not code, logs or tables. */
export function proseBytes(text: string): number {
  return statementsOf(text).reduce((sum, { bytes, isBulk }) => sum + (isBulk ? 0 : bytes), 0);
}

function statementsOf(whole: string): Statement[] {
  const ends =
    whole.length > 2 * END_CHARACTERS
      ? `${whole.slice(0, END_CHARACTERS)}\n${GAP}\n${whole.slice(-END_CHARACTERS)}`.toWellFormed()
      : whole;
  return blocksOf(ends).flatMap(({ lines, isCode }) => {
    const code = isCode ? lines.join('') : '';
    if (code && byteLength(code) <= SHORT_CODE_BYTES) return { text: code, bytes: byteLength(code), isBulk: false };
    const signs = isCode ? [] : lines.map(isMostlySigns);
    return lines.flatMap((line, index) => {
      // One line with many signs may be a sentence about code. Several in a row are a listing.
      const isBulk = isCode || !!(signs[index] && (signs[index - 1] || signs[index + 1]));
      const texts = byteLength(line) > LONG_LINE_BYTES ? line.split(UNIT) : [line];
      return texts.map((text) => ({ text, bytes: byteLength(text), isBulk }));
    });
  });
}

/** The fenced blocks and what lies between them. A fence that is never closed holds no code. */
function blocksOf(text: string): { lines: string[]; isCode: boolean }[] {
  let block = { lines: [] as string[], isCode: false };
  const blocks = [block];
  const begin = (isCode: boolean): void => {
    block = { lines: [], isCode };
    blocks.push(block);
  };
  for (const line of text.match(/[^\n]+\n*|\n+/g) ?? []) {
    const [isFence, wasCode] = [FENCE.test(line), block.isCode];
    if (isFence && !wasCode) begin(true);
    block.lines.push(line);
    if (isFence && wasCode) begin(false);
  }
  block.isCode = false;
  return blocks;
}

function isMostlySigns(line: string): boolean {
  if (/^\s*(?:[-*・]|\d{1,3}[.)]) /.test(line)) return false;
  const start = line.slice(0, 200);
  return /^\||^\s+(?:at|File) /.test(start) || start.replace(NOT_WORDS, '').length < start.length * 0.8;
}

/** In the order in which they are shown. */
function piecesOf(whole: string, order: Order): Piece[] {
  const statements = statementsOf(whole);
  const scores = order(statements);
  const pieces = statements
    .flatMap(({ text }, statement) => chunksOf(text).map((chunk) => ({ text: chunk, statement })))
    .map((piece, place) => ({ ...piece, place, total: 0, cost: 0 }))
    .sort((a, b) => (scores[a.statement] ?? 0) - (scores[b.statement] ?? 0));
  let [total, cost] = [0, 0];
  for (const piece of pieces) {
    const bytes = byteLength(piece.text);
    total += bytes;
    cost += (scores[piece.statement] ?? 0) < AFTER_ALL_PROSE ? bytes : bytes * BULK_COST;
    Object.assign(piece, { total, cost });
  }
  return pieces;
}

function chunksOf(text: string): string[] {
  const chunks: string[] = [];
  for (let at = 0; at < text.length; ) {
    const rest = text.slice(at, at + PIECE_BYTES + 1);
    const head = byteLength(rest) <= PIECE_BYTES ? rest : headBytes(rest, PIECE_BYTES);
    const chunk = head === rest ? head : head.replace(/(?<=[\s、。,])[^\s、。,]{1,40}$/u, '');
    chunks.push(chunk);
    at += chunk.length;
  }
  return chunks;
}

/** Takes at least one piece, and ends inside a statement only if most of the room would otherwise go unused. */
function endOf(pieces: Piece[], start: number, bytes: number, pageBytes: number): number {
  const spent = pieces[start - 1]?.total ?? 0;
  const room = Math.min(bytes - spent, pageBytes);
  let [end, wholeEnd] = [start + 1, start];
  for (; ; end++) {
    const [last, next] = [pieces[end - 1], pieces[end]];
    if (last?.statement !== next?.statement) wholeEnd = end;
    if (!next || next.total - spent > room || next.cost > bytes) break;
  }
  const used = (pieces[wholeEnd - 1]?.total ?? 0) - spent;
  return used > ((pieces[end - 1]?.total ?? 0) - spent) / 3 ? wholeEnd : end;
}

function joined(pieces: Piece[], start: number, end: number): string {
  const shown = pieces.slice(start, end).sort((a, b) => a.place - b.place);
  const parts = shown.map(({ text, place }, index) => {
    const before = shown[index - 1];
    if (place === (before?.place ?? -1) + 1) return text;
    return before?.text.endsWith('\n')
      ? `${GAP}\n${text}`
      : `${before && !before.text.endsWith(' ') ? ' ' : ''}${GAP} ${text}`;
  });
  const text = parts.join('').trimEnd();
  return shown.at(-1)?.place === pieces.length - 1 ? text : `${text} ${GAP}`;
}
