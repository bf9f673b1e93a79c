// An MCP server keeps the session id that it was started with, while `/clear` and `/resume` move its client on.
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { filesUnder, ifReadable, readBytes, readSideFile, withFile } from '../../core/io/files.ts';
import { reader, text } from '../fields.ts';
import { sessionFolder } from './agents.ts';
import { fileAt } from './folders.ts';
import { listFiles } from './listing.ts';
import { openProcesses } from './processes.ts';

const TAIL_BYTES = 256 * 1024;
const FRESH_MS = 10 * 60_000;

const readProcess = reader({ sessionId: text });

/** The environment of a command that the session which made this tool call would run. */
export function envOfCall(host: Host, projects: string, callId: string): Host['env'] {
  const id = ifReadable(() => sessionWith(host, projects, callId) ?? parentSession(projects));
  return id ? { ...host.env, CLAUDE_CODE_SESSION_ID: id } : host.env;
}

/** Only an open session can be calling. Where the client lists none, any that has just written may be. */
function sessionWith({ now }: Host, projects: string, callId: string): string | undefined {
  const open = new Set(openProcesses(dirname(projects)).map(({ sessionId }) => sessionId));
  const files = listFiles({ projects, namedFolder: undefined, warn: () => {} });
  const hasCall = (path: string): boolean => {
    const { size, mtimeMs } = statSync(path);
    if (open.size === 0 && now - mtimeMs > FRESH_MS) return false;
    const from = Math.max(0, size - TAIL_BYTES);
    return withFile(path, (fd) => readBytes(fd, from, size - from)).includes(JSON.stringify(callId));
  };
  const pathsOf = (path: string): string[] =>
    open.size > 0 ? [path, ...filesUnder(sessionFolder(fileAt(path)))] : [path];
  return files.find(
    ({ id, path }) => (open.size === 0 || open.has(id)) && pathsOf(path).some((one) => ifReadable(() => hasCall(one))),
  )?.id;
}

/** The call may not be on disk yet. */
function parentSession(projects: string): string | undefined {
  return readProcess(readSideFile(join(dirname(projects), 'sessions', `${process.ppid}.json`))).sessionId;
}
