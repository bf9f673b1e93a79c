import type { Facts } from '../model/briefing.ts';
import type { Event, Result } from '../model/event.ts';
import type { RefMaker } from '../model/ref.ts';

/** A longer request states its goal itself. */
const SHORT_BYTES = 300;
const FIRST_CALLS = 5;
/** An issue's number, or an id such as `SHOP-12` or `shop-a0y`. */
const ID = /(?<![\w.-])(?:\d{2,7}|[A-Za-z]{2,20}-\w{1,12}(?:\.\d+)?)(?![\w-])/g;
const LOOK_UP = /\b(?:view|show|get)\b|^curl /;

/** For a request such as "fix #113", the command by which the model first read that ticket. */
export class Ticket {
  private ids: string[] = [];
  private callsLeft = 0;
  private found: { command: string; result: Result } | undefined;

  take(event: Event): void {
    if (event.kind === 'rewind' && this.found && this.found.result.at > event.from) this.found = undefined;
    if (event.kind === 'request' && event.source === 'prompt') {
      this.ids = Buffer.byteLength(event.text) < SHORT_BYTES ? (event.text.normalize('NFKC').match(ID) ?? []) : [];
      this.callsLeft = this.ids.length > 0 ? FIRST_CALLS : 0;
    }
    if (event.kind !== 'result' || this.callsLeft-- <= 0) return;
    const { action } = event.call;
    if (action.type !== 'command' || event.outcome !== 'ok' || !LOOK_UP.test(action.command)) return;
    if (!action.command.match(ID)?.some((id) => this.ids.includes(id))) return;
    this.found = { command: action.command, result: event };
    this.callsLeft = 0;
  }

  finish(ref: RefMaker): Facts['ticket'] {
    const { found } = this;
    return found && { command: found.command, text: found.result.output().trim(), ref: ref(found.result.at) };
  }
}
