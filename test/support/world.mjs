import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { main } from '../../src/main.ts';
import { Transcript } from './transcript.mjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const LAUNCHER = join(ROOT, 'scripts', 'tsuzuki.cjs');
export const NOW = Date.UTC(2026, 5, 15, 12);
export const HOUR = 3_600_000;
const GIT_SETTINGS = ['user.name=Test', 'user.email=test@example.com', 'core.autocrlf=false', 'maintenance.auto=false'];

export function recording(name) {
  return ['--projects-dir', join(ROOT, 'fixtures', 'recorded', name, 'projects'), '--all'];
}

export function refsIn(markdown) {
  return [...markdown.matchAll(/\[(\w{8}(?:\.[\w-]+)?:[0-9a-z]+)\]/g)].map(([, ref]) => ref);
}

/** The arguments of the command that the output ends by suggesting. */
export function suggested(markdown) {
  return /`tsuzuki ([^`]+)`\n$/.exec(markdown)?.[1].replaceAll("'", '').split(' ');
}

/** A throw-away home with a project in it, and tsuzuki as it runs there. */
export class World {
  constructor() {
    this.home = realpathSync.native(mkdtempSync(join(tmpdir(), 'tsuzuki-')));
    this.config = join(this.home, '.claude');
    this.cwd = join(this.home, 'shop');
    this.env = { LANG: 'C' };
    this.now = NOW;
    this.sessions = 0;
    mkdirSync(this.cwd);
    mkdirSync(join(this.config, 'projects'), { recursive: true });
    onTestFinished(() => rmSync(this.home, { recursive: true, force: true, maxRetries: 3 }));
  }

  async run(...argv) {
    const output = { out: '', err: '' };
    const writer = (name) => (text) => {
      output[name] += text;
    };
    const { env, home, cwd, now } = this;
    const streams = {
      input: async () => this.input ?? '',
      terminal: () => this.terminal,
      clock: () => this.now + (this.elapsed?.() ?? 0),
      out: writer('out'),
      err: writer('err'),
    };
    const code = await main(argv, { env, home, cwd, now, packageRoot: ROOT, ...streams });
    return { code, ...output };
  }

  /** The output of a call that must succeed with no warning. */
  async text(...argv) {
    const { code, out, err } = await this.run(...argv);
    expect({ code, err }).toEqual({ code: 0, err: '' });
    return out;
  }

  async json(...argv) {
    return JSON.parse(await this.text(...argv, '--json'));
  }

  /** What a hook adds to the context. */
  async hook(event, fields) {
    return (await this.hookAnswer(event, fields)).context;
  }

  /** That, and the line that the person sees, as Claude Code reads them from the output. */
  async hookAnswer(hook_event_name, fields) {
    this.input = JSON.stringify({ hook_event_name, session_id: 'new-session', cwd: this.cwd, ...fields });
    const out = await this.text('hook');
    if (!out.startsWith('{')) return { context: out };
    const { hookSpecificOutput, systemMessage } = JSON.parse(out);
    return { context: hookSpecificOutput.additionalContext, notice: systemMessage };
  }

  /** Runs a `memory` command with this text on stdin, and gives the path that it wrote. */
  async remember(text, ...argv) {
    this.input = text;
    return (await this.json('memory', ...argv)).path;
  }

  configure(settings) {
    return this.write(join(this.home, '.tsuzuki', 'config.json'), JSON.stringify(settings));
  }

  /** The same in a process of its own. */
  spawn(argv, { launcher = LAUNCHER, env, ...options } = {}) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [launcher, ...argv], {
      cwd: this.cwd,
      encoding: 'utf8',
      env: { ...this.processEnv(), ...env },
      ...options,
    });
    return { code: status, out: stdout, err: stderr };
  }

  processEnv() {
    const { PATH, SystemRoot } = process.env;
    return { PATH, SystemRoot, HOME: this.home, USERPROFILE: this.home, ...this.env };
  }

  /** An empty transcript. Each begins an hour after the one before. */
  session({ cwd = this.cwd, folder = this.folderOf(cwd), ...options } = {}) {
    const digit = (++this.sessions).toString(16);
    const id = options.id ?? `${digit.padStart(8, 'a')}-1111-4222-8333-${digit.padStart(12, 'b')}`;
    const time = NOW - 100 * HOUR + this.sessions * HOUR;
    return new Transcript(join(folder, `${id}.jsonl`), { id, cwd, time, ...options });
  }

  folderOf(cwd) {
    return join(this.config, 'projects', cwd.replace(/[^A-Za-z0-9]/g, '-'));
  }

  write(path, content, time) {
    const file = resolve(this.cwd, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    if (time) utimesSync(file, time / 1000, time / 1000);
    return file;
  }

  git(...args) {
    const settings = GIT_SETTINGS.flatMap((setting) => ['-c', setting]);
    const date = new Date(this.gitTime ?? NOW - 200 * HOUR).toISOString();
    const env = { ...this.processEnv(), GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    return execFileSync('git', [...settings, ...args], { cwd: this.cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  /** Makes the project a repository on `main`, with these files committed. */
  repository(files = { 'README.md': 'Shop\n' }) {
    this.git('init', '-q', '-b', 'main');
    for (const [path, content] of Object.entries(files)) this.write(path, content, NOW - 200 * HOUR);
    this.git('add', '.');
    this.git('commit', '-qm', 'Open the shop');
    return this;
  }
}
