// What Gemini CLI's tools do.
import { parseJson } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import type { Action, Change, Event, Request, TaskStatus } from '../../core/model/event.ts';
import type { FileNote } from '../../core/model/session.ts';
import { anything, count, flag, listOf, reader, text } from '../fields.ts';
import { absolutePath } from '../patch.ts';
import { otherAction, taskStatus } from '../tools.ts';
import type { ToolCall } from './records.ts';
import { endOf } from './results.ts';

export const readArguments = reader({
  command: text,
  dir_path: text,
  directory: text,
  file_path: text,
  absolute_path: text,
  start_line: count,
  end_line: count,
  offset: count,
  limit: count,
  content: text,
  old_string: text,
  new_string: text,
  allow_multiple: flag,
  expected_replacements: count,
  agent_name: text,
  prompt: text,
  objective: text,
  request: text,
  question: text,
  questions: anything,
  plan_filename: text,
  plan_path: text,
  todos: anything,
  id: text,
  title: text,
  description: text,
  status: text,
});
export const readDisplay = reader({ filePath: text, originalContent: text, newContent: text, isNewFile: flag });

/** Older versions have a tool for each built-in subagent. */
const AGENT_TOOLS = ['invoke_agent', 'delegate_to_agent', 'codebase_investigator', 'generalist', 'cli_help'];
const SEARCH_TOOLS = ['glob', 'grep_search', 'search_file_content', 'list_directory', 'read_many_files'];
const HOUSEKEEPING = /^(?:write_todos|tracker_\w+|update_topic|save_memory|enter_plan_mode|complete_task)$/;
const CUT_READ =
  /^\s*(?:IMPORTANT: The file content has been truncated|Output too large\.|<tool_output_masked>)|\[Tool output truncated/;
const NOT_TEXT = /^(?:Cannot display content of binary file|Binary content )/;
const TASK_STATUSES = new Map<string | undefined, TaskStatus>([
  ['open', 'pending'],
  ['blocked', 'pending'],
  ['closed', 'completed'],
]);

export function actionOf({ name = '', args }: ToolCall, cwd: string): Action {
  const fields = readArguments(args);
  const { command = '', content, old_string: before, new_string: after } = fields;
  const file = fields.file_path ?? fields.absolute_path;
  const path = file && absolutePath(cwd, file);
  if (name === 'run_shell_command') {
    const directory = fields.dir_path ?? fields.directory;
    return { type: 'command', command, directory: () => (directory ? absolutePath(cwd, directory) : cwd || undefined) };
  }
  if (name === 'read_file' && path) return { type: 'read', path, whole: () => asksForAll(args) };
  if (name === 'write_file' && path && content !== undefined) return editOf(path, { type: 'write', content });
  if (name === 'replace' && path && before !== undefined && after !== undefined) {
    const all = fields.allow_multiple ?? (fields.expected_replacements ?? 1) > 1;
    // With nothing to look for, it makes a new file.
    if (!before) return editOf(path, { type: 'write', content: after });
    return editOf(path, { type: 'replace', replacements: [{ before, after, all }] });
  }
  if (AGENT_TOOLS.includes(name)) {
    const prompt = fields.prompt ?? fields.objective ?? fields.request ?? fields.question ?? '';
    const [description = ''] = prompt.trim().split('\n', 1);
    return { type: 'agent', description, agentType: fields.agent_name ?? name, prompt };
  }
  if (name === 'ask_user') return { type: 'question', text: questionsIn(args).join('\n') };
  if (HOUSEKEEPING.test(name)) return { type: 'housekeeping', subject: '' };
  return otherAction(() => args, SEARCH_TOOLS.includes(name));
}

/** The client may match loosely or correct an edit, and the user may alter it. The result has the file that came of it. */
export function asApplied(action: Action, { resultDisplay }: ToolCall): Action {
  const { originalContent = '', newContent } = readDisplay(resultDisplay);
  if (action.type !== 'edit' || newContent === undefined) return action;
  const change = action.change();
  const [asked] = change.type === 'replace' ? change.replacements : [];
  const isAsAsked = asked && originalContent.split(asked.before).join(asked.after) === newContent;
  return isAsAsked ? action : editOf(action.path, { type: 'write', content: newContent });
}

export function taskEvents({ name, args }: ToolCall, output: string, at: number): Event[] {
  const { todos, id, title: subject, description, status } = readArguments(args);
  if (name === 'write_todos') {
    const listed = listOf(todos).map(readArguments);
    const tasks = listed.map((todo) => ({ subject: todo.description ?? '', status: statusOf(todo.status) }));
    return [{ kind: 'taskList', at, tasks }];
  }
  const newId = name === 'tracker_create_task' && /^Created task (\S+):/.exec(output)?.[1];
  if (newId) return [{ kind: 'task', at, id: newId, subject, description, status: 'pending' }];
  if (name !== 'tracker_update_task' || !id) return [];
  return [{ kind: 'task', at, id, subject, description, status: status ? statusOf(status) : undefined }];
}

/** What the user said through the call: answers to its questions, or why they turned its plan down. */
export function userWordsOf({ name, args }: ToolCall, output: string): Omit<Request, 'kind' | 'at'>[] {
  if (name === 'exit_plan_mode') {
    const feedback = /^Plan rejected\. User feedback: ([\s\S]*)\n\nThe plan is stored at: /.exec(output)?.[1];
    return feedback ? [{ text: feedback, source: 'feedback', about: name }] : [];
  }
  const reply = name === 'ask_user' ? parseJson(output) : undefined;
  const answers = isObject(reply) && isObject(reply.answers) ? reply.answers : {};
  return Object.entries(answers).flatMap(([index, answer]) =>
    answer && typeof answer === 'string'
      ? [{ text: answer, source: 'answer', about: questionsIn(args)[Number(index)] ?? '' }]
      : [],
  );
}

export function fileNoteOf(call: ToolCall): Omit<FileNote, 'time'> {
  if (call.name !== 'read_file') {
    const { originalContent, newContent, isNewFile } = readDisplay(call.resultDisplay);
    return { before: isNewFile ? undefined : originalContent, after: newContent };
  }
  const { outcome, output } = endOf(call);
  if (outcome !== 'ok' || CUT_READ.test(output) || NOT_TEXT.test(output)) return {};
  return { lines: output, after: asksForAll(call.args) ? output : undefined };
}

function editOf(path: string, change: Change): Action {
  return { type: 'edit', path, change: () => change };
}

function asksForAll(args: unknown): boolean {
  const { start_line = 1, end_line, offset, limit } = readArguments(args);
  return start_line <= 1 && !end_line && !offset && !limit;
}

function statusOf(status: string | undefined): TaskStatus {
  return TASK_STATUSES.get(status) ?? taskStatus(status);
}

function questionsIn(args: unknown): string[] {
  return listOf(readArguments(args).questions).map((item) => readArguments(item).question ?? '');
}
