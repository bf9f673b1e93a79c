// Turns pi's entries into events, in the order of the file.
import type { JsonObject } from '../../core/io/json-lines.ts';
import type { ApiFailure, Call, Event, Outcome, Visit } from '../../core/model/event.ts';
import { causeOf } from '../api-errors.ts';
import { envelopeOf } from '../envelope.ts';
import { anything, listOf, reader, text } from '../fields.ts';
import { briefingLinks, resultWithLinks } from '../tools.ts';
import { blocksOf, type Message, readEntry, readMessage, textOf, timeOf, typedText } from './records.ts';
import { actionOf, outcomeOf, type Place } from './tools.ts';

const readNested = reader({ calls: anything });
const readNestedCall = reader({ id: text, name: text, arguments: anything, status: text, error: text });

export class EntryParser {
  private readonly visit: Visit;
  private readonly place: Place;
  private readonly abandoned: Set<string>;
  private readonly openCalls = new Map<string, Call>();
  /** Where the run of abandoned entries that is being read began. */
  private abandonedFrom: number | undefined;
  private isTurnAbandoned = false;
  private hasLiveRequest = false;
  /** Only the next message shows whether pi tried again. */
  private failure: ApiFailure | undefined;
  /** Set while the last message is a tool's result. */
  private resultTime: number | undefined;

  constructor(visit: Visit, place: Place, abandoned: Set<string>) {
    this.visit = visit;
    this.place = place;
    this.abandoned = abandoned;
  }

  take(record: JsonObject, at: number): void {
    const { type, id = '', message, summary, name } = readEntry(record);
    this.followBranch(this.abandoned.has(id), at);
    if (type === 'message') this.takeMessage(readMessage(message), at, timeOf(record));
    if (type === 'compaction' && summary) this.say({ kind: 'summary', at, text: summary, time: timeOf(record) });
    if (type === 'session_info' && name) this.visit({ kind: 'title', at, text: name, byUser: true });
  }

  /** Reports the failure that is held back, if there is one. */
  flush(kind: ApiFailure['kind'] = 'apiError'): void {
    if (this.failure) this.say({ ...this.failure, kind });
    this.failure = undefined;
  }

  private followBranch(isAbandoned: boolean, at: number): void {
    if (isAbandoned === (this.abandonedFrom !== undefined)) return;
    this.flush();
    if (this.abandonedFrom !== undefined) this.visit({ kind: 'rewind', at, from: this.abandonedFrom });
    // What precedes the first request is part of its turn.
    const from = this.hasLiveRequest ? at : 0;
    this.abandonedFrom = isAbandoned ? from : undefined;
    this.isTurnAbandoned = false;
    this.resultTime = undefined;
  }

  /** A branch may leave in mid-turn. That turn stands, and of its abandoned end only the calls, whose effects remain. */
  private say(event: Event): void {
    if (this.abandonedFrom === undefined || this.isTurnAbandoned) this.visit(event);
  }

  private takeMessage(message: Message, at: number, time: number | undefined): void {
    const { role } = message;
    if (role === 'system') return;
    this.flush(role === 'assistant' ? 'retry' : 'apiError');
    if (role === 'user') this.takeRequest(message, at);
    if (role === 'assistant') this.takeResponse(message, at);
    if (role === 'toolResult') this.takeResult(message, at);
    // With `!!`, the user kept the command from the model.
    if (role === 'bashExecution' && !message.excludeFromContext) this.takeOwnCommand(message, at);
    if (role !== 'user') this.resultTime = role === 'toolResult' ? time : undefined;
  }

  private takeRequest({ content, timestamp = Infinity }: Message, at: number): void {
    const text = typedText(content);
    if (!text) return;
    // A message bears the time of its typing, and a steering one then waits for the running tools.
    const steers = this.resultTime !== undefined && timestamp <= this.resultTime;
    this.isTurnAbandoned = this.abandonedFrom !== undefined;
    this.hasLiveRequest ||= !this.isTurnAbandoned;
    const source = steers && !this.isTurnAbandoned ? 'mid_turn' : 'prompt';
    const doubt = envelopeOf(text);
    this.visit({ kind: 'request', at, text, source, doubt });
    for (const link of doubt ? [] : briefingLinks(text, at)) this.visit(link);
  }

  private takeResponse({ content, stopReason, errorMessage = '' }: Message, at: number): void {
    const response = String(at);
    const blocks = blocksOf(content);
    // pi runs no call of a response that broke off, and their arguments may be cut short.
    const isBroken = stopReason === 'error' || stopReason === 'aborted';
    const calls = isBroken ? [] : blocks.filter(({ type }) => type === 'toolCall');
    const body = { text: textOf(content).trim(), final: stopReason === 'stop' && calls.length === 0 };
    if (blocks.some(({ type }) => type === 'thinking')) this.say({ kind: 'thinking', at, response });
    if (body.text) this.say({ kind: 'reply', at, response, body: () => body });
    for (const { id = '', name = '', arguments: input } of calls) {
      const call: Call = { kind: 'call', at, id, name, action: actionOf(name, input, this.place), response };
      this.openCalls.set(id, call);
      this.visit(call);
    }
    if (stopReason === 'aborted') this.say({ kind: 'interrupt', at });
    if (stopReason === 'error')
      this.failure = { kind: 'apiError', at, cause: causeOf(errorMessage), text: errorMessage };
    if (stopReason === 'length' && calls.length === 0)
      this.failure = { kind: 'apiError', at, cause: 'output_limit', text: errorMessage || 'stopReason: length' };
  }

  private takeResult({ toolCallId = '', content, isError, nestedCalls }: Message, at: number): void {
    const call = this.openCalls.get(toolCallId);
    if (!call) return;
    this.openCalls.delete(toolCallId);
    // The calls that a script made are recorded with its result, and without their output.
    for (const nested of listOf(readNested(nestedCalls).calls).map(readNestedCall)) {
      const { id = '', name = '', status, error = '' } = nested;
      const inner: Call = { ...call, at, id, name, action: actionOf(name, nested.arguments, this.place) };
      this.visit(inner);
      this.end(inner, at, status === 'ok' || status === 'error' ? outcomeOf(status === 'error', error) : 'lost', error);
    }
    const output = textOf(content);
    this.end(call, at, outcomeOf(isError, output), output);
  }

  private takeOwnCommand({ command = '', output = '', exitCode, cancelled }: Message, at: number): void {
    const action = actionOf('bash', { command }, this.place);
    const call: Call = { kind: 'call', at, id: String(at), name: 'bash', action, response: undefined, byUser: true };
    const ended = exitCode === 0 ? 'ok' : 'failed';
    this.end(call, at, cancelled ? 'stopped' : exitCode === undefined ? 'lost' : ended, output);
  }

  private end(call: Call, at: number, outcome: Outcome, output: string): void {
    for (const event of resultWithLinks({ at, call, outcome }, output)) this.visit(event);
  }
}
