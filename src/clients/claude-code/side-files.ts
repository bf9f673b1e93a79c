// What the client keeps beside its transcripts.

import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readSideFile, readText } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import type { MemoryNote, Session, SessionFile } from '../../core/model/session.ts';
import { isWithin } from '../../core/paths.ts';
import { DAY_MS } from '../../core/time.ts';
import type { Retention } from '../client-setup.ts';
import { anything, count, flag, listOf, reader, text } from '../fields.ts';
import { sessionFolder } from './agents.ts';
import { isDesktopSession } from './desktop.ts';
import { folderNames } from './folders.ts';

const DEFAULT_CLEANUP_DAYS = 30;

const readIndex = reader({ entries: anything });
const readIndexEntry = reader({ sessionId: text, customTitle: text, summary: text });
const readTrust = reader({ projects: anything, hasTrustDialogAccepted: flag });
const readSettings = reader({ autoMemoryDirectory: text, desktopSessionCleanupPeriodDays: count });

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
  const settingIn = (...path: string[]): string | undefined =>
    readSettings(readSideFile(join(...path))).autoMemoryDirectory;
  // Anybody may have written a project's shared settings, so they count only once the user has trusted the folder.
  const shared = settingIn(checkout, '.claude', 'settings.json');
  const moved =
    settingIn(checkout, '.claude', 'settings.local.json') ||
    (shared && isTrusted(checkout, [root, home]) ? shared : settingIn(root, 'settings.json'));
  return moved
    ? [moved.replace(/^~(?=[\\/])/, () => home)]
    : folderNames(checkout).map((name) => join(projects, name, 'memory'));
}

function isTrusted(checkout: string, configFolders: string[]): boolean {
  return configFolders.some((folder) => {
    const { projects } = readTrust(readSideFile(join(folder, '.claude.json')));
    return Object.entries(isObject(projects) ? projects : {}).some(
      ([path, project]) =>
        readTrust(project).hasTrustDialogAccepted && isWithin(checkout, path) && isWithin(path, checkout),
    );
  });
}

function firstNote(paths: string[]): MemoryNote[] {
  for (const path of paths) {
    const text = readText(path)?.trim();
    if (text) return [{ path, text }];
  }
  return [];
}

/** From 2.1.248 the clean-up spares the desktop app's sessions, unless they have a limit too. */
export function retention(root: string): Retention {
  const settings = readSideFile(join(root, 'settings.json'));
  const given = isObject(settings) ? settings.cleanupPeriodDays : undefined;
  const days = given === undefined ? DEFAULT_CLEANUP_DAYS : count.safeParse(given).data;
  const { desktopSessionCleanupPeriodDays: limit } = readSettings(settings);
  return { days, desktopDays: limit ? Math.max(days ?? DEFAULT_CLEANUP_DAYS, limit) : undefined };
}

/** The clean-up goes by the file's time. */
export function expiry(root: string, { path }: SessionFile): number | undefined {
  const { days = DEFAULT_CLEANUP_DAYS, desktopDays } = retention(root);
  const kept = isDesktopSession(path) ? desktopDays : days;
  return kept === undefined ? undefined : statSync(path).mtimeMs + kept * DAY_MS;
}
