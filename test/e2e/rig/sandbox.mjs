import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, lstatSync, lutimesSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const API = 'http://127.0.0.1:8080';
const INSIDE = fileURLToPath(new URL('inside.mjs', import.meta.url));
const NAMESPACES = ['--net', '--pid', '--fork', '--kill-child', '--mount-proc'];

/** A throw-away home with a project in it. What runs there has only `env`, and reaches only the scripted API. */
export class Sandbox {
  constructor(directory, socket) {
    this.socket = socket;
    this.home = join(directory, 'home');
    this.cwd = join(this.home, 'shop');
    const PATH = `${dirname(process.execPath)}:/usr/sbin:/usr/bin:/sbin:/bin`;
    this.env = { PATH, HOME: this.home, TMPDIR: join(directory, 'tmp'), SHELL: '/bin/bash', LANG: 'C.UTF-8' };
    mkdirSync(this.env.TMPDIR, { recursive: true });
    this.write(join(this.cwd, 'cart.js'), 'export const total = 0;\n');
    execFileSync('git', ['init', '-q', '-b', 'main'], { cwd: this.cwd, env: this.env });
  }

  write(path, content) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }

  /** `kill` ends the command and all that it started, as a power cut would. */
  start(command, args, stdin = 'ignore') {
    const asRoot = process.getuid() === 0 ? [] : ['--map-root-user'];
    const inside = [process.execPath, INSIDE, this.socket, new URL(API).port, command, ...args];
    const options = { cwd: this.cwd, env: { ...this.env, PWD: this.cwd }, stdio: [stdin, 'pipe', 'pipe'] };
    const child = spawn('unshare', [...asRoot, ...NAMESPACES, ...inside], options);
    onTestFinished(() => child.kill('SIGKILL'));
    const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
      ([out, err, [code]]) => ({ code, out, err }),
    );
    const kill = async () => {
      child.kill('SIGKILL');
      await done;
      this.letMinutesPass();
    };
    return { child, done, kill };
  }

  /** Claude Code's process had ids of its own, so only some quiet minutes show that it has gone. */
  letMinutesPass() {
    const folder = join(this.home, '.claude');
    for (const name of existsSync(folder) ? readdirSync(folder, { recursive: true }) : []) {
      const path = join(folder, name);
      const earlier = lstatSync(path).mtimeMs / 1000 - 300;
      if (/^(?:projects|sessions)\//.test(name)) lutimesSync(path, earlier, earlier);
    }
  }

  /** The output of a command that must succeed. */
  async run(command, args) {
    const { code, out, err } = await this.start(command, args).done;
    if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}:\n${out}${err}`);
    return out;
  }

  /** The text of every file below a folder of the home whose name ends so. */
  files(folder, ending) {
    const names = readdirSync(join(this.home, folder), { recursive: true }).filter((name) => name.endsWith(ending));
    return names.map((name) => readFileSync(join(this.home, folder, name), 'utf8'));
  }
}
