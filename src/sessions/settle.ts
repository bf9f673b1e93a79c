// A record alone does not show what became of it. The conversation does, so search and read-back ask it.
import { basename } from 'node:path';
import { readText } from '../io/files.ts';
import type { Counterparts } from '../model/exchange.ts';
import type { Mark } from '../model/mark.ts';
import { refMaker } from '../model/ref.ts';
import type { Passage, Session } from '../model/session.ts';
import type { Context } from './context.ts';
import { CounterpartFinder } from './counterparts.ts';
import { readDialogue } from './dialogue.ts';
import type { Found } from './matches.ts';
import type { Place } from './target.ts';

/** The hits of one transcript, marked. One that only looked like the user's is dropped, and a copy gives way to its original. */
export async function settleHits(context: Context, session: Session, hits: Found[]): Promise<Found[]> {
  const isOwn = ({ source, entry }: Found): boolean => source.agentId === undefined && !entry.bySubagent;
  const dialogue = hits.some(isOwn) ? await context.attempt(() => readDialogue(context, session)) : undefined;
  if (hits.length > 0) await context.study(session);
  return hits.flatMap((hit) => {
    if (!dialogue || !isOwn(hit)) return [hit];
    if (hit.speaker !== 'user') return [{ ...hit, mark: dialogue.markAt(hit.entry.at) }];
    const line = dialogue.userLine(hit.entry.at, hit.whole);
    return line ? [{ ...hit, entry: { ...hit.entry, at: line.at }, mark: line.mark }] : [];
  });
}

export type SettledRecord = NonNullable<Place['record']> & Counterparts & { mark: Mark | undefined };

export async function settledRecordOf(
  context: Context,
  { session, path, agent, record }: Place,
): Promise<SettledRecord | undefined> {
  if (!record) return undefined;
  const finder = new CounterpartFinder(record);
  const agentPath = path === session.path ? undefined : path;
  const dialogue = await readDialogue(context, session, agentPath, record.at, (event) => finder.take(event));
  let mark = dialogue.markAt(record.at);
  const passages = record.passages.map((passage) => {
    if (passage.role !== 'user') return passage;
    const line = dialogue.userLine(record.at, passage.text);
    mark = line ? line.mark : mark;
    return line ? passage : { ...passage, role: 'client' as const };
  });
  const kept = await keptOutputs(context, session, passages);
  return { ...record, ...finder.finish(refMaker(session.shortId, agent)), passages: [...passages, ...kept], mark };
}

async function keptOutputs({ client, attempt }: Context, session: Session, passages: Passage[]): Promise<Passage[]> {
  const read = async ({ text: preview }: Passage): Promise<Passage | undefined> => {
    const path = await client.keptOutput(session, preview);
    const text = path && readText(path);
    return text ? { role: 'result', label: basename(path), text, isKept: true } : undefined;
  };
  const results = passages.filter(({ role }) => role === 'result');
  return (await Promise.all(results.map((result) => attempt(() => read(result))))).flatMap((kept) => kept ?? []);
}
