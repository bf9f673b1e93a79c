// Reads what a session and its subagents record of files.

import type { Visit } from '../../core/model/event.ts';
import type { Session } from '../../core/model/session.ts';
import { pathKey } from '../../core/paths.ts';
import type { RefMaker } from '../../core/ref.ts';
import { namedSession } from '../../session/choose.ts';
import type { Context } from '../../session/context.ts';
import { candidateFiles, probeIn, withCaller } from '../../session/find.ts';
import { happeningsIn } from '../../session/outcomes.ts';
import { readTranscript } from '../../session/read.ts';
import { conversationsOf, entriesOf } from '../../session/transcript.ts';
import type { FileStep } from '../../work/files/file-history.ts';
import type { Evidence } from '../../work/files/rebuild.ts';
import type { HereDocument } from './here-documents.ts';

/** The calls of one conversation, the session's or a subagent's. */
export interface Strand<History> {
  transcript: string;
  ref: RefMaker;
  history: History;
}

/** The calling session counts too, since a file is often missed in the session that lost it. */
export async function* sessionsToSearch(context: Context, name: string | undefined): AsyncGenerator<[Session, number]> {
  if (name !== undefined) return yield [await namedSession(context, name), Infinity];
  const project = context.settings.all ? undefined : context.project;
  for (const file of candidateFiles(withCaller(context), project)) {
    const session = await probeIn(context, file, project);
    if (session) yield [session, file.modified];
  }
}

export async function strandsOf<History extends { take: Visit }>(
  context: Context,
  session: Session,
  newHistory: () => History,
): Promise<Strand<History>[]> {
  return conversationsOf(await readTranscript(context, session)).map((conversation) => {
    const history = newHistory();
    const events = [...entriesOf(conversation.turns, 'call'), ...happeningsIn(conversation)];
    for (const event of events.sort((a, b) => a.at - b.at)) history.take(event);
    return { transcript: conversation.path, ref: conversation.ref, history };
  });
}

export function pathOf({ call: { action } }: FileStep): string | undefined {
  return 'path' in action ? action.path : undefined;
}

export async function evidenceIn(
  { client }: Context,
  session: Session,
  path: string,
  strands: (Strand<unknown> & { steps: (FileStep & { written?: HereDocument | undefined })[] })[],
): Promise<Evidence[]> {
  const backups = await client.backups(session, path);
  const evidence = backups.map(
    ({ time, content }): Evidence => ({
      type: 'content',
      time,
      ref: '',
      isBackup: true,
      note: { time, after: content },
    }),
  );
  for (const { transcript, ref: refOf, steps } of strands) {
    let time = 0;
    for (const step of steps) {
      const { call, result, written } = step;
      if (pathKey(pathOf(step) ?? path) !== pathKey(path)) continue;
      const note = await client.fileNote(session, transcript, (result ?? call).at, call.id, path);
      // Timestamps are not always in file order, and within one conversation the file's order is the true one.
      time = Math.max(time, note.time ?? (time || session.lastActive));
      const place = { time, ref: refOf(call.at) };
      const { action } = call;
      if (written) {
        const change = { type: 'write', content: written.content } as const;
        evidence.push({ ...place, type: 'edit', note: { time }, change, isPatch: false });
        if (written.isFinal) continue;
      }
      if (action.type === 'edit')
        evidence.push({
          ...place,
          type: result ? 'edit' : 'cut_off',
          note,
          change: action.change(),
          isPatch: /patch/i.test(call.name),
        });
      else if (action.type !== 'read') evidence.push({ ...place, type: 'command', effect: step.effect });
      else
        evidence.push({
          ...place,
          type: 'content',
          note: { ...note, after: note.after ?? (note.bare && action.whole() ? note.lines : undefined) },
        });
    }
  }
  return evidence;
}
