// Turns a replayed file into events, and one of its records into passages.
import type { Action, Call, Event } from '../../core/model/event.ts';
import type { Passage, Role } from '../../core/model/session.ts';
import { baseName } from '../../core/paths.ts';
import { causeOf } from '../api-errors.ts';
import { briefingLinks, callPassage, resultWithLinks } from '../tools.ts';
import type { Log, Piece } from './log.ts';
import type { ToolCall } from './records.ts';
import { endOf, reportIn, usersCommand } from './results.ts';
import type { Said } from './speakers.ts';
import { actionOf, asApplied, readArguments, readDisplay, taskEvents, userWordsOf } from './tools.ts';

const ROLES: Record<Said['type'] | 'title', Role> = {
  typed: 'user',
  steering: 'user',
  reply: 'assistant',
  summary: 'summary',
  title: 'title',
  shell: 'result',
  nudge: 'client',
  notice: 'client',
  context: 'client',
};
/** A failed slash command is recorded as an error too. */
const API_FAILURE = /^\[API Error|^\W*Response (?:stopped|truncated) due to|^Usage limit reached/;
const OUT_OF_QUOTA = /quota|RESOURCE_EXHAUSTED|(?:has been|have) exhausted/i;

export class Parser {
  private readonly log: Log;
  private readonly cwd: string;
  private readonly isAgent: boolean;
  private readonly calls = new Map<string | undefined, Call>();
  /** By name, as a plan is offered by the name of its file alone. */
  private readonly markdownFiles = new Map<string, { path: string; text: string }>();
  private isAssigned = false;

  constructor(log: Log, cwd: string, isAgent: boolean) {
    this.log = log;
    this.cwd = cwd;
    this.isAgent = isAgent;
  }

  *events(): Generator<Event> {
    for (const piece of this.log.pieces) if (!piece.isRepeated) yield* this.eventsOf(piece);
  }

  private eventsOf(piece: Piece): Iterable<Event> {
    const { at, time } = piece;
    switch (piece.type) {
      case 'typed':
      case 'steering':
        return this.requestEvents(piece, at);
      case 'shell': {
        const { command, outcome, output } = usersCommand(piece.text);
        const action: Action = { type: 'command', command };
        const call: Call = { kind: 'call', at, id: piece.message.id, name: 'shell', action, response: undefined };
        return resultWithLinks({ at, call: { ...call, byUser: true }, outcome }, output);
      }
      case 'reply': {
        const { text, message } = piece;
        const final = message.hasCalls ? false : this.log.notesCallsEarly || undefined;
        return [{ kind: 'reply', at, response: message.id, body: () => ({ text, final }) }];
      }
      case 'thinking':
        return [{ kind: 'thinking', at, response: piece.message.id }];
      case 'call': {
        const { id = '', name = '' } = piece.call;
        const action = name === 'exit_plan_mode' ? this.planOf(piece.call) : actionOf(piece.call, this.cwd);
        const call: Call = { kind: 'call', at, id, name, action, response: piece.message.id };
        this.calls.set(id, call);
        return [call];
      }
      case 'result':
        return this.resultEvents(piece.call, at);
      case 'summary':
        return [{ kind: 'summary', at, text: piece.text, time }];
      case 'nudge':
        return [{ kind: 'wake', at }];
      case 'notice':
        return noticeEvents(piece.text, at);
      case 'title':
        return [{ kind: 'title', at, text: piece.text, byUser: false }];
      case 'rewind':
        return [{ kind: 'rewind', at, from: piece.from }];
      case 'damage':
        return [{ kind: 'damage', at }];
      case 'context':
        return [];
    }
  }

  private requestEvents({ type, text }: Said, at: number): Event[] {
    const source = type === 'typed' ? 'prompt' : 'mid_turn';
    if (!this.isAgent) return [{ kind: 'request', at, text, source }, ...briefingLinks(text, at)];
    if (this.isAssigned) return [{ kind: 'wake', at }];
    this.isAssigned = true;
    return [{ kind: 'assignment', at, text }];
  }

  private *resultEvents(tool: ToolCall, at: number): Generator<Event> {
    const call = this.calls.get(tool.id);
    if (!call) return;
    const { outcome, output, pid } = endOf(tool);
    const { isNewFile, newContent } = readDisplay(tool.resultDisplay);
    const isDone = outcome === 'ok';
    if (isDone) call.action = asApplied(call.action, tool);
    const { action, response } = call;
    const created = isDone && action.type === 'edit' && (isNewFile ?? /^(?:Successfully c|C)reated /.test(output));
    yield* resultWithLinks({ at, call, outcome, created, agentId: tool.agentId, background: !!pid }, output);
    for (const words of userWordsOf(tool, output)) yield { kind: 'request', at, ...words };
    if (!isDone) return;
    if (pid) yield { kind: 'jobStart', at, id: pid, type: 'command', call };
    yield* taskEvents(tool, output, at);
    if (action.type === 'edit' && action.path.endsWith('.md'))
      this.markdownFiles.set(baseName(action.path), { path: action.path, text: newContent ?? '' });
    if (tool.name === 'complete_task')
      yield { kind: 'reply', at, response, isReport: true, body: () => ({ text: reportIn(tool.args), final: true }) };
  }

  private planOf({ args }: ToolCall): Action {
    const { plan_filename, plan_path = '' } = readArguments(args);
    const file = this.markdownFiles.get(baseName(plan_filename ?? plan_path));
    return { type: 'plan', text: file?.text ?? '', path: file?.path };
  }
}

function noticeEvents(text: string, at: number): Event[] {
  if (/^(?:Request cancelled|User cancelled the request)\./.test(text)) return [{ kind: 'interrupt', at }];
  if (text.startsWith('The session has reached the maximum number of turns')) return [{ kind: 'turnLimit', at }];
  if (!API_FAILURE.test(text)) return [];
  if (text.includes('Response truncated')) return [{ kind: 'apiError', at, cause: 'output_limit', text }];
  return [{ kind: 'apiError', at, cause: OUT_OF_QUOTA.test(text) ? 'usage_limit' : causeOf(text), text }];
}

export function passagesOf(piece: Piece): Passage[] {
  if ('text' in piece) return [{ role: ROLES[piece.type], text: piece.text }];
  if (piece.type === 'call') return [callPassage(piece.call.name ?? '', piece.call.args)];
  if (piece.type !== 'result') return [];
  const { call } = piece;
  const { output } = endOf(call);
  const said = userWordsOf(call, output).map(({ text }): Passage => ({ role: 'user', text }));
  if (call.name === 'complete_task') said.push({ role: 'assistant', text: reportIn(call.args) });
  return [{ role: 'result', text: output, callId: call.id }, ...said];
}
