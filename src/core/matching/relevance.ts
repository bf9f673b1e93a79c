import type { Counts } from './topic.ts';

/** BM25's constants, as the Anserini toolkit sets them: how soon repeats stop counting, and how much length counts against a text. */
const SATURATION = 0.9;
const LENGTH_PENALTY = 0.4;

export interface Counted {
  counts: Counts;
  length: number;
}

/** Scores a text against all those that it was told of, by Okapi BM25: rare words weigh most. */
export class Relevance {
  /** How many of the texts have each clue. */
  readonly spread: Counts;
  private readonly shares: number[];
  private texts = 0;
  private characters = 0;

  constructor(shares: number[]) {
    this.shares = shares;
    this.spread = shares.map(() => 0);
  }

  add(length: number, counts: Counts | undefined): void {
    this.texts++;
    this.characters += length;
    counts?.forEach((count, index) => {
      if (count > 0) this.spread[index] = (this.spread[index] ?? 0) + 1;
    });
  }

  weightOf(index: number): number {
    const spread = this.spread[index] ?? 0;
    return (this.shares[index] ?? 0) * Math.log(1 + (this.texts - spread + 0.5) / (spread + 0.5));
  }

  score({ counts, length }: Counted): number {
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length * this.texts) / this.characters);
    return counts.reduce(
      (sum, count, index) => (count > 0 ? sum + (this.weightOf(index) * count) / (count + damping) : sum),
      0,
    );
  }
}
