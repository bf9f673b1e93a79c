import type { Sieve } from '../io/sieve.ts';
import type { Visit } from '../model/event.ts';
import type { Entry, Source } from '../model/search.ts';
import type { AgentFile, Backup, FileNote, MemoryNote, RecordView, Session, SessionFile } from '../model/session.ts';

/** Where a transcript's events go. Some clients write subagents into the session's own file. */
export interface Audience {
  main: Visit;
  /** Called once for each such agent. */
  inlineAgent(id: string): Visit;
}

export type Part = { name: string } & ({ path: string } | { content: string });

/** One coding agent's store of sessions. Everything vendor-specific lies behind this. */
export interface Client {
  dataDirectory: string;
  /** Transcripts that may belong to one of these directories or to one below; all of them if none is given. */
  listFiles(directories?: string[]): SessionFile[];
  /** The transcript at a path that the user named. */
  fileAt(path: string): SessionFile;
  probe(file: SessionFile): Promise<Session>;
  /** A `glance` skims nearly all of the file. The facts are the same, but damage inside bulk may go uncounted. */
  read(session: Session, audience: Audience, glance?: boolean): Promise<void>;
  /** Leaves out the client's internal agents. `thorough` also looks where that costs a read of other sessions' files. */
  agentFiles(session: SessionFile, thorough: boolean): Promise<AgentFile[]>;
  readAgent(session: SessionFile, agent: AgentFile, visit: Visit): Promise<void>;
  /** The file that a ref's agent part names, internal agents included. */
  agentPath(session: SessionFile, idEnd: string): Promise<string | undefined>;
  recordAt(session: SessionFile, path: string, at: number): Promise<RecordView | undefined>;
  /** The files that hold these sessions' subagents. */
  agentSources(sessions: SessionFile[]): Promise<Source[]>;
  /** Visits the records of the lines that the sieve lets through. Without `tools`, it may leave out calls and results. */
  scan(source: Source, sieve: Sieve, tools: boolean, visit: (entry: Entry) => void): Promise<void>;
  fileNote(session: SessionFile, transcript: string, at: number, callId: string): Promise<FileNote>;
  backups(session: Session, path: string): Promise<Backup[]>;
  /** Sessions whose transcripts are gone but whose typed input is still logged, newest first. */
  remnants(): Promise<Session[]>;
  /** When the client's clean-up will delete the transcript. */
  expiry(session: Session): number | undefined;
  /** The tokens of context that the session's last response used, unless a compaction followed it. */
  contextTokens(session: SessionFile): Promise<number | undefined>;
  /** Everything that reading the session needs, by its place below the client's folder. */
  parts(session: Session): Promise<Part[]>;
  /** The folder of the notes that the client itself keeps for a project. */
  notesFolder(root: string): string | undefined;
  /** A title kept outside the transcript. */
  indexedTitle(session: SessionFile): string | undefined;
  memory(session: Session, mainCheckout: string | undefined): MemoryNote[];
  /** Ids of the sessions that are open in a live process. */
  runningIds(): Set<string>;
  /** Set inside this client's own commands. `id` is absent where the client does not give it. */
  caller: { id: string | undefined } | undefined;
}
