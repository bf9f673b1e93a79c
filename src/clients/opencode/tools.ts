// What OpenCode's tools do. Version 2 renamed some tools and fields, and an upgraded session holds both names.
import type { Action, Event } from '../../core/model/event.ts';
import type { FileNote } from '../../core/model/session.ts';
import { anything, count, flag, listOf, reader, tagged, text } from '../fields.ts';
import { absolutePath, patchEdits } from '../patch.ts';
import { otherAction, taskStatus } from '../tools.ts';
import type { Tool } from './record.ts';

const readInput = reader({
  command: text,
  workdir: text,
  path: text,
  filePath: text,
  offset: count,
  content: text,
  oldString: text,
  newString: text,
  replaceAll: flag,
  patchText: text,
  description: text,
  prompt: text,
  agent: text,
  subagent_type: text,
  todos: anything,
  questions: anything,
});
const readMetadata = reader({
  status: text,
  sessionID: text,
  sessionId: text,
  shellID: text,
  exists: flag,
  answers: anything,
  filediff: anything,
});
const readListed = reader({ content: text, status: text, question: text });
const readDiff = reader({ before: text, after: text });

export function actionsOf({ name, input }: Tool, cwd: string): Action[] {
  const fields = readInput(input);
  const { command = '', workdir, offset = 0, content, oldString: before, newString: after } = fields;
  const file = fields.path ?? fields.filePath;
  const path = file && absolutePath(cwd, file);
  if (name === 'shell' || name === 'bash')
    return [{ type: 'command', command, directory: () => (workdir ? absolutePath(cwd, workdir) : cwd) }];
  if (name === 'read' && path) return [{ type: 'read', path, whole: () => offset <= 1 }];
  if (name === 'write' && path && content !== undefined)
    return [{ type: 'edit', path, change: () => ({ type: 'write', content }) }];
  if (name === 'edit' && path && before !== undefined && after !== undefined) {
    const replacements = [{ before, after, all: fields.replaceAll ?? false }];
    return [{ type: 'edit', path, change: () => ({ type: 'replace', replacements }) }];
  }
  if (isSubagent(name)) {
    const { description = '', prompt = '', agent, subagent_type } = fields;
    return [{ type: 'agent', description, agentType: agent ?? subagent_type, prompt }];
  }
  if (name === 'question') return [{ type: 'question', text: questionsIn(input).join('\n') }];
  if (name === 'todowrite' || name === 'todoread') return [{ type: 'housekeeping', subject: '' }];
  const edits = patchEdits(fields.patchText ?? '', cwd);
  return edits.length > 0 ? edits : [otherAction(() => input)];
}

/** The session of the subagent that the call ran. 2.2.5 records it only with the result. */
export function agentIdOf({ name, metadata }: Tool): string | undefined {
  const { sessionID, sessionId } = readMetadata(metadata);
  return isSubagent(name) ? (sessionID ?? sessionId) : undefined;
}

/** The id of the command or subagent that goes on after the call has returned. */
export function jobIdOf(tool: Tool): string | undefined {
  const { status, shellID } = readMetadata(tool.metadata);
  return tool.outcome === 'ok' && status === 'running' ? (agentIdOf(tool) ?? shellID) : undefined;
}

export function madeFile({ name, metadata, output }: Tool, action: Action): boolean {
  if (action.type !== 'edit') return false;
  if (name !== 'write') return action.change().type === 'write';
  return readMetadata(metadata).exists === false || output.startsWith('Created file');
}

/** The output, without the tags around a subagent's report. */
export function reportOf({ name, output }: Tool): string {
  if (!isSubagent(name)) return output;
  return tagged(output, 'task_result') || (/^<subagent .*>\n([\s\S]*)<\/subagent>/.exec(output)?.[1]?.trim() ?? output);
}

export function tasksOf({ name, outcome, input }: Tool): Extract<Event, { kind: 'taskList' }>['tasks'] | undefined {
  if (name !== 'todowrite' || outcome !== 'ok') return undefined;
  const todos = listOf(readInput(input).todos).map(readListed);
  return todos.map(({ content = '', status }) => ({ subject: content, status: taskStatus(status) }));
}

/** What the user said through the call: answers to its questions, or a reason for refusing it. */
export function userWordsOf(tool: Tool): { text: string; source: 'answer' | 'feedback'; about: string }[] {
  const { name, input, metadata, feedback } = tool;
  if (feedback) return [{ text: feedback, source: 'feedback', about: name }];
  return listOf(readMetadata(metadata).answers).flatMap((answer, index) => {
    const text = listOf(answer).join(', ');
    return text ? [{ text, source: 'answer', about: questionsIn(input)[index] ?? '' }] : [];
  });
}

/** A read does not show whether the file ends with a line break. Nearly all do. */
export function fileNoteOf({ name, output, metadata }: Tool, time: number | undefined): FileNote {
  if (name !== 'read') return { time, ...readDiff(readMetadata(metadata).filediff) };
  const numbered = [...output.matchAll(/^(\d+)[:|] ?(.*)$/gm)];
  const lines = numbered.map(([, , line]) => line).join('\n');
  // Version 1 marks the end of the file, and version 2 marks a cut.
  const reachesEnd = output.startsWith('Read file ')
    ? !/^\[Output truncated/m.test(output)
    : output.includes('(End of file');
  return {
    time,
    lines,
    after: Number(numbered[0]?.[1]) === 1 && reachesEnd ? lines.replace(/\n?$/, '\n') : undefined,
    doubt: /\(line truncated|^.{2000,}$/m.test(lines) ? 'clipped' : undefined,
  };
}

function isSubagent(name: string): boolean {
  return name === 'subagent' || name === 'task';
}

function questionsIn(input: unknown): string[] {
  return listOf(readInput(input).questions).map((item) => readListed(item).question ?? '');
}
