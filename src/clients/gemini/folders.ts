// Where Gemini CLI keeps each project's sessions, and which directory a folder of them belongs to.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ifReadable, listNames, readBytes, readSideFile, readText, withFile } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import type { AgentFile, SessionFile } from '../../core/model/session.ts';
import { nearTo } from '../nearness.ts';
import { SESSION_NAME } from './names.ts';

const HEAD_BYTES = 512;
const SUBAGENT = /"kind":\s*"subagent"/;

export class Folders {
  private readonly home: string;
  private readonly warn: (error: Error) => void;
  /** Directories by the names of their folders. */
  private roots: Map<unknown, string> | undefined;

  constructor(home: string, warn: (error: Error) => void) {
    this.home = home;
    this.warn = warn;
  }

  sessions(directories: string[] | undefined): SessionFile[] {
    const isNear = directories && nearTo(directories);
    const store = join(this.home, 'tmp');
    const byId = new Map<string, SessionFile>();
    for (const name of listNames(store)) {
      const chats = join(store, name, 'chats');
      const root = this.rootOf(join(store, name), directories);
      if (isNear && !(root && isNear(root))) continue;
      for (const file of ifReadable(() => sessionsIn(chats, this.warn), this.warn) ?? []) {
        const twin = byId.get(file.id);
        if (!twin || ifReadable(() => rankOf(file) >= rankOf(twin))) byId.set(file.id, file);
      }
    }
    return [...byId.values()];
  }

  /** Older versions name a folder by the hash of its directory, which can only be checked against `guesses`. */
  rootOf(folder: string, guesses: string[] = []): string | undefined {
    const marked = ifReadable(() => readText(join(folder, '.project_root')))?.trim();
    if (marked) return marked;
    const name = basename(folder);
    this.roots ??= registeredRoots(this.home);
    const root = this.roots.get(name) ?? (/^[\da-f]{64}$/.test(name) ? directoryHashedAs(name, guesses) : undefined);
    if (root) this.roots.set(name, root);
    return root;
  }
}

/** Looks among these paths and the directories above them. */
export function directoryHashedAs(hash: string, paths: string[]): string | undefined {
  for (const path of paths) {
    for (let directory = path, last = ''; directory !== last; directory = directory.replace(/[\\/][^\\/]*$/, '')) {
      if (sha256(directory) === hash) return directory;
      last = directory;
    }
  }
  return undefined;
}

/** A file's name has only the start of the id. */
export function sessionAt(path: string): SessionFile | undefined {
  const head = withFile(path, (fd) => readBytes(fd, 0, HEAD_BYTES)).toString();
  if (SUBAGENT.test(head)) return undefined;
  const id = /"sessionId":\s*"([\w-]+)"/.exec(head)?.[1] ?? /(\w+)\.jsonl?$/.exec(path)?.[1];
  return id ? { client: 'gemini', id, shortId: id.slice(0, 8), path } : undefined;
}

export function agentsOf({ id, path }: SessionFile): AgentFile[] {
  const folder = join(dirname(path), id);
  const names = (ifReadable(() => listNames(folder)) ?? []).filter((name) => /\.jsonl?$/.test(name));
  return names.map((name) => ({ id: name.replace(/\.jsonl?$/, ''), path: join(folder, name) }));
}

function sessionsIn(chats: string, warn: (error: Error) => void): SessionFile[] {
  const names = listNames(chats).filter((name) => SESSION_NAME.test(name));
  return names.flatMap((name) => ifReadable(() => sessionAt(join(chats, name)), warn) ?? []);
}

/** Reopening or converting a session can leave it a second file. The latest in which the model spoke is the session's. */
function rankOf({ path }: SessionFile): number {
  const text = readText(path) ?? '';
  return /"type":\s*"gemini"/.test(text) && !SUBAGENT.test(text) ? statSync(path).mtimeMs : 0;
}

function registeredRoots(home: string): Map<unknown, string> {
  const registry = ifReadable(() => readSideFile(join(home, 'projects.json')));
  const projects = isObject(registry) && isObject(registry.projects) ? registry.projects : {};
  const roots = new Map<unknown, string>();
  for (const [root, name] of Object.entries(projects)) roots.set(name, root).set(sha256(root), root);
  return roots;
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
