// Which of the memory's files, and how much of each, may leave this machine.
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { listEntries } from '../../../core/io/files.ts';
import { EXPORT_ENDING } from '../../../core/model/export.ts';
import { redact, secretsIn } from '../../../core/secrets/redact.ts';
import { Redactor } from '../../../core/secrets/redactor.ts';
import { STORE_FILE } from './store.ts';
import { HISTORY } from './writes.ts';

/** For `.gitignore`, so that a commit by hand leaves them out too. */
export const IGNORE_RULES = [`${HISTORY}/`, '*.md.[0-9]*', '*.json.[0-9]*', '*.tsuzuki-draft'];
const LOCAL = /^\.history$|\.(?:md|json)\.\d+$|\.tsuzuki-draft$|^\.DS_Store$|^Thumbs\.db$|\.sw[op]$|~$/;
const ESSENTIAL = /\.(?:md|tsuzuki)$|^store\.json$|^\.git(?:ignore|attributes)$/i;
/** Sync names an export by its time, its session and its changes. */
const PACKED_BY_SYNC = /(?:^|\/)exports\/\d{8}T\d{9}Z\.[\w-]+\.[\da-f]{8}\.tsuzuki$/;

/** Old versions, writes under way, and what editors and file managers leave behind. */
export function isLocal(path: string): boolean {
  return LOCAL.test(posix.basename(path));
}

/** A file of the memory's own, and not something that was put beside it. */
export function isEssential(path: string): boolean {
  return ESSENTIAL.test(posix.basename(path));
}

/** A value that one note calls a secret is a secret in every other. */
export function learnNotes(redactor: Redactor, folder: string): void {
  for (const entry of listEntries(folder).filter(({ name }) => !name.startsWith('.'))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) learnNotes(redactor, path);
    else if (entry.isFile() && /\.md$/i.test(entry.name)) redactor.learn(readFileSync(path, 'utf8'));
  }
}

export function hasSecret(text: string): boolean {
  return redact(text) !== text;
}

/** Whether a merge took away the label by which a secret was known, so that it would be sent. */
export function uncovers(old: string, merged: string): boolean {
  const secrets = secretsIn(old).map(({ from, to }) => old.slice(from, to));
  if (secrets.length === 0) return false;
  const [before, after] = [new Redactor().redact(old), new Redactor().redact(merged)];
  const hiddenLines = secrets.flatMap((secret) => secret.split(/\r?\n/)).filter((line) => !before.includes(line));
  return hiddenLines.some((line) => after.includes(line));
}

/** The file without its secrets. Undefined if a secret is in its name, or in bytes that we cannot edit. */
export function sendable(redactor: Redactor, path: string, content: Buffer): Buffer | undefined {
  if (hasSecret(path)) return undefined;
  // Any other export may be unredacted, and only its maker knew all of its secrets.
  if (path.toLowerCase().endsWith(EXPORT_ENDING)) return PACKED_BY_SYNC.test(path) ? content : undefined;
  // A password may be the project's name, by which other machines find the store.
  if (posix.basename(path) === STORE_FILE) return Buffer.from(redact(String(content)));
  if (isUtf8(content) && !content.includes(0)) return Buffer.from(redactor.redact(String(content)));
  // Without its zero bytes, UTF-16 shows its ASCII as other encodings do.
  const text = content.toString('latin1').replaceAll('\0', '');
  return redactor.redact(text) === text ? content : undefined;
}
