import * as z from 'zod/mini';
import { pack } from '../../clients/archive.ts';
import { archivedCopies } from '../../clients/archive-index.ts';
import { tsuzukiHome } from '../../core/config/load.ts';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { command } from '../../session/command/command.ts';
import { all, NOTICE, project, SOURCES, text } from '../../session/command/fields.ts';
import { archiveDirectory, type Context } from '../../session/context.ts';
import { answersTo, candidateFiles, normalId, onlyOne, probeIn, withCaller } from '../../session/find.ts';
import { asChore, locked, removeWhole, storeWords, writingWords } from '../memory/index.ts';
import { archiveWords } from './archive-words.ts';

interface Archived {
  archived: { directory: string; copied: number; unchanged: number };
}

interface Forgotten {
  id: string;
  path: string;
}

export default command({
  words: archiveWords,
  examples: ['tsuzuki archive', 'tsuzuki archive --all', 'tsuzuki archive --forget 4d5611e5'],
  input: z.object({ forget: text('id'), project, all, ...SOURCES, ...NOTICE }),
  run: ({ forget }, context): Promise<Archived | Forgotten> =>
    forget === undefined ? asChore(context, 'archive', archive) : forgetCopy(context, forget),
  text: (done, { lang }) =>
    `${'archived' in done ? storeWords[lang].archived(done.archived) : storeWords[lang].forgotten(done.id)}\n`,
  json: (done) => ('archived' in done ? done : { path: done.path }),
});

async function archive(context: Context): Promise<Archived> {
  const { host, client, settings, view } = context;
  const project = settings.all ? undefined : context.project;
  const directory = archiveDirectory(host);
  const archived = { directory, copied: 0, unchanged: 0 };
  await locked(tsuzukiHome(host), 'archive', async () => {
    const live = client.listFiles(project?.roots).filter((file) => !file.archive);
    const files = candidateFiles(withCaller(context), project);
    for (const [index, file] of files.entries()) {
      context.progress(index, files.length);
      // A copy is listed in place of a short transcript of the same id, which may still have words of its own.
      const stub = file.archive ? live.find(({ id, client }) => id === file.id && client === file.client) : undefined;
      const session = (stub && (await probeIn(context, stub, project))) ?? (await probeIn(context, file, project));
      if (!session || session.exported) continue;
      const stats = { modified: file.modified, size: file.size };
      // A transcript that cannot be read is passed over, but a copy that cannot be written is a failure.
      const parts = session.archive ? [] : await context.attempt(() => client.parts(session));
      if (!parts) continue;
      const details = { stats, title: client.indexedTitle(session) };
      const { isNew, setAside } = await pack(directory, { ...session, stats: undefined }, details, parts);
      archived[isNew ? 'copied' : 'unchanged']++;
      for (const path of setAside) context.warn(writingWords[view.lang].setAside(path));
    }
  });
  if (archived.copied + archived.unchanged === 0)
    throw new TsuzukiError(EXIT.notFound, view.say.problems.noSession(project?.directory, client.dataDirectory));
  return { archived };
}

async function forgetCopy(context: Context, name: string): Promise<Forgotten> {
  const { host, view } = context;
  const copies = archivedCopies(archiveDirectory(host), undefined, []).filter(([, { session }]) =>
    answersTo(session, normalId(name)),
  );
  if (copies.length === 0)
    throw new TsuzukiError(EXIT.notFound, {
      message: view.say.problems.unknownSession(name, archiveDirectory(host)).message,
    });
  const { id, folder } = onlyOne(
    context,
    name,
    copies.map(([folder, { session }]) => ({ id: session.id, folder })),
  );
  await locked(tsuzukiHome(host), 'archive', () => removeWhole(archiveDirectory(host), folder));
  return { id, path: folder };
}
