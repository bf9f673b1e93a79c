// Carrying one file's changes into a version of it that has other edits too.
// A change goes only where the lines around it tell its place from every similar one.

const CONTEXT_LINES = 3;
const LINE = /[^\n]*\n/g;
/** Stand for the edges of a file. Texts are read as Latin-1, so no line holds them. */
const [START, END, NO_LINE_END] = ['\u0100\n', '\u0101\n', '\u0102\n'];

/** From a line or character up to, but not including, another. */
type Span = [from: number, to: number];

interface Edit {
  old: Span;
  new: Span;
}

export interface Versions {
  /** What the patch was made on. */
  base: string;
  /** What the patch makes of that. */
  sent: string;
  own: string;
}

class Text {
  readonly whole: string;
  readonly #lineStarts: number[] = [];
  /** By line, the offsets at which it stands. */
  readonly #offsets = new Map<string, number[]>();

  constructor(content: string) {
    this.whole = `${START}${content}${/[^\n]$/.test(content) ? NO_LINE_END : ''}${END}`;
    for (const { 0: line, index } of this.whole.matchAll(LINE)) {
      this.#lineStarts.push(index);
      const offsets = this.#offsets.get(line) ?? [];
      offsets.push(index);
      this.#offsets.set(line, offsets);
    }
  }

  offsetOf(line: number): number {
    return this.#lineStarts[Math.max(line, 0)] ?? this.whole.length;
  }

  lines([from, to]: Span): string {
    return this.whole.slice(this.offsetOf(from), this.offsetOf(to));
  }

  /** The first two offsets at which these whole lines stand. */
  find(lines: string): number[] {
    // Only the places of the rarest line need a look.
    const rarest = [...lines.matchAll(LINE)]
      .map(({ 0: line, index }) => ({ index, offsets: this.#offsets.get(line) ?? [] }))
      .reduce((best, next) => (next.offsets.length < best.offsets.length ? next : best));
    const found: number[] = [];
    for (const offset of rarest.offsets) {
      const at = offset - rarest.index;
      if ((at === 0 || this.whole[at - 1] === '\n') && this.whole.startsWith(lines, at)) found.push(at);
      if (found.length === 2) break;
    }
    return found;
  }
}

/** `own` with the changes, which is `own` itself if it has them all. Undefined if a place is gone or in doubt. */
export function merge(patch: string, versions: Versions): string | undefined {
  if (isAllCrlf(versions.own) && !`${versions.base}${versions.sent}`.includes('\r'))
    return merge(patch, { ...versions, own: versions.own.replaceAll('\r\n', '\n') })?.replaceAll('\n', '\r\n');

  const [base, sent, own] = [new Text(versions.base), new Text(versions.sent), new Text(versions.own)];
  let merged = '';
  let copiedTo = 0;
  for (const edit of editsIn(patch)) {
    const [toDo, done] = [placesIn(own, edit.old, base, sent), placesIn(own, edit.new, sent, base)];
    if (toDo.length + done.length !== 1) return undefined;
    const [at] = toDo;
    if (at === undefined) continue;
    if (at < copiedTo) return undefined;
    merged += own.whole.slice(copiedTo, at) + sent.lines(edit.new);
    copiedTo = at + base.lines(edit.old).length;
  }
  return (merged + own.whole.slice(copiedTo)).replace(/[\u0100-\u0102]\n/g, '');
}

function isAllCrlf(text: string): boolean {
  return text.includes('\r\n') && !/(?<!\r)\n/.test(text);
}

/** Where `own` has these lines of `source`. They are known by as many lines above, or below, as `source` has only once. */
function placesIn(own: Text, [from, to]: Span, source: Text, other: Text): number[] {
  const places = new Set<number>();
  for (const isAbove of [true, false]) {
    for (let reach = CONTEXT_LINES, tried = ''; ; reach += Math.ceil(reach / 4)) {
      const first = from - (isAbove ? reach : CONTEXT_LINES);
      const last = to + (isAbove ? CONTEXT_LINES : reach);
      const around = source.lines([first, last]);
      if (around === tried) break;
      tried = around;
      const landmark = source.lines(isAbove ? [first, from] : [to, last]);
      // What both versions have cannot show which of them this is.
      if (!landmark || source.find(landmark).length > 1 || other.find(around).length > 0) continue;
      for (const at of own.find(around)) places.add(at + source.offsetOf(from) - source.offsetOf(first));
      if (reach === CONTEXT_LINES) return [...places];
      break;
    }
  }
  return [...places];
}

/** Each run of removed and added lines, by line numbers from 1. */
function editsIn(patch: string): Edit[] {
  const edits: Edit[] = [];
  for (const hunk of patch.split(/\n(?=@@ -)/).slice(1)) {
    const [header = '', ...lines] = hunk.split('\n');
    // A side with no lines is numbered by the line before it.
    let [old = 0, now = 0] = [...header.matchAll(/ [-+](\d+)(,0)?/g)].map(
      ([, at, empty]) => Number(at) + (empty ? 1 : 0),
    );
    const marks = lines.map((line) => line[0]).join('');
    for (const [run] of marks.replaceAll('\\', '').matchAll(/ +|[-+]+/g)) {
      const edit: Edit = {
        old: [old, old + run.replaceAll('+', '').length],
        new: [now, now + run.replaceAll('-', '').length],
      };
      if (run[0] !== ' ') edits.push(edit);
      [old, now] = [edit.old[1], edit.new[1]];
    }
  }
  return edits;
}
