import { MARK } from '../secrets/redact.ts';

export const EXPORT_ENDING = '.tsuzuki';
export const MAX_EXPORT_BYTES = 200e6;

/** Stands for a secret in a record that the usual mark would make longer. */
export const SHORT_MARK = '█';

export type ExportProblem = { type: 'damaged' | 'size' } | { type: 'newer'; version: number };

/** What is known of a session that was read from an export. */
export interface Exported {
  file: string;
  /** It did not come by the user's own sync, so its requests are the sender's. */
  isImported: boolean;
  isRedacted: boolean;
  /** Its id finds it here, as it is in the project's memory. */
  isListed: boolean;
  /** The top of the sender's checkout, as recorded. */
  recordedCheckout: string | undefined;
  /** The directory here that stands for it. Nothing outside this is read for the session. */
  checkout: string;
  changes: SentChanges | undefined;
}

/** The uncommitted changes that came with an export. */
export interface SentChanges {
  /** Of files. With 0, all were left out and the export has no patch. */
  count: number;
  /** The commit that they were made on. */
  base?: string | undefined;
  leftOut: LeftOut[];
  /** How many more files were left out than the export had room to name. */
  unnamed?: number | undefined;
}

export type ChangesState = 'applied' | 'pending' | 'misfit';

/**
 * `filtered`: git passes it through a filter, which may encrypt it. `untracked`: it is new, not staged, and not the work's own.
 * `renamed`: it was deleted, and seems to live on in a new file that is left out.
 */
export const LEFT_OUT_REASONS = ['key', 'secret', 'filtered', 'large', 'link', 'renamed', 'untracked'] as const;

/** A file whose changes an export does not carry. */
export interface LeftOut {
  path: string;
  why: (typeof LEFT_OUT_REASONS)[number];
}

/** Whether text that was read from a session may have lost a secret when that was exported. */
export function lostSecret({ exported }: { exported?: Exported | undefined }, text: string | undefined): boolean {
  return exported?.isRedacted === true && [MARK, SHORT_MARK].some((mark) => text?.includes(mark));
}
