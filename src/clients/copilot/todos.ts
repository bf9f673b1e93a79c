// The model keeps its todos with SQL, in a database beside the transcript.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ifReadable, readSideFile } from '../../core/io/files.ts';
import type { Event } from '../../core/model/event.ts';
import { listOf, reader, text } from '../fields.ts';

export type TaskList = Extract<Event, { kind: 'taskList' }>;

export const DATABASE = 'session.db';
/** Stands in for the database in an archive or an export, since only text can be redacted. */
export const TODOS_COPY = 'todos.json';

const readRow = reader({ title: text, status: text });

export function writesTodos(query: string): boolean {
  return /\b(?:into|update|delete\s+from)\s+(?:or\s+\w+\s+)?["'`[]?todos\b/i.test(query);
}

export async function todoRows(
  transcript: string,
  packageRoot: string,
  warn: (error: Error) => void,
): Promise<unknown[]> {
  const path = join(dirname(transcript), DATABASE);
  if (!existsSync(path)) return listOf(readSideFile(join(dirname(transcript), TODOS_COPY)));
  const { query, close } = (await import('../sqlite.ts')).readOnlyDatabase(path, packageRoot);
  const rows = (): unknown[] =>
    query("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'todos'").length > 0
      ? query('SELECT id, title, status FROM todos ORDER BY rowid')
      : [];
  try {
    return ifReadable(rows, warn) ?? [];
  } finally {
    close();
  }
}

/** A blocked todo is still to do. */
export function tasksOf(rows: unknown[]): TaskList['tasks'] {
  return rows.map(readRow).map(({ title: subject = '', status }) => {
    if (status === 'done') return { subject, status: 'completed' };
    return { subject, status: status === 'in_progress' ? status : 'pending' };
  });
}

/** `update_todo` takes a Markdown checklist. */
export function checklistOf(markdown: string): TaskList['tasks'] {
  return [...markdown.matchAll(/^[ \t]*[-*] \[([ xX])\] (.+)/gm)].map(([, mark, subject = '']) => ({
    subject,
    status: mark === ' ' ? 'pending' : 'completed',
  }));
}
