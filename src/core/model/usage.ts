import type { Source } from './search.ts';

export const TOKEN_KINDS = ['input', 'output', 'cacheRead', 'cacheWrite', 'cacheWrite1h'] as const;

/** Counts of tokens, or US dollars for a million of each. */
export type Tokens = Record<(typeof TOKEN_KINDS)[number], number>;

/** One response of a model. Its `id` is the same in every record and every fork that holds it. */
export interface Usage extends Tokens {
  id: string;
  model: string;
  time: number;
  /** The session that the records around it name as its maker. */
  madeBy?: string | undefined;
  /** If it is a copy, its time may be that of the fork. */
  mayBeRestamped?: true | undefined;
}

/** A file that may hold responses. */
export interface UsageSource extends Source {
  /** Where an agent worked, for a session whose own transcript is gone or does not say. */
  cwd?: string | undefined;
}

export type Price = Pick<Tokens, 'input' | 'output'> & Partial<Tokens>;

export interface Total extends Tokens {
  key: string;
  responses: number;
  /** Of the responses whose model has a price; undefined if none has. */
  cost: number | undefined;
  /** What the cost leaves out. */
  unpriced: { responses: number; models: string[] };
}
