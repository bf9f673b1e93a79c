// What a session's folder tells, without a reading of its transcript.
import { statSync } from 'node:fs';
import { uptime } from 'node:os';
import { dirname, join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { ifReadable, listNames, parseJson, readBytes, readText, withFile } from '../../core/io/files.ts';
import { isAlive, isInSandbox } from '../liveness.ts';
import { readData, readLine } from './records.ts';

export const WORKSPACE = 'workspace.yaml';
/** The first record is a few hundred bytes. */
const HEAD_BYTES = 8192;

/** The data of `session.start`. */
export function startOf(transcript: string): ReturnType<typeof readData> {
  const head = ifReadable(() => withFile(transcript, (fd) => readBytes(fd, 0, HEAD_BYTES)))?.toString() ?? '';
  return readData(readLine(parseJson(head.trimStart().split('\n', 1)[0] ?? '')).data);
}

/** The fields of `workspace.yaml` whose value is on one line. They follow the session when it is moved or renamed. */
export function workspaceOf(transcript: string): Partial<Record<string, string>> {
  const yaml = ifReadable(() => readText(join(dirname(transcript), WORKSPACE))) ?? '';
  const fields = [...yaml.replaceAll('\r\n', '\n').matchAll(/^(\w+): ([^|>\n].*)$(?!\n )/gm)];
  return Object.fromEntries(fields.map(([, key, value = '']) => [key, unquoted(value)]));
}

function unquoted(value: string): string | undefined {
  if (value.startsWith("'")) return value.slice(1, -1).replaceAll("''", "'");
  const parsed = value.startsWith('"') || value === 'null' ? parseJson(value) : value;
  return typeof parsed === 'string' ? parsed : undefined;
}

/** A process keeps `inuse.<pid>.lock` in the folder. A kill leaves it there, and the pid may be another program's by now. */
export function isInUse(transcript: string, { env }: Host): boolean | undefined {
  const folder = dirname(transcript);
  const locks = (ifReadable(() => listNames(folder)) ?? []).filter((name) => /^inuse\.[1-9]\d*\.lock$/.test(name));
  const isHeld = (name: string): boolean => {
    const pid = Number(name.split('.')[1]);
    const age = Date.now() - (ifReadable(() => statSync(join(folder, name)).mtimeMs) ?? 0);
    const program = ifReadable(() => readText(`/proc/${pid}/cmdline`)) ?? 'copilot';
    return age < uptime() * 1000 && /copilot/i.test(program) && isAlive(pid, undefined, isInSandbox(env));
  };
  if (locks.some(isHeld)) return true;
  // A sandbox may hide the process.
  return locks.length > 0 && isInSandbox(env) ? undefined : false;
}
