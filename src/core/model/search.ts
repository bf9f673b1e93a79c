import type { Mark } from './mark.ts';
import type { RecordView, SessionFile } from './session.ts';

export type Speaker = 'user' | 'assistant' | 'subagent' | 'summary' | 'tool' | 'memory';

/** A file to search: a session's transcript, or a subagent's. */
export interface Source {
  session: SessionFile;
  agentId: string | undefined;
  path: string;
  modified: number;
  size: number;
}

/** A record that may hold a term. */
export interface Entry extends RecordView {
  at: number;
  /** The same in every copy of the record. */
  id: string | undefined;
  bySubagent: boolean;
}

export interface Piece {
  text: string;
  isMatch: boolean;
}

export interface Message {
  speaker: Speaker;
  text: string;
  ref: string;
  mark?: Mark | undefined;
}

export interface Hit {
  sessionId: string;
  shortId: string;
  client: string;
  cwd: string;
  branch: string | null;
  time: number;
  speaker: Speaker;
  mark?: Mark | undefined;
  ref: string;
  snippet: Piece[];
  /** In a loose search, the words of the query that the message has. */
  matched?: string[] | undefined;
  before: Message[];
  after: Message[];
}

/** What describes a session, though nobody said it. */
export type Label = 'title' | 'branch' | 'file' | 'month';

/** How a time in the query was read. */
export interface TimeReading {
  phrase: string;
  period: string;
  /** `outside`: no session of the period fits as well. `idle`: none was active. `words`: it was taken as part of the topic. */
  use: 'latest' | 'during' | 'outside' | 'idle' | 'words';
}

/** Why a ranked lookup offers a session. */
export interface Evidence {
  time?: TimeReading;
  /** The passage that fits best. A label has no ref. */
  passage: { source: Speaker | Label; mark?: Mark | undefined; ref?: string; text: string };
  /** The words of the query that the session has, and the telling ones that it lacks. */
  matched: string[];
  missing: string[];
  /** It lacks half or more of them. */
  isWeak: boolean;
}
