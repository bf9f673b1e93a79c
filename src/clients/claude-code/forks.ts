// Tells a rewind from a second terminal. Both leave two prompts with one parent; a broken chain alone proves nothing.
import type { Event } from '../../core/model/event.ts';
import { isAtLeast, readEnvelope, readPlace } from './records.ts';

/** From this version on, the terminal is known to mark a rewind. */
const MARKS_REWINDS = '2.1.358';

interface Fork {
  /** The offsets of the earlier prompt and of the one that took its place. */
  from: number;
  to: number;
  /** The fork's shape suggests a rewind. */
  isLikely: boolean;
  /** The client recorded one. */
  isMarked: boolean;
}

export class Forks {
  private readonly forks: Fork[] = [];
  /** By parent, the offset of its latest prompt. */
  private readonly prompts = new Map<string | undefined, number>();
  private lastPromptAt = -1;
  private lastAnswerAt = -1;
  private hasEarlyMark = false;

  /** Whether `follow` can still change anything. */
  isInDoubt = false;

  prompt(record: unknown, at: number, isDoubtful: boolean): void {
    const { parentUuid } = readEnvelope(record);
    const { version, entrypoint } = readPlace(record);
    const from = parentUuid || this.lastPromptAt < 0 ? this.prompts.get(parentUuid) : 0;
    if (from !== undefined) {
      // Esc before any answer puts the prompt back into the box, which is no `/rewind`.
      const needsMark = entrypoint === 'cli' && isAtLeast(version, MARKS_REWINDS) && this.lastAnswerAt > from;
      const isLikely = !!parentUuid && !isDoubtful && !needsMark;
      this.forks.push({ from, to: at, isLikely, isMarked: this.hasEarlyMark });
      this.isInDoubt ||= isLikely;
    }
    this.prompts.set(parentUuid, at);
    this.lastPromptAt = at;
    this.hasEarlyMark = false;
  }

  /** The client's mark is written just before the new prompt, or between that and its answer. */
  mark(): void {
    const last = this.forks.at(-1);
    if (last?.to === this.lastPromptAt && last.to > this.lastAnswerAt) last.isMarked = true;
    else this.hasEarlyMark = true;
  }

  answered(at: number): void {
    this.lastAnswerAt = at;
    this.hasEarlyMark = false;
  }

  /** A message goes on from the record at this offset, so the branch that holds that is alive. */
  follow(parentAt: number): void {
    for (let index = this.forks.length - 1; index >= 0; index--) {
      const fork = this.forks[index] as Fork;
      if (fork.to <= parentAt) return;
      if (fork.from <= parentAt) fork.isLikely = false;
    }
  }

  /** Only the end of the file shows that nobody went on with a branch. */
  rewinds(): Event[] {
    return this.forks
      .filter(({ isLikely, isMarked }) => isLikely || isMarked)
      .map(({ from, to }) => ({ kind: 'rewind', at: to, from, to }));
  }
}
