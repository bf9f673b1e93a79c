import type { Facts, Quote, UserWords } from '../model/briefing.ts';
import type { Event, Reply, Request, Summary } from '../model/event.ts';
import type { RefMaker } from '../model/ref.ts';

const KEPT_REPLIES = 3;
/** A message this short says nothing without what it answers. Bytes, so that 「はい」 weighs about as much as "yes". */
const BARE_BYTES = 18;
/** Up to this length, a message that follows a question is taken for its answer. */
const ANSWER_BYTES = 60;
const CONTEXT_CHARS = 600;

interface Said {
  request: Request;
  /** The reply just before it. */
  after: Reply | undefined;
  earlierReplies: Reply[];
}

/** What the user and the model said and did not rewind, and the client's summaries of it. */
export class Conversation {
  private said: Said[] = [];
  private recent: Reply[] = [];
  private justSaid: Reply | undefined;
  private summary: { event: Summary; callsBefore: number } | undefined;
  private recapped: { at: number; text: string } | undefined;
  private calls = 0;

  take(event: Event): void {
    switch (event.kind) {
      case 'request': {
        // That a message was never delivered shows only at the end; it goes back to where it was typed.
        const later = event.source === 'undelivered' ? this.said.findIndex(({ request }) => request.at > event.at) : -1;
        const said = { request: event, after: this.justSaid, earlierReplies: this.recent };
        this.said.splice(later < 0 ? this.said.length : later, 0, said);
        this.justSaid = this.recapped = undefined;
        break;
      }
      case 'reply':
        this.recent = [...this.recent.slice(1 - KEPT_REPLIES), event];
        this.justSaid = event;
        break;
      case 'call':
        this.calls++;
        this.justSaid = undefined;
        break;
      case 'summary':
        this.summary = { event, callsBefore: this.calls };
        break;
      case 'recap':
        this.recapped = event;
        break;
      case 'rewind':
        this.rewind(event.from);
        break;
    }
  }

  requests(ref: RefMaker): UserWords[] {
    return this.said.map(({ request, after }) => {
      const { text, source, at, about = source === 'prompt' ? answered(text, after) : undefined } = request;
      return { text, ref: ref(at), source, about };
    });
  }

  replies(refIn: (agentId: string | undefined) => RefMaker): Facts['replies'] {
    const before = this.said.findLast(({ request }) => request.source === 'prompt')?.earlierReplies ?? [];
    return this.recent.flatMap((reply) => {
      const { text } = reply.body();
      return text ? [{ text, ref: refIn(reply.agentId)(reply.at), inLastTurn: !before.includes(reply) }] : [];
    });
  }

  recap(ref: RefMaker): Quote | undefined {
    return this.recapped && { text: this.recapped.text, ref: ref(this.recapped.at) };
  }

  compactSummary(ref: RefMaker): Facts['compactSummary'] {
    if (!this.summary) return null;
    const { text, at, time } = this.summary.event;
    const requestsSince = this.said.filter(({ request }) => request.at > at).length;
    return { text, ref: ref(at), time, requestsSince, callsSince: this.calls - this.summary.callsBefore };
  }

  private rewind(from: number): void {
    const index = this.said.findLastIndex(({ request }) => request.at === from);
    const first = this.said[index];
    if (!first) return;
    this.said.length = index;
    this.recent = first.earlierReplies;
    this.justSaid = first.after;
    if (this.summary && this.summary.event.at > from) this.summary = undefined;
  }
}

function answered(text: string, reply: Reply | undefined): string | undefined {
  const bytes = Buffer.byteLength(text);
  if (!reply || bytes > ANSWER_BYTES || text.startsWith('/')) return undefined;
  const whole = reply.body().text;
  // From a line's start, so that no secret is cut in two before it is redacted.
  const end = whole.slice(whole.lastIndexOf('\n', Math.max(0, whole.length - CONTEXT_CHARS)) + 1);
  return bytes <= BARE_BYTES || (/[?？][^\n]*$/.test(end) && !/[?？]/.test(text)) ? end : undefined;
}
