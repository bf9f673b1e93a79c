import type { Approval } from '../../clients/client-setup.ts';

/** One thing that `install` or `uninstall` did, or chose to leave alone. */
export type SetupStep =
  | { action: 'write' | 'remove' | 'removeHooks' | 'keepEdited' | 'keepAdditions'; path: string }
  | { action: 'addHooks'; path: string; events: string[]; product: string; approval: Approval | undefined }
  | { action: 'allow' | 'disallow'; path: string; rules: string[] }
  | { action: 'backUp'; path: string; copy: string }
  | { action: 'keepUsed'; path: string; user: string };

/** Why typing `tsuzuki` may not run the installed program. */
export type CommandAdvice = { addToPath: string } | { other: string };

export interface SetupReport {
  command: 'install' | 'uninstall';
  dryRun: boolean;
  steps: SetupStep[];
  /** False if every step only left something alone. */
  hasChanges: boolean;
  /** The client's own plugin gives it the skills and hooks. */
  hasPlugin: boolean;
  advice?: CommandAdvice | undefined;
  /** A client that will ask before it uses a skill, where the user could not be asked. */
  asksLater?: string | undefined;
  /** The folder of the user's memory and configuration, which always stays. */
  home: string;
}
