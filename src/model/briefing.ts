// The facts of one session, as the renderers and `--json` take them.
import type { ApiCause, Outcome, RequestSource } from './event.ts';
import type { ClientName, MemoryNote } from './session.ts';

export type Reason = 'completed' | 'interrupted' | 'error_cascade' | 'abandoned';

export type Cause =
  | ApiCause
  | 'finished'
  | 'unconfirmed'
  | 'waiting_on_user'
  | 'in_tool'
  | 'between_steps'
  | 'stopped_by_user'
  | 'refused'
  | 'question_pending'
  | 'plan_pending'
  | 'agents_running'
  | 'results_unread'
  | 'turn_limit'
  | 'no_reply';

export interface Quote {
  text: string;
  ref: string;
}

export interface Ending {
  reason: Reason;
  cause: Cause;
  /** The API's error, for an ending that it caused. */
  error: Quote | undefined;
  retries: number;
}

export interface UserWords extends Quote {
  source: RequestSource;
  /** The question that it answers, or the tool that it refused. */
  about: string | undefined;
  /** The reply that a bare "yes" or "1+2" answers, or '' if it needs none. Reading `text` may read the file. */
  after: { readonly text: string } | undefined;
}

export interface Step {
  name: string;
  /** The path, command or question that the call was about. */
  subject: string;
  ref: string;
  outcome: Outcome | 'unanswered' | 'background';
}

export interface OpenCall extends Step {
  /** What an edit would have changed. */
  change: string | undefined;
}

export interface Task {
  subject: string;
  status: 'pending' | 'in_progress';
  ref: string;
}

export interface Plan extends Quote {
  status: 'approved' | 'rejected' | 'pending';
  promptsSince: number;
  path: string | undefined;
}

export interface BackgroundCommand {
  command: string;
  ref: string;
  outputPath: string | undefined;
}

export interface Agent {
  id: string;
  description: string;
  type: string | null;
  state: 'completed' | 'failed' | 'interrupted';
  cause: Cause;
  prompt: string | null;
  /** Only a completed agent has one. */
  result: string | null;
  /** The last thing that an unfinished agent wrote, or the error that ended it. */
  lastOutput: string | null;
  /** Whether the parent was told how it ended. */
  delivered: boolean;
  /** Unfinished, and nothing shows that it was stopped. */
  leftRunning: boolean;
  changed: string[];
  openCalls: OpenCall[];
  ref: string;
}

export interface Check {
  kind: 'test' | 'build' | 'lint';
  command: string;
  /** `unclear`: the run reported no error, but printed no verdict either. */
  status: 'passed' | 'failed' | 'unclear';
  /** The runner's own words. */
  verdict: string;
  ref: string;
  editedSince: string[];
}

export interface Failure extends Quote {
  name: string;
  subject: string;
}

/** Something that must not be done twice. */
export interface Effect {
  kind: 'commit' | 'push' | 'pull_request';
  /** A commit's hash, a push's branch and range, or a pull request's address. */
  id: string;
  text: string;
  ref: string;
}

export interface GitState {
  root: string;
  branch: string | null;
  ahead: number;
  behind: number;
  changes: { status: string; path: string }[];
  log: { hash: string; subject: string; time: number }[];
}

export type Workspace =
  | { directory: string; git: GitState }
  | { directory: string; git?: undefined; why: 'no_directory' | 'no_repository' | 'git_failed'; detail?: string };

export interface SessionLabel {
  id: string;
  shortId: string;
  client: ClientName;
  cwd: string;
  title: string | null;
  branch: string | null;
  lastActive: number;
}

export interface Rival {
  shortId: string;
  lastActive: number;
  why: 'running' | 'machine_started' | 'other_checkout' | 'close' | 'match';
}

export interface Choice {
  by: 'id' | 'latest' | 'query';
  running: boolean;
  rivals: Rival[];
  /** The transcript's path as a shell word, if it lies where its id would not find it. */
  outside: string | undefined;
}

/** What the transcript alone says. */
export interface Facts {
  session: SessionLabel & { lastCwd: string; path: string };
  ending: Ending;
  requests: UserWords[];
  replies: (Quote & { inLastTurn: boolean })[];
  recap: Quote | undefined;
  compactSummary: (Quote & { time: number | undefined; requestsSince: number; callsSince: number }) | null;
  openCalls: OpenCall[];
  /** The last turn's latest and weightiest steps, and how many it had in all. */
  steps: { last: Step[]; count: number };
  openTasks: Task[];
  plan: Plan | undefined;
  background: BackgroundCommand[];
  agents: Agent[];
  checks: Check[];
  failures: Failure[];
  effects: Effect[];
  /** Each list has the most recently touched last. */
  files: { changed: string[]; created: string[]; read: string[] };
  skippedLines: number;
}

export interface Briefing extends Facts {
  choice: Choice;
  workspace: Workspace;
  memory: MemoryNote[];
}

export interface ListedSession extends SessionLabel {
  ending: Ending;
  firstRequest: string;
  open: { calls: number; tasks: number; agents: number };
  running: boolean;
}
