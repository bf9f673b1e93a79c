// Turns the records of `events.jsonl` into events. Subagents write into the same file.
import type { JsonObject } from '../../core/io/json-lines.ts';
import type { ApiCause, Call, Outcome, Visit } from '../../core/model/event.ts';
import { causeOf } from '../api-errors.ts';
import type { Audience } from '../client.ts';
import { envelopeOf } from '../envelope.ts';
import { asText, listOf } from '../fields.ts';
import { briefingLinks, otherAction, resultWithLinks } from '../tools.ts';
import { Jobs } from './jobs.ts';
import { type Data, readData, readLine, readPlace, timeOf, typedIn } from './records.ts';
import { checklistOf, type TaskList, writesTodos } from './todos.ts';
import {
  actionsOf,
  answerIn,
  type End,
  endOf,
  feedbackIn,
  isDeclined,
  printedBy,
  readInput,
  readToolCall,
  showsNoFile,
} from './tools.ts';

const CAUSES = new Map<unknown, ApiCause>([
  ['quota', 'usage_limit'],
  ['rate_limit', 'usage_limit'],
  ['context_limit', 'prompt_too_long'],
]);

/** The session's own conversation, or a subagent's. */
interface Thread {
  visit: Visit;
  /** The call that started the subagent. */
  launch: string | undefined;
  isAssigned: boolean;
  /** By id, the tool calls that have no result yet. A patch is one call for each file. */
  open: Map<string, { calls: Call[]; input: unknown; isCut?: boolean }>;
}

export class EventParser {
  /** The last change to the table of todos. Only the database knows what it left there. */
  lastTodoChange: TaskList | undefined;
  private readonly main: Thread;
  private readonly agents = new Map<string, Thread>();
  private readonly launches = new Map<string, string>();
  private readonly callers = new Map<string, Thread>();
  private readonly jobs = new Jobs();
  private readonly audience: Audience;
  private cwd: string;

  constructor(audience: Audience, cwd: string) {
    this.audience = audience;
    this.cwd = cwd;
    this.main = { visit: audience.main, launch: undefined, isAssigned: false, open: new Map() };
  }

  take(record: JsonObject, at: number): void {
    const { type = '', agentId, data: raw } = readLine(record);
    const data = readData(raw);
    if (type === 'subagent.started' && agentId && data.toolCallId) this.launches.set(agentId, data.toolCallId);
    const thread = (): Thread => this.threadOf(agentId, data.parentToolCallId);
    switch (type) {
      case 'session.start':
      case 'session.resume':
      case 'session.context_changed':
        if (!agentId) this.cwd = readPlace(data.context ?? raw).cwd ?? this.cwd;
        // What a kill left open is not cut by a later abort.
        if (type === 'session.resume') thread().open.clear();
        break;
      case 'user.message':
        takeMessage(thread(), typedIn(record), data, at);
        break;
      case 'assistant.message':
        this.takeResponse(thread(), data, at);
        break;
      case 'tool.execution_start':
      case 'tool.user_requested':
        this.takeCall(thread(), raw, { at, response: undefined, byUser: type === 'tool.user_requested' });
        break;
      case 'tool.execution_complete':
        this.takeResult(thread(), data.toolCallId ?? '', raw, at);
        break;
      case 'system.notification':
        this.jobs.notify(data.kind, data.content ?? '', at);
        break;
      case 'session.task_complete': {
        const body = { text: data.summary ?? '', final: true };
        if (data.success !== false) thread().visit({ kind: 'reply', at, response: undefined, body: () => body });
        break;
      }
      case 'session.compaction_complete':
        if (data.success !== false && data.summaryContent)
          thread().visit({ kind: 'summary', at, text: data.summaryContent, time: timeOf(record) });
        break;
      case 'session.error': {
        const { errorType, message: text = '' } = data;
        thread().visit({ kind: 'apiError', at, cause: CAUSES.get(errorType) ?? causeOf(text), text });
        break;
      }
      case 'abort':
        cut(thread(), data.reason === 'autopilot_credit_limit' ? 'turnLimit' : 'interrupt', at);
        break;
      case 'subagent.completed':
      case 'subagent.failed':
        this.endAgent(data, type === 'subagent.failed', at);
        break;
    }
  }

  /** A subagent goes by the id of the call that started it, which pairs the two even while it runs. */
  private threadOf(agentId: string | undefined, parentCall: string | undefined): Thread {
    const launch = this.launches.get(agentId ?? '') ?? parentCall ?? agentId;
    if (launch === undefined) return this.main;
    const known = this.agents.get(launch);
    if (known) return known;
    const thread = { visit: this.audience.inlineAgent(launch), launch, isAssigned: false, open: new Map() };
    this.agents.set(launch, thread);
    return thread;
  }

  private takeResponse(thread: Thread, data: Data, at: number): void {
    const { content = '', chunkIndex = 0, chunkCount = 1 } = data;
    const requests = listOf(data.toolRequests);
    // Some providers repeat their ids, so one is trusted only to join the chunks of a response.
    const response = (chunkCount > 1 && data.apiCallId) || String(at);
    const final = requests.length === 0 && chunkIndex >= chunkCount - 1 && data.phase !== 'commentary';
    const text = content.trim();
    if (data.reasoningText) thread.visit({ kind: 'thinking', at, response });
    if (text) thread.visit({ kind: 'reply', at, response, body: () => ({ text, final }) });
    for (const request of requests) {
      thread.open.delete(readToolCall(request).toolCallId ?? '');
      this.takeCall(thread, request, { at, response });
    }
    const pendingJobs = thread.launch ? 0 : this.jobs.pendingAgents();
    if (final && (text || !data.reasoningText)) thread.visit({ kind: 'turnEnd', at, pendingJobs, byCall: !text });
  }

  /** A call is written when the model asks for it, and again when it starts. */
  private takeCall(thread: Thread, raw: unknown, origin: Pick<Call, 'at' | 'response' | 'byUser'>): void {
    const { toolCallId: id = '', toolName = '', name = toolName, arguments: input } = readToolCall(raw);
    if (thread.open.has(id)) return;
    const calls = actionsOf(name, input, this.cwd).map(
      (action, index): Call => ({ kind: 'call', ...origin, id: index === 0 ? id : `${id}#${index}`, name, action }),
    );
    thread.open.set(id, { calls, input });
    if (name === 'task') this.callers.set(id, thread);
    // The user's own command would count as the model's work, and reopen a turn that had finished.
    if (!origin.byUser) for (const call of calls) thread.visit(call);
  }

  private takeResult({ open, visit }: Thread, id: string, raw: unknown, at: number): void {
    const { calls = [], input } = open.get(id) ?? {};
    open.delete(id);
    const end = endOf(raw);
    for (const call of calls) {
      if (call.action.type === 'read' && showsNoFile(raw)) call.action = otherAction(() => input, true);
      const { action, name } = call;
      const background = this.jobs.start(call, end, at, visit);
      const outcome = background ? 'ok' : outcomeOf(call, end);
      const created = outcome === 'ok' && action.type === 'edit' && action.change().type === 'write';
      const output = action.type === 'command' ? printedBy(end) : end.output;
      for (const event of resultWithLinks({ at, call, outcome, background, created }, output)) visit(event);
      this.jobs.follow(call, input, end, at);
      if (call !== calls[0]) continue;
      const answer = action.type === 'question' && answerIn(output);
      if (answer) visit({ kind: 'request', at, text: answer, source: 'answer', about: action.text });
      const feedback = outcome === 'refused' && feedbackIn(output);
      if (feedback) visit({ kind: 'request', at, text: feedback, source: 'feedback', about: name });
      if (outcome === 'ok') this.takeTodos(call, input, visit);
    }
  }

  private takeTodos({ name, at }: Call, input: unknown, visit: Visit): void {
    const { query = '', todos } = readInput(input);
    if (name === 'update_todo' && todos !== undefined) visit({ kind: 'taskList', at, tasks: checklistOf(todos) });
    if (name !== 'sql' || !writesTodos(query)) return;
    this.lastTodoChange = { kind: 'taskList', at, tasks: [] };
    this.main.visit(this.lastTodoChange);
  }

  /** An agent that was torn down is also written as completed. */
  private endAgent({ toolCallId: id = '', error, cancelled }: Data, hasFailed: boolean, at: number): void {
    const agent = this.agents.get(id);
    const text = asText(error);
    if (hasFailed) agent?.visit({ kind: 'apiError', at, cause: causeOf(text), text });
    else if (agent && cancelled) cut(agent, 'interrupt', at);
    const status = hasFailed ? 'failed' : cancelled ? 'stopped' : 'completed';
    this.callers.get(id)?.visit({ kind: 'jobEnd', at, id, status, delivered: false, text });
  }
}

function takeMessage(thread: Thread, typed: string | undefined, data: Data, at: number): void {
  const { content: text = '', source = '' } = data;
  const { visit } = thread;
  if (typed) {
    const isSteering = data.delivery === 'steering';
    visit({ kind: 'request', at, text: typed, source: isSteering ? 'mid_turn' : 'prompt', doubt: envelopeOf(typed) });
    for (const link of briefingLinks(typed, at)) visit(link);
  } else if (thread.launch && (!source || source.startsWith('agent-'))) {
    visit(thread.isAssigned ? { kind: 'request', at, text, source: 'prompt' } : { kind: 'assignment', at, text });
    thread.isAssigned = true;
  } else if (source.startsWith('schedule')) visit({ kind: 'scheduled', at, text });
  else if (text || data.isAutopilotContinuation) visit({ kind: 'wake', at });
}

/** A command with no exit code is not known to have passed. */
function outcomeOf({ action }: Call, end: End): Outcome {
  if (isDeclined(action, end)) return 'refused';
  // A rule or a hook that denies an agent is no decision of the user's to drop its work.
  if (action.type === 'agent' && end.outcome === 'refused') return 'failed';
  if (action.type !== 'command' || end.outcome !== 'ok') return end.outcome;
  if (end.exitCode === undefined) return 'lost';
  return end.exitCode === 0 ? 'ok' : 'failed';
}

/** The calls that an abort cuts get no record of their own, unless one ends after all. */
function cut({ open, visit }: Thread, kind: 'interrupt' | 'turnLimit', at: number): void {
  for (const pending of open.values()) {
    if (pending.isCut) continue;
    pending.isCut = true;
    for (const call of pending.calls) visit({ kind: 'result', at, call, outcome: 'stopped', output: () => '' });
  }
  visit({ kind, at });
}
