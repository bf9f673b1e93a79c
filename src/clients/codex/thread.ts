import type { JsonObject } from '../../io/json-lines.ts';
import type { Visit } from '../../model/event.ts';
import { causeOf } from '../api-errors.ts';
import { anything, asText, count, reader, text } from '../fields.ts';
import { briefingLinks } from '../tools.ts';
import { CallLedger } from './calls.ts';
import { type Payload, readItem, readLine, readMeta, readPayload, speechIn, summaryIn, textOf } from './records.ts';

const readMarker = reader({ error: anything, last_agent_message: text, num_turns: count, rate_limits: anything });
const readError = reader({ message: text, codex_error_info: anything });
const readLimits = reader({ primary: anything, secondary: anything });
const readWindow = reader({ used_percent: count, resets_at: count });

/** Turns the lines of one rollout, with those of its bases, into events. */
export class Thread {
  private readonly emit: Visit;
  private readonly isAgent: boolean;
  private readonly ledger: CallLedger;
  private cwd: string | undefined;
  /** A subagent's file begins with a copy of its parent's history, up to this ordinal. */
  private ownFrom = 0;
  private assigned = false;
  /** A turn with no request, such as that of `/compact`, changes no ending. */
  private turn = { asked: false, closed: false };
  private readonly prompts: number[] = [];
  private limit: { resetsAt: number | undefined } | undefined;

  constructor(emit: Visit, isAgent: boolean) {
    this.emit = emit;
    this.isAgent = isAgent;
    this.ledger = new CallLedger(emit);
  }

  take(record: JsonObject, at: number): void {
    const { type, payload: raw, ordinal = Infinity, timestamp = '' } = readLine(record);
    if (type === 'session_meta' && this.cwd === undefined)
      this.ownFrom = readMeta(raw).subagent_history_start_ordinal ?? 0;
    if (type === 'session_meta' || type === 'turn_context') this.cwd = readMeta(raw).cwd ?? this.cwd;
    if (ordinal < this.ownFrom) return;
    const payload = readPayload(raw);
    if (type === 'event_msg') this.event(payload, raw, at);
    else if (type === 'response_item') this.responseItem(payload, at);
    else if (type === 'compacted' && summaryIn(payload))
      this.emit({ kind: 'summary', at, text: summaryIn(payload), time: Date.parse(timestamp) || undefined });
  }

  private event(payload: Payload, raw: unknown, at: number): void {
    const speech = speechIn(payload);
    const { turn } = this;
    if (speech?.role === 'user') this.request(speech.text || '[Image]', at);
    // Other providers give no phase, and then only the turn's end shows which reply was the last.
    else if (speech?.text)
      this.emit({
        kind: 'reply',
        at,
        response: undefined,
        body: () => ({ text: speech.text, final: turn.closed || speech.phase === 'final_answer' }),
      });
    else if (payload.type === 'item_completed') this.ledger.item(readItem(payload.item), at);
    else if (payload.type === 'patch_apply_end' && (raw as JsonObject).success === true)
      this.ledger.item({ ...readItem(raw), type: 'FileChange' }, at);
    else this.marker(payload.type, readMarker(raw), at);
  }

  private request(text: string, at: number): void {
    const source = this.turn.asked ? 'mid_turn' : 'prompt';
    this.turn.asked = true;
    if (source === 'prompt') this.prompts.push(at);
    if (this.isAgent && !this.assigned) this.emit({ kind: 'assignment', at, text });
    else this.emit({ kind: 'request', at, text, source });
    this.assigned = true;
    for (const link of briefingLinks(text, at)) this.emit(link);
  }

  private marker(
    type: string | undefined,
    { error, last_agent_message, num_turns, rate_limits }: ReturnType<typeof readMarker>,
    at: number,
  ): void {
    switch (type) {
      case 'task_started':
        this.turn = { asked: false, closed: false };
        break;
      case 'token_count': {
        if (rate_limits === undefined) break;
        const full = Object.values(readLimits(rate_limits))
          .map(readWindow)
          .findLast(({ used_percent = 0 }) => used_percent >= 100);
        this.limit = full && { resetsAt: full.resets_at };
        break;
      }
      case 'turn_aborted':
        if (this.turn.asked) this.emit({ kind: 'interrupt', at });
        this.ledger.endTurn();
        break;
      case 'task_complete':
        this.ledger.endTurn();
        this.turn.closed = error === undefined && last_agent_message !== undefined;
        if (this.turn.closed) this.emit({ kind: 'turnEnd', at, pendingJobs: 0 });
        else if (this.turn.asked) this.failure(error, at);
        break;
      case 'thread_rolled_back': {
        const [from] = this.prompts.splice(Math.max(0, this.prompts.length - (num_turns ?? 0)));
        if (from !== undefined) this.emit({ kind: 'rewind', at, from });
        break;
      }
    }
  }

  // The legacy dialect records no error: the turn just ends with no message.
  private failure(error: unknown, at: number): void {
    const { message = '', codex_error_info } = readError(error);
    const cause = error === undefined && this.limit ? 'usage_limit' : causeOf(`${asText(codex_error_info)} ${message}`);
    const resetsAt =
      cause === 'usage_limit' ? new Date((this.limit?.resetsAt ?? Number.NaN) * 1000).toJSON() : undefined;
    const text = [resetsAt && `Resets ${resetsAt}.`, message || (resetsAt ? '' : 'The turn ended with no reply.')]
      .filter(Boolean)
      .join(' ');
    this.emit({ kind: 'apiError', at, cause, text });
  }

  private responseItem(payload: Payload, at: number): void {
    switch (payload.type) {
      case 'function_call':
      case 'custom_tool_call':
        this.turn.asked = true;
        this.ledger.call(payload, at, this.cwd ?? '');
        break;
      case 'function_call_output':
      case 'custom_tool_call_output':
        this.ledger.output(payload, at);
        break;
      case 'agent_message': {
        const [, kind, text = ''] =
          /^Message Type: (\w+)\b[\s\S]*?Payload:\n?([\s\S]*)/.exec(textOf(payload.content)) ?? [];
        if (kind === 'FINAL_ANSWER')
          this.emit({ kind: 'jobEnd', at, id: payload.author ?? '', status: 'completed', delivered: true, text });
        if (kind !== 'NEW_TASK') break;
        // An encrypted task is known only from the parent's call.
        if (text) this.request(text, at);
        else this.emit(this.assigned ? { kind: 'wake', at } : { kind: 'assignment', at, text: '' });
        this.assigned = this.turn.asked = true;
        break;
      }
    }
  }
}
