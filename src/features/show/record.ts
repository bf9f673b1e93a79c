// A record alone does not show what became of it. The conversation does, so search and read-back ask it.
import { basename } from 'node:path';
import { readText } from '../../core/io/files.ts';
import type { Mark } from '../../core/model/mark.ts';
import type { Passage, Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import { markAt, messagesOf, userLineAt } from '../../session/lines.ts';
import { readConversation } from '../../session/read.ts';
import { counterpartsOf } from './calls-and-results.ts';
import type { Place } from './target.ts';
import type { Counterparts } from './types.ts';

export type SettledRecord = NonNullable<Place['record']> & Counterparts & { mark: Mark | undefined };

export async function settledRecordOf(
  context: Context,
  { session, path, agent, record }: Place,
): Promise<SettledRecord | undefined> {
  if (!record) return undefined;
  const conversation = await readConversation(context, session, { agent, path, at: record.at });
  const messages = messagesOf(conversation.turns);
  let mark = markAt(conversation, record.at);
  const passages = record.passages.map((passage) => {
    if (passage.role !== 'user') return passage;
    const line = userLineAt(messages, record.at, passage.text);
    mark = line ? line.mark : mark;
    return line ? passage : { ...passage, role: 'client' as const };
  });
  const kept = await keptOutputs(context, session, passages);
  return { ...record, ...counterpartsOf(conversation, record), passages: [...passages, ...kept], mark };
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
