// Which check one simple command sets out to run, judged by its words alone.
import type { Check } from '../../../core/model/briefing.ts';
import { RUNNERS } from '../runners/index.ts';
import type { Runner } from '../runners/row.ts';

export interface CheckCommand {
  kind: Check['kind'];
  /** A row's tool, or a task such as `npm test`. It is the same whatever the arguments. */
  name: string;
  /** The rows whose `command` matched. A task has none, as it may run any tool. */
  rows: Runner[];
}

const TASK_KINDS: [Check['kind'], RegExp][] = [
  ['lint', /(?:^|[:_.-])(?:lint|eslint|typecheck|type-check|tsc|clippy|vet|mypy)(?:$|[:_.-])/],
  ['build', /^(?:build|compile)(?:$|[:_.-])/],
  ['test', /(?:^|[:_.-])(?:tests?|e2e|specs?|pytest|unittests?|vitest|jest)(?:$|[:_.-])/],
  ['lint', /(?:^|[:_.-])(?:check|verify|validate|precommit)(?:$|[:_.-])/],
  ['build', /[:_.-](?:build|compile)$/],
];
/** A task such as `test:setup` prepares a check and is none. */
const CHORE =
  /(?:^|[:_.-])(?:setup|install|clean|seed|reset|prepare|up|down|serve|server|report|list|db|data)(?:$|[:_.-])/;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const TASK_RUNNER =
  /^(?:npm|pnpm|yarn|bun|deno|g?make|just|task|mise|rake|turbo|nx|lerna|composer|poe|pixi|invoke|mage)$/;
const TEST_LAUNCHER = /^(?:tox|nox)$/;
const INTERPRETER = /^(?:(?:ba|z)?sh|node|tsx|python[\d.]*|ruby|php)$/;
const SCRIPT = /^(?:run[_-]?)?(tests?|lint|build|check)(?:[_-]all)?(?:\.(?:sh|py|[cm]?js|ps1))?$/;
const BEFORE_TASK = /^(?:run|run-script|run-many|task|workspaces|foreach|-.*|\w+=.*)$/;
const TAKES_VALUE = /^(?:-[CFf]|--(?:filter|prefix|workspace|dir|cwd)|workspace)$/;
const NAMES_A_PACKAGE = /^(?:install|i|add|remove|uninstall|update|upgrade|why|list|ls|info|view|show|init|create)$/;
const HANDS_OVER = /^(?:run|exec|x|--)$/;
const ONLY_TELLS =
  / (?:--(?:version|help|collect-only|co|markers|fixtures|list|listTests|list-tests|dry-run|showConfig|init)|-h)(?: |$)/;
const MAX_WORDS = 24;

/** Each row's `command` without escapes and marks of the optional, so that `g?make` spells both names. */
let spellings: string[] | undefined;
const rowsByBeginning = new Map<string, Runner[]>();

/** `text` is a simple command from its program's name on. */
export function checkCommandOf(text: string): CheckCommand | undefined {
  if (ONLY_TELLS.test(text)) return undefined;
  const words = text.split(' ', MAX_WORDS);
  const [program = ''] = words;
  if (!TASK_RUNNER.test(program)) return toolIn(text) ?? scriptIn(words) ?? handedOver(words);
  const at = taskPlace(words);
  const isOwnCommand = at === 1 && (program === 'bun' || program === 'deno');
  const tool = isOwnCommand ? toolIn(text) : PACKAGE_MANAGER.test(program) && at > 0 ? from(words, at) : undefined;
  return tool ?? taskOf(program, words[at]) ?? toolIn(text) ?? handedOver(words);
}

export function toolIn(text: string): CheckCommand | undefined {
  const rows = rowsThatSpell(/^\S{0,3}/.exec(text)?.[0] ?? '').filter(({ command }) => command?.test(text));
  return rows[0] && { kind: rows[0].kind, name: rows[0].tool, rows };
}

/** Spares compiling the patterns that cannot match a program whose name begins so. */
function rowsThatSpell(beginning: string): Runner[] {
  spellings ??= RUNNERS.map(({ command }) => command?.source.replace(/[\\?]/g, '') ?? '');
  const rows = rowsByBeginning.get(beginning) ?? RUNNERS.filter((_, index) => spellings?.[index]?.includes(beginning));
  rowsByBeginning.set(beginning, rows);
  return rows;
}

function from(words: string[], at: number): CheckCommand | undefined {
  const program = words[at]?.replace(/^.*[\\/]|\.[cm]?js$/g, '');
  return program ? toolIn([program, ...words.slice(at + 1)].join(' ')) : undefined;
}

function taskPlace(words: string[]): number {
  const takesValue = (word = ''): boolean => TAKES_VALUE.test(word) || (word === '-w' && words[0] === 'npm');
  return words.findIndex(
    (word, at) => at > 0 && !BEFORE_TASK.test(word) && !takesValue(word) && !takesValue(words[at - 1]),
  );
}

function taskOf(program: string, task = ''): CheckCommand | undefined {
  const kind =
    CHORE.test(task) || /\/|\.[cm]?[jt]s$/.test(task) ? undefined : TASK_KINDS.find(([, name]) => name.test(task))?.[0];
  // Every package manager runs the same scripts.
  return kind && { kind, name: `${PACKAGE_MANAGER.test(program) ? 'npm' : program} ${task}`, rows: [] };
}

/** A project's own script, such as `scripts/test.sh`, or a tool that an interpreter is given by its path. */
function scriptIn(words: string[]): CheckCommand | undefined {
  const [program = '', first = ''] = words;
  if (TEST_LAUNCHER.test(program)) return { kind: 'test', name: program, rows: [] };
  const isInterpreted = INTERPRETER.test(program);
  const script = isInterpreted ? first.slice(first.lastIndexOf('/') + 1) : program;
  if (program === 'node' && first === '--run') return taskOf('npm', words[2]);
  // A bare `test` may be the shell's own, so its output has to tell.
  const task = script === 'test' ? undefined : SCRIPT.exec(script)?.[1];
  const start = task ? taskOf(script, task) : undefined;
  if (start) return { ...start, name: script };
  return isInterpreted ? from(words, 1) : undefined;
}

/** The tool after an unknown wrapper's own words, as in `docker compose exec app go test`. */
function handedOver(words: string[]): CheckCommand | undefined {
  const verb = words.findIndex((word) => HANDS_OVER.test(word));
  for (let at = verb + 1; verb >= 0 && at < words.length; at++) {
    const word = words[at] ?? '';
    if (NAMES_A_PACKAGE.test(word) || word === 'which') return undefined;
    if (word.startsWith('-') || HANDS_OVER.test(word)) continue;
    const start = TASK_RUNNER.test(word) ? checkCommandOf(words.slice(at).join(' ')) : from(words, at);
    if (start) return start;
  }
  return undefined;
}
