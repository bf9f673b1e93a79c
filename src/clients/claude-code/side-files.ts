// What the client keeps beside its transcripts.

import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listNames, readSideFile, readText } from '../../io/files.ts';
import { isObject } from '../../io/json-lines.ts';
import { isSystemError } from '../../model/errors.ts';
import type { MemoryNote, Session, SessionFile } from '../../model/session.ts';
import { DAY_MS } from '../../model/time.ts';
import { anything, count, listOf, reader, text } from '../fields.ts';
import { sessionFolder } from './agents.ts';
import { folderNames } from './folders.ts';

const DEFAULT_CLEANUP_DAYS = 30;

const readIndex = reader({ entries: anything });
const readIndexEntry = reader({ sessionId: text, customTitle: text, summary: text });
const readSettings = reader({ autoMemoryDirectory: text });
const readProcess = reader({ pid: count, sessionId: text, procStart: text });

/** `sessions-index.json` (2.1.29) is often stale or empty, so it is trusted for nothing but titles. */
export function indexedTitles(): (session: SessionFile) => string | undefined {
  const indexes = new Map<string, unknown[]>();
  return ({ id, path }) => {
    const file = join(dirname(path), 'sessions-index.json');
    const entries = indexes.get(file) ?? listOf(readIndex(readSideFile(file)).entries);
    indexes.set(file, entries);
    const entry = readIndexEntry(entries.find((candidate) => readIndexEntry(candidate).sessionId === id));
    return entry.customTitle ?? entry.summary;
  };
}

export function memoryNotes(
  root: string,
  home: string,
  projects: string,
  session: Session,
  mainCheckout: string | undefined,
): MemoryNote[] {
  const folder =
    session.client === 'claude-code' && !session.gone
      ? dirname(session.path)
      : join(projects, folderNames(session.cwd)[0] ?? '');
  const checkout = mainCheckout ?? session.cwd.replace(/[\\/]\.claude[\\/]worktrees[\\/].*/, '');
  const folders = [...memoryFolders(root, home, dirname(folder), checkout), join(folder, 'memory')];
  const index = firstNote(folders.map((path) => join(path, 'MEMORY.md')));
  return [...index, ...firstNote([join(sessionFolder(session), 'session-memory', 'summary.md')])];
}

export function memoryFolders(root: string, home: string, projects: string, checkout: string): string[] {
  // The client does not take it from a project's shared settings.
  const moved = [join(checkout, '.claude', 'settings.local.json'), join(root, 'settings.json')]
    .map((path) => readSettings(readSideFile(path)).autoMemoryDirectory)
    .find(Boolean);
  return moved
    ? [moved.replace(/^~(?=[\\/])/, () => home)]
    : folderNames(checkout).map((name) => join(projects, name, 'memory'));
}

function firstNote(paths: string[]): MemoryNote[] {
  for (const path of paths) {
    const text = readText(path)?.trim();
    if (text) return [{ path, text }];
  }
  return [];
}

/** Undefined if the period is given as something other than a number, such as "90". */
export function cleanupDays(root: string): number | undefined {
  const settings = readSideFile(join(root, 'settings.json'));
  const days = isObject(settings) ? settings.cleanupPeriodDays : undefined;
  return days === undefined ? DEFAULT_CLEANUP_DAYS : count.safeParse(days).data;
}

/** The clean-up goes by the file's time. */
export function expiry(root: string, { path }: SessionFile): number {
  return statSync(path).mtimeMs + (cleanupDays(root) ?? DEFAULT_CLEANUP_DAYS) * DAY_MS;
}

/** A process's file outlives a SIGKILL, so the process itself is looked for. */
export function runningIds(root: string): Set<string> {
  const folder = join(root, 'sessions');
  const names = listNames(folder).filter((name) => name.endsWith('.json'));
  const processes = names.map((name) => readProcess(readSideFile(join(folder, name))));
  return new Set(
    processes.flatMap(({ pid, sessionId, procStart }) =>
      pid && sessionId && isAlive(pid, procStart) ? [sessionId] : [],
    ),
  );
}

function isAlive(pid: number, startedAt: string | undefined): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    // EPERM means another user's process, which has been given a dead session's pid.
    if (isSystemError(error) || error instanceof TypeError) return false;
    throw error;
  }
  const [state, ...fields] =
    readText(`/proc/${pid}/stat`)
      ?.replace(/^.*\) /s, '')
      .split(' ') ?? [];
  return state === undefined || (state !== 'Z' && (startedAt === undefined || fields[18] === startedAt));
}
