import type { Event, Reply, Request } from '../model/event.ts';

/** Kept beyond those asked for, since a rewind may take the last ones back. */
const SPARE = 200;

/** The last things that the user and the model said. */
export class RecentMessages {
  private messages: (Request | Reply)[] = [];
  private readonly count: number;

  constructor(count: number) {
    this.count = count;
  }

  take(event: Event): void {
    if (event.kind === 'rewind') this.messages = this.messages.filter(({ at }) => at < event.from);
    if (event.kind !== 'request' && event.kind !== 'reply') return;
    if (this.messages.push(event) > this.count + 2 * SPARE) this.messages.splice(0, SPARE);
  }

  /** Oldest first. */
  last(): (Request | Reply)[] {
    return this.messages.slice(Math.max(0, this.messages.length - this.count));
  }
}
