// A key file, or a file under a git filter, must not leave by way of the transcript's own copies of it either.

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Part } from '../../clients/client.ts';
import { gitAt, isGitError } from '../../core/git/git.ts';
import { INERT } from '../../core/git/inert.ts';
import { realPath } from '../../core/git/repository.ts';
import { ifReadable } from '../../core/io/files.ts';
import type { Facts } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import { isWithin, localSpelling, relativeTo } from '../../core/paths.ts';
import { isKeyFile } from '../../core/secrets/key-files.ts';
import { isRandom } from '../../core/secrets/likeness.ts';
import type { Context } from '../../session/context.ts';
import { checkoutOf } from '../../session/project.ts';
import { filteredAmong, inertGit } from './patch.ts';

const MAX_KEY_BYTES = 100_000;
const LEAST_KEY_CHARS = 12;
const BACKUP_PART = /^file-history[\\/]/;

/** Each session's parts, without the client's backups of such files. */
export async function partsToSend(context: Context, sessions: Session[], { files }: Facts): Promise<Part[][]> {
  const sources: Part[][] = [];
  for (const session of sessions) {
    const parts = await context.client.parts(session);
    const hasBackups = parts.some(({ name }) => BACKUP_PART.test(name));
    const edited = hasBackups ? [...files.changed, ...files.changedEarlier, ...files.discarded, ...files.vanished] : [];
    const guarded = new Set<string>();
    for (const path of await guardedAmong(context, session, [...new Set(edited)]))
      for (const { content } of await context.client.backups(session, path)) guarded.add(content);
    const isGuarded = (part: Part): boolean => {
      const content = BACKUP_PART.test(part.name) && 'path' in part && ifReadable(() => readFileSync(part.path));
      return !!content && (guarded.has(content.toString()) || isKeyFile('', content));
    };
    sources.push(parts.filter((part) => !isGuarded(part)));
  }
  return sources;
}

/** A bare key has no label or shape, so the redactor is told what the checkout's key files hold, and those that were read. */
export async function learnKeys(context: Context, sessions: Session[], { files }: Facts): Promise<void> {
  const root = sessions[0] && checkoutOf(context, sessions[0]);
  const named = root ? (await namesIn(root)).filter(hasKeyName).map((name) => join(root, name)) : [];
  // An export may name any path.
  const isTrusted = sessions.every(({ exported }) => !exported);
  const met = [...files.read, ...files.changed, ...files.changedEarlier]
    .map(pathHere)
    .filter((path) => isTrusted || (root && isWithin(path, root)));
  for (const path of new Set([...named, ...met])) {
    const content = smallFile(path, MAX_KEY_BYTES);
    const words = content && isKeyFile(path, content) ? content.toString().split(/[\s"',]+/) : [];
    for (const word of words) if (isRandom(word, LEAST_KEY_CHARS)) context.redactor.learnValue(word);
  }
}

/** Ignored files too, as a key usually is one, but nothing inside a folder that git does not track. */
export function namesIn(root: string): Promise<string[]> {
  return gitAt(root, INERT)
    .raw(['ls-files', '-z', '--cached', '--others', '--directory'])
    .then((listed) => listed.split('\0'), ifGitFailed([]));
}

async function guardedAmong(context: Context, session: Session, recorded: string[]): Promise<string[]> {
  const root = recorded.length > 0 ? checkoutOf(context, session) : undefined;
  if (!root) return recorded.filter(hasKeyName);
  const nameOf = (path: string): string => relativeTo(root, pathHere(path));
  const names = recorded.filter((path) => isWithin(pathHere(path), root)).map(nameOf);
  // Without git's word, any of them may be encrypted.
  const listed = await inertGit(root)
    .then((git) => filteredAmong(git, names))
    .catch(ifGitFailed(names));
  const filtered = new Set(listed);
  return recorded.filter((path) => hasKeyName(path) || filtered.has(nameOf(path)));
}

export function ifGitFailed<T>(instead: T[]): (error: unknown) => T[] {
  return (error) => {
    if (!isGitError(error)) throw error;
    return instead;
  };
}

function hasKeyName(path: string): boolean {
  return isKeyFile(path, Buffer.alloc(0));
}

export function pathHere(recorded: string): string {
  return realPath(localSpelling(recorded));
}

export function smallFile(path: string, maxBytes: number): Buffer | undefined {
  return ifReadable(() => {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= maxBytes ? readFileSync(path) : undefined;
  });
}
