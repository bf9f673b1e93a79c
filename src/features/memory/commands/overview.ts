import { join } from 'node:path';
import * as z from 'zod/mini';
import { listNames } from '../../../core/io/files.ts';
import { command } from '../../../session/command/command.ts';
import type { Context } from '../../../session/context.ts';
import { listDocuments } from '../documents.ts';
import { readBack } from '../journal/read-back.ts';
import { isSameSession } from '../recorded-sessions.ts';
import { parseNote } from '../store/document.ts';
import { currentHandoffs, HANDOFF, handoffFiles, readHandoff } from '../store/handoff.ts';
import { dayText, entriesIn, journalDays } from '../store/journal.ts';
import { notesIn, readIfAble } from '../store/store.ts';
import { HISTORY } from '../store/writes.ts';
import { placeOf, storeOf } from '../stores.ts';
import { problemWith, reportUnreadable } from '../unreadable.ts';

const DAYS_A_PAGE = 14;

/** For the viewer: all that a project's memory holds, with a page of its journal. `transcript` is a session to open. */
export default command({
  input: z.object({ page: z.number() }),
  run({ page: asked }, context) {
    const store = storeOf(context);
    const problems = new Map<string, string>();
    reportUnreadable(store, (path, error) => problems.set(path, problemWith(context, path, error)));
    const isReadable = (path: string): boolean => !problems.has(path);
    const paths = notesIn(store.directory);
    const current = new Set(currentHandoffs(store, placeOf(context), isReadable).map(({ path }) => path));
    const places = new Set<string | undefined>();
    const days = journalDays(store, isReadable);
    const pages = Math.max(1, Math.ceil(days.length / DAYS_A_PAGE));
    const page = Math.min(asked, pages);
    const transcriptOf = transcriptFinder(context);
    return {
      project: store.project,
      problems: [...problems.values()],
      documents: listDocuments(context, store).filter(({ name }) => isReadable(paths.get(name) ?? '')),
      deleted: listNames(join(store.directory, HISTORY)).filter(
        (name) => name !== HANDOFF && !name.startsWith('.') && !paths.has(name),
      ),
      handoffs: handoffFiles(store).flatMap((file) => {
        if (!isReadable(file.path)) return [];
        const handoff = readHandoff(store, file);
        const place = handoff.branch ?? handoff.worktree;
        const isOlder = places.has(place) && !current.has(file.path);
        places.add(place);
        // A note that no session wrote has a random name.
        const anchor = parseNote(handoff.text).anchors.at(-1);
        const session = anchor?.session;
        // The page names the session, in place of the line that pins the note to it.
        const text = anchor ? handoff.text.replace(`\nlineage: ${anchor.text}`, '') : handoff.text;
        return { ...handoff, text, isOlder, session, transcript: transcriptOf(file.writer) ?? transcriptOf(session) };
      }),
      page,
      pages,
      days: days.slice((page - 1) * DAYS_A_PAGE, page * DAYS_A_PAGE).map((day) => ({
        date: day.date,
        summary: day.summary && readIfAble(day.summary),
        entries: entriesIn(dayText(day))
          .reverse()
          .map(({ time, session, label, lines }) => ({
            time,
            session,
            ...readBack(label, lines),
            transcript: transcriptOf(session),
          })),
      })),
    };
  },
});

function transcriptFinder({ client }: Context): (session: string | undefined) => string | undefined {
  const files = client.hasData() ? client.listFiles() : [];
  const found = new Map<string, string | undefined>();
  return (session = '') => {
    if (!found.has(session)) found.set(session, files.find(({ id }) => isSameSession(id, session))?.id);
    return found.get(session);
  };
}
