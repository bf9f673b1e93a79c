export const TOKEN_KINDS = ['input', 'output', 'cacheRead', 'cacheWrite', 'cacheWrite1h'] as const;

/** Counts of tokens, or US dollars for a million of each. */
export type Tokens = Record<(typeof TOKEN_KINDS)[number], number>;

/** One response of a model. Its `id` is the same in every record and every fork that holds it. */
export interface Usage extends Tokens {
  id: string;
  model: string;
  time: number;
}

export type Price = Pick<Tokens, 'input' | 'output'> & Partial<Tokens>;

export interface Total extends Tokens {
  key: string;
  responses: number;
  /** Of the responses whose model has a price; undefined if none has. */
  cost: number | undefined;
  /** Some had no price. */
  isPartial: boolean;
}
