// `store.json`: which project a store belongs to.
import { parseJson } from '../../../core/io/files.ts';
import { isObject } from '../../../core/io/json-lines.ts';
import { MemoryError } from '../../../core/model/memory.ts';

export const STORE_VERSION = 1;

export interface Description {
  version: number;
  project: string;
  /** The newest origin. */
  remote: string | undefined;
  /** Earlier origins, which another machine may still have. */
  otherRemotes: string[];
  /** The keys of the project's other paths. */
  otherKeys: string[];
  /** Early commits of the project's history. A repository that has none of them, and another origin, is another project. */
  commits: string[];
}

export function parseDescription(text: string): Description | undefined {
  const fields = parseJson(text.replace(/^\ufeff/, ''));
  if (!isObject(fields)) return undefined;
  return {
    ...fields,
    version: Number(fields.version) || STORE_VERSION,
    project: String(fields.project ?? ''),
    remote: typeof fields.remote === 'string' ? fields.remote : undefined,
    otherRemotes: textsIn(fields.otherRemotes),
    otherKeys: textsIn(fields.otherKeys),
    commits: commitsIn(fields.commits),
  };
}

export function textsIn(list: unknown): string[] {
  return Array.isArray(list) ? list.map(String) : [];
}

/** These become git's arguments, so only whole hashes pass. */
export function commitsIn(list: unknown): string[] {
  return textsIn(list).filter((text) => /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(text));
}

export function descriptionText(description: Description): string {
  const listed = (list: string[]): string[] | undefined => (list.length > 0 ? [...new Set(list)].sort() : undefined);
  const otherRemotes = listed(description.otherRemotes.filter((remote) => remote !== description.remote));
  const lists = { otherRemotes, otherKeys: listed(description.otherKeys), commits: listed(description.commits) };
  return `${JSON.stringify({ ...description, ...lists }, null, 2)}\n`;
}

/** Only an origin that is new takes the lead, so two machines with different ones do not take turns. */
export function withSighting(known: Description, remote: string | undefined, key: string | undefined): Description {
  const otherKeys = key ? [...known.otherKeys, key] : known.otherKeys;
  if (!remote || remotesOf(known).includes(remote)) return { ...known, otherKeys };
  return { ...known, remote, otherRemotes: remotesOf(known), otherKeys };
}

export function shareHistory(a: Description, b: Description): boolean {
  return a.commits.some((commit) => b.commits.includes(commit));
}

/** All that either knows. Two projects that were given one name on two machines are refused, as each would get the other's rules. */
export function joinDescriptions(ours: Description, theirs: Description): Description {
  const shareOrigin = remotesOf(ours).some((remote) => remotesOf(theirs).includes(remote));
  if (ours.commits.length > 0 && theirs.commits.length > 0 && !shareOrigin && !shareHistory(ours, theirs))
    throw new MemoryError({ type: 'unrelated', path: ours.project });
  return {
    ...theirs,
    ...withSighting(ours, theirs.remote, undefined),
    version: Math.max(ours.version, theirs.version),
    otherRemotes: [...remotesOf(ours), ...remotesOf(theirs)],
    otherKeys: [...ours.otherKeys, ...theirs.otherKeys],
    commits: [...ours.commits, ...theirs.commits],
  };
}

export function remotesOf({ remote, otherRemotes }: Description): string[] {
  return remote ? [remote, ...otherRemotes] : otherRemotes;
}
