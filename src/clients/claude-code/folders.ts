import { basename, join, resolve } from 'node:path';
import type { Host } from '../../core/host.ts';
import type { SessionFile } from '../../core/model/session.ts';
import { spellingsOf } from '../../core/paths.ts';
import { dashed } from '../dashed-names.ts';

export const MAX_SLUG_LENGTH = 200;
const SHORT_ID_LENGTH = 8;

export function configDirectory({ env, cwd, home }: Host): string {
  return resolve(cwd, env.CLAUDE_CONFIG_DIR || join(home, '.claude'));
}

/** The names that the client may give a directory's folder. From 2.1.200 a long one is cut and hashed. */
export function folderNames(directory: string): string[] {
  const slug = dashed(directory);
  if (slug.length <= MAX_SLUG_LENGTH) return [slug];
  let hash = 0;
  for (let i = 0; i < directory.length; i++) hash = (Math.imul(hash, 31) + directory.charCodeAt(i)) | 0;
  return [`${slug.slice(0, MAX_SLUG_LENGTH)}-${Math.abs(hash).toString(36)}`, slug];
}

/** Whether the folder is named after this very directory. Other directories can give the same name. */
export function isFolderOf(folder: string, directory: string): boolean {
  // 1.0 kept some punctuation.
  const name = dashed(folder).toLowerCase();
  const isNamedAfter = (path: string): boolean => folderNames(path).some((own) => own.toLowerCase() === name);
  return (
    isNamedAfter(directory) ||
    spellingsOf(directory).some((path) => isNamedAfter(path) || isNamedAfter(path.normalize('NFD')))
  );
}

/** `<id>.orphaned-….jsonl` is a copy that the client set aside. */
export function isTranscript(name: string): boolean {
  return name.endsWith('.jsonl') && !name.startsWith('agent-') && !name.includes('.orphaned-');
}

// The file's name is the id: records copied into a fork can keep the old one.
export function fileAt(path: string, name = basename(path)): SessionFile {
  const id = name.endsWith('.jsonl') ? name.slice(0, -'.jsonl'.length) : name;
  return { client: 'claude-code', id, shortId: id.slice(0, SHORT_ID_LENGTH), path };
}
