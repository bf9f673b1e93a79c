// What the user asked about: lines of a file, or a commit.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import type { Commit } from '../../core/git/history.ts';
import { realPath } from '../../core/git/repository.ts';
import { isWithin, localSpelling, relativeTo } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import type { Checkout } from './checkout.ts';
import { linesOf } from './lines.ts';
import { whyWords } from './words.ts';

export interface FileTarget {
  /** Relative to the checkout. */
  path: string;
  text: string;
  /** The first and last line, counted from 1. */
  range: [number, number] | undefined;
}

/** `:12`, `:10-20`, `#L10` and `#L10-L20`, or `:12:5` as a compiler prints it. */
const LINES = /^[:#]L?(\d{1,9})(?:(?:\.\.|[-–~〜ー−,])L?(\d{1,9})|[:C]\d+)?:?$/i;

export async function targetOf(context: Context, checkout: Checkout, given: string): Promise<FileTarget | Commit> {
  const words = whyWords[context.view.lang];
  const typed = given.trim();
  // The colon of a drive is no mark, and a file's own name may hold one.
  const cuts = [...typed.matchAll(/(?<!^[a-z](?=:[\\/]))[:#：＃]/gi)].map(({ index }) => index);
  for (const cut of [typed.length, ...cuts.reverse()]) {
    const path = pathOf(context, checkout, typed.slice(0, cut));
    if (path === undefined) continue;
    const text = checkout.textOf(path);
    // A folder may have a branch's name.
    const commit = cut === typed.length ? await checkout.commitNamed(typed) : undefined;
    if (text === undefined && commit) return commit;
    if (text === undefined) throw new TsuzukiError(EXIT.wrongCall, words.notText(typed.slice(0, cut)));
    if (commit) context.warn(words.alsoCommit(typed, commit.id.slice(0, 12)));
    return { path, text, range: rangeOf(context, typed.slice(cut), { path, count: linesOf(text).length }) };
  }
  const commit = await checkout.commitNamed(typed.normalize('NFKC'));
  if (commit) return commit;
  const name = typed.slice(0, cuts.at(-1));
  if (placesOf(context, checkout, name).length === 0)
    throw new TsuzukiError(EXIT.wrongCall, words.outside(name, checkout.top));
  throw new TsuzukiError(EXIT.notFound, words.unknown(typed, checkout.top));
}

function pathOf(context: Context, checkout: Checkout, name: string): string | undefined {
  const place = name === '' ? undefined : placesOf(context, checkout, name).find((path) => existsSync(path));
  return place && relativeTo(checkout.top, place);
}

/** From where the user is, or from the project's top. A place outside the project is never offered. */
function placesOf({ host, project }: Context, { top }: Checkout, name: string): string[] {
  const local = localSpelling(name).replace(/^~(?=[\\/])/, () => host.home);
  return [local, local.replaceAll('\\', '/')]
    .flatMap((spelling) => [project.directory, top].map((directory) => resolve(directory, spelling)))
    .map((path) => (path.includes('\0') ? path : realPath(path)))
    .filter((path) => isWithin(path, top));
}

function rangeOf({ view }: Context, suffix: string, file: { path: string; count: number }): FileTarget['range'] {
  if (suffix === '') return undefined;
  const words = whyWords[view.lang];
  const [, from, to = from] = LINES.exec(suffix.normalize('NFKC').replace(/\s/g, '')) ?? [];
  const [first, last] = [Number(from), Number(to)];
  if (!(first >= 1 && last >= first)) throw new TsuzukiError(EXIT.wrongCall, words.badLine(suffix.slice(1)));
  if (last > file.count) throw new TsuzukiError(EXIT.wrongCall, words.noSuchLine(last, file.path, file.count));
  return [first, last];
}
