// Makes histories out of a folder of real sessions, which is only read. A history is `{ home, cwd, transcript }`:
// a home folder, the repository that its sessions were moved to, and the file of the last one.
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Said once in a `history`, so that a search must read all of it. */
export const RARE_WORD = 'zanzibar';

const FILE_NAMES = { 'claude-code': /^[\da-f-]{36}\.jsonl$/, codex: /^rollout-.*\.jsonl$/ };
const SESSIONS_OF_A_SIZE = 3;
const HOUR_MS = 3_600_000;
const TIMESTAMP = /(?<="timestamp":")\d{4}-[^"]+/g;

export class Inputs {
  #sessions;
  #scratch;
  #repository;
  #histories = new Map();

  constructor(folder, scratch) {
    this.#sessions = sessionsIn(folder);
    if (this.#of('claude-code').length === 0) throw new Error(`${folder} holds no session of Claude Code.`);
    this.#scratch = scratch;
    this.#repository = repositoryAt(join(scratch, 'repository'));
  }

  /** A history for each of the few sessions that are closest to this size, and at most twice or half as large. */
  sessionsNear(bytes, client = 'claude-code') {
    const distance = ({ size }) => Math.abs(Math.log2(size / bytes));
    return this.#of(client)
      .filter((session) => distance(session) <= 1)
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, SESSIONS_OF_A_SIZE)
      .map((session) => this.#history(session.path, (add) => add(session)));
  }

  /** The sessions of the project that has most. The latest was cut off at a call an hour ago. */
  busiestProject() {
    const all = this.#of('claude-code');
    const siblings = all.map((one) => all.filter(({ path }) => dirname(path) === dirname(one.path)));
    const [sessions] = siblings.sort((a, b) => b.length - a.length);
    return this.#history('project', (add) => {
      const last = sessions.findLast(({ path }) => readFileSync(path).includes('"type":"tool_use"')) ?? sessions[0];
      for (const session of sessions) if (session !== last) add(session);
      const text = this.#moved(last.path);
      add({ ...last, text: endedAgo(text.slice(0, text.indexOf('\n', text.lastIndexOf('"type":"tool_use"')) + 1), 1) });
    });
  }

  /** All the sessions again and again, up to this size. They end within five days, so that a log has them all. */
  history(bytes) {
    return this.#history(`history of ${bytes}`, (add) => {
      add({ client: 'claude-code', name: nameOf(0), text: this.#request(`Book the trip to ${RARE_WORD}.`) });
      for (const [index, text] of this.#repeated(bytes)) {
        const name = nameOf(index + 1);
        const own = text.replace(/(?<="sessionId":")[\da-f-]{36}/g, basename(name, '.jsonl'));
        add({ client: 'claude-code', name, text: endedAgo(own, 1 + (index % 120)) });
      }
    });
  }

  /** The same, joined into one session. */
  longSession(bytes) {
    return this.#history(`session of ${bytes}`, (add) => {
      for (const [, text] of this.#repeated(bytes)) add({ client: 'claude-code', name: nameOf(0), text });
    });
  }

  #of(client) {
    return this.#sessions.filter((session) => session.client === client);
  }

  #history(key, fill) {
    if (this.#histories.has(key)) return this.#histories.get(key);
    const history = { home: mkdtempSync(join(this.#scratch, 'home-')), cwd: this.#repository };
    const folders = {
      'claude-code': join(history.home, '.claude', 'projects', history.cwd.replace(/[^A-Za-z0-9]/g, '-')),
      codex: join(history.home, '.codex', 'sessions', '2026', '01', '01'),
    };
    fill(({ client, path, name = basename(path), text = this.#moved(path) }) => {
      mkdirSync(folders[client], { recursive: true });
      history.transcript = join(folders[client], name);
      appendFileSync(history.transcript, text);
      // As the client left it. A later time would be taken for a sign of copied records.
      const lastTime = lastTimeIn(text);
      utimesSync(history.transcript, lastTime, lastTime);
    });
    this.#histories.set(key, history);
    return history;
  }

  /** A session's text, as if it had been held in the repository. */
  #moved(path) {
    const text = readFileSync(path, 'utf8');
    const cwd = /"cwd":"((?:[^"\\]|\\.){2,}?)"/.exec(text)?.[1];
    return cwd ? text.replaceAll(cwd, () => JSON.stringify(this.#repository).slice(1, -1)) : text;
  }

  /** Each round has ids of its own, as new work would. */
  *#repeated(bytes) {
    const sessions = this.#of('claude-code');
    for (let index = 0, written = 0; written < bytes; index++) {
      const round = hex(Math.floor(index / sessions.length), 4);
      const { path, size } = sessions[index % sessions.length];
      yield [index, this.#moved(path).replace(/("(?:uuid|parentUuid)":"|"toolu_|"msg_)\w{4}/g, `$1${round}`)];
      written += size;
    }
  }

  #request(content) {
    return `${JSON.stringify({ type: 'user', message: { role: 'user', content }, cwd: this.#repository })}\n`;
  }
}

const hex = (number, digits) => number.toString(16).padStart(digits, '0');
const nameOf = (index) => `${hex(index, 8)}-0000-4000-8000-000000000000.jsonl`;

function lastTimeIn(text) {
  return new Date(text.slice(text.lastIndexOf('"timestamp":"')).match(TIMESTAMP)?.[0] ?? 0);
}

function endedAgo(text, hours) {
  const shift = Date.now() - hours * HOUR_MS - lastTimeIn(text);
  return text.replace(TIMESTAMP, (time) => new Date(Date.parse(time) + shift).toJSON() ?? time);
}

function sessionsIn(folder) {
  return readdirSync(folder, { recursive: true })
    .sort()
    .flatMap((name) => {
      const client = Object.keys(FILE_NAMES).find((key) => FILE_NAMES[key].test(basename(name)));
      const path = join(folder, name);
      const size = client ? statSync(path).size : 0;
      // Codex keeps a subagent's file among those of sessions.
      const isAgent = client === 'codex' && readFileSync(path).includes('"source":{"subagent"');
      return size > 0 && !isAgent ? [{ client, path, size }] : [];
    });
}

/** Has some history and an uncommitted change, so that git has its usual work to do. */
function repositoryAt(directory) {
  mkdirSync(directory);
  const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: directory };
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: directory, env });
  git('init', '-q');
  for (let index = 0; index < 20; index++) {
    writeFileSync(join(directory, `file${index}.txt`), 'text\n');
    git('add', '.');
    git('commit', '-qm', `Add file ${index}`);
  }
  writeFileSync(join(directory, 'file0.txt'), 'changed\n');
  return directory;
}
