// What could have written a file. Everything could, except what is known to write nothing or to write only what it names.
import type { Call } from '../../core/model/event.ts';
import { baseName, samePath } from '../../core/paths.ts';
import { commandText, readShell, type ShellCommand, type Word } from '../../core/shell/commands.ts';
import { type Conversation, entriesOf } from '../../session/transcript.ts';
import { ShellRun } from '../shell-run.ts';
import { type Intent, intentsOf } from './file-commands.ts';
import type { Ledger } from './ledger.ts';
import { Place } from './shell-steps.ts';
import { covers } from './steps.ts';

/** `sweeps`: it can only have taken the file away. `commits`: a hook may have rewritten it. */
export type Risk = 'changes' | 'sweeps' | 'commits';

interface Reach {
  risk: Risk;
  reaches(path: string): boolean;
}

export interface PossibleWrite extends Reach {
  call: Call;
  /** Where it ended. Infinite if it was left running. */
  at: number;
  /** Which of a shell line's commands it was. Undefined for work that went on after the call had returned. */
  part: number | undefined;
}

const words = (list: string): Set<string> => new Set(list.split(/\s+/));
const PROGRAMS_THAT_WRITE_NOTHING =
  words(`: [ [[ basename cat cd chmod cmp column cut date df diff dirname du echo egrep
  exit export false fgrep file grep head id jq kill ls lsof md5sum mkdir nl od popd printf ps pushd pwd readlink realpath
  rg set sha256sum shasum sleep stat tail test touch tr true tsuzuki type uname unset wc which whoami
  get-childitem get-content get-location select-object select-string set-location test-path write-output`);
const GIT_THAT_WRITES_NOTHING =
  /^git (?:add|blame|branch|cat-file|check-ignore|config|describe|diff|fetch|grep|log|ls-\S+|merge-base|push|reflog|remote|rev-\S+|shortlog|show|status|tag|stash (?:list|show|drop|clear)|worktree (?:add|list|prune)|(?:checkout -b|switch -c) \S+$|reset(?!.* --(?:hard|keep|merge)))(?: |$)(?!.*--output)/;
const GH_THAT_WRITES_NOTHING = /^gh (?:pr|issue|run) (?:view|list|checks|diff|create|comment|watch)\b/;
const ONLY_REMOVES = /^(?:rmdir|git clean|git worktree remove)(?: |$)/;
/** These write nothing unless one of their words matches. */
const WRITING_WORDS = new Map([
  ['find', /^-(?:exec|ok|fprint|fls|delete)/],
  ['sort', /^-\w*o|^--output/],
  ['uniq', /^[^-]/],
  ['tree', /^-\w*o/],
  ['sed', /^-\w*[if]|^--(?:in-place|file)|(?:^|[\s;/{}\d$g])[wWe](?:\s|$)/],
]);
const TOOLS_THAT_WRITE_NOTHING =
  /^(?:web_?(?:fetch|search)|skill|(?:task|bash)output|taskstop|kill(?:shell|bash)|sendmessage|view_image|lsp|(?:list|read)mcpresources?tool|mcp__\w*tsuzuki\w*)$/i;

const anywhere = (risk: Risk): Reach => ({ risk, reaches: () => true });

/** It parses every command, so only a question about one file's content should ask it. */
export function possibleWritesIn(ledger: Ledger, conversation: Conversation): PossibleWrite[] {
  const recorded = new Set(ledger.transcript.agents.flatMap((agent) => (agent.conversation && agent.launch) ?? []));
  return entriesOf(conversation.turns, 'call').flatMap((call): PossibleWrite[] => {
    const { action, result, job } = call;
    if (result?.outcome === 'refused') return [];
    const at = result?.at ?? call.at;
    const jobEnd = job && (job.end?.at ?? Infinity);
    if (action.type === 'command') return writesByLine(ledger, call, action.command, at, jobEnd);
    const isUnknown =
      action.type === 'agent'
        ? !recorded.has(call)
        : action.type === 'other' && !action.searches && !TOOLS_THAT_WRITE_NOTHING.test(call.name);
    return isUnknown ? [{ ...anywhere('changes'), call, at: jobEnd ?? at, part: undefined }] : [];
  });
}

function writesByLine(
  { checkouts }: Ledger,
  call: Call,
  line: string,
  at: number,
  jobEnd: number | undefined,
): PossibleWrite[] {
  const commands = readShell(line);
  const run = call.result && new ShellRun(line, call.result);
  let start: string | undefined;
  const writes: PossibleWrite[] = commands.flatMap((command, part) => {
    const place = (): Place => {
      start ??= checkouts.startOf(call);
      const isUnknown = command.via || run?.mayBeAstray(command);
      return new Place(checkouts, isUnknown ? undefined : checkouts.directoryOf(command, start));
    };
    return reachesOf(command, place).map((reach) => ({ ...reach, call, at, part }));
  });
  if (/=`/.test(line) && !line.includes('<<')) writes.push({ ...anywhere('changes'), call, at, part: undefined });
  const end = commands.some(({ next, program }) => next === '&' || program === 'setsid') ? Infinity : jobEnd;
  return end === undefined ? writes : [...writes, ...writes.map((write) => ({ ...write, at: end, part: undefined }))];
}

function reachesOf(command: ShellCommand, place: () => Place): Reach[] {
  if (hidesCommands(command)) return [anywhere('changes')];
  const redirected = command.redirections
    .filter(({ operator, target }) => operator.includes('>') && !/^(?:\d|-|\/dev\/\w+|nul|\$null)$/i.test(target.text))
    .map(({ target }) => named('changes', target, place()));
  if (writesNothing(command)) return redirected;
  if (ONLY_REMOVES.test(commandText(command))) return [...redirected, anywhere('sweeps')];
  const [intent] = intentsOf({ ...command, redirections: [] });
  return [...redirected, ...(intent ? reachesOfIntent(intent, command, place()) : [anywhere('changes')])];
}

/** The parser does not look inside backticks or here-documents. */
function hidesCommands({ prefix, args, redirections }: ShellCommand): boolean {
  return (
    [...prefix, ...args].some(({ text, expands }) => expands && text.includes('`') && !text.startsWith('$(')) ||
    redirections.some(({ body = '', isVerbatim }) => !isVerbatim && /`|\$\(/.test(body))
  );
}

function writesNothing(command: ShellCommand): boolean {
  const { program, args } = command;
  const writing = WRITING_WORDS.get(program);
  if (writing) return !args.some(({ text }) => writing.test(text));
  if (program === '' || PROGRAMS_THAT_WRITE_NOTHING.has(program.toLowerCase())) return true;
  const text = commandText(command);
  return GIT_THAT_WRITES_NOTHING.test(text) || GH_THAT_WRITES_NOTHING.test(text);
}

function reachesOfIntent(intent: Intent, command: ShellCommand, place: Place): Reach[] {
  const each = (risk: Risk): Reach[] => intent.paths.map((word) => named(risk, word, place));
  switch (intent.type) {
    case 'unstage':
      return [];
    case 'commit':
      return [anywhere('commits')];
    case 'remove':
      return each('sweeps');
    case 'write':
      return each('changes');
    case 'move':
      return [...each('sweeps'), arriving(intent.paths, intent.target, place)];
    case 'copy':
      return [arriving(intent.paths, intent.target, place)];
    case 'rewrite':
    case 'restore': {
      // Without `--`, a checkout's word may be a branch.
      const maySwitch = /^git checkout (?!.*-- )/.test(commandText(command));
      const isNamed =
        intent.paths.length > 0 && !(maySwitch && intent.paths.some(({ text }) => !/\.[a-z]+$/.test(text)));
      return isNamed ? each('changes') : [anywhere('changes')];
    }
    default:
      return [anywhere('changes')];
  }
}

function named(risk: Risk, word: Word, place: Place): Reach {
  const target = place.target(word);
  const isUnclear = !target || (word.glob && /\[|\*.*\*/.test(word.text));
  return isUnclear ? anywhere(risk) : { risk, reaches: (path) => covers(target, path) };
}

/** A move or a copy writes its destination, or else the files of the same names inside it. */
function arriving(sources: Word[], destination: Word, place: Place): Reach {
  const to = place.target(destination);
  if (!to || to.glob || sources.some(({ glob, expands }) => glob || expands))
    return named('changes', destination, place);
  const inside = sources.map(({ text }) => ({ path: `${to.path}/${baseName(text)}`, glob: false }));
  return { risk: 'changes', reaches: (path) => samePath(path, to.path) || inside.some((each) => covers(each, path)) };
}
