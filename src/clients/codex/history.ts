// One session's records, across the files that hold them, and how many of them it took over from another session.
import { type JsonObject, type Located, readRecords, recordAtOffset } from '../../core/io/json-lines.ts';
import { readLine, readMeta, readPayload } from './records.ts';
import { type Rollouts, rolloutAt, SEGMENT_SPAN } from './rollouts.ts';
import { SpeechParser } from './speakers.ts';
import type { Utterance } from './user-text.ts';

/** A UUIDv7 begins with the millisecond in which it was made. */
const ID_TIME = /^[0-9a-f]{8}-[0-9a-f]{4}(?=-7)/;

export class History {
  private readonly rollouts: Rollouts;
  private readonly path: string;

  constructor(rollouts: Rollouts, path: string) {
    this.rollouts = rollouts;
    this.path = path;
  }

  /** Until `visit` returns true. */
  async each(visit: (record: Located) => unknown): Promise<void> {
    let isDone = false;
    for (const { path, to, base } of await this.rollouts.segments(this.path)) {
      const take = ({ at, value }: Located): boolean => {
        isDone = visit({ at: base + at, value }) === true;
        return isDone;
      };
      if (!isDone) await readRecords(this.rollouts.plain.of(path), { to }, take);
    }
  }

  async recordAt(at: number): Promise<JsonObject | undefined> {
    const segment = (await this.rollouts.segments(this.path))[Math.floor(at / SEGMENT_SPAN)];
    return segment && recordAtOffset(this.rollouts.plain.of(segment.path), at % SEGMENT_SPAN);
  }

  /** Whether the user said a thing can depend on the records before it. */
  async saidIn(record: JsonObject, at: number): Promise<Utterance[]> {
    const alone = new SpeechParser().hear(record) ?? [];
    if (!alone.some(({ kind }) => kind === 'request' || kind === 'answer')) return alone;
    const speakers = new SpeechParser();
    await this.each((earlier) => {
      if (earlier.at < at && earlier.value) speakers.hear(earlier.value);
      return earlier.at >= at;
    });
    return speakers.hear(record) ?? alone.map(({ text }) => ({ kind: 'context', text }));
  }

  /** An agent, or Codex itself, started this thread. */
  isSubagent(): boolean {
    return this.rollouts.ownerOf({ path: this.path })?.isSubagent ?? false;
  }

  /** Where its conversation begins. A person's fork carries on its parent's, while a subagent was only shown it. */
  async start(): Promise<number> {
    return this.isSubagent() ? this.ownStart() : 0;
  }

  /** The offset of the first record that is not its parent's. */
  async ownStart(): Promise<number> {
    const { id = '', forked_from_id, history_base, subagent_history_start_ordinal: ownFrom } = await this.meta();
    if (ownFrom !== undefined) return this.find((record) => (readLine(record).ordinal ?? Infinity) >= ownFrom);
    if (history_base) {
      const segments = await this.rollouts.segments(this.path);
      return segments.find(({ path }) => rolloutAt(path)?.id === id)?.base ?? 0;
    }
    const made = ID_TIME.exec(id)?.[0];
    if (!forked_from_id || !made) return 0;
    // The legacy dialect does not mark the end of the copy, but the copied turns are older than the thread.
    let hasCopy = false;
    const start = await this.find((record) => {
      const { type, turn_id = '' } = readPayload(readLine(record).payload);
      if (type !== 'task_started') return false;
      const began = ID_TIME.exec(turn_id)?.[0];
      hasCopy ||= began !== undefined && began < made;
      return began !== undefined && began >= made;
    });
    return hasCopy ? start : 0;
  }

  async fork(): Promise<{ id: string; restampedTo: number } | undefined> {
    const { id, forked_from_id: parentId, history_base } = await this.meta();
    if (!parentId || parentId === id) return undefined;
    return { id: parentId, restampedTo: history_base ? 0 : await this.ownStart() };
  }

  /** The session whose records a legacy fork holds a copy of, if it is still there. */
  async copiedFrom(): Promise<History | undefined> {
    const { id, forked_from_id: parentId, history_base } = await this.meta();
    if (!parentId || parentId === id || history_base) return undefined;
    const parent = this.rollouts.all().findLast((rollout) => rollout.id === parentId);
    return parent && new History(this.rollouts, parent.path);
  }

  /** The files that its records are read from or compared with. */
  async files(): Promise<string[]> {
    if (this.rollouts.ownerOf({ path: this.path })?.standsAlone) return [this.path];
    const { forked_from_id, history_base } = await this.meta();
    if (!forked_from_id && !history_base) return [this.path];
    const paths = [this.path, (await this.copiedFrom())?.path ?? []].flat();
    const segments = await Promise.all(paths.map((path) => this.rollouts.segments(path)));
    return segments.flat().map(({ path }) => path);
  }

  private async meta(): Promise<ReturnType<typeof readMeta>> {
    return readMeta(readLine(await this.rollouts.firstRecord(this.path)).payload);
  }

  private async find(isIt: (record: JsonObject) => boolean): Promise<number> {
    let found = Infinity;
    await this.each(({ at, value }) => {
      if (value && isIt(value)) found = at;
      return found === at;
    });
    return found;
  }
}
