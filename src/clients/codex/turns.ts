// How turns begin and end. There is no record of a session's end, so these markers are the evidence.
import type { Visit } from '../../core/model/event.ts';
import { causeOf } from '../api-errors.ts';
import { anything, asText, count, reader, text } from '../fields.ts';
import { isImportedTurn } from './records.ts';

const readMarker = reader({
  type: text,
  turn_id: text,
  collaboration_mode_kind: text,
  reason: text,
  error: anything,
  last_agent_message: text,
  num_turns: count,
  rate_limits: anything,
});
const readError = reader({ message: text, codex_error_info: anything });
const readLimits = reader({ primary: anything, secondary: anything });
const readWindow = reader({ used_percent: count, resets_at: count });

export interface TurnState {
  /** Versions before about 0.100 record neither the start of a turn nor its end. */
  isMarked: boolean;
  isPlanning: boolean;
  /** A turn with no request, such as that of `/compact`, changes no ending. */
  isAsked: boolean;
  /** It gave what it was for: a final reply, a plan or a review. */
  hasDelivered: boolean;
  isClosed: boolean;
}

export class TurnParser {
  current = newTurn({ isMarked: false });
  private readonly emit: Visit;
  private readonly prompts: number[] = [];
  private limit: { resetsAt: number | undefined } | undefined;
  private hasFailed = false;

  constructor(emit: Visit) {
    this.emit = emit;
  }

  /** Notes a message that the model must answer, and says whether it is its turn's first. */
  ask(at: number): boolean {
    if (!this.current.isMarked) this.current = newTurn({ isMarked: false });
    const isFirst = !this.current.isAsked;
    this.current.isAsked = true;
    if (isFirst) this.prompts.push(at);
    return isFirst;
  }

  take(event: unknown, at: number): void {
    const marker = readMarker(event);
    switch (marker.type) {
      case 'task_started':
        this.current = newTurn({ isMarked: true, isPlanning: marker.collaboration_mode_kind === 'plan' });
        this.hasFailed = false;
        break;
      case 'token_count': {
        if (marker.rate_limits === undefined) break;
        const full = Object.values(readLimits(marker.rate_limits))
          .map(readWindow)
          .findLast(({ used_percent = 0 }) => used_percent >= 100);
        this.limit = full && { resetsAt: full.resets_at };
        break;
      }
      case 'error':
        this.fail(event, at);
        break;
      case 'turn_aborted':
        if (this.current.isAsked) this.abort(marker.reason, at);
        this.current = newTurn({ isMarked: false });
        break;
      case 'task_complete':
        this.complete(marker, at);
        this.current = newTurn({ isMarked: false });
        break;
      case 'thread_rolled_back': {
        const [from] = this.prompts.splice(Math.max(0, this.prompts.length - (marker.num_turns ?? 0)));
        if (from !== undefined) this.emit({ kind: 'rewind', at, from });
        break;
      }
    }
  }

  /** A turn that is `replaced` gave way to the next, and nobody stopped it. */
  private abort(reason: string | undefined, at: number): void {
    if (reason === 'budget_limited') this.emit({ kind: 'turnLimit', at });
    else if (reason !== 'replaced' && reason !== 'review_ended') this.emit({ kind: 'interrupt', at });
  }

  // The legacy dialect records no error. A turn that ends with nothing is put down to one only if a limit is used up.
  private complete({ error, last_agent_message, turn_id }: ReturnType<typeof readMarker>, at: number): void {
    const turn = this.current;
    turn.isClosed =
      error === undefined && (last_agent_message !== undefined || turn.hasDelivered || isImportedTurn(turn_id));
    if (turn.isClosed) this.emit({ kind: 'turnEnd', at, pendingJobs: 0 });
    else if (error !== undefined || (this.limit && !this.hasFailed)) this.fail(error, at);
  }

  private fail(error: unknown, at: number): void {
    if (!this.current.isAsked) return;
    this.hasFailed = true;
    const { message = typeof error === 'string' ? error : '', codex_error_info } = readError(error);
    const cause = error === undefined ? 'usage_limit' : causeOf(`${asText(codex_error_info)} ${message}`);
    const resetsAt =
      cause === 'usage_limit' ? new Date((this.limit?.resetsAt ?? Number.NaN) * 1000).toJSON() : undefined;
    const text = [resetsAt && `Resets ${resetsAt}.`, message].filter(Boolean).join(' ');
    this.emit({ kind: 'apiError', at, cause, text: text || 'The turn ended with no reply.' });
  }
}

function newTurn(known: Pick<TurnState, 'isMarked'> & Partial<TurnState>): TurnState {
  return { isPlanning: false, isAsked: false, hasDelivered: false, isClosed: false, ...known };
}
