import { existsSync, rmdirSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import * as z from 'zod/mini';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { realPath } from '../../core/git/repository.ts';
import { listNames, readText } from '../../core/io/files.ts';
import { writeSafely } from '../../core/io/write.ts';
import { MemoryError, SyncError } from '../../core/model/memory.ts';
import { isWithin } from '../../core/paths.ts';
import { Redactor } from '../../core/secrets/redactor.ts';
import type { Language } from '../../core/words/language.ts';
import { command } from '../../session/command/command.ts';
import { NOTICE, project, SOURCES } from '../../session/command/fields.ts';
import type { Context } from '../../session/context.ts';
import { exportWords } from '../export/index.ts';
import {
  asChore,
  describe,
  IGNORE_RULES,
  identityPath,
  isEssential,
  isLink,
  isLocal,
  learnNotes,
  loadMerging,
  localStores,
  locked,
  type Merging,
  memoryRoot,
  newDescription,
  refuseLinks,
  removeWhole,
  STORE_FILE,
  type Store,
  sendable,
  storeOf,
  storeWords,
  uncovers,
  writeWhole,
} from '../memory/index.ts';
import { type SyncPlan, syncRepository } from './sync.ts';
import { syncMessages, syncWords } from './words.ts';

export default command({
  words: syncWords,
  examples: ['tsuzuki memory sync'],
  input: z.object({ project, ...SOURCES, ...NOTICE }),
  run: ({ json = false }, context) => asChore(context, 'memory sync', () => sync(context, json)),
  text(synced, { lang }) {
    const { conflicts } = synced;
    const merged = synced.merged.filter((path) => !conflicts.includes(path));
    const advice = conflicts.length > 0 ? `${syncMessages[lang].conflicts(conflicts)}\n` : '';
    const sent = synced.sent.length > 0 ? `${exportWords[lang].sent(synced.sent)}\n` : '';
    return `${storeWords[lang].synced({ ...synced, merged })}\n${sent}${advice}${withheldText(synced, lang)}`;
  },
  json: ({ committed, pulled, pushed, merged, conflicts, sent, redacted, held, ignored, setAside }) => ({
    synced: { committed, pulled, pushed, merged, conflicts, sent, redacted, held, ignored, setAside: setAside ?? null },
  }),
});

type Synced = NonNullable<Awaited<ReturnType<typeof syncRepository>>> & { sent: string[] };

function withheldText({ redacted, held, ignored, setAside }: Synced, lang: Language): string {
  const say = syncMessages[lang];
  const lines = [
    redacted.length > 0 && say.redacted(redacted),
    held.length > 0 && say.held(held),
    ignored.length > 0 && say.ignored(ignored),
    setAside && say.setAside(setAside),
  ];
  return lines.map((line) => (line ? `${line}\n` : '')).join('');
}

/** The user's repository may be the project's store, all of the memory, or tsuzuki's whole home. */
async function sync(context: Context, isForProgram: boolean): Promise<Synced> {
  const { warn, view } = context;
  const say = syncMessages[view.lang];
  const plan = planOf(context, await loadMerging());
  const isSynced = ({ target }: Store): boolean => isWithin(target, plan.root) || isWithin(target, realPath(plan.root));
  const exports = context.config.memory.syncSessions
    ? await (await import('./send-sessions.ts')).sendExports(context, isSynced)
    : [];
  let conflicts = '';
  const onConflicts = (paths: string[]): void => {
    if (paths.length > 0) conflicts = say.conflicts(paths);
  };
  const synced = await syncRepository({ ...plan, onConflicts }).catch((error: unknown) => {
    if (conflicts) warn(conflicts);
    throw error instanceof SyncError ? new TsuzukiError(EXIT.wrongCall, say.failure(error.failure)) : error;
  });
  if (!synced) throw new MemoryError({ type: 'no_upstream', path: plan.root });
  for (const link of plan.links) warn(say.leftOut(join(plan.root, link)));
  // A person should hear of a conflict even if the program does not look for one.
  if (conflicts && isForProgram) warn(conflicts);
  const unsent = [...synced.held, ...synced.ignored].map((path) => basename(path));
  const sent = exports.filter(({ name }) => !unsent.includes(name)).map(({ shortId }) => shortId);
  return { ...synced, sent };
}

function planOf(context: Context, { joinTwins, mergeFile }: Merging): Omit<SyncPlan, 'onConflicts'> {
  const { directory, tsuzukiHome } = storeOf(context);
  const memory = memoryRoot(tsuzukiHome);
  const root = [directory, memory, tsuzukiHome].find((folder) => existsSync(join(folder, '.git')));
  if (!root) throw new MemoryError({ type: 'no_upstream', path: memory });
  const isOneStore = root === directory;
  const folder = root === tsuzukiHome ? memory : root;
  if (folder !== root && isLink(folder)) throw new MemoryError({ type: 'link', path: folder });
  const inGit = (path: string): string => relative(root, path).replaceAll(sep, '/') || '.';
  const attributes = join(root, '.gitattributes');
  const stores = isOneStore ? [] : listNames(memory).map((name) => join(memory, name));
  const redactor = new Redactor();
  return {
    root,
    // Naming the paths keeps the archive, and all else in the home, out.
    paths: [folder, ...(root === tsuzukiHome ? [attributes, identityPath(context)] : [])].map(inGit),
    links: stores.filter(isLink).map(inGit),
    exclusively: (work) => locked(tsuzukiHome, 'memory', work),
    progress: context.progress,
    isLocal,
    isEssential,
    sendable: (path, content) => sendable(redactor, path, content),
    hasSecret: (text) => redactor.redact(text) !== text,
    mergeFile(path, base, ours, theirs) {
      const merged = mergeFile(path, base, ours, theirs);
      return merged && !uncovers(String(ours), merged.text) ? merged : undefined;
    },
    write: (path, content) =>
      content ? writeInside(root, join(root, path), content) : removeInside(root, join(root, path)),
    prepare() {
      learnNotes(redactor, folder);
      // A clone must not change line endings either.
      addLines(root, attributes, ['* -text']);
      addLines(root, join(folder, '.gitignore'), IGNORE_RULES);
      for (const store of isOneStore ? [storeOf(context)] : localStores(context)) noteOrigin(store);
    },
    tidy(published) {
      if (isOneStore) return [];
      return joinTwins(memory, (key) => published.includes(inGit(join(memory, key, STORE_FILE)))).map(inGit);
    },
  };
}

function addLines(root: string, path: string, lines: string[]): void {
  const own = readText(path)?.trimEnd().split(/\r?\n/) ?? [];
  const missing = lines.filter((line) => !own.includes(line));
  if (missing.length > 0) writeWhole(root, path, `${[...own, ...missing].join('\n')}\n`);
}

/** Other machines find the store by its origin, which may have been added or changed since the last write. */
function noteOrigin(store: Store): void {
  for (const directory of new Set([store.homeDirectory, store.directory])) {
    const text = describe(directory) && newDescription(store, directory);
    if (text) writeWhole(directory, join(directory, STORE_FILE), text);
  }
}

function writeInside(root: string, path: string, content: Buffer): void {
  refuseLinks(root, path);
  writeSafely(path, content, { isPrivate: true });
}

/** As git does, this also removes the folders that it leaves empty. */
function removeInside(root: string, path: string): void {
  if (!existsSync(path)) return;
  removeWhole(root, path);
  for (let folder = dirname(path); folder !== root && listNames(folder).length === 0; folder = dirname(folder))
    rmdirSync(folder);
}
