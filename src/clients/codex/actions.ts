// What a call sets out to do. In code mode one call is a script, which may do several things.
import type { Action, TaskStatus } from '../../core/model/event.ts';
import { anything, asText, count, listOf, reader, text } from '../fields.ts';
import { absolutePath, patchEdits } from '../patch.ts';
import { taskStatus } from '../tools.ts';
import type { Printing } from './outputs.ts';
import { withoutCiphertext } from './records.ts';
import { toolCallsIn } from './script.ts';

export interface Intent {
  name: string;
  action: Action;
  input?: unknown;
  /** The patch that an edit is part of. */
  patch?: string;
  /** The plan that it sets, if it succeeds. */
  tasks?: { subject: string; status: TaskStatus }[];
  /** It asks after a running command, and may type into it. The script may compute the number. */
  poll?: { process: string | undefined; typed: string };
  /** How long it waits for a command before it returns without its end. */
  patienceMs?: number | undefined;
}

const readArguments = reader({
  cmd: text,
  command: anything,
  workdir: text,
  sandbox_permissions: text,
  working_directory: text,
  yield_time_ms: count,
  session_id: anything,
  chars: text,
  input: text,
  plan: anything,
  task_name: text,
  message: text,
  items: anything,
  agent_type: text,
  questions: anything,
});
const readStep = reader({ step: text, status: text, question: text, text });

type Arguments = ReturnType<typeof readArguments>;
type Handler = (name: string, input: Arguments, cwd: string) => Intent[];

/** The waits that Codex allows, whatever the model asks for. */
const EXEC_WAIT_MS = { usual: 10_000, most: 30_000 };
const POLL_WAIT_MS = { least: 5000, most: 300_000 };
const MAX_DEPTH = 2;

const HANDLERS = new Map<string, Handler>([
  ['exec_command', commandIntents],
  ['shell', commandIntents],
  ['shell_command', commandIntents],
  ['local_shell_call', commandIntents],
  ['write_stdin', pollIntents],
  ['apply_patch', (_, { input = '' }, cwd) => patchIntents(input, cwd)],
  ['update_plan', planIntents],
  ['spawn_agent', agentIntents],
  ['request_user_input', questionIntents],
]);

/** Empty if the tool is not one that we know, or its arguments do not show what it does. */
export function intentsOf(name: string, input: unknown, cwd: string): Intent[] {
  return HANDLERS.get(name)?.(name, readArguments(typeof input === 'string' ? { input } : input), cwd) ?? [];
}

export function scriptIntents(source: string, cwd: string): { intents: Intent[]; printing: Printing } {
  const intents = toolCallsIn(source).flatMap(({ tool, input }) => {
    const known = intentsOf(tool, input, cwd);
    // The events tell of a command or a patch that the script computes.
    const isOther = known.length === 0 && tool !== 'exec_command' && tool !== 'apply_patch';
    return (isOther ? [otherIntent(tool, input)] : known).map((intent) => ({ ...intent, input }));
  });
  const printsProcess = source.includes('.session_id');
  return { intents, printing: { printsProcess, printsStatus: printsProcess || source.includes('.exit_code') } };
}

export function otherIntent(name: string, input: unknown): Intent {
  return { name, action: { type: 'other', subject: () => withoutCiphertext(firstText(input, 0) ?? '') } };
}

/** A tool's first text is nearly always what it works on. A web search has it inside a list. */
function firstText(value: unknown, depth: number): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object' || !value || depth > MAX_DEPTH) return undefined;
  return Object.values(value)
    .map((inner) => firstText(inner, depth + 1))
    .find(Boolean);
}

export function commandAction(command: string, directory: string, escalated = false): Action {
  return { type: 'command', command, escalated, directory: () => directory || undefined };
}

/** Several commands as one, for a script that does not show which of them printed what. */
export function joinedAction(actions: Action[]): Action {
  const commands = actions.filter((action) => action.type === 'command');
  const shared = commands[0]?.directory?.() ?? '';
  const lines = commands.map(({ command, directory }) => {
    const own = directory?.() ?? shared;
    const line = own === shared ? command : `cd '${own.replaceAll("'", `'\\''`)}' && ${command}`;
    // Each had a shell of its own. A comment or a here-document would swallow what follows on its line.
    if (/[\n#]|[;&]\s*$/.test(line)) return `(${line}\n)`;
    return /\b(?:cd|pushd)\s/.test(line) ? `(${line})` : line;
  });
  return commandAction(
    lines.join('; '),
    shared,
    commands.some(({ escalated }) => escalated),
  );
}

/** `["bash", "-lc", "ls"]` is the command `ls`. */
export function commandLine(command: unknown): string {
  const words = listOf(command).map((word) => asText(word));
  if (typeof command === 'string') return command;
  return /^-(?:l?c|Command)$/.test(words.at(-2) ?? '') ? (words.at(-1) ?? '') : words.join(' ');
}

function commandIntents(name: string, input: Arguments, cwd: string): Intent[] {
  const command = input.cmd ?? commandLine(input.command);
  const workdir = input.workdir ?? input.working_directory;
  const directory = workdir ? absolutePath(cwd, workdir) : cwd;
  // Codex applies a patch that is given to the shell as it does any other.
  const edits = /^apply_patch\b/.test(command)
    ? patchIntents(command.slice(command.indexOf('*** Begin Patch')), directory)
    : [];
  if (edits.length > 0 || !command) return edits;
  const patienceMs =
    name === 'exec_command' ? Math.min(input.yield_time_ms ?? EXEC_WAIT_MS.usual, EXEC_WAIT_MS.most) : undefined;
  return [
    { name, action: commandAction(command, directory, input.sandbox_permissions === 'require_escalated'), patienceMs },
  ];
}

function pollIntents(name: string, { session_id, chars: typed = '', yield_time_ms: asked = 0 }: Arguments): Intent[] {
  const poll = { process: session_id === undefined ? undefined : asText(session_id), typed };
  if (typed)
    return [{ name, action: { type: 'other', subject: () => JSON.stringify(typed) }, poll, patienceMs: asked }];
  const patienceMs = Math.min(Math.max(asked, POLL_WAIT_MS.least), POLL_WAIT_MS.most);
  return [{ name, action: { type: 'housekeeping', subject: '' }, poll, patienceMs }];
}

function patchIntents(patch: string, cwd: string): Intent[] {
  return patchEdits(patch, cwd).map((action) => ({ name: 'apply_patch', action, patch }));
}

function planIntents(name: string, { plan }: Arguments): Intent[] {
  const tasks = listOf(plan)
    .map(readStep)
    .map(({ step = '', status }) => ({ subject: step, status: taskStatus(status) }));
  return Array.isArray(plan) ? [{ name, action: { type: 'housekeeping', subject: '' }, tasks }] : [];
}

function agentIntents(name: string, { task_name, message, items, agent_type }: Arguments): Intent[] {
  const given =
    message ??
    listOf(items)
      .flatMap((item) => readStep(item).text ?? [])
      .join('\n');
  const prompt = withoutCiphertext(given, '');
  const description = task_name ?? prompt.split('\n', 1)[0] ?? '';
  return [{ name, action: { type: 'agent', description, agentType: agent_type, prompt } }];
}

function questionIntents(name: string, { questions }: Arguments): Intent[] {
  const lines = listOf(questions).map((item) => readStep(item).question);
  return [{ name, action: { type: 'question', text: lines.join('\n') } }];
}
