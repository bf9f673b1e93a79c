// A page names the text that it was drawn from by a version. The text itself, with its secrets, stays in the server.
import { createHash } from 'node:crypto';

const ABSENT = 'none';
const MAX_TEXTS = 64;

/** The one used longest ago comes first. */
const texts = new Map<string, string>();

/** Names a document's text, or its absence, so that a save can tell whether it changed meanwhile. */
export function versionOf(text: string | undefined): string {
  return text === undefined ? ABSENT : createHash('sha256').update(text).digest('hex');
}

/** The version of a text that `textAt` can give back. */
export function heldVersion(text: string | undefined): string {
  const version = versionOf(text);
  if (text === undefined) return version;
  texts.delete(version);
  texts.set(version, text);
  for (const old of [...texts.keys()].slice(0, -MAX_TEXTS)) texts.delete(old);
  return version;
}

/** Undefined for a version from before a restart. */
export function textAt(version: string): string | undefined {
  return version === ABSENT ? '' : texts.get(version);
}
