import type { Approval } from '../../clients/client-setup.ts';

/** One thing that `install` or `uninstall` did, or chose to leave alone. */
export type SetupStep =
  | { action: 'write' | 'remove' | 'removeHooks' | 'keepEdited' | 'keepAdditions'; path: string }
  | { action: 'addHooks'; path: string; events: string[]; product: string; approval: Approval | undefined }
  | { action: 'backUp'; path: string; copy: string }
  | { action: 'keepUsed'; path: string; user: string };

export interface SetupReport {
  command: 'install' | 'uninstall';
  dryRun: boolean;
  steps: SetupStep[];
  /** False if every step only left something alone. */
  hasChanges: boolean;
  /** The client's own plugin gives it the skills and hooks. */
  hasPlugin: boolean;
  /** The folder of the user's memory and configuration, which always stays. */
  home: string;
}
