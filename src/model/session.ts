export type ClientName = 'claude-code';

/** A transcript as the file system lists it, before any of it is read. */
export interface SessionFile {
  client: ClientName;
  id: string;
  shortId: string;
  path: string;
}

/** What the two ends of a transcript tell. */
export interface Session extends SessionFile {
  /** Where the session works: the start directory, or the one it was moved to. */
  cwd: string;
  startCwd: string;
  /** Where its shell last stood. */
  lastCwd: string;
  branch: string | undefined;
  lastActive: number;
  hasRequest: boolean;
  machineStarted: boolean;
}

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

export type Role = 'user' | 'assistant' | 'summary' | 'call' | 'result' | 'client';

/** One stretch of text in a record, and who wrote it. */
export interface Passage {
  role: Role;
  text: string;
  /** The tool's name, for a call. */
  label?: string;
}

export interface RecordView {
  time: number | undefined;
  passages: Passage[];
}

export interface MemoryNote {
  path: string;
  text: string;
}
