import type { Lazy, Replacement } from './event.ts';
import type { Exported } from './export.ts';

export const CLIENT_NAMES = ['claude-code', 'codex', 'opencode', 'copilot', 'pi', 'gemini'] as const;
export type ClientName = (typeof CLIENT_NAMES)[number];

/** A transcript as the file system lists it, before any of it is read. */
export interface SessionFile {
  client: ClientName;
  id: string;
  shortId: string;
  path: string;
  /** Given where the path alone cannot tell them. */
  stats?: { modified: number; size: number } | undefined;
  /** The folder of its copy in the archive, if only that is left; or its place in an export. */
  archive?: string | undefined;
  exported?: Exported | undefined;
}

/** What the two ends of a transcript tell. */
export interface Session extends SessionFile {
  /** Where the session works: the start directory, or the one it was moved to. */
  cwd: string;
  startCwd: string;
  /** The name that its records give `cwd`, if the project was renamed since. */
  renamedFrom?: string | undefined;
  /** Where its shell last stood. */
  lastCwd: string;
  branch: string | undefined;
  /** The URL of the repository's remote as recorded, which places the session once its directory is gone. */
  remote?: string | undefined;
  /** The id of the copy that carried it on, which leaves this one frozen. */
  continuedIn?: string | undefined;
  started: number | undefined;
  lastActive: number;
  hasRequest: boolean;
  machineStarted: boolean;
  /** The transcript is gone, and `path` is the client's log of typed input. */
  gone?: boolean;
}

/** `open`: a live process other than the asking one has it. `recent`: there is no evidence, and it wrote moments ago. */
export type Presence = 'open' | 'recent' | 'closed';

/** A subagent's transcript, with what the client noted beside it. */
export interface AgentFile {
  id: string;
  path: string;
  type?: string | undefined;
  description?: string | undefined;
  /** The parent's call that started it. */
  callId?: string | undefined;
  /** The workflow run that it belongs to. */
  group?: string | undefined;
  /** A workflow's own account of how the agent ended. */
  verdict?: { state: 'completed' | 'failed'; result: string | undefined } | undefined;
}

export type Role = 'user' | 'assistant' | 'summary' | 'call' | 'result' | 'title' | 'client';

/** One stretch of text in a record, and who wrote it. */
export interface Passage {
  role: Role;
  text: string;
  /** The tool's name, for a call. */
  label?: string;
  /** For a result that the client records apart from the event that ends its call. */
  callId?: string | undefined;
  /** It is the whole of a cut output, from the file that the client kept it in. */
  isKept?: boolean;
}

/** One record by itself, as `show` prints it and a search looks through it. */
export interface RecordView {
  time: number | undefined;
  passages: Passage[];
  /** Where the client notes one in each record. */
  branch?: string | undefined;
}

export interface MemoryNote {
  path: string;
  text: string;
}

/** What the result of a read or an edit shows of its file. */
export interface FileNote {
  time: number | undefined;
  /** The whole file before an edit. */
  before?: string | undefined;
  /** The whole file after the call. */
  after?: string | undefined;
  /** An edit's own diff, which shows where it was made and the lines around it. */
  hunks?: Replacement[];
  /** The same diff where the note has one of the file's whole texts, which is enough for most readers. */
  patch?: Lazy<Replacement[]>;
  /** The lines that a read gave. */
  lines?: string | undefined;
  /** The result does not say how much of the file its lines are. */
  bare?: boolean;
  /** `clipped`: the text may lack the ends of long lines. `altered`: the user changed the edit before it was applied. */
  doubt?: 'clipped' | 'altered' | undefined;
}

/** A copy of a file that the client took. */
export interface Backup {
  time: number;
  content: string;
}

export interface ProjectSummary {
  path: string;
  sessions: number;
  lastActive: number;
}
