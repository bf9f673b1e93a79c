import type { JobEnd, Request } from '../../core/model/event.ts';
import { endedJobs } from './notifications.ts';
import { blocksOf, readQueueOperation, textOf } from './records.ts';
import { classifyUserText, type UserText } from './user-text.ts';

interface Entry {
  at: number;
  raw: string;
  lines: string[];
  said: UserText;
  /** The request that was made of it, if the model wrote on before any other record stood for it. */
  told?: Request | undefined;
  /** The same words reached the model after it was queued: the client can queue one message twice. */
  isEchoed?: boolean;
}

/** Typed while the client was busy, but meant for the client and not for the model. */
export const LOCAL_COMMAND =
  /^(?:\/[\w:-]+$|\/(?:compact|model|effort|rename|resume|export|add-dir|btw|cd|mcp|plugin)\s|!)/;

/**
 * Follows the input queue, which can hold the only copy of a message typed mid-turn. It carries the client's own notices too,
 * and does not say who sent what. So an entry is judged only if no record with provenance stands for it.
 */
export class InputQueue {
  /** The prompts that timers are known to send. */
  readonly scheduled = new Set<string>();
  private waiting: Entry[] = [];
  /** Taken into the running turn. 2.1.200 and later record them again as an attachment. */
  private absorbed: Entry[] = [];
  /** Absorbed in this turn and told already. Their attachment may yet come. */
  private told: Entry[] = [];
  /** Taken from the queue, with their `user` record still to come. */
  private dequeued = 0;
  private lastReplyAt = -1;

  apply(record: unknown, at: number): JobEnd[] {
    const { operation, content, reason } = readQueueOperation(record);
    const raw = textOf(content).trim();
    if (operation === 'enqueue')
      return this.enqueue({ at, raw, lines: raw.split('\n'), said: classifyUserText(blocksOf(content), {}) });
    if (operation === 'dequeue') this.dequeued++;
    if (operation === 'popAll') this.waiting = this.waiting.filter((entry) => !isTyped(entry));
    if (operation !== 'remove') return [];
    // Up to 2.1.200 a removal does not say what it removed. A command waits for the turn's end.
    const entry = raw
      ? take(this.waiting, (other) => other.raw === raw)
      : (take(this.waiting, (other) => isMessage(other) && !other.isEchoed) ??
        take(this.waiting, (other) => !isTyped(other)) ??
        this.waiting.shift());
    if (!entry || (reason !== undefined && reason !== 'absorbed_mid_turn')) return [];
    if (entry.said.type === 'notification') return endedJobs(entry.raw, entry.at, true);
    this.absorbed.push(entry);
    return [];
  }

  /** A `user` record with this text was written. */
  delivered(raw: string, said: UserText): void {
    if (this.waiting.length + this.absorbed.length === 0) return;
    const text = raw.trim();
    const matches = sameAs(text, said);
    if (take(this.absorbed, matches)) return;
    const before = this.waiting.length;
    // Several waiting messages can be joined into one prompt, a line or more each.
    if (!take(this.waiting, matches)) {
      const lines = new Set(text.split('\n'));
      this.waiting = this.waiting.filter((entry) => !entry.lines.every((line) => lines.has(line)));
    }
    for (const twin of this.waiting.filter(matches)) twin.isEchoed = true;
    // A slash or `!` command is reworded on its way.
    const reworded = said.type !== 'noise' && said.type !== 'notification';
    if (this.waiting.length === before && this.dequeued > 0 && reworded) take(this.waiting, isTyped);
    this.dequeued = Math.max(0, this.dequeued - (before - this.waiting.length));
  }

  /** An attachment with this text was written. Gives the entry that it stands for. */
  attached(raw: string, said: UserText): Pick<Entry, 'at' | 'told'> | undefined {
    const matches = sameAs(raw.trim(), said);
    const entry = take(this.absorbed, matches) ?? take(this.told, matches) ?? take(this.waiting, matches);
    for (const twin of this.waiting.filter(matches)) twin.isEchoed = true;
    return entry;
  }

  /** The messages that were taken into the turn and have no other record. */
  midTurn(): Request[] {
    if (this.absorbed.length === 0) return [];
    return this.absorbed.splice(0).flatMap((entry) => {
      [entry.told] = this.request(entry, 'mid_turn');
      this.told.push(entry);
      return entry.told ?? [];
    });
  }

  beginTurn(): void {
    this.told = [];
  }

  replied(at: number): void {
    this.lastReplyAt = at;
  }

  // An envelope that only ever lay in the queue, while the model went on talking, was a notice.
  undelivered(): Request[] {
    return this.waiting
      .filter(({ isEchoed }) => !isEchoed)
      .flatMap((entry) => this.request(entry, 'undelivered'))
      .filter(({ doubt, at }) => !doubt || at > this.lastReplyAt);
  }

  private enqueue(entry: Entry): JobEnd[] {
    // 2.1.42 takes a message out and puts it back for as long as the model is busy.
    if (this.dequeued > 0 && this.waiting.some(({ raw }) => raw === entry.raw)) this.dequeued--;
    else this.waiting.push(entry);
    return entry.said.type === 'notification' ? endedJobs(entry.raw, entry.at, false) : [];
  }

  private request(entry: Entry, source: Request['source']): Request[] {
    const { at, raw, said } = entry;
    if (said.type !== 'typed' || !isMessage(entry) || this.scheduled.has(raw)) return [];
    return [{ kind: 'request', at, text: said.text, source, doubt: said.doubt }];
  }
}

function take(entries: Entry[], matches: (entry: Entry) => boolean): Entry | undefined {
  const index = entries.findIndex(matches);
  return index < 0 ? undefined : entries.splice(index, 1)[0];
}

/** On its way a message can gain a host's context, or tags around what was pasted. */
function sameAs(raw: string, said: UserText): (entry: Entry) => boolean {
  const words = said.type === 'typed' ? said.text : undefined;
  return (entry) => entry.raw === raw || (entry.said.type === 'typed' && entry.said.text === words);
}

function isTyped({ said }: Entry): boolean {
  return said.type === 'typed';
}

function isMessage({ said }: Entry): boolean {
  return said.type === 'typed' && !LOCAL_COMMAND.test(said.text);
}
