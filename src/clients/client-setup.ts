// What `install` and the doctor need to know of a client. Each client's `setup.ts` supplies it.
import type { ClientName } from '../core/model/session.ts';

export interface ClientSetup {
  name: ClientName;
  /** As people call it. */
  product: string;
  dataDirectory: string;
  isPresent(): boolean;
  /** Several clients may read the same one. */
  skillsFolder: string;
  /** Its skills may hold variables, grant permissions and run as slash commands. */
  hasRichSkills: boolean;
  /** The files that list the user's MCP servers. */
  mcpFiles: string[];
  /** Whether tsuzuki is enabled in this checkout as a plugin from the client's marketplace. */
  hasPlugin(checkout: string): boolean;
  /** The program and arguments that open a fresh session and run one of our skills in it. */
  startWith(call: { skill: string; options: string; hasPlugin: boolean }): string[];
  hooks?: HookSettings;
  survey?: Survey;
}

export interface HookSettings {
  events: string[];
  /** The events that every session fires, however soon it is killed. */
  start: string;
  prompt: string;
  /** The file that `install` edits. */
  userFile: string;
  /** Every file that may register a hook for this checkout. */
  files(checkout: string): string[];
  registration(checkout: string): Registration;
  /** Takes the text of `userFile`, or says why it cannot be edited. */
  edit(text: string): SettingsEdit | 'invalid' | 'repeatedKey';
}

export interface Registration {
  brokenSettings: string[];
  /** The file that turns all hooks off. */
  disabledBy: string | undefined;
  hooks: { event: string; launcher: string | undefined }[];
}

/** Where there is nothing to change, an edit returns the text as it was. */
export interface SettingsEdit {
  /** The plugin brings the skills, the hooks and a program of its own. */
  hasPlugin: boolean;
  /** `node` is a shell's word, quoted already. */
  withHooks(node: string, program: string): string;
  withoutHooks(): string;
}

/** For a client that keeps a folder of transcripts for each project. No transcript text comes out of it. */
export interface Survey {
  newestKnownVersion: string;
  /** The names that a project's folder may have. */
  folderNames(directory: string): string[];
  /** How the folder's name ends for any project whose directory has this name. */
  folderEnding(name: string): string;
  /** The record types and client versions in these transcripts that tsuzuki has never been tried with. */
  novelties(paths: string[]): Promise<{ types: string[]; versions: string[] }>;
  retention(): Retention;
}

export interface Retention {
  /** How long transcripts are kept. Undefined if the setting is not a number. */
  days: number | undefined;
  /** The desktop app's sessions are kept for good, unless they have a limit of their own. */
  desktopDays: number | undefined;
}
