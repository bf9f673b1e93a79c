// What gets room in a briefing, and in which order. The last of each list is cut first.

const TIERS = [
  /** Which session, why it stopped, and the next move. */
  'essential',
  /** The first and last request, the calls cut off, other unfinished work. */
  'goal',
  /** Open tasks, unfinished agents, the last checks, git, confirmed decisions, the last reply. */
  'state',
  /** The short requests of every turn, with the questions that they answer: an old one-line rule still binds. */
  'rules',
  /** The last turn's remarks and steps, newest first. */
  'lastTurn',
  /** The plan in force, the reply that the last request follows, and the ticket that it names. */
  'basis',
  /** All the rest of the work, by `WEIGHTS`. */
  'history',
  /** The client loads MEMORY.md itself. */
  'memory',
] as const;

export type Tier = (typeof TIERS)[number];

/** The most of the budget that a tier may take before those below it have had their turn. */
export const SHARES = new Map<number, number>([
  [TIERS.indexOf('state'), 0.3],
  [TIERS.indexOf('rules'), 0.3],
  [TIERS.indexOf('lastTurn'), 0.4],
]);

/** Within `history`, a thing's weight times its distance in turns orders it: a gist six turns back ties with the last turn's whole reply. */
const WEIGHTS = {
  request: 0.7,
  gist: 1,
  changes: 1.2,
  verdict: 1.2,
  finding: 1.8,
  longRequest: 2,
  reply: 2.2,
  step: 4,
  longReply: 5,
  remark: 6,
  output: 7,
  look: 9,
  whole: 12,
  longOutput: 20,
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
