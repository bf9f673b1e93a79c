// What `install` and the doctor need to know of a client. Each client's `setup.ts` supplies it.
import type { ClientName, SessionFile } from '../core/model/session.ts';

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
  /** Those that a project may have, from its root. */
  projectMcpFiles?: string[];
  /** Whether tsuzuki is enabled in this checkout as a plugin from the client's marketplace. */
  hasPlugin(checkout: string): boolean;
  /**
   * The program's name on the PATH, then the arguments that open a fresh interactive session with this first prompt.
   * The prompt is one line of prose. Nothing here may resume a session or loosen a permission.
   */
  startWith(prompt: string): [program: string, ...args: string[]];
  /** What it sets for a session's commands, beside what `caller` reads. A client started from there must not inherit it. */
  sessionVariables?: string[];
  hooks?: HookSettings;
  /** For a client that asks before the model uses a skill. The rules stand in the hooks' `userFile`. */
  skillRules?: SkillRules;
  folders?: ProjectFolders;
  survey?: Survey;
}

export interface SkillRules {
  /** Those that these settings lack, or undefined if none can be added to them. */
  missing(text: string, skills: string[], hasPlugin: boolean): string[] | undefined;
  withRules(text: string, rules: string[]): string;
  withoutRules(text: string, rules: string[]): string;
}

export interface HookFacts {
  /** The events that every session fires, however soon it is killed. */
  start: string;
  prompt?: string;
  /** What the user must trust before the client runs a hook. `install` never does that for them. */
  approval?: Approval;
  /** Beside an installed hook, the plugin's keeps quiet. */
  outranksPlugin?: boolean;
  /** The file that `install` edits. */
  userFile: string;
  /** Every file that may register a hook for this checkout. */
  files(checkout: string): string[];
}

export type Approval = 'hook' | 'folder';

export interface HookSettings extends HookFacts {
  events: string[];
  registration(checkout: string): Registration;
  /** Takes the text of `userFile`, or says why it cannot be edited. */
  edit(text: string): SettingsEdit | 'invalid' | 'repeatedKey';
}

export interface Registration {
  brokenSettings: string[];
  /** The setting that turns our hooks off. */
  disabledBy: { path: string; setting: string } | undefined;
  hooks: { event: string; launcher: string | undefined }[];
}

/** Where there is nothing to change, an edit returns the text as it was. */
export interface SettingsEdit {
  /** The plugin brings the skills, the hooks and a program of its own. */
  hasPlugin: boolean;
  /** `node` is a shell's word, quoted already. */
  withHooks(node: string, program: string): string;
  withoutHooks: string;
  /** The file is only for hooks, and has none but ours. */
  holdsNothingElse: boolean;
}

/** For a client that keeps a folder of transcripts for each project. */
export interface ProjectFolders {
  /** The names that a project's folder may have. */
  namesOf(directory: string): string[];
  /** How the folder's name ends for any project whose directory has this name. */
  endingOf(name: string): string;
  retention(): Retention;
}

/** Record types, tools and the fields of tools' results. */
export const NAME_KINDS = ['types', 'tools', 'fields'] as const;
export type NameKind = (typeof NAME_KINDS)[number];

/** A field is noted with the tool whose result has it, if it is one tool's. */
export type NoteName = (kind: NameKind | 'versions', name: unknown, tool?: string) => void;

/** How the doctor finds what a client writes that tsuzuki has never been tried with. */
export interface Survey {
  /** Without it, versions are not judged. */
  newestKnownVersion?: string;
  /** The names that are read, or known to be noise, with white space between them. */
  known: Record<NameKind, string>;
  /** Notes every name in these sessions' latest records, known or not, but none of an MCP server's or a plugin's tools. */
  noteNames(sessions: SessionFile[], note: NoteName): Promise<void>;
}

export interface Retention {
  /** How long transcripts are kept. Undefined if the setting is not a number. */
  days: number | undefined;
  /** The desktop app's sessions are kept for good, unless they have a limit of their own. */
  desktopDays: number | undefined;
}
