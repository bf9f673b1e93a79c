import { homedir } from 'node:os';
import { EXIT, TsuzukiError } from './core/errors.ts';
import type { Host } from './core/host.ts';
import { readInput } from './core/io/input.ts';
import { terminalAt, writeTo } from './core/io/output.ts';
import { printable } from './core/text/text.ts';

/** Arguments in, exit code out. */
export async function main(argv: string[], host: Host): Promise<number> {
  // A hook runs at every start and prompt, so it does without the command-line parser.
  if (argv[0] === 'hook' && !argv.includes('--help'))
    return (await import('./doors/hooks/run.ts')).runHook(host, argv.slice(1));
  // A shell asks at each Tab, with words that need not make a call yet.
  if (argv[0] === '__complete') return (await import('./doors/completion/run.ts')).runCompletion(host, argv.slice(1));
  const { runCli, withWrappedErrors } = await import('./doors/cli/run.ts');
  try {
    return await runCli(argv, host);
  } catch (error) {
    const known = error instanceof TsuzukiError ? error : undefined;
    const message = error instanceof Error ? error.message : String(error);
    const { err } = await withWrappedErrors(host);
    err(printable(`tsuzuki: ${message}\n${known?.hint ? `${known.hint}\n` : ''}`));
    return known?.exitCode ?? EXIT.wrongCall;
  }
}

/** The launcher's entry: runs `main` in this process. */
export async function start(packageRoot: string): Promise<void> {
  process.exitCode = await main(process.argv.slice(2), {
    env: process.env,
    home: homedir(),
    get cwd() {
      return process.cwd();
    },
    now: Date.now(),
    clock: Date.now,
    packageRoot,
    terminal: (stream) => terminalAt(({ in: 0, out: 1, err: 2 } as const)[stream]),
    input: readInput,
    out: (text) => writeTo(1, text),
    err: (text) => writeTo(2, text),
  });
}
