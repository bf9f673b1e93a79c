// Where a file's content is looked for: in sessions, on the disk and in git.
import { existsSync } from 'node:fs';
import { pastVersions } from '../../core/git/past-versions.ts';
import { lookAt } from '../../core/io/disk.ts';
import type { Session } from '../../core/model/session.ts';
import { readShell } from '../../core/shell/commands.ts';
import { namedSession } from '../../session/choose.ts';
import type { Context } from '../../session/context.ts';
import { candidateFiles, probeIn, withCaller } from '../../session/find.ts';
import { readTranscript } from '../../session/read.ts';
import { entriesOf } from '../../session/transcript.ts';
import { type Ledger, ledgerOf } from '../../work/files/ledger.ts';
import type { Copies } from '../../work/files/replay.ts';
import { type ProjectFile, projectFiles, recordedCheckouts } from '../../work/paths/checkout-paths.ts';

export interface Places {
  placeOf(path: string): ProjectFile | undefined;
  /** `names` are one file's, oldest first. */
  copiesOf(names: string[]): Copies;
}

/**
 * Each comes with its file's time, which is no earlier than its last record, the latest first.
 * The calling session counts too, since a file is often missed in the session that lost it.
 */
export async function* sessionsToSearch(context: Context, name: string | undefined): AsyncGenerator<[Session, number]> {
  if (name !== undefined) return yield [await namedSession(context, name), Infinity];
  const project = context.settings.all ? undefined : context.project;
  const files = candidateFiles(withCaller(context), project);
  for (const [index, file] of files.entries()) {
    context.progress(index, files.length);
    const session = await probeIn(context, file, project);
    if (session) yield [session, file.modified];
  }
}

/** Undefined if the session cannot be read. */
export async function readLedger(context: Context, session: Session): Promise<Ledger | undefined> {
  const transcript = await context.attempt(() => readTranscript(context, session));
  return transcript && ledgerOf(transcript, recordedCheckouts(context, session));
}

/** The files of edits that were cut off, which are in no step of the ledger. */
export function cutOffPaths({ accounts }: Ledger): string[] {
  return accounts.flatMap(({ conversation }) =>
    entriesOf(conversation.turns, 'call').flatMap(({ action, result }) =>
      action.type === 'edit' && (!result || result.outcome === 'stopped' || result.outcome === 'lost')
        ? action.path
        : [],
    ),
  );
}

export function placesOf(context: Context, ledger: Ledger, files: string[]): Places {
  const { transcript, checkouts } = ledger;
  const { session } = transcript;
  const placeOf = projectFiles(context, session, { files, visited: directoriesOf(ledger), checkouts });
  const gits = new Map<string, ReturnType<typeof pastVersions>>();
  const inGit = async (path: string, time: number): Promise<string[]> => {
    const place = placeOf(path);
    if (!place || !existsSync(place.checkout)) return [];
    const versions = gits.get(place.checkout) ?? pastVersions(place.checkout, session.branch);
    gits.set(place.checkout, versions);
    return versions(place.name, time);
  };
  const copiesOf = (names: string[]): Copies => {
    const place = placeOf(names.at(-1) ?? '');
    return {
      onDisk: place && lookAt(place.path)?.text(),
      inGit: async (time) => (await Promise.all(names.map((name) => inGit(name, time)))).flat(),
    };
  };
  return { placeOf, copiesOf };
}

/** Where its git commands ran. */
function directoriesOf({ accounts, checkouts }: Ledger): string[] {
  const directories = new Set<string>();
  for (const { conversation } of accounts) {
    for (const call of entriesOf(conversation.turns, 'call')) {
      if (call.action.type !== 'command' || !/\bgit\b/.test(call.action.command)) continue;
      const start = checkouts.startOf(call);
      for (const command of readShell(call.action.command))
        directories.add(checkouts.directoryOf(command, start) ?? start);
    }
  }
  return [...directories];
}
