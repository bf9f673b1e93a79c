import type { Action, Call, Event, Outcome } from '../../model/event.ts';
import { causeOf } from '../api-errors.ts';
import { anything, count, flag, listOf, reader, tagged, text } from '../fields.ts';
import { absolutePath, patchEdits } from '../patch.ts';
import { briefingLinks, otherAction, resultWithLinks, taskStatus } from '../tools.ts';
import {
  ERROR_PLACE,
  errorOf,
  offsetOf,
  passagesAt,
  readMessage,
  readMetadata,
  readPart,
  readState,
  timeAt,
} from './records.ts';
import type { Message } from './store.ts';

const readInput = reader({
  command: text,
  filePath: text,
  offset: count,
  content: text,
  oldString: text,
  newString: text,
  replaceAll: flag,
  patchText: text,
  description: text,
  prompt: text,
  subagent_type: text,
  todos: anything,
  questions: anything,
});
const readListed = reader({ content: text, status: text, question: text });

export function* eventsOf(messages: Message[], cwd: string, isAgent: boolean): Generator<Event> {
  for (const [index, message] of messages.entries()) {
    const at = (place: number): number => offsetOf(index, place);
    const { role, finish, summary } = readMessage(message.info);
    if (message.info === undefined || message.parts.includes(undefined)) yield { kind: 'damage', at: at(0) };
    const edited = new Set<string>();
    let said = 0;
    for (const [number, part] of message.parts.entries()) {
      const { type, files } = readPart(part);
      const here = at(2 * number);
      const [passage] = type === 'text' ? passagesAt(message, 2 * number) : [];
      if (passage?.role === 'user' && passage.text) {
        yield isAgent && index === 0
          ? { kind: 'assignment', at: here, text: passage.text }
          : { kind: 'request', at: here, text: passage.text, source: said++ ? 'mid_turn' : 'prompt' };
        yield* briefingLinks(passage.text, here);
      } else if (passage?.role === 'summary')
        yield { kind: 'summary', at: here, text: passage.text, time: timeAt(message, part) };
      else if (passage?.role === 'assistant' && passage.text)
        yield {
          kind: 'reply',
          at: here,
          response: message.id,
          body: () => ({ text: passage.text, final: finish === 'stop' }),
        };
      else if (type === 'reasoning' && !summary) yield { kind: 'thinking', at: here, response: message.id };
      else if (type === 'tool') yield* toolEvents(part, here, message.id, cwd, edited);
      else if (type === 'patch')
        yield {
          kind: 'changed',
          at: here,
          paths: listOf(files)
            .map(String)
            .filter((path) => !edited.has(path)),
        };
    }
    const error = role === 'assistant' && !summary ? errorOf(message) : undefined;
    if (error?.name === 'MessageAbortedError') yield { kind: 'interrupt', at: at(ERROR_PLACE) };
    else if (error)
      yield { kind: 'apiError', at: at(ERROR_PLACE), cause: causeOf(`${error.name} ${error.text}`), text: error.text };
  }
}

function* toolEvents(part: unknown, at: number, response: string, cwd: string, edited: Set<string>): Generator<Event> {
  const { tool: name = '', callID = String(at), state } = readPart(part);
  const { status, input, output = '', error = '', metadata } = readState(state);
  const { exit, sessionId: agentId, exists, answers } = readMetadata(metadata);
  const outcome = outcomeOf(status, output, error, exit);
  for (const [index, action] of actionsOf(name, input, cwd).entries()) {
    // A subagent's id stands for its call, which pairs the two while it is still running.
    const call: Call = {
      kind: 'call',
      at,
      id: agentId ?? (index === 0 ? callID : `${callID}#${index}`),
      name,
      action,
      response,
    };
    yield call;
    if (action.type === 'edit') edited.add(action.path);
    const created = action.type === 'edit' && (name === 'write' ? exists === false : action.change().type === 'write');
    if (outcome)
      yield* resultWithLinks(
        { at: at + 1, call, outcome, agentId, created },
        error || tagged(output, 'task_result') || output,
      );
  }
  const { todos, questions } = readInput(input);
  if (name === 'todowrite' && outcome === 'ok') {
    yield {
      kind: 'taskList',
      at,
      tasks: listOf(todos)
        .map(readListed)
        .map(({ content = '', status }) => ({ subject: content, status: taskStatus(status) })),
    };
  }
  for (const [index, answer] of listOf(answers).entries()) {
    yield {
      kind: 'request',
      at: at + 1,
      text: listOf(answer).join(', '),
      source: 'answer',
      about: readListed(listOf(questions)[index]).question,
    };
  }
  const feedback = outcome === 'refused' && /following feedback: ([\s\S]+)/.exec(error)?.[1];
  if (feedback) yield { kind: 'request', at: at + 1, text: feedback, source: 'feedback', about: name };
}

/** A command that failed, or was stopped, is still `completed`. */
function outcomeOf(
  status: string | undefined,
  output: string,
  error: string,
  exit: number | undefined,
): Outcome | undefined {
  if (status === 'completed')
    return exit === undefined && output.includes('User aborted the command') ? 'stopped' : exit ? 'failed' : 'ok';
  if (status !== 'error') return undefined;
  if (/^(?:Error: )?Tool execution (?:aborted|was interrupted)/.test(error)) return 'stopped';
  return /^(?:Error: )?The user (?:rejected|dismissed|has specified a rule)/.test(error) ? 'refused' : 'failed';
}

function actionsOf(name: string, input: unknown, cwd: string): Action[] {
  const {
    command,
    filePath,
    offset = 0,
    content,
    oldString,
    newString,
    replaceAll = false,
    patchText = '',
    description = '',
    prompt = '',
    subagent_type,
    questions,
  } = readInput(input);
  const path = filePath && absolutePath(cwd, filePath);
  if (name === 'bash') return [{ type: 'command', command: command ?? '' }];
  if (name === 'read' && path) return [{ type: 'read', path, whole: () => offset <= 1 }];
  if (name === 'write' && path && content !== undefined)
    return [{ type: 'edit', path, change: () => ({ type: 'write', content }) }];
  if (name === 'edit' && path && oldString !== undefined && newString !== undefined) {
    return [
      {
        type: 'edit',
        path,
        change: () => ({ type: 'replace', replacements: [{ before: oldString, after: newString, all: replaceAll }] }),
      },
    ];
  }
  if (name === 'task') return [{ type: 'agent', description, agentType: subagent_type, prompt }];
  if (name === 'question')
    return [
      {
        type: 'question',
        text: listOf(questions)
          .map((item) => readListed(item).question)
          .join('\n'),
      },
    ];
  if (name === 'todowrite' || name === 'todoread') return [{ type: 'housekeeping', subject: '' }];
  const edits = patchEdits(patchText, cwd);
  return edits.length > 0 ? edits : [otherAction(() => input)];
}
