/** Why the memory refused something. The door words it in the user's language. */
export type Refusal =
  | { type: 'name' | 'reserved' | 'missing' | 'no_versions'; name: string }
  | { type: 'link' | 'size' | 'encoding' | 'locked' | 'no_upstream' | 'unrelated' | 'no_memory'; path: string }
  | { type: 'newer'; path: string; version: number }
  | { type: 'no_section' | 'ambiguous_section'; name: string; headings: string[] }
  | { type: 'similar_document' | 'similar_section'; name: string; existing: string }
  | { type: 'undecided'; line: string }
  | { type: 'empty' | 'redacted' | 'conflict' | 'needs_section' };

export class MemoryError extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.type);
    this.refusal = refusal;
  }
}

export interface DocumentMeta {
  name: string;
  project: string;
  bytes: number;
  modified: number;
  gist: string;
  sections: number;
  proposed: number;
}

/** Where in a repository somebody works. Outside one, it is empty. */
export interface Place {
  branch?: string | undefined;
  /** The checkout, with `~` for the home directory. */
  worktree?: string | undefined;
}

export interface Handoff extends Place {
  /** It was left on another branch than the reader's. */
  isForOther: boolean;
  path: string;
  written: number;
  /** How often it has been put before an agent, not counting now. */
  delivered: number;
  text: string;
}

/** An entry of the `decisions` document. Only a confirmed one is the user's rule. */
export interface Decision {
  heading: string;
  /** Without its status and lineage lines. It may be empty. */
  text: string;
  status: 'confirmed' | 'proposed';
}

export type Layer = 'now' | 'day' | 'week' | 'archive';

/** One layer of the journal, newest first. */
export interface JournalLayer {
  layer: Layer;
  lines: string[];
}

export interface Anchor {
  line: number;
  /** What stood after the colon. */
  text: string;
  session: string;
  time: string;
}

export type Flaw = 'dead' | 'orphan' | 'missing' | 'ghost' | 'stale' | 'elsewhere';

export interface CheckFinding {
  kind: Flaw;
  file: string;
  line: number;
  detail: string;
}

/** What a new session is told. */
export interface Remembered {
  identity: string;
  handoffs: Handoff[];
  decisions: Decision[];
  context: string;
  journal: JournalLayer[];
  /** Documents that are only named. */
  others: { name: string; bytes: number }[];
}

export type SyncFailure =
  | { type: 'git'; command: string; path: string; cause: string }
  | { type: 'merging' | 'unmergeable' | 'linked' | 'altered'; path: string };

/** Why a sync stopped. */
export class SyncError extends Error {
  readonly failure: SyncFailure;

  constructor(failure: SyncFailure) {
    super(failure.type);
    this.failure = failure;
  }
}

/** Where the other side's file goes when two cannot be merged: `notes.md` gives `notes.conflict-1a2b3c4.md`. */
export function besideName(path: string, mark: string): string {
  return path.replace(/(?:\.[^./\\]*)?$/, (ending) => `.conflict-${mark}${ending}`);
}
