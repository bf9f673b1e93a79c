export interface Ranked {
  score: number;
  time: number;
}

/** Keeps the best few of any number of items. Of two that count as one, the better stays, or else the later offered. */
export class Ranking<Item extends Ranked> {
  /** Best first. */
  readonly items: Item[] = [];
  private readonly limit: number;
  private readonly isSame: (a: Item, b: Item) => boolean;

  constructor(limit: number, isSame: (a: Item, b: Item) => boolean) {
    this.limit = limit;
    this.isSame = isSame;
  }

  /** An empty ranking with the same rules. */
  blank(): Ranking<Item> {
    return new Ranking(this.limit, this.isSame);
  }

  /** Whether an item of this score and time would be kept. */
  admits(candidate: Ranked): boolean {
    const last = this.items[this.limit - 1];
    return !last || !isBetter(last, candidate);
  }

  offer(item: Item): void {
    if (!this.admits(item)) return;
    const twin = this.items.find((kept) => this.isSame(kept, item));
    if (twin && isBetter(twin, item)) return;
    if (twin) this.items.splice(this.items.indexOf(twin), 1);
    this.items.splice(this.items.findLastIndex((kept) => !isBetter(item, kept)) + 1, 0, item);
    this.items.length = Math.min(this.items.length, this.limit);
  }
}

function isBetter(a: Ranked, b: Ranked): boolean {
  return a.score > b.score || (a.score === b.score && a.time > b.time);
}
