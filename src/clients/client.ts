import type { Host } from '../core/host.ts';
import type { Sieve } from '../core/io/sieve.ts';
import type { Visit } from '../core/model/event.ts';
import type { Entry, Source } from '../core/model/search.ts';
import type {
  AgentFile,
  Backup,
  ClientName,
  FileNote,
  MemoryNote,
  RecordView,
  Session,
  SessionFile,
} from '../core/model/session.ts';
import type { Usage, UsageSource } from '../core/model/usage.ts';

/** Where a transcript's events go. Some clients write subagents into the session's own file. */
export interface Audience {
  main: Visit;
  /** Called once for each such agent. */
  inlineAgent(id: string): Visit;
  /** The branch that the session ended on, from a client whose probe cannot tell. */
  endedOn?(branch: string | undefined): void;
}

export type Part = { name: string } & ({ path: string } | { content: string });

/** One coding agent's store of sessions. Everything vendor-specific lies behind this. */
export interface Reader {
  /** Transcripts that may belong to one of these directories or to one below; all of them if none is given. */
  listFiles(directories?: string[]): SessionFile[];
  probe(file: SessionFile): Promise<Session>;
  read(session: Readonly<Session>, audience: Audience): Promise<void>;
  /** Leaves out the client's internal agents. `thorough` also looks where that costs a read of other sessions' files. */
  agentFiles(session: SessionFile, thorough: boolean): Promise<AgentFile[]>;
  readAgent(session: SessionFile, agent: AgentFile, visit: Visit): Promise<void>;
  /** The file that a ref's agent part names, internal agents included. */
  agentPath(session: SessionFile, idEnd: string): Promise<string | undefined>;
  recordAt(session: SessionFile, path: string, at: number): Promise<RecordView | undefined>;
  /** The files that hold these sessions' subagents. */
  agentSources(sessions: SessionFile[]): Promise<Source[]>;
  fileNote(session: SessionFile, transcript: string, at: number, callId: string, path: string): Promise<FileNote>;
  /** A response may be given more than once, with growing counts. */
  usage(source: Source, visit: (usage: Usage) => void): Promise<void>;
  /** A text that changes whenever reading the session or one of its subagents could give something else. */
  stateOf(session: SessionFile): Promise<string>;
  /** Everything that reading the session needs, by its place below the client's folder. Its own transcript is first. */
  parts(session: Session): Promise<Part[]>;
}

/** What only some clients have. */
export interface Extras {
  /** The transcript at a path that the user named, if it is one of this client's. */
  fileAt(path: string): SessionFile | undefined;
  backups(session: Session, path: string): Promise<Backup[]>;
  /** Sessions whose transcripts are gone but whose typed input is still logged, newest first. */
  remnants(): Promise<Session[]>;
  /** When the client's clean-up will delete the transcript. */
  expiry(session: Session): number | undefined;
  /** The tokens of context that the session's last response used, unless a compaction followed it. */
  contextTokens(session: SessionFile): Promise<number | undefined>;
  /** The folder of the notes that the client itself keeps for a project. */
  notesFolder(root: string): string | undefined;
  /** The client's notes on the project of any client's session. */
  memory(session: Session, mainCheckout: string | undefined): MemoryNote[];
  /** A record's time, where that costs less than `recordAt`. */
  timeAt(session: SessionFile, path: string, at: number): Promise<number | undefined>;
  /**
   * Makes a search for rare words fast. Visits at least the records that the sieve would let through, until `visit`
   * returns true. Without `tools`, it may leave out calls and results.
   */
  scan(source: Source, sieve: Sieve, tools: boolean, visit: (entry: Entry) => unknown): Promise<void>;
  /** The source of a fork that no `link` event names. Records before `restampedTo` are copies with the time of the fork. */
  forkOf(session: SessionFile): Promise<{ id: string; restampedTo: number } | undefined>;
  /** A title kept outside the transcript. */
  indexedTitle(session: SessionFile): string | undefined;
  /** Given every session, all other files that hold responses, where those are more than `agentSources`. */
  usageSources(sessions: SessionFile[]): Promise<UsageSource[]>;
  /** The file in which the client kept the whole of an output that it cut short. */
  keptOutput(session: SessionFile, output: string): Promise<string | undefined>;
  /** Ids of the sessions that are open in a live process. */
  runningIds(): Set<string>;
  /**
   * Whether a live process has the session open, by evidence alone: undefined where there is none either way.
   * It is asked of every session in a list, so it must be cheap.
   */
  isOpen(session: SessionFile): boolean | undefined;
}

/** Inside a client's own commands, the session that runs them. `id` is absent where the client does not give it. */
export interface Caller {
  client: ClientName;
  id: string | undefined;
}

export interface Client extends Reader, Partial<Extras> {
  /** Its hooks tell tsuzuki when a session starts and ends. */
  hasHooks?: boolean;
  /** The session that a subagent works for, as OpenCode 2.2.5 gives a subagent's commands its own id. */
  mainSessionOf?(id: string): string;
  /** Its store is of a version that we cannot read, so no session is listed. */
  hasUnknownFormat?(): boolean;
  close?(): void;
}

/** What is known of a client without loading its reader. Each client's `paths.ts` supplies it. */
export interface ClientPaths {
  /** `projectsDir` is `--projects-dir`, which only Claude Code has. */
  dataDirectory(host: Host, projectsDir?: string): string;
  /** Set inside the client's own commands. */
  caller(env: Host['env']): Pick<Caller, 'id'> | undefined;
  /** The names that `parts` gives. An export that names any other file is refused. */
  partNames: RegExp;
  /** Whether a path that the user named looks like one of its transcripts. It then needs `fileAt`. */
  ownsPath?(path: string): boolean;
  /** Loads the reader. A client that is not on this machine is never loaded, which keeps start-up short. */
  open(host: Host, dataDirectory: string, warn: (error: Error) => void): Promise<Client>;
}

export interface Home {
  dataDirectory: string;
  caller: Caller | undefined;
}
