import type { JobEnd, Request } from '../../model/event.ts';
import { endedJobs } from './notifications.ts';
import { blocksOf, readQueueOperation, textOf } from './records.ts';
import { classifyUserText, type UserText } from './user-text.ts';

interface Entry {
  at: number;
  raw: string;
  said: UserText;
}

/** Typed while the client was busy, but meant for the client and not for the model. */
export const LOCAL_COMMAND =
  /^(?:\/[\w:-]+$|\/(?:compact|model|effort|rename|resume|export|add-dir|btw|cd|mcp|plugin)\s|!)/;

/** Follows the input queue, which can hold the only copy of a message typed mid-turn. */
export class InputQueue {
  private waiting: Entry[] = [];
  /** Taken from the queue, with their `user` record still to come. */
  private dequeued = 0;
  /** Reported when they left the queue. 2.1.200 and later record them again as an attachment. */
  private reported: string[] = [];

  apply(record: unknown, at: number): (Request | JobEnd)[] {
    const { operation, content, reason } = readQueueOperation(record);
    const raw = textOf(content).trim();
    if (operation === 'enqueue') {
      const said = classifyUserText(blocksOf(content), {});
      this.waiting.push({ at, raw, said });
      return said.type === 'notification' ? endedJobs(raw, at, false) : [];
    }
    if (operation === 'dequeue') this.dequeued++;
    if (operation === 'popAll') this.waiting = this.waiting.filter((entry) => entry.said.type !== 'typed');
    if (operation !== 'remove') return [];
    // Up to 2.1.200 a removal does not say what it removed.
    const entry = raw ? this.take((e) => e.raw === raw) : (this.take(isTyped) ?? this.take(() => true));
    if (!entry || (reason !== undefined && reason !== 'absorbed_mid_turn')) return [];
    if (entry.said.type === 'notification') return endedJobs(entry.raw, entry.at, true);
    const requests = requestOf(entry, 'mid_turn');
    this.reported.push(...requests.map((request) => request.text));
    return requests;
  }

  /** A `user` record with this text was written. */
  delivered(raw: string): void {
    this.reported = [];
    if (this.waiting.length === 0) return;
    const before = this.waiting.length;
    const lines = new Set(raw.split('\n'));
    // Several waiting messages can be joined into one prompt, a line or more each.
    if (!this.take((entry) => entry.raw === raw.trim())) {
      this.waiting = this.waiting.filter((entry) => !entry.raw.split('\n').every((line) => lines.has(line)));
    }
    if (this.waiting.length === before && this.dequeued > 0) this.waiting.shift();
    this.dequeued = Math.max(0, this.dequeued - (before - this.waiting.length));
  }

  /** An attachment with this text was written. True if it is news. */
  attached(raw: string, typed: string | undefined): boolean {
    const index = typed === undefined ? -1 : this.reported.indexOf(typed);
    if (index >= 0) this.reported.splice(index, 1);
    else this.take((entry) => entry.raw === raw.trim());
    return index < 0;
  }

  undelivered(): Request[] {
    return this.waiting.flatMap((entry) => requestOf(entry, 'undelivered'));
  }

  private take(matches: (entry: Entry) => boolean): Entry | undefined {
    const index = this.waiting.findIndex(matches);
    return index < 0 ? undefined : this.waiting.splice(index, 1)[0];
  }
}

function isTyped(entry: Entry): boolean {
  return entry.said.type === 'typed';
}

function requestOf({ at, said }: Entry, source: Request['source']): Request[] {
  return said.type === 'typed' && !LOCAL_COMMAND.test(said.text)
    ? [{ kind: 'request', at, text: said.text, source }]
    : [];
}
