import type { ClientName } from '../../core/model/session.ts';

/** Lines of one file, as ranges counted from 1. */
export interface Stretch {
  path: string;
  lines: [first: number, last: number][];
}

/** A turn that accounts for some of the code that was asked about. */
export interface WhyHit {
  sessionId: string;
  client: ClientName;
  /** `adjusted`: it changed only spacing or punctuation. `removed` and `committed` are found only for a commit. */
  role: 'wrote' | 'adjusted' | 'removed' | 'committed';
  /** The edit, or the command that committed. */
  ref: string;
  time: string;
  turn: number;
  /** The user took the turn back, and its edit stayed. */
  rewound: boolean;
  /** Empty if the user's words are not recorded. */
  request: string;
  requestRef: string | null;
  /** The request is the agent's own plan, which the user approved. */
  isPlan: boolean;
  /** What the user had asked before, if the request is as short as "yes". */
  earlierRequest: string | null;
  /** What a subagent was told, if one made the edit. */
  assignment: string | null;
  /** What the agent said last before the edit, and at the end of the turn. */
  remark: string | null;
  reply: string | null;
  files: Stretch[];
  /** The refs of later edits that moved these lines. */
  movedBy: string[];
}

export interface Why {
  /** `path:10-20`, a path, or a commit's full id. */
  target: string;
  /** The commit asked about, or the one that git blames for a single line. */
  commit: { id: string; subject: string } | null;
  /** The text of the line, if one was asked about. */
  text: string | null;
  hits: WhyHit[];
  /** Lines for which no session is named. */
  unexplained: Stretch[];
}
