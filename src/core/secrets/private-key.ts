// A private key is found by its body, so that it is hidden without its first or last line, and those alone hide nothing.
import type { Rule, Span } from './rule.ts';

/** The pieces of one PEM block, as far as the text has them. */
interface Block extends Span {
  opening?: string | undefined;
  closing?: string | undefined;
  hasBody: boolean;
  hasKeyLine: boolean;
}

const PIECE =
  /(-{4,5} ?BEGIN [A-Z\d ]{1,40}-{4,5}|Private-Lines: \d+|Public-Lines: \d+)|(-{4,5} ?END [A-Z\d ]{1,40}-{4,5})|(?<![A-Za-z\d+/])(?:(?<=\\)n|(?<!\\))([A-Za-z\d+/]{40,}={0,2})/g;
const BREAK = String.raw`(?:\r?\n|(?:\\{1,2}r)?\\{1,2}n)`;
const BREAKS = new RegExp(BREAK);
/** A line too short to be known for a part of a key, unless it is next to one. */
const SHORT_LINE = String.raw`(?![A-Z]?[a-z]+\b|\d+\b)[A-Za-z\d+/]{4,39}={0,2}`;
const MARGIN = String.raw`[ \t]{0,20}(?:\d{1,6}[→\t])?`;
const SHORT_AFTER = new RegExp(String.raw`^(?:${BREAK}${MARGIN})?${SHORT_LINE}(?=${BREAK}|["'…]|\.{3}| \[…|$)`);
const SHORT_BEFORE = new RegExp(String.raw`(?<=^|[\s…→"]|\\n)${SHORT_LINE}${BREAK}${MARGIN}$`);
const LINE_START = /(?:^|\n|\\n)[ \t>-]*(?:\S{0,60}[→\t:|-] ?)?$/;
const LINE_END = /^(?:\r?\n|\\+[nr]|$)/;
const HEADER_FIELD = /\b(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*/g;
const WORDS = /[a-z]{2} +[a-z]{2}|[\u3041-\u9fff]/i;
const GAP_CHARS = 240;
const NEAR_CHARS = 80;

function keysIn(text: string): Span[] {
  return blocksIn(text).flatMap((block) => {
    const { opening, closing, hasBody, hasKeyLine } = block;
    const armour = opening ?? closing;
    if (armour ? !/private/i.test(armour) : !hasKeyLine) return [];
    const before = opening ? undefined : SHORT_BEFORE.exec(textBefore(text, block.from))?.[0];
    const after = closing ? undefined : SHORT_AFTER.exec(text.slice(block.to, block.to + NEAR_CHARS))?.[0];
    if (!hasBody && !before && !after) return [];
    return [{ from: block.from - (before?.length ?? 0), to: block.to + (after?.length ?? 0) }];
  });
}

function blocksIn(text: string): Block[] {
  const blocks: Block[] = [];
  for (const { 0: whole, 1: opening, 2: closing, 3: body, index } of text.matchAll(PIECE)) {
    // A commit's id or a checksum.
    if (body && /^[\da-f]+$/.test(body)) continue;
    const to = index + whole.length;
    const from = to - (body ?? whole).length;
    let block = blocks.at(-1);
    const gap = block && from - block.to <= GAP_CHARS ? text.slice(block.to, from) : undefined;
    if (!block || opening || block.closing || gap === undefined || !isLayout(gap)) {
      block = { from, to, opening, hasBody: false, hasKeyLine: false };
      blocks.push(block);
    } else block.hasBody ||= /[A-Za-z\d]{3}/.test(gap);
    block.to = to;
    block.closing = closing;
    block.hasBody ||= body !== undefined;
    block.hasKeyLine ||= body !== undefined && isKeyLine(text, from, to);
  }
  return blocks;
}

/** Line breaks, quotes, line numbers and the like, but nobody's words. */
function isLayout(gap: string): boolean {
  const lines = gap.replace(HEADER_FIELD, '').split(BREAKS);
  if (lines.length === 1) return !/(?:^|\s)[A-Z]?[a-z]+[\s.,]|[\u3041-\u9fff]/.test(lines[0] ?? '');
  return lines.length <= 8 && !lines.some((line) => WORDS.test(line));
}

/** A whole line of base64, as wide as OpenSSL and OpenSSH write theirs, perhaps with the `+` of a diff. */
function isKeyLine(text: string, from: number, to: number): boolean {
  if (to - from > 71) return false;
  const line = text.slice(from, to);
  const isWide = /^\+?(?:.{64}|.{70})$/.test(line);
  const isMixed = /\d/.test(line) && /[a-z]/.test(line) && line.replace(/[^A-Z]/g, '').length >= 12;
  return isWide && isMixed && LINE_END.test(text.slice(to, to + 4)) && LINE_START.test(textBefore(text, from));
}

function textBefore(text: string, index: number): string {
  return text.slice(Math.max(0, index - NEAR_CHARS), index);
}

export const PRIVATE_KEY: Rule = {
  name: 'a private key',
  cue: /private key|private-lines|\b[\w+/]{40}/i,
  find: keysIn,
};
