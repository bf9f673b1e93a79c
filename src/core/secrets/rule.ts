import { type Value, valueAt } from './value.ts';

export interface Span {
  from: number;
  to: number;
}

/** Examples of what the rules hide and keep are in `fixtures/secrets.txt`. */
export interface Rule {
  name: string;
  /** Cheap to look for, and in every text in which `find` finds something. Letter case is ignored. */
  cue: RegExp;
  /** Must take linear time. */
  find(text: string): Span[];
}

/** Finds each match of a global pattern, less its first group: the lead, which is kept. */
export function matching(pattern: RegExp, accepts: (secret: string) => boolean = () => true): Rule['find'] {
  return (text) =>
    [...text.matchAll(pattern)]
      .map(({ 0: whole, 1: lead = '', index }) => ({ from: index + lead.length, to: index + whole.length }))
      .filter(({ from, to }) => accepts(text.slice(from, to)));
}

/** Finds the value, bare or in quotes, that follows each match of a global pattern. */
export function valueAfter(lead: RegExp, accepts: (value: Value, lead: RegExpExecArray) => boolean): Rule['find'] {
  return (text) => {
    const spans: Span[] = [];
    for (const match of text.matchAll(lead)) {
      if (match.index < (spans.at(-1)?.to ?? 0)) continue;
      const value = valueAt(text, match.index + match[0].length);
      if (value && accepts(value, match)) spans.push(spanOf(value));
    }
    return spans;
  };
}

export function spanOf(value: Value): Span {
  return { from: value.from, to: value.end() };
}

/** What a sticky pattern matches at `index`. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** The part of its line that stands before `index`, or the last `reach` characters of that. */
export function lineBefore(text: string, index: number, reach: number): string {
  const before = text.slice(Math.max(0, index - reach), index);
  return before.slice(before.lastIndexOf('\n') + 1);
}

/** The text with `mark` in place of each span. */
export function hidden(text: string, spans: Span[], mark: string): string {
  let safe = '';
  let done = 0;
  for (const { from, to } of spans) {
    safe += text.slice(done, from) + mark;
    done = to;
  }
  return safe + text.slice(done);
}

/** In order, and with no overlap. */
export function merged(spans: Span[]): Span[] {
  const apart: Span[] = [];
  for (const { from, to } of spans.sort((a, b) => a.from - b.from)) {
    const last = apart.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else apart.push({ from, to });
  }
  return apart;
}
