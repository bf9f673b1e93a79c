// The facts of one session, as the renderers and `--json` take them.

import type { Action, ApiCause, Change, Lazy, Link, Outcome, RequestSource } from './event.ts';
import type { ChangesState, Exported } from './export.ts';
import type { Mark } from './mark.ts';
import type { Decision, Handoff } from './memory.ts';
import type { Evidence } from './search.ts';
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
  | 'plan_closed'
  | 'agents_running'
  | 'results_unread'
  | 'turn_limit'
  | 'no_reply'
  | 'running'
  | 'maybe_running'
  | 'continued'
  | 'transcript_gone';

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

export interface Carried {
  /** The short id of the earlier session that this was carried forward from. */
  from?: string | undefined;
}

export interface UserWords extends Quote, Carried {
  /** Its turn began by reading another session's briefing. */
  resumes?: boolean;
  source: RequestSource;
  mark: Mark | undefined;
  /** The question that it answers, or the tool that it refused. */
  about: string | undefined;
  /** The call that the user refused or stopped just before. */
  refused?: Pick<Step, 'name' | 'type' | 'subject'> | undefined;
  /** It is a plan that the agent wrote and the user approved. */
  isPlan?: boolean | undefined;
  /** The words are those of an export's sender, and not this user's. */
  imported?: boolean;
}

export interface Step {
  name: string;
  type: Action['type'];
  /** The path, command or question that the call was about. */
  subject: string;
  ref: string;
  outcome: Outcome | 'unanswered' | 'background';
  /** Where the shell stood when a command began. */
  directory?: Lazy<string | undefined> | undefined;
  /** For a tool that we do not know: all its arguments on one line. */
  detail?: Lazy<string> | undefined;
  /** It only searched the project's files. */
  searches?: boolean | undefined;
  output?: Lazy<string> | undefined;
  /** What an edit changed. */
  edit?: Lazy<Change> | undefined;
}

export interface StepMoment {
  type: 'step';
  step: Step;
  callId: string;
  /** It read the ticket or page that the request pointed to. */
  isSource: boolean;
  /** It is a command that names the request's ticket, such as one that closes it. */
  namesTicket: boolean;
  /** The model that a subagent was asked to use. */
  model: string | undefined;
  /** Set if the call only showed files, or only searched them. */
  look: 'view' | 'search' | undefined;
  /** The tests, builds and lints that it ran, as far as their outcome is clear. */
  verdicts: Lazy<Pick<Check, 'status' | 'verdict'>[]>;
}

export type Moment =
  | { type: 'user'; words: UserWords }
  /** `closes`: the turn ended with it. */
  | { type: 'remark'; closes: boolean; text: Lazy<string>; ref: string }
  | StepMoment
  | ({ type: 'scheduled' } & Quote)
  /** The place of the last compact summary, or of the last plan. */
  | { type: 'summary' | 'plan' };

/** One turn of the work as it happened. A long session has thousands, so each is worked out only if it is shown. */
export interface ThreadTurn {
  /** The offsets between which it lies. */
  from: number;
  to: number;
  /** A rewound turn has no moments: only its changes to files are left. */
  rewound: boolean;
  moments: Lazy<Moment[]>;
  /** Of an old turn only the moments that it rests on are kept. This counts its steps, kept or not. */
  stepCount: Lazy<number>;
  changes: Lazy<FileChange[]>;
}

/** The last turn's latest and weightiest steps, and how many it had in all. */
export interface Steps {
  last: Step[];
  count: number;
}

export type OnDisk = 'applied' | 'not_applied' | 'unknown';

export interface OpenCall extends Step, Carried {
  /** What an edit would have changed. */
  change: Change | undefined;
  /** Set for an edit, once it is held against the disk. */
  onDisk?: OnDisk;
}

export interface Task extends Carried {
  subject: string;
  description: string | undefined;
  status: 'pending' | 'in_progress';
  ref: string;
}

export interface Plan extends Quote, Carried {
  status: 'approved' | 'rejected' | 'pending';
  promptsSince: number;
  path: string | undefined;
}

interface BackgroundCommand {
  command: string;
  ref: string;
  outputPath: string | undefined;
}

export interface AgentState extends Carried {
  id: string;
  /** The call that started it. */
  callId: string | undefined;
  description: string;
  type: string | null;
  state: 'completed' | 'failed' | 'interrupted';
  cause: Cause;
  prompt: string | null;
  /** What it was told after its prompt. */
  followUps: string[];
  /** Its own conversation is on record, and `ref` lies in that. */
  hasRecords: boolean;
  /** The agent that started it, if the session did not. */
  parentId: string | undefined;
  inWorkflow: boolean;
  /** It did not finish, but a later agent was given the same work. */
  relaunched: boolean;
  /** The user stopped it, and a later turn finished without it. */
  dismissed: boolean;
  /** Only a completed agent has one. */
  result: string | null;
  /** The last thing that an unfinished agent wrote, or the error that ended it. */
  lastOutput: string | null;
  /** Whether the parent was told how it ended. */
  delivered: boolean;
  /** Unfinished, and nothing shows that it was stopped. */
  leftRunning: boolean;
  steps: Steps;
  openCalls: OpenCall[];
  ref: string;
}

/** Its texts are bulk: they can be very long, and a briefing shows few of them. */
export interface Agent extends Omit<AgentState, 'prompt' | 'followUps' | 'result' | 'lastOutput'> {
  assignment: Lazy<Pick<AgentState, 'prompt' | 'followUps'>>;
  report: Lazy<Pick<AgentState, 'result' | 'lastOutput'>>;
  changed: string[];
  /** Only of one that did not complete. */
  effects: Effect[];
}

export interface Check {
  kind: 'test' | 'build' | 'lint';
  /** The runner, such as `pytest`; or the task that was asked for, such as `npm test`, if nothing shows its runner. */
  tool: string;
  command: string;
  /** Where the shell stood when it began. */
  directory: string | undefined;
  /** It was run outside the client's sandbox. */
  escalated: boolean;
  /** `unclear`: nothing shows that it failed, and no verdict says that it passed. */
  status: 'passed' | 'failed' | 'unclear';
  /** The runner's own words. */
  verdict: string;
  ref: string;
  editedSince: string[];
  /** Its place in the session's transcript; for a subagent's, where that agent ended. */
  at: number;
  bySubagent?: boolean;
}

export interface Failure extends Quote {
  name: string;
  subject: string;
  directory: string | undefined;
  /** The same tool's latest run, which was too narrow, too unclear or elsewhere to resolve it. */
  rerun: Check | undefined;
}

/** Something that must not be done twice. */
export interface Effect extends Carried {
  /** Where it ran, unless that is known to be a checkout of the session's repository. */
  place?: string | undefined;
  /** A commit that was made with git's hooks turned off. */
  skipsHooks?: boolean | undefined;
  kind: 'commit' | 'push' | 'pull_request';
  /** A commit's hash, a push's branch and range, or a pull request's address. Empty if git was told to be quiet. */
  id: string;
  text: string;
  ref: string;
  /** Its place in the session's transcript; for a subagent's, where that agent ended. */
  at: number;
}

/** How a file differs between two places in a transcript. */
export interface FileChange {
  path: string;
  /** `written`: by the shell, which does not say if the file is new. `restored`: an earlier change was undone. */
  how: 'created' | 'written' | 'edited' | 'removed' | 'moved' | 'restored';
  /** The name that a moved file had. */
  from?: string;
  at: number;
}

export interface GitState {
  root: string;
  branch: string | null;
  ahead: number;
  behind: number;
  changes: { status: string; path: string }[];
  log: Commit[];
}

export interface Commit {
  hash: string;
  subject: string;
  time: number;
}

/** How the workspace differs from what the session left. */
export interface Drift {
  /** Where the user is now, if the session was elsewhere. */
  directory: string | null;
  /** The branch now, if the session was on another. */
  branch: string | null;
  /** Newest first. */
  commits: Commit[];
  files: { path: string; state: 'changed' | 'reverted' | 'deleted' }[];
  /** Uncommitted changes to files that no edit of the session's touched. */
  otherChanges: GitState['changes'];
  /** Set if the session came as a file, and the checkout at `directory` stands in for its own. */
  clone?: CloneState;
}

/** What a checkout lacks of a session that ran in another. */
export interface CloneState {
  /** It seems to be of another repository, so nothing was compared. */
  unrelated: boolean;
  missingBranch: string | null;
  /** Oldest first. `fetched`: the repository has it, but not on the current branch. */
  missingCommits: { hash: string; subject: string; state: 'fetched' | 'pushed' | 'not_pushed' }[];
  /** The commands that bring them: first in the session's checkout, then in this one. */
  runThere: string[];
  runHere: string[];
  /** The files without the session's edits, and those of which the record cannot tell. */
  lacks: string[];
  unchecked: string[];
}

/** A session that this one goes on from. */
interface Predecessor {
  shortId: string;
  via: Link['via'];
  /** Undefined if nothing of it is left. */
  ending: Ending | undefined;
  /** Set if it is someone else's. `handle` is the export as a shell word, if its refs need that. */
  imported?: { handle: string | undefined } | undefined;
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
  /** It is open in a live process, other than the one that is asking. */
  running: boolean;
}

export interface Rival {
  shortId: string;
  lastActive: number;
  why: 'running' | 'machine_started' | 'other_checkout' | 'close' | 'match';
  /** Set if it was read, and is unfinished. */
  left?: ListedSession | undefined;
}

export interface Unanswered extends ListedSession {
  said: UserWords[];
}

export interface Choice {
  by: 'id' | 'latest' | 'query';
  rivals: Rival[];
  /** Later sessions that were passed over because the model never answered, newest first. */
  unanswered?: Unanswered[] | undefined;
  evidence?: Evidence | undefined;
  /** The transcript's path as a shell word, if it lies where its id would not find it. */
  outside: string | undefined;
}

/** What the transcript alone says. */
export interface Facts {
  session: SessionLabel & { lastCwd: string; path: string; gone: boolean; renamedFrom: string | undefined };
  ending: Ending;
  requests: UserWords[];
  replies: Quote[];
  thread: ThreadTurn[];
  recap: Quote | undefined;
  compactSummary: (Quote & { callsSince: number; isOpening: boolean }) | null;
  openCalls: OpenCall[];
  openTasks: Task[];
  completedTasks: string[];
  /** Of all its own tasks, closed ones too. */
  taskSubjects: string[];
  plan: Plan | undefined;
  /** The call that read the ticket of a session that this one continues. */
  earlierSource: Step | undefined;
  /** What a CI service said when it was last asked. */
  ci: (Quote & { command: string; promptsSince: number; editedSince: string[] }) | undefined;
  background: BackgroundCommand[];
  agents: Agent[];
  checks: Check[];
  failures: Failure[];
  /** The latest commands that ended after the last change to a file, oldest first. */
  afterEdit: Step[];
  effects: Effect[];
  /** Each list has the most recently touched last. */
  files: {
    /** It includes the created and the removed files, and the moved ones by their new names. */
    changed: string[];
    created: string[];
    removed: string[];
    /** Changed after the session's last commit. */
    sinceCommit: string[];
    /** Names that it wrote to and that are gone again: scratch files, and moved files' old names. */
    vanished: string[];
    /** A file tool edited them, and the last that the session did was to have git put them back. */
    discarded: string[];
    moved: { from: string; to: string }[];
    /** What the shell removed or moved, with whatever it held. Not all of it is tracked. */
    swept: string[];
    read: string[];
    changedEarlier: string[];
  };
  links: Omit<Link, 'call'>[];
  /** The text of the summary that the transcript begins with, as a fork of a compacted session does. */
  openingSummary: string | undefined;
  /** Oldest first. */
  chain: Predecessor[];
  /** Calls cut off in a predecessor, with no work done since. */
  earlierCalls: OpenCall[];
  skippedLines: number;
}

export interface Briefing extends Facts {
  choice: Choice;
  workspace: Workspace;
  drift: Drift;
  /** The id of the copy that carried it on. */
  continuedIn: string | undefined;
  /** Edits that it never committed are gone from the tree. */
  isWorkLost: boolean;
  /** When the client's clean-up deletes the transcript, if that is soon. */
  expires: number | undefined;
  /** Set if the session came in an export. `options` name it to the `changes` command. */
  received: (Exported & { changesState: ChangesState | undefined; options: string }) | undefined;
  memory: MemoryNote[];
  handoffs: Handoff[];
  /** Oldest first. */
  decisions: Decision[];
  /** If this session was chosen as the latest and was only a side question: the work left before it, newest first. */
  unfinished: ListedSession[];
}

export interface ListedSession extends SessionLabel {
  ending: Ending;
  firstRequest: string;
  /** The last prompt that was more than a wish to continue. */
  lastRequest: string;
  open: { calls: number; tasks: number; agents: number };
  /** The user took it off the unfinished lists. */
  dismissed?: boolean;
  /** The short hash of the commit that its cut-off call was making, if the repository has that. */
  cutCommit?: string | undefined;
  evidence?: Evidence | undefined;
}
