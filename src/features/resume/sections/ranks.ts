// What gets room in a briefing, and in which order. The last of each list is cut first.

const TIERS = [
  /** Which session, why it stopped, and the next move. */
  'essential',
  /** The first and last request, the calls cut off, other unfinished work. */
  'goal',
  /** Open tasks, unfinished agents, the last checks, git, confirmed decisions, the last reply. */
  'state',
  /** The start of every message of the user's, shortest first, with the questions that they answer. */
  'rules',
  /** The whole of the last request, the cut-off edit and the plan in force, and more of the last reply. */
  'next',
  /** The rest of what the user typed, newest first. */
  'typed',
  /** The reply that the last request follows, and the ticket that it names. */
  'basis',
  /** The last turn's findings and steps, newest first. */
  'lastTurn',
  /** Messages that are laid out as documents, and so were probably pasted. */
  'documents',
  /** All the rest of the work, by `WEIGHTS`. */
  'history',
  /** The client loads MEMORY.md itself. */
  'memory',
] as const;

export type Tier = (typeof TIERS)[number];

/** The most of the budget that a tier may take before those below it have had their turn. */
export const SHARES = new Map<number, number>([
  [TIERS.indexOf('state'), 0.3],
  [TIERS.indexOf('rules'), 0.6],
  [TIERS.indexOf('lastTurn'), 0.3],
  [TIERS.indexOf('documents'), 0.1],
]);

/** Within `history`, a thing's weight times its distance in turns orders it: a gist six turns back ties with the last turn's whole reply. */
const WEIGHTS = {
  request: 0.7,
  gist: 1,
  verdict: 1.2,
  reply: 2,
  finding: 2.2,
  changes: 2.5,
  note: 3,
  longReply: 4,
  longRequest: 5,
  step: 8,
  output: 12,
  whole: 14,
  remark: 16,
  look: 18,
  longOutput: 40,
};

export type Worth = keyof typeof WEIGHTS;

/** Within a tier, the lower `order` goes first. */
export function rank(tier: Tier, order = 0): number {
  return TIERS.indexOf(tier) + order / (order + 1);
}

/** `distance` is 0 at the end of the last turn, and grows by one a turn. */
export function inHistory(worth: Worth, distance = 0): number {
  return rank('history', WEIGHTS[worth] * (1 + distance));
}
