// A writer has seen only the redacted text. This puts the secrets back into what it returns.
import { MemoryError } from '../../../core/model/memory.ts';
import { MARK } from '../../../core/secrets/redact.ts';
import { Redactor } from '../../../core/secrets/redactor.ts';

/** A line as it is shown, and the text behind it, which may be several lines of a key. */
interface ShownLine {
  shown: string;
  original: string;
}

/** Lines that come back unchanged get their secrets again. A mark that could stand for several secrets, or none, is refused. */
export function withSecretsOf(old: string, text: string): string {
  if (!text.includes(MARK)) return text;
  const before = shownLines(plain(old));
  if (before.every(({ shown, original }) => shown === original)) return text;
  const shown = before.map((line) => line.shown);
  const after = plain(text).split('\n');
  const [inOld, inNew] = [new Set(shown), new Set(after)];
  // Lines that look alike are told apart by the line above, or else by the nearest one above that both texts have.
  const ways = [(): boolean => false, (): boolean => true, (line: string) => inOld.has(line) && inNew.has(line)].map(
    (isLandmark) => ({ old: byPlace(shown, isLandmark), new: byPlace(after, isLandmark) }),
  );
  const restored = after.map((line, index) => {
    if (!line.includes(MARK)) return line;
    for (const way of ways) {
      const place = way.new.places.get(index) ?? '';
      const originals = (way.old.lines.get(place) ?? []).map((at) => before[at]?.original);
      const alike = way.new.lines.get(place) ?? [];
      if (new Set(originals).size === 1) return originals[0];
      if (way === ways.at(-1) && originals.length === alike.length) return originals[alike.indexOf(index)];
    }
    throw new MemoryError({ type: 'redacted' });
  });
  return restored.join('\n');
}

function plain(text: string): string {
  return text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
}

function shownLines(text: string): ShownLine[] {
  let line: ShownLine = { shown: '', original: '' };
  const lines = [line];
  let done = 0;
  for (const { from, to } of [...new Redactor().secretsIn(text), { from: text.length, to: text.length }]) {
    for (const [index, piece] of text.slice(done, from).split('\n').entries()) {
      if (index > 0) {
        line = { shown: '', original: '' };
        lines.push(line);
      }
      line.shown += piece;
      line.original += piece;
    }
    if (from < to) line.shown += MARK;
    line.original += text.slice(from, to);
    done = to;
  }
  return lines;
}

/** Groups the marked lines by their text and the last landmark above them. */
function byPlace(
  all: string[],
  isLandmark: (line: string) => boolean,
): { places: Map<number, string>; lines: Map<string, number[]> } {
  const places = new Map<number, string>();
  const lines = new Map<string, number[]>();
  let landmark = '';
  for (const [index, line] of all.entries()) {
    if (line.includes(MARK)) {
      const place = `${landmark}\n${line}`;
      places.set(index, place);
      lines.set(place, [...(lines.get(place) ?? []), index]);
    } else if (/[\p{L}\p{N}]/u.test(line) && !line.startsWith('-----') && isLandmark(line)) landmark = line;
  }
  return { places, lines };
}
