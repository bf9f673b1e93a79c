import type { Readable } from 'node:stream';
import { GitError, type SimpleGit, type StatusResult, simpleGit } from 'simple-git';
import type { GitState } from '../model/briefing.ts';
import { INERT, inertStatus } from './inert.ts';

const TIMEOUT_MS = 5000;
/** Enough to count the commits made since a session. */
const LOG_LENGTH = 30;

/** simple-git drops git's variables unless they are named. These give settings, an author or a way to a remote, and never say which repository is meant. */
const KEPT =
  /^(?:SSH_ASKPASS|GIT_(?:SSH|SSH_\w+|ASKPASS|TERMINAL_PROMPT|(?:SSL|PROXY|HTTP|CONFIG)_\w+|EXEC_PATH|ALLOW_PROTOCOL|(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL)))$/i;
/** What else simple-git guards. */
const GUARDED = /^(?:GIT_.*|EDITOR|VISUAL|PAGER|PREFIX)$/i;
const GRACE_MS = 200;

export interface GitOptions {
  /** For silence, not for the whole run. */
  timeout?: number;
  config?: string[];
  env?: Record<string, string>;
  input?: Buffer | string;
}

/** Any exit but 0 rejects. */
export function gitAt(baseDir: string, options: GitOptions = {}): SimpleGit {
  const { timeout = TIMEOUT_MS, config = [], input } = options;
  const inherited = Object.entries(process.env).filter(([name]) => KEPT.test(name) || !GUARDED.test(name));
  const env = { ...Object.fromEntries(inherited), ...options.env };
  const git = simpleGit({
    baseDir,
    // Without the flag, `status` takes the index lock and can trip an agent at work.
    binary: ['git', '--no-optional-locks'],
    // The default also waits on a 50 ms timer.
    completion: { onClose: true, onExit: false },
    timeout: { block: timeout },
    config,
    // simple-git leaves stdin open for an empty string.
    input: () => (typeof input === 'string' ? Buffer.from(input) : input),
    // Every setting is ours or from the user's own environment.
    allowEnvironment: Object.keys(env),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true },
    // simple-git takes a failure that prints nothing on stderr for a success.
    errors: (error, { exitCode, stdOut }) =>
      error ?? (exitCode === 0 ? undefined : Buffer.from(`${Buffer.concat(stdOut)}\nexit ${exitCode}`.trim())),
  });
  return git.env(env).outputHandler((_, out, err) => {
    // The timeout stops git alone. A hook of its own that hangs would keep the pipes open.
    const pipes = [out, err] as Readable[];
    const timer = setTimeout(() => pipes.map((pipe) => pipe.destroy()), timeout + GRACE_MS).unref();
    for (const pipe of pipes) pipe.on('data', () => timer.refresh());
    // simple-git waits 50 ms more for a git that printed nothing, though the pipes have closed by then.
    queueMicrotask(() => out.emit('data', Buffer.alloc(0)));
  });
}

export function isGitError(error: unknown): error is Error {
  return error instanceof GitError;
}

/** `onLastCommand` is called as the last and slowest command is started. */
export async function readGit(root: string, onLastCommand?: () => void): Promise<GitState> {
  // `--ignore-missing` lets a branch with no commit yet give an empty log.
  const logOptions = [`-${LOG_LENGTH}`, '--no-show-signature', '--format=%h %ct %s', '--ignore-missing', 'HEAD', '--'];
  const [status, log] = await Promise.all([
    statusOf(root, onLastCommand),
    gitAt(root, INERT).raw(['log', ...logOptions]),
  ]);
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

async function statusOf(root: string, onStart?: () => void): Promise<StatusResult> {
  const listed = await gitAt(root, INERT).raw(['config', '--list', '--show-scope', '--name-only', '-z']);
  onStart?.();
  // To see inside a submodule, git would run there, under settings that we have not read.
  return gitAt(root, inertStatus(listed)).status(['--ignore-submodules=dirty']);
}

export async function trackedFiles(root: string): Promise<string[]> {
  return (await gitAt(root, INERT).raw(['ls-files', '-z'])).split('\0').filter(Boolean);
}
