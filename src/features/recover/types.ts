import type { Doubt as ReplayDoubt } from '../../work/files/replay.ts';

/** Why a rebuilt file may be off, or why there is none. */
export interface Doubt {
  cause: ReplayDoubt['cause'] | 'redacted' | 'shell_only' | 'unwritable';
  /** Empty if no one record is the cause. */
  ref: string;
}

export interface RecoveredFile {
  /** As recorded. */
  path: string;
  /** As seen from its checkout. */
  name: string;
  /** `removed`: the session itself deleted it, so it is only among `earlier`. */
  state: 'exact' | 'doubtful' | 'not_rebuilt' | 'removed';
  /** Where it was written, below the directory. */
  saved: string | null;
  /** Its edits were applied to git's version, since the record has no whole one. */
  isFromGit: boolean;
  doubts: Doubt[];
  /** Versions that were thrown away before the session went on, oldest first. */
  earlier: string[];
  /** It lies outside the project, so no command copies it back. */
  isOutside: boolean;
  /** The tree has a version that neither the record nor git knows, which copying back would replace. */
  replacesOther: boolean;
}

export interface Recovery {
  sessionId: string;
  shortId: string;
  directory: string;
  files: RecoveredFile[];
  /** One for each checkout. `goneCheckout` is where the files were, if they go to another. */
  copies: { command: string; goneCheckout: string | null }[];
}
