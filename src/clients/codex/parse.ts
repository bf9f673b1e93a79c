import type { JsonObject } from '../../core/io/json-lines.ts';
import type { Call, Event, Visit } from '../../core/model/event.ts';
import { briefingLinks } from '../tools.ts';
import { CallParser, type Place } from './calls.ts';
import { itemIn, type Payload, readLine, readMeta, readPayload, summaryIn, textsOf } from './records.ts';
import { SpeechParser } from './speakers.ts';
import { mailIn, TeamParser } from './team.ts';
import { TurnParser, type TurnState } from './turns.ts';
import type { Utterance } from './user-text.ts';

/** Turns the lines of one rollout, with those of its bases, into events. */
export class RolloutParser {
  private readonly visit: Visit;
  private readonly isAgent: boolean;
  private readonly speakers = new SpeechParser();
  private readonly turns: TurnParser;
  private readonly team: TeamParser;
  private readonly calls: CallParser;
  private held: Event[] = [];
  private cwd = '';
  private assigned = false;
  /** The plan that waits for the user, and the turn that proposed it. */
  private proposal: { call: Call; turn: TurnState; isAnswered: boolean } | undefined;

  constructor(visit: Visit, isAgent: boolean) {
    const emit: Visit = (event) => this.emit(event);
    this.visit = visit;
    this.isAgent = isAgent;
    this.turns = new TurnParser(emit);
    this.team = new TeamParser(emit);
    this.calls = new CallParser(emit, this.team);
  }

  /** Of the copy of its parent's history that a subagent's file begins with, only the directory counts. */
  inherit(record: JsonObject): void {
    this.cwd ||= readMeta(readLine(record).payload).cwd ?? '';
  }

  take(record: JsonObject, at: number): void {
    const said = this.speakers.hear(record);
    if (!said) return;
    const { type, payload: raw, timestamp = '' } = readLine(record);
    const payload = readPayload(raw);
    const time = Date.parse(timestamp);
    if (type === 'session_meta' || type === 'turn_context') this.cwd = readMeta(raw).cwd ?? this.cwd;
    else if (type === 'event_msg') this.event(payload, raw, at);
    else if (type === 'response_item') this.responseItem(payload, { at, time });
    else if (type === 'compacted' && summaryIn(payload))
      this.emit({ kind: 'summary', at, text: summaryIn(payload), time: time || undefined });
    for (const utterance of said) this.utter(utterance, at);
    if (!this.calls.awaitsScript()) this.flush();
  }

  /** Gives out the events that waited for a script's answer. */
  flush(): void {
    for (const event of this.held) if (!this.calls.withdrawn.has(event)) this.visit(event);
    this.held = [];
  }

  private emit(event: Event): void {
    // Whatever the user said of a plan, edits that follow it carry it out.
    if (event.kind === 'call' && event.action.type === 'edit' && !this.turns.current.isPlanning)
      this.approvePlan(event.at);
    if (event.kind === 'rewind' && this.proposal && this.proposal.call.at > event.from) this.proposal = undefined;
    this.held.push(event);
  }

  private event({ type }: Payload, raw: unknown, at: number): void {
    const item = itemIn(raw);
    if (item.type === 'ExitedReviewMode') this.turns.current.hasDelivered = true;
    if (type === 'task_complete' || type === 'turn_aborted') this.calls.endTurn(type === 'task_complete', at);
    if (item.type) this.calls.item(item, at, this.cwd);
    else this.turns.take(raw, at);
  }

  private utter(utterance: Utterance, at: number): void {
    const { text } = utterance;
    switch (utterance.kind) {
      case 'request':
        this.request(text, at, utterance.doubt);
        break;
      case 'answer':
        this.turns.current.isAsked = true;
        this.emit({
          kind: 'request',
          at,
          text,
          source: 'answer',
          ...(utterance.question && { about: utterance.question }),
        });
        break;
      case 'scheduled':
        this.emit(this.turns.ask(at) ? { kind: 'scheduled', at, text } : { kind: 'wake', at });
        break;
      case 'wake':
        if (!this.turns.current.isMarked) break;
        this.turns.current.isAsked = true;
        this.emit({ kind: 'wake', at });
        break;
      case 'reply':
        this.reply(text, utterance.phase, at);
        break;
      case 'plan':
        this.propose(text, at);
        break;
    }
  }

  private request(text: string, at: number, doubt?: string): void {
    const source = this.turns.ask(at) ? 'prompt' : 'mid_turn';
    // Codex records no approval. Its button leaves Plan mode and sends a request, as a person does who approves in words.
    if (this.proposal && !this.proposal.isAnswered && !doubt && source === 'prompt') {
      this.proposal.isAnswered = true;
      const isQuestion = /[?？]$/.test(text) && !text.includes(planOf(this.proposal.call));
      if (!this.turns.current.isPlanning && !isQuestion) this.approvePlan(at);
    }
    if (this.isAgent && !this.assigned) this.emit({ kind: 'assignment', at, text });
    else this.emit({ kind: 'request', at, text, source, doubt });
    this.assigned = true;
    for (const link of doubt ? [] : briefingLinks(text, at)) this.emit(link);
  }

  private reply(text: string, phase: string | undefined, at: number): void {
    const turn = this.turns.current;
    turn.hasDelivered ||= phase === 'final_answer';
    if (!text) return;
    // Other providers give no phase, and then only the turn's end shows which reply was the last.
    const final = (): boolean | undefined =>
      turn.isClosed || phase === 'final_answer' || (turn.isMarked || phase ? false : undefined);
    // A remark that comes with a plan leaves the plan waiting.
    const response = this.proposal?.turn === turn ? this.proposal.call.response : undefined;
    this.emit({ kind: 'reply', at, response, body: () => ({ text, final: final() }) });
  }

  private propose(text: string, at: number): void {
    const turn = this.turns.current;
    const id = `plan-${at}`;
    const call: Call = {
      kind: 'call',
      at,
      id,
      name: 'proposed_plan',
      action: { type: 'plan', text, path: undefined },
      response: id,
    };
    turn.hasDelivered = true;
    this.proposal = { call, turn, isAnswered: false };
    this.emit(call);
  }

  private approvePlan(at: number): void {
    const { call } = this.proposal ?? {};
    this.proposal = undefined;
    if (call) this.emit({ kind: 'result', at, call, outcome: 'ok', output: () => '' });
  }

  private responseItem(payload: Payload, place: Place): void {
    switch (payload.type) {
      case 'function_call':
      case 'custom_tool_call':
      case 'local_shell_call':
        Object.assign(this.turns.current, { isAsked: true, hasDelivered: false });
        this.calls.call(payload, place, this.cwd);
        break;
      case 'function_call_output':
      case 'custom_tool_call_output':
        this.calls.output(payload, place);
        break;
      case 'message':
        if (payload.role !== 'assistant')
          for (const block of textsOf(payload.content)) this.team.notice(block, place.at);
        break;
      case 'agent_message':
        this.mail(payload, place.at);
        break;
    }
  }

  private mail({ author, content }: Payload, at: number): void {
    const { type, text } = mailIn(content);
    if (type === 'FINAL_ANSWER') this.team.finalAnswer(author, text, at);
    if (type !== 'NEW_TASK') return;
    // An encrypted task is known only from the parent's call. No agent's words are the user's.
    if (text && this.isAgent) this.request(text, at);
    else this.emit(this.assigned || !this.isAgent ? { kind: 'wake', at } : { kind: 'assignment', at, text: '' });
    this.assigned = this.turns.current.isAsked = true;
  }
}

function planOf({ action }: Call): string {
  return action.type === 'plan' ? action.text : '';
}
