// What Copilot CLI's tools do, and what their results say.

import type { Action, Outcome } from '../../core/model/event.ts';
import { changeIn } from '../../core/model/event.ts';
import type { FileNote } from '../../core/model/session.ts';
import { anything, count, flag, reader, text } from '../fields.ts';
import { absolutePath, patchEdits } from '../patch.ts';
import { otherAction } from '../tools.ts';

const SHELLS = ['bash', 'powershell', 'local_shell'];
const HOUSEKEEPING = ['sql', 'report_intent', 'store_memory', 'task_complete', 'update_todo'];
/** A session's plan and scratch files lie beside its transcript. */
const OWN_FILE = /[\\/]session-state[\\/][\da-f-]{36}[\\/]/;
/** The last line of a shell's result is the client's own. */
const EXIT_NOTICE = /^<.*\b(?:completed|exited) with exit code (-?\d+)>$/;
const SHELL_ID = /\b(?:shellId|sessionId|with id): ([^\s>,]+)/;
const ANSWER = /^User (?:responded|selected): ([\s\S]+)/;
const FEEDBACK = /^(?:The user rejected this tool call|Plan not approved)\. User feedback:\s*([\s\S]+)/;
const FEEDBACK_END = 'Please update the plan based on this feedback and try again.';
/** On autopilot, the client answers questions in the user's place. */
const STOCK_ANSWER = /^The user (?:is not available to respond|cancelled the request)/;
const DECLINED = /^(?:Plan not approved|(?:The user|User) (?:cancelled|skipped|rejected))/;

export const readToolCall = reader({ toolCallId: text, name: text, toolName: text, arguments: anything });
export const readInput = reader({
  command: text,
  shellId: text,
  path: text,
  view_range: anything,
  file_text: text,
  old_str: text,
  new_str: text,
  input: text,
  patch: text,
  name: text,
  description: text,
  prompt: text,
  agent_type: text,
  agent_id: text,
  question: text,
  message: text,
  summary: text,
  query: text,
  todos: text,
});
const readEnd = reader({
  success: flag,
  result: anything,
  error: anything,
  shellExecution: anything,
  toolTelemetry: anything,
});
const readDetail = reader({ content: text, message: text, code: text, exitCode: count, properties: anything });
const readView = reader({ viewType: text, inputs: text });

export function actionsOf(name: string, input: unknown, cwd: string): Action[] {
  return fileActions(name, input, cwd).map((action) =>
    (action.type === 'edit' || action.type === 'read') && OWN_FILE.test(action.path)
      ? { type: 'housekeeping', subject: action.path, change: changeIn(action) }
      : action,
  );
}

function fileActions(name: string, input: unknown, cwd: string): Action[] {
  const fields = readInput(input);
  const { file_text: content, old_str: before, new_str: after = '' } = fields;
  const path = fields.path && absolutePath(cwd, fields.path);
  // Some models are given one editor tool, whose `command` says what to do.
  const verb = name === 'str_replace_editor' ? fields.command : name;
  if (path && verb === 'view') return [{ type: 'read', path, whole: () => fields.view_range === undefined }];
  if (path && verb === 'create' && content !== undefined)
    return [{ type: 'edit', path, change: () => ({ type: 'write', content }) }];
  if (path && ['edit', 'str_replace', 'insert'].includes(verb ?? '')) {
    const replacements = before ? [{ before, after, all: false }] : undefined;
    return [
      { type: 'edit', path, change: () => (replacements ? { type: 'replace', replacements } : { type: 'opaque' }) },
    ];
  }
  const patch = typeof input === 'string' ? input : (fields.input ?? fields.patch ?? '');
  const edits = name === 'apply_patch' ? patchEdits(patch, cwd) : [];
  return edits.length > 0 ? edits : [plainAction(name, input, cwd)];
}

function plainAction(name: string, input: unknown, cwd: string): Action {
  const { command = '', description = '', prompt = '', ...fields } = readInput(input);
  // Each command gets a new shell in the session's directory.
  if (SHELLS.includes(name)) return { type: 'command', command, directory: () => cwd };
  if (name === 'task')
    return { type: 'agent', description: fields.name ?? description, agentType: fields.agent_type, prompt };
  if (name === 'ask_user') return { type: 'question', text: fields.question ?? fields.message ?? '' };
  if (name === 'exit_plan_mode') return { type: 'plan', text: fields.summary ?? '', path: undefined };
  if (HOUSEKEEPING.includes(name)) return { type: 'housekeeping', subject: description };
  return otherAction(() => input, ['grep', 'rg', 'glob'].includes(name));
}

export interface End {
  /** Of the tool. A command that fails is still a tool that worked. */
  outcome: Outcome;
  output: string;
  /** These two mean something only in the result of a shell's tool. */
  exitCode: number | undefined;
  shellId: string | undefined;
}

export function endOf(data: unknown): End {
  const { success, result, error, shellExecution } = readEnd(data);
  const { message, code } = readDetail(error);
  const output = (success ? undefined : message) ?? readDetail(result).content ?? '';
  const notice = lastLineOf(output);
  const noticed = EXIT_NOTICE.exec(notice)?.[1];
  const failure = code === 'denied' || code === 'rejected' ? 'refused' : 'failed';
  return {
    outcome: success ? 'ok' : failure,
    output,
    exitCode: readDetail(shellExecution).exitCode ?? (noticed === undefined ? undefined : Number(noticed)),
    shellId: SHELL_ID.exec(notice)?.[1],
  };
}

/** What a command printed. The notice of its end stays only where it tells of a failure. */
export function printedBy({ output, exitCode }: End): string {
  const notice = lastLineOf(output);
  return exitCode === 0 && EXIT_NOTICE.test(notice) ? output.trimEnd().slice(0, -notice.length) : output;
}

function lastLineOf(output: string): string {
  const whole = output.trimEnd();
  return whole.slice(whole.lastIndexOf('\n') + 1);
}

/** By the user. A question or a plan that was turned down may be recorded as a call that worked. */
export function isDeclined({ type }: Action, { outcome, output }: End): boolean {
  return (type === 'question' || type === 'plan' || outcome !== 'ok') && DECLINED.test(output);
}

export function answerIn(output: string): string | undefined {
  const answer = ANSWER.exec(output)?.[1]?.trim();
  return answer && !STOCK_ANSWER.test(answer) ? answer : undefined;
}

export function feedbackIn(output: string): string | undefined {
  return FEEDBACK.exec(output)?.[1]?.replace(FEEDBACK_END, '').trim();
}

/** `view` also lists a folder, and reports success when it declines a large file. */
export function showsNoFile(data: unknown): boolean {
  const { viewType } = viewDetails(data);
  return viewType === 'directory' || endOf(data).output.startsWith('File too large to read');
}

export function fileNoteOf(data: unknown): Omit<FileNote, 'time'> {
  const { viewType, inputs } = viewDetails(data);
  const { outcome, output } = endOf(data);
  // Some versions number the lines, and a file's own text can look the same.
  if (viewType !== 'file' || outcome !== 'ok' || showsNoFile(data) || /^\d+\. /.test(output)) return {};
  const isWhole = inputs !== undefined && !inputs.includes('view_range') && !/truncated/i.test(output);
  return { lines: output, after: isWhole ? output : undefined };
}

function viewDetails(data: unknown): ReturnType<typeof readView> {
  return readView(readDetail(readEnd(data).toolTelemetry).properties);
}
