// Chooses what the byte scan looks for. Whatever folds to a term must show the needle's bytes or one of its characters.
import { MAX_NEEDLE_BYTES, type Needle } from '../io/sieve.ts';
import { fold } from '../text/fold.ts';
import type { Term } from './terms.ts';

/**
 * Runs of characters whose other spellings are only the other ASCII case, an escape, or a character from U+F900 up.
 * Not among them: what JSON escapes or a tool call's layout adds (" \ / :), what a rare sign folds to (k ; `, and an i
 * that İ could begin), and kana with a sound mark, which has a decomposed form.
 */
const STEADY_RUN =
  /(?:[!#-.0-9<-@[\]-_a-hjl-z{-~\u3400-\u4dbf\u4e00-\u9fff々ー]|i(?=[!-~\u3041-\u9fff])|(?![がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽゔガギグゲゴザジズゼゾダヂヅデドバビブベボパピプペポヴ])[ぁ-ゖァ-ヶ])+/g;
const STEADY_LEAD = 0xef;
const ANY_LEAD = 0xc0;

/** Bytes from the most frequent in transcripts to the least. The rest are rarer still. */
const FREQUENT = Buffer.from('etaosrinc"ldu,mhp.f_g-0b12wy\xe3\x81\x82\x83vx3456789', 'latin1');

export function needleFor(terms: Term[]): Needle {
  const words = terms.flat();
  const runs = words.flatMap((word) => word.match(STEADY_RUN) ?? []).map(clipped);
  const [run] = runs.sort((a, b) => rarity(b) - rarity(a));
  if (run) return needleOf(run, steadySpellings(run), STEADY_LEAD);
  // Such words as バグ or привет are looked for by one letter, in all its spellings.
  const bases = [...words.join('')].map((letter) => [...letter.normalize('NFD')][0] ?? letter);
  const base = bases.sort().at(-1) ?? '';
  return needleOf(base, spellingsOf(base), ANY_LEAD);
}

function clipped(run: string): string {
  return run.slice(0, Buffer.byteLength(run) === run.length ? MAX_NEEDLE_BYTES : Math.floor(MAX_NEEDLE_BYTES / 3));
}

function rankOf(byte: number): number {
  const rank = FREQUENT.indexOf(byte);
  return rank < 0 ? FREQUENT.length : rank;
}

function rarity(run: string): number {
  return Buffer.from(run).reduce((sum, byte) => sum + 10 + rankOf(byte), 0);
}

function needleOf(text: string, codePoints: number[], lead: number): Needle {
  const bytes = Buffer.from(text);
  const byRarity = [...bytes.entries()].sort(([, a], [, b]) => rankOf(b) - rankOf(a)).map(([place]) => place);
  const [first = 0, second = first, third = second] = byRarity.slice(0, 3).sort((a, b) => a - b);
  // An escape gives a character past U+FFFF by its halves.
  const halves = codePoints.filter((point) => point > 0xffff).map((point) => String.fromCodePoint(point).charCodeAt(0));
  return { bytes, probes: [first, second, third], codePoints: [...codePoints, ...halves], lead };
}

function steadySpellings(run: string): number[] {
  const own = [...run, ...run.toUpperCase()].map((letter) => letter.charCodeAt(0));
  const widths = foldingTo([[0xff01, 0xffee]], (folded) => run.includes(folded));
  if (!/[\u3400-\u9fff]/.test(run)) return [...own, ...widths];
  // The second block of compatibility ideographs is so rare that all of it is marked.
  return [
    ...own,
    ...widths,
    ...foldingTo([[0xf900, 0xfad9]], (folded) => run.includes(folded)),
    ...range(0x2f800, 0x2fa1d),
  ];
}

function spellingsOf(base: string): number[] {
  const own = base.codePointAt(0) ?? 0;
  // Only these blocks hold characters that fold to others.
  const blocks: [number, number][] = [
    [0x41, 0x30ff],
    [0xa640, 0xabbf],
    [0xf900, 0xffee],
  ];
  if (own >= 0x1100 && own <= 0x11ff) blocks.push([0xac00, 0xd7a3]);
  if (own > 0xffff) blocks.push([0x10400, 0x1e943], [0x2f800, 0x2fa1d]);
  return [own, ...foldingTo(blocks, (folded) => folded.normalize('NFD').includes(base))];
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

// One call folds them all, far faster than a call for each.
function foldingTo(blocks: [number, number][], isWanted: (folded: string) => boolean): number[] {
  const points = blocks.flatMap(([first, last]) => range(first, last));
  const folds = fold(points.map((point) => String.fromCodePoint(point)).join('\n')).split('\n');
  return points.filter((_, index) => isWanted(folds[index] ?? ''));
}
