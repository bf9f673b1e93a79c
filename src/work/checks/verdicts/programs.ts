// Programs that run no check, whatever their output holds.
import type { ShellCommand } from '../../../core/shell/commands.ts';

/** `shows`: it prints text that was written before, or elsewhere. `quiet`: it prints nothing that could be a verdict. */
export type Role = 'shows' | 'quiet' | 'runs';

const names = (list: string): Set<string> => new Set(list.split(' '));

const SHOWS = names(
  'cat bat tac nl head tail less more grep egrep fgrep zgrep zcat rg ag ack sed awk cut sort uniq tr jq yq strings diff ' +
    'column fold tee type gh glab az curl wget journalctl sqlite3 psql tmux tsuzuki unzip pbpaste ' +
    'get-content gc select-string select-object findstr',
);
const QUIET = names(
  'cd pushd popd pwd echo printf sleep wait true false : exit set unset export source . [ [[ read trap ' +
    'ls tree find fd wc stat file du df which command whereis date ps pgrep kill pkill lsof ' +
    'mkdir rm rmdir cp mv ln touch chmod chown mktemp basename dirname realpath open tar apply_patch',
);
/** These run a repository's hooks, and with them its checks. */
const GIT_RUNS = names('commit push hook');
const GIT_SHOWS = names('log show diff grep blame cat-file notes format-patch');
/** After a wrapper, as in `docker logs app` or `ssh host tail ci.txt`. */
const SHOWING_WORD = /^(?:logs?|cat|tail|head|grep|rg|sed)(?: |$)/;
const LOG_FILE = /\.(?:log|out|output|txt)$/;

export function roleOf({ program, args }: ShellCommand): Role {
  const name = program.toLowerCase();
  if (name === 'git') {
    const verb = args[0]?.text ?? '';
    if (GIT_RUNS.has(verb)) return 'runs';
    return GIT_SHOWS.has(verb) ? 'shows' : 'quiet';
  }
  // The shell's own `test` takes an operator; a project's `bin/test` does not.
  if (name === 'test' && args.some(({ text }) => /^(?:-[a-z]{1,2}|!?=|!)$/.test(text))) return 'quiet';
  if (SHOWS.has(name)) return 'shows';
  if (name === 'find' && args.some(({ text }) => text === '-exec')) return 'shows';
  return QUIET.has(name) || name === '' ? 'quiet' : 'runs';
}

/** Whether an unknown program is asked for a log. */
export function asksForLog({ program, args }: ShellCommand): boolean {
  return program !== 'git' && args.some(({ text }) => SHOWING_WORD.test(text) || text.endsWith('.log'));
}

/** Whether what a showing program prints is likely to be the log of a run. */
export function showsLog({ program, args }: ShellCommand): boolean {
  return (program === 'gh' && args[0]?.text === 'run') || args.some(({ text }) => LOG_FILE.test(text));
}
