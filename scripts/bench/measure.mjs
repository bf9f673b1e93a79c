// A run is `{ command, home, cwd, input, page, isCold }`: a whole process, with a home folder of its own.
// With `page`, the command starts the viewer, and only the request is timed. `isCold` empties the cache first.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const REPORT_MEMORY = fileURLToPath(new URL('report-memory.cjs', import.meta.url));
const MAX_ROUNDS = 11;
/** A run that has had this much time is not repeated. */
const ENOUGH_MS = 1000;

async function execute(run) {
  const { home, cwd, isCold, page } = run;
  if (isCold) rmSync(join(home, '.tsuzuki', 'cache'), { recursive: true, force: true });
  // It is bare, since variables such as NODE_EXTRA_CA_CERTS slow every start and flatter a ratio.
  const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: home, USERPROFILE: home, LANG: 'C' };
  return (page ? timePage : timeProcess)(run, { env, cwd });
}

function timeProcess({ command, input, mustPrint, showsMemory }, options) {
  const [program, ...args] = command;
  if (showsMemory) args.unshift('--require', REPORT_MEMORY);
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { ...options, input, maxBuffer: 2 ** 30 });
  const milliseconds = performance.now() - start;
  if (status !== 0) throw error ?? new Error(`${command.join(' ')} exited with ${status}: ${stderr}`);
  if (mustPrint && stdout.length === 0) throw new Error(`${command.join(' ')} printed nothing.`);
  return { milliseconds, megabytes: (Number(/peak (\d+)/.exec(stderr)?.[1]) * 1024) / 1e6 };
}

async function timePage({ command: [program, ...args], page }, options) {
  const server = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(server, 'close');
  try {
    for await (const address of createInterface(server.stdout)) {
      const url = new URL(page, address);
      url.search = new URL(address).search;
      const start = performance.now();
      const response = await fetch(url);
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`The viewer answered ${page} with ${response.status}.`);
      return { milliseconds: performance.now() - start };
    }
    throw new Error('The viewer did not start.');
  } finally {
    server.kill();
    await closed;
  }
}

export function isInstalled(program) {
  return !spawnSync(program, ['--version']).error;
}

/** Each run's fastest result. They take turns, so that a busy moment slows all alike. */
export async function fastestResults(runs) {
  const results = runs.map(() => []);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    for (const [index, run] of runs.entries()) {
      const spent = results[index].reduce((sum, { milliseconds }) => sum + milliseconds, 0);
      if (spent < ENOUGH_MS) results[index].push(await execute(run));
    }
  }
  return results.map((own) => own.sort((a, b) => a.milliseconds - b.milliseconds)[0]);
}
