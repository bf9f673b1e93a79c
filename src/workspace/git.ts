import type { Readable } from 'node:stream';
import { type SimpleGit, simpleGit } from 'simple-git';
import type { GitState } from '../model/briefing.ts';

const TIMEOUT_MS = 5000;
/** Enough to count the commits made since a session. */
const LOG_LENGTH = 30;

/** simple-git drops git's variables unless they are named. These say how to reach a remote, and never which repository is meant. */
const KEPT_VARIABLES = [
  'SSH_ASKPASS',
  ...'SSH SSH_COMMAND SSH_VARIANT ASKPASS TERMINAL_PROMPT SSL_CAINFO EXEC_PATH CONFIG_GLOBAL CONFIG_SYSTEM CONFIG_NOSYSTEM'
    .split(' ')
    .map((name) => `GIT_${name}`),
];
const GRACE_MS = 200;

/** `timeout` is for silence, not for the whole run. */
export function gitAt(baseDir: string, timeout = TIMEOUT_MS, config: string[] = []): SimpleGit {
  return simpleGit({
    baseDir,
    // Without the flag, `status` takes the index lock and can trip an agent at work.
    binary: ['git', '--no-optional-locks'],
    // The default also waits on a 50 ms timer.
    completion: { onClose: true, onExit: false },
    timeout: { block: timeout },
    allowEnvironment: KEPT_VARIABLES,
    config,
  }).outputHandler((_, out, err) => {
    // The timeout stops git alone. A hook of its own that hangs would keep the pipes open.
    const pipes = [out, err] as Readable[];
    const timer = setTimeout(() => pipes.map((pipe) => pipe.destroy()), timeout + GRACE_MS).unref();
    for (const pipe of pipes) pipe.on('data', () => timer.refresh());
  });
}

export async function readGit(root: string): Promise<GitState> {
  // simple-git misreads the line for a copy, which a user's settings may ask for.
  const git = gitAt(root, TIMEOUT_MS, ['status.renames=true']);
  // `--ignore-missing` lets a branch with no commit yet give an empty log.
  const logOptions = [`-${LOG_LENGTH}`, '--no-show-signature', '--format=%h %ct %s', '--ignore-missing', 'HEAD', '--'];
  const [status, log] = await Promise.all([git.status(), git.raw(['log', ...logOptions])]);
  return {
    root,
    branch: status.detached ? null : status.current,
    ahead: status.ahead,
    behind: status.behind,
    changes: status.files.map(({ path, index, working_dir }) => ({ status: (index + working_dir).trim(), path })),
    log: [...log.matchAll(/^(\w+) (\d+) (.*)$/gm)].map(([, hash = '', seconds, subject = '']) => {
      return { hash, subject, time: Number(seconds) * 1000 };
    }),
  };
}

export async function trackedFiles(root: string): Promise<string[]> {
  return (await gitAt(root).raw(['ls-files', '-z'])).split('\0').filter(Boolean);
}
