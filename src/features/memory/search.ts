// Memory as part of a search, and the refs of its hits: `memory/<project's key>/<file>:<line>`.

import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { filesUnder } from '../../core/io/files.ts';
import { matchText } from '../../core/matching/match.ts';
import type { Ranked } from '../../core/matching/ranking.ts';
import type { Term } from '../../core/matching/terms.ts';
import { matchVisible } from '../../core/matching/visible.ts';
import { parseTime } from '../../core/time.ts';
import type { Context } from '../../session/context.ts';
import { unlessRefused } from './refusals.ts';
import { HANDOFF, withBlankPlace } from './store/handoff.ts';
import { ENTRY_HEADING, JOURNAL } from './store/journal.ts';
import { allStores, readDocument, type Store } from './store/store.ts';
import { homesOf, storeOf, storesOf } from './stores.ts';

export const MEMORY_REF = /^\[?memory\/([^/]+)\/(.+):(\d+)\]?$/;

export interface MemoryMatch extends Ranked {
  project: string;
  ref: string;
  text: string;
}

interface Passage {
  line: number;
  text: string;
}

/** The store's Markdown files by their names in a ref, without old versions. */
function filesOf({ directory }: Store): Map<string, string> {
  const named = filesUnder(directory).map((path): [string, string] => [
    relative(directory, path)
      .replaceAll('\\', '/')
      .replace(/[^\w./\xc0-\uffff-]/g, '_'),
    path,
  ]);
  return new Map(named.filter(([name]) => /^[^.].*\.md$/i.test(name)));
}

/** Cut at lines that look like headings. This only decides how much a hit shows, so it needs no parser. */
function passagesOf(text: string): Passage[] {
  let line = 1;
  return text
    .replace(/^\ufeff/, '')
    .split(/(?=^#{1,6} )/m)
    .map((passage) => {
      const first = line;
      line += passage.split('\n').length - 1;
      return { line: first, text: passage };
    });
}

/** `hasTranscript` tells the journal's entries that would only repeat a hit. */
export async function memoryMatches(
  context: Context,
  terms: Term[],
  hasTranscript: (shortId: string) => boolean,
): Promise<MemoryMatch[]> {
  const matches: MemoryMatch[] = [];
  for (const store of (await unlessRefused(context, async () => storesOf(context))) ?? []) {
    for (const [name, path] of filesOf(store)) {
      const stored = (await unlessRefused(context, async () => readDocument(path))) ?? '';
      const whole = name.startsWith(`${HANDOFF}/`) ? withBlankPlace(stored) : stored;
      const date = name.startsWith(`${JOURNAL}/`) && /\d{4}-\d\d-\d\d/.exec(name)?.[0];
      for (const { line, text } of matchText(whole, 'memory', terms) ? passagesOf(whole) : []) {
        const [, clock = '', session = ''] = ENTRY_HEADING.exec(text.split('\n', 1)[0] ?? '') ?? [];
        const match = date && hasTranscript(session) ? undefined : matchVisible(text, 'memory', terms, context.clean);
        const period = date && parseTime(`${date} ${clock}`, context.host.now);
        const time = period && typeof period === 'object' ? period.from : statSync(path).mtimeMs;
        if (match)
          matches.push({
            score: match.score,
            time,
            project: store.project,
            ref: `memory/${store.key}/${name}:${line}`,
            text,
          });
      }
    }
  }
  return matches;
}

export function memoryAt(context: Context, ref: string): string {
  const [, key, name = '', line] = MEMORY_REF.exec(ref) ?? [];
  const store = [storeOf(context), ...allStores(homesOf(context))].find((candidate) => candidate.key === key);
  const path = store && filesOf(store).get(name);
  const passage = path && passagesOf(readDocument(path) ?? '').findLast((candidate) => candidate.line <= Number(line));
  if (!passage) throw new TsuzukiError(EXIT.notFound, context.view.say.problems.unknownRef(ref));
  return passage.text;
}
