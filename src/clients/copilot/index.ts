import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { listNames, stateOfFiles } from '../../core/io/files.ts';
import { firstRecord, readRecords } from '../../core/io/json-lines.ts';
import type { Session, SessionFile } from '../../core/model/session.ts';
import type { Client } from '../client.ts';
import { nearTo } from '../nearness.ts';
import { lastActivity, oneFileReader, someRecord } from '../one-file.ts';
import { isInUse, startOf, WORKSPACE, workspaceOf } from './folder.ts';
import { EventParser } from './parse.ts';
import { viewOf } from './passages.ts';
import { numberOf, readData, readLine, readPlace, recordAt, timeOf, typedIn } from './records.ts';
import { DATABASE, TODOS_COPY, tasksOf, todoRows } from './todos.ts';
import { fileNoteOf } from './tools.ts';
import { usageOf } from './usage.ts';

const SESSIONS = 'session-state';

export function copilot(host: Host, home: string, warn: (error: Error) => void): Client {
  const partName = (path: string, { id }: SessionFile): string => `${SESSIONS}/${id}/${basename(path)}`;
  const beside = ({ path }: SessionFile, name: string): string => join(dirname(path), name);
  const plumbing = oneFileReader({
    viewOf,
    recordAt,
    usageOf,
    partName,
    fileNoteOf: (record) => fileNoteOf(record.data),
    sideFiles: (session) => [beside(session, WORKSPACE)],
  });
  return {
    ...plumbing,
    listFiles(directories) {
      const files = listNames(join(home, SESSIONS))
        .map((id) => sessionFile(id, join(home, SESSIONS, id, 'events.jsonl')))
        .filter(({ path }) => existsSync(path));
      if (!directories) return files;
      const isNear = nearTo(directories);
      return files.filter(({ path }) => {
        const start = readPlace(startOf(path).context);
        const places = [start.cwd, workspaceOf(path).cwd];
        return places.some((cwd) => cwd && isNear(cwd, () => remoteOf(start))) || !places.some(Boolean);
      });
    },
    fileAt(path) {
      const { sessionId = '' } = startOf(path);
      return sessionFile(/^[\w-]+$/.test(sessionId) ? sessionId : basename(dirname(path)), path);
    },
    probe,
    async read({ path, startCwd }, audience) {
      const parser = new EventParser(audience, startCwd);
      await readRecords(path, {}, ({ at, value }) => {
        if (value) parser.take(value, numberOf(value, at));
        else audience.main({ kind: 'damage', at: numberOf(value, at) });
      });
      const title = await generatedTitle(path);
      if (title) audience.main({ kind: 'title', at: 0, text: title, byUser: false });
      if (parser.lastTodoChange) parser.lastTodoChange.tasks = tasksOf(await todoRows(path, host.packageRoot, warn));
    },
    async stateOf(session) {
      const database = [DATABASE, `${DATABASE}-wal`].map((name) => beside(session, name)).filter(existsSync);
      return (await plumbing.stateOf(session)) + stateOfFiles(database);
    },
    async parts(session) {
      const rows = await todoRows(session.path, host.packageRoot, warn);
      const hasTable = rows.length > 0 || existsSync(beside(session, DATABASE));
      const todos = hasTable ? [{ name: partName(TODOS_COPY, session), content: JSON.stringify(rows) }] : [];
      return [...(await plumbing.parts(session)), ...todos];
    },
    isOpen: ({ path }) => isInUse(path, host),
    indexedTitle({ path }) {
      const { name, user_named } = workspaceOf(path);
      return user_named === 'true' ? name : undefined;
    },
  };
}

function sessionFile(id: string, path: string): SessionFile {
  return { client: 'copilot', id, shortId: id.slice(0, 8), path };
}

/** Until the model names the session, its name is the start of the first request. */
async function generatedTitle(path: string): Promise<string | undefined> {
  const { name, user_named } = workspaceOf(path);
  if (!name || user_named === 'true') return undefined;
  const [opening = ''] = name.split(/…|\.{3}/);
  return (await firstRequest(path))?.replace(/\s+/g, ' ').startsWith(opening) ? undefined : name;
}

async function firstRequest(path: string): Promise<string | undefined> {
  let typed: string | undefined;
  await someRecord(path, (record) => {
    typed = typedIn(record);
    return typed !== undefined;
  });
  return typed;
}

function remoteOf({ repository, repositoryHost = 'github.com' }: ReturnType<typeof readPlace>): string | undefined {
  return repository && `https://${repositoryHost}/${repository}`;
}

async function probe(file: SessionFile): Promise<Session> {
  const first = await firstRecord(file.path);
  const start = readPlace(readData(readLine(first).data).context);
  const workspace = workspaceOf(file.path);
  const { cwd = '', branch } = workspace.cwd ? workspace : start;
  return {
    ...file,
    cwd,
    startCwd: start.cwd ?? cwd,
    lastCwd: cwd,
    branch,
    remote: remoteOf(start),
    started: timeOf(first),
    lastActive: await lastActivity(file.path, viewOf),
    hasRequest: (await firstRequest(file.path)) !== undefined,
    machineStarted: false,
  };
}
