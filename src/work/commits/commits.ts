// Finds the commits that one shell line made, by what it printed.
import { commandText, type ShellCommand } from '../../core/shell/commands.ts';
import { hidesErrors, isPlain, type ShellRun } from '../shell-run.ts';

export interface Made {
  command: ShellCommand;
  /** Empty if nothing printed it. */
  id: string;
  subject: string;
  branch: string | undefined;
}

/** Git's own line, `[main (root-commit) 5dffb3a] Subject`. The words in brackets follow the locale. */
const SUMMARY = /^\[([^\]\s]{1,250})[^\]\n]{0,60}?( \([^)\n]{1,40}\))? ([0-9a-f]{7,40})\] (.*)$/gm;
const STATISTICS = /^ \d+ files? changed/m;
/** What a tool that shortens git's output, such as rtk, leaves of it. */
const SHORTENED = /^ok(?: ✓)?(?: ([0-9a-f]{7,40}))?$/m;
const CUT = /truncated|persisted-output/i;
const REFUSAL =
  /^(?:fatal|error|FAILED):|nothing (?:added )?to commit|no changes added|(?:hook|script) (?:failed|exited|declined)|\.Failed$|^Aborting|^exit(?: code)?[:=] ?[1-9]/im;
const COMMITS = /^git (?:commit|cherry-pick|revert|merge --continue)(?: |$)(?!.*--(?:dry-run|no-commit|abort|help))/;
/** These print text that may have been written long ago. */
const PRINTS_LOG =
  /^(?:(?:cat|bat|less|head|tail|sed|awk|[ef]?grep|rg|jq|curl|gh|glab|tmux|journalctl|Get-Content)$|\S+ logs$)/;
const OWN_VERB =
  /^(?:add|branch|checkout|clone|commit|config|diff|fetch|grep|log|ls-\S+|merge\S*|notes|pull|push|rebase|reflog|remote|reset|restore|rev-\S+|rm|mv|show|stash|status|switch|tag|worktree|cherry-pick|revert|-.*)$/;
/** Reading every command's output would undo the skim, so a script must be named for such work. */
export const SCRIPT_NAME =
  /commit|push|releas|publish|deploy|bump|version|\b(?:ship|save|sync|land|submit|gt|cz)\b|\.sh\b/i;

export function commitsIn(run: ShellRun): Made[] {
  const committers = run.commands.filter((command) => COMMITS.test(commandText(command)));
  const script = scriptOf(run);
  if (committers.length === 0 && !script) return [];
  const output = run.output();
  const unclaimed = [...output.matchAll(SUMMARY)].map((match) => {
    const [line, branch, root, id = '', subject = ''] = match;
    const after = output.slice(match.index + line.length, match.index + line.length + 300);
    return { id, subject, branch, isRoot: root !== undefined, hasStatistics: STATISTICS.test(after) };
  });
  const showsLog = printsLog(run);
  const made: Made[] = [];
  for (const command of committers) {
    const subject = subjectOf(command);
    let index = subject ? unclaimed.findIndex((line) => line.subject.includes(subject)) : -1;
    // A hook may reword the subject. It may also run tests that commit in a repository of their own.
    if (index < 0 && !showsLog && (!subject || (committers.length === 1 && !REFUSAL.test(output))))
      index = unclaimed.findIndex(({ isRoot }) => !subject || !isRoot);
    if (index < 0 && showsLog && run.isProven(command)) index = unclaimed.length - 1;
    const makesMany = command.conditional || command.args[0]?.text !== 'commit';
    const lines = index < 0 ? [] : unclaimed.splice(index, makesMany && !subject ? unclaimed.length : 1);
    const unprinted = lines.length === 0 ? unprintedCommit(run, command, subject) : undefined;
    made.push(...lines.map((line) => ({ ...line, command })), ...(unprinted ? [unprinted] : []));
  }
  if (script && committers.length === 0 && !showsLog && !output.includes('Initialized empty Git repository')) {
    for (const line of unclaimed) if (line.hasStatistics && !line.isRoot) made.push({ ...line, command: script });
  }
  return made;
}

/** A script, a task or an alias of git's that may commit or push. A test's commits are in scratch repositories. */
export function scriptOf({ commands }: ShellRun): ShellCommand | undefined {
  return commands.find((command) => {
    if (command.program === 'git') return !OWN_VERB.test(command.args[0]?.text ?? '-');
    if (isPlain(command) || PRINTS_LOG.test(command.program)) return false;
    const name = [command.program, ...command.args.slice(0, 3).map(({ text }) => text.slice(-100))].join(' ');
    return SCRIPT_NAME.test(name) && !/test|spec|e2e|--version|--dry-run/.test(name);
  });
}

export function printsLog({ commands }: ShellRun): boolean {
  return commands.some((command, index) => {
    const isFilter = commands[index - 1]?.next === '|';
    const writes = command.redirections.some(({ operator }) => /^(?:>|<<)/.test(operator));
    if (isFilter || command.captured || writes || commandText(command).startsWith('gh pr ')) return false;
    return PRINTS_LOG.test(command.program) || PRINTS_LOG.test(`${command.program} ${command.args[0]?.text}`);
  });
}

/** Whether git was kept from printing, and nothing speaks against its success. */
export function succeededInSilence(run: ShellRun, command: ShellCommand): boolean {
  const isQuiet =
    command.args.some(({ text, quoted }) => !quoted && /^(?:-[a-z]*q[a-zFC]*|--quiet)$/.test(text)) ||
    command.redirections.some(({ operator }) => /^[1&]?>>?$/.test(operator));
  if (!isQuiet) return false;
  if (run.isProven(command)) return true;
  return run.status === 'ok' && !hidesErrors(command) && run.isUncontested(command) && !REFUSAL.test(run.output());
}

function unprintedCommit(run: ShellRun, command: ShellCommand, subject: string | undefined): Made | undefined {
  if (command.args[0]?.text !== 'commit') return undefined;
  const output = run.output();
  const isRefused = REFUSAL.test(output);
  const shortened = isRefused || run.status === 'open' ? null : SHORTENED.exec(output);
  const logged = loggedHash(output, subject);
  // `| tail` may cut git's first line and leave its second.
  const hasStatistics = command.next === '|' && STATISTICS.test(output) && !isRefused;
  const isMade =
    succeededInSilence(run, command) ||
    (shortened && (run.isProven(command) || shortened[1])) ||
    (logged && !isRefused && !amends(command)) ||
    (hasStatistics && !run.commands.some(({ args }) => args.some(({ text }) => /^--(?:short)?stat/.test(text)))) ||
    (run.isProven(command) && (CUT.test(output) || run.isJobEnd));
  return isMade
    ? { command, id: shortened?.[1] ?? logged ?? '', subject: subject ?? '', branch: undefined }
    : undefined;
}

/** The hash that a `git log --oneline` on the same line gave a subject. */
function loggedHash(output: string, subject: string | undefined): string | undefined {
  if (!subject) return undefined;
  for (const [, id, text] of output.matchAll(/^([0-9a-f]{7,40}) (?:\([^)\n]*\) )?(.*)$/gm))
    if (text === subject) return id;
  return undefined;
}

export function amends({ args }: ShellCommand): boolean {
  return args.some(({ text }) => text === '--amend');
}

/** The first line of the message, if the command spells it out. */
export function subjectOf({ args, redirections }: ShellCommand): string | undefined {
  if (args[0]?.text !== 'commit') return undefined;
  const index = args.findIndex(({ text }) => /^(?:-[a-z]*m$|--message(?:=|$))/.test(text));
  const isJoined = args[index]?.text.startsWith('--message=');
  const word = index < 0 ? undefined : args[isJoined ? index : index + 1];
  const written = word?.text.slice(isJoined ? '--message='.length : 0);
  const inHereDocument = /^\$\(cat <<.*\n\s*(.+)/.exec(written ?? '')?.[1];
  const message = word?.expands ? inHereDocument : (written ?? redirections.find(({ body }) => body)?.body);
  return message?.trim().split('\n', 1)[0]?.trim() || undefined;
}
