import type { Action, Call, Event } from '../../core/model/event.ts';
import { samePath } from '../../core/paths.ts';
import { causeOf } from '../api-errors.ts';
import { briefingLinks, resultWithLinks } from '../tools.ts';
import { type MessageRecord, offsetOf, type Piece, type Tool, TROUBLE_PLACE, type Trouble } from './record.ts';
import { actionsOf, agentIdOf, jobIdOf, madeFile, reportOf, tasksOf, userWordsOf } from './tools.ts';

/** The client gives up long before this, so a larger count is damage. */
const MAX_RETRIES = 100;

export function* eventsOf(records: MessageRecord[], isAgent: boolean): Generator<Event> {
  let awaitsAssignment = isAgent;
  for (const [index, record] of records.entries()) {
    if (record.isDamaged) yield { kind: 'damage', at: offsetOf(index, 0) };
    for (const [number, piece] of record.pieces.entries()) {
      const at = offsetOf(index, 2 * number);
      if (piece.type === 'typed' && awaitsAssignment) {
        awaitsAssignment = false;
        yield { kind: 'assignment', at, text: piece.text };
      } else yield* pieceEvents(piece, at, record);
    }
    if (record.trouble) yield* troubleEvents(record.trouble, offsetOf(index, TROUBLE_PLACE));
  }
}

function pieceEvents(piece: Piece, at: number, record: MessageRecord): Iterable<Event> {
  const { id: response, time } = record;
  switch (piece.type) {
    case 'typed':
      return [{ kind: 'request', at, text: piece.text, source: piece.source }, ...briefingLinks(piece.text, at)];
    case 'scheduled':
      return [{ kind: 'scheduled', at, text: piece.text }];
    case 'notice':
      return [
        ...(piece.job ? [{ kind: 'jobEnd', at, ...piece.job } as const] : []),
        ...(piece.wakes ? [{ kind: 'wake', at } as const] : []),
      ];
    case 'reply':
      return [{ kind: 'reply', at, response, body: () => ({ text: piece.text, final: piece.final }) }];
    case 'summary':
      return [{ kind: 'summary', at, text: piece.text, time }];
    case 'thinking':
      return [{ kind: 'thinking', at, response }];
    case 'tool':
      return toolEvents(piece, at, record);
    case 'snapshot': {
      const paths = changedByCommands(piece.paths, record);
      return paths.length > 0 ? [{ kind: 'changed', at, paths }] : [];
    }
    case 'idle':
      return [{ kind: 'turnEnd', at, pendingJobs: 0 }];
    case 'bookkeeping':
      return [];
  }
}

function* toolEvents(tool: Tool, at: number, { id: response, directory }: MessageRecord): Generator<Event> {
  const { id = String(at), name, outcome, byUser = false } = tool;
  const agentId = agentIdOf(tool);
  const jobId = jobIdOf(tool);
  for (const [index, action] of actionsOf(tool, directory).entries()) {
    // A subagent's id stands for its call, which pairs the two while it is still running.
    const call: Call = {
      kind: 'call',
      at,
      id: agentId ?? (index === 0 ? id : `${id}#${index}`),
      name,
      action,
      response,
      byUser,
    };
    // A call would count as the model's work, and reopen a turn that had finished.
    if (!byUser) yield call;
    if (!outcome) continue;
    const result = { at: at + 1, call, outcome, agentId, created: madeFile(tool, action), background: !!jobId };
    yield* resultWithLinks(result, reportOf(tool));
    if (jobId) yield { kind: 'jobStart', at: at + 1, id: jobId, type: agentId ? 'agent' : 'command', call };
  }
  const tasks = tasksOf(tool);
  if (tasks) yield { kind: 'taskList', at, tasks };
  for (const words of userWordsOf(tool)) yield { kind: 'request', at: at + 1, ...words };
}

/** A snapshot also holds what the user or another session changed meanwhile, so it counts only after a step that could have. */
function changedByCommands(paths: string[], { pieces, directory }: MessageRecord): string[] {
  const actions = pieces.flatMap((piece): Action[] => (piece.type === 'tool' ? actionsOf(piece, directory) : []));
  if (!actions.some(({ type }) => type === 'command' || type === 'other')) return [];
  const edited = actions.flatMap((action) => (action.type === 'edit' ? [action.path] : []));
  return paths.filter((path) => !edited.some((own) => samePath(own, path)));
}

function troubleEvents(trouble: Trouble, at: number): Event[] {
  if (trouble.type === 'interrupt') return [{ kind: 'interrupt', at }];
  const { name, text, retries } = trouble;
  const failure = { at, cause: causeOf(`${name} ${text}`), text };
  if (retries === undefined) return [{ kind: 'apiError', ...failure }];
  return Array.from({ length: Math.min(retries, MAX_RETRIES) }, () => ({ kind: 'retry', ...failure }));
}
