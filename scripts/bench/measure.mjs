import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
export const LAUNCHER = here('../tsuzuki.cjs');
export const REPORT_MEMORY = here('report-memory.cjs');
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const BARE_NODE = [process.execPath, '-e', '0'];
export const parseEveryLine = (file) => [process.execPath, here('parse-every-line.mjs'), file];

/** Runs commands in a bare environment: variables such as NODE_EXTRA_CA_CERTS slow every start and flatter a ratio. */
export function meter(home) {
  const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: home, USERPROFILE: home, LANG: 'C' };
  const run = ([command, ...args], { input, env: more, before } = {}) => {
    before?.();
    const start = performance.now();
    const { status, stdout, stderr, error } = spawnSync(command, args, {
      env: { ...env, ...more },
      input,
      maxBuffer: 2 ** 30,
      encoding: 'utf8',
    });
    if (status !== 0) throw error ?? new Error(`${args.join(' ')} exited with ${status}: ${stderr}`);
    return { milliseconds: performance.now() - start, stdout, stderr };
  };
  return {
    env,
    output: (command, options) => run(command, options).stdout,
    /** Median wall times. The commands take turns, so that a busy moment slows both. */
    times(commands, rounds, options) {
      const samples = commands.map(() => []);
      for (let round = 0; round <= rounds; round++) {
        for (const [index, command] of commands.entries()) samples[index].push(run(command, options).milliseconds);
      }
      // The first round only warms the file cache.
      return samples.map((times) => median(times.slice(1)));
    },
    peakMegabytes([node, ...args]) {
      const { stderr } = run([node, '--require', REPORT_MEMORY, ...args]);
      return (Number(/peak (\d+)/.exec(stderr)[1]) * 1024) / 1e6;
    },
  };
}

export function report(work, figure, target, met) {
  const verdict = target ? `${target}: ${met ? 'met' : 'MISSED'}` : '';
  console.log(`${work.padEnd(52)}${figure.padEnd(48)}${verdict}`);
}
