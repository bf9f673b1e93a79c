// The work as it happened, a turn at a time. Reading a `text` or `changes` may read the transcript, so ask only for what is shown.
import type { FileChange, Quote, Step, UserWords } from './briefing.ts';

export type Moment =
  | { type: 'user'; words: UserWords }
  /** `closes`: the turn ended with it. */
  | ({ type: 'remark'; closes: boolean } & Quote)
  /** `isSource`: it read the ticket or page that the request pointed to. */
  | { type: 'step'; step: Step; callId: string; isSource: boolean }
  | ({ type: 'scheduled' } & Quote)
  /** The place of the last compact summary, or of the last plan. */
  | { type: 'summary' | 'plan' };

export interface ThreadTurn {
  /** The offsets between which it lies. */
  from: number;
  to: number;
  /** A rewound turn has no moments: only its changes to files are left. */
  rewound: boolean;
  moments: Moment[];
  /** Of an old turn only the moments that it rests on are kept. This counts its steps, kept or not. */
  steps: number;
  readonly changes: FileChange[];
}
