// What is new in Claude Code's transcripts, for the doctor. No transcript text leaves here.
import { type JsonObject, recordsFromEnd } from '../../core/io/json-lines.ts';
import { READ_TYPES } from './parse.ts';

export const NEWEST_KNOWN_VERSION = '2.1.358';
const SURVEYED_BYTES = 1024 * 1024;
/** The client's bookkeeping, which holds nothing that was said. */
const IDLE_TYPES = new Set(
  `agent-color agent-name agent-setting api-request api-request-blob api-request-route api-request-shape
  artifact-autoreact-ledger artifact-comment-monitor atis-latch attribution-snapshot bridge-session
  content-replacement continued-in cost-state declined-call ended-by-model file-history-delta
  file-history-snapshot fork-context-ref frame-link history-suppression isolation-latch last-prompt mode
  observer-ref permission-mode pr-link progress relocated tag tools-used worktree-state`.split(/\s+/),
);

/** The record types and client versions, at the ends of these transcripts, that tsuzuki has never been tried with. */
export async function novelties(paths: string[]): Promise<{ types: string[]; versions: string[] }> {
  const types = new Set<string>();
  const versions = new Set<string>();
  const note = ({ type, version }: JsonObject): void => {
    const name = typeof type === 'string' && /^[a-z][\w-]{0,40}$/i.test(type) ? type : '?';
    if (!READ_TYPES.has(name) && !IDLE_TYPES.has(name)) types.add(name);
    const number = typeof version === 'string' ? /^\d+\.\d+\.\d+/.exec(version)?.[0] : undefined;
    if (number && !versions.has(number) && isNewer(number, NEWEST_KNOWN_VERSION)) versions.add(number);
  };
  for (const path of paths) for await (const record of recordsFromEnd(path, SURVEYED_BYTES)) note(record);
  return { types: [...types].sort(), versions: [...versions].sort() };
}

function isNewer(version: string, other: string): boolean {
  const [ours, theirs] = [version, other].map((text) => text.replace(/\d+/g, (part) => part.padStart(9, '0')));
  return (ours ?? '') > (theirs ?? '');
}
