/** Bulk that the skim passed over. Calling it reads the record from disk, so ask only for what is shown. */
export type Lazy<T> = () => T;

export interface Replacement {
  before: string;
  after: string;
  all: boolean;
  /** The line break after `before` goes with it, if there is one. */
  takesLineBreak?: boolean;
  /** The line at which `before` begins, counting from 1, if a diff says so. */
  line?: number;
}

/** `opaque` is a change that cannot be replayed as text, such as a notebook cell's. */
export type Change =
  | { type: 'write'; content: string }
  | { type: 'replace'; replacements: Replacement[] }
  | { type: 'delete' }
  | { type: 'opaque' };

/** What a tool call does, in no client's words. */
export type Action =
  | { type: 'read'; path: string; whole: Lazy<boolean> }
  | { type: 'edit'; path: string; change: Lazy<Change>; movedFrom?: string }
  /** `directory` and its `branch` are where the shell stood when the command began, if the client records that.
   * An `escalated` one left the sandbox. */
  | {
      type: 'command';
      command: string;
      escalated?: boolean;
      directory?: Lazy<string | undefined>;
      branch?: Lazy<string | undefined>;
    }
  | { type: 'agent'; description: string; agentType: string | undefined; prompt: string; model?: string | undefined }
  | { type: 'plan'; text: string; path: string | undefined }
  | { type: 'question'; text: string }
  /** The client's own plans, memory and task lists: not work on the project. With a `change`, `subject` is its file. */
  | { type: 'housekeeping'; subject: string; change?: Lazy<Change> | undefined }
  /** `detail` is all its arguments on one line. One that `searches` only looks through the project's files. */
  | { type: 'other'; subject: Lazy<string>; detail?: Lazy<string>; searches?: boolean };

/** What an action writes, to a file of the project or to one of the client's own. */
export function changeIn(action: Action): Lazy<Change> | undefined {
  return 'change' in action ? action.change : undefined;
}

export interface Call {
  kind: 'call';
  /** Byte offset of the record. Every event's `at` means this. */
  at: number;
  id: string;
  name: string;
  action: Action;
  /** The model response that holds it. Parallel calls share one. */
  response: string | undefined;
  /** The user ran it at the prompt, outside any turn. */
  byUser?: boolean;
  /** These two are filled in as the transcript is read. */
  result?: Result;
  job?: Job;
}

/** `stopped`: cut by the user while it ran. `lost`: the client gave up on it, and its effect is unknown. */
export type Outcome = 'ok' | 'failed' | 'refused' | 'stopped' | 'lost';

/** A file that the client saw a shell command change. */
export interface ChangedFile {
  path: string;
  created: boolean;
  change: Change;
}

export interface Result {
  kind: 'result';
  at: number;
  call: Call;
  outcome: Outcome;
  output: Lazy<string>;
  /** The call made a new file. */
  created?: boolean;
  /** What the command changed, where the client recorded that. Files that git ignores may be missing. */
  changed?: ChangedFile[] | undefined;
  /** The call only started a job; its end is a later event. */
  background?: boolean;
  agentId?: string | undefined;
}

export type RequestSource = 'prompt' | 'mid_turn' | 'undelivered' | 'answer' | 'feedback';

export interface Request {
  kind: 'request';
  at: number;
  text: string;
  source: RequestSource;
  /** The question that an answer is to, or the tool that feedback refused. */
  about?: string;
  /** Set if a program may have written it: the shape that raised the doubt, such as `<notice>`. It holds no content. */
  doubt?: string | undefined;
  /** It is a plan that the user approved into this session. */
  isPlan?: boolean;
}

export interface Reply {
  kind: 'reply';
  at: number;
  response: string | undefined;
  /** Set if the record lies in this agent's file and not in the session's. */
  agentId?: string;
  /** It was handed over by a call made for that purpose, so it is the answer whatever is said after it. */
  isReport?: boolean;
  /** `final` is undefined where the client does not record whether the turn ended with this text. */
  body: Lazy<{ text: string; final: boolean | undefined }>;
}

export type ApiCause =
  'overloaded' | 'usage_limit' | 'billing' | 'prompt_too_long' | 'output_limit' | 'connection' | 'api_error';

export interface ApiFailure {
  /** A `retry` was followed by another try; an `apiError` ended the turn. */
  kind: 'apiError' | 'retry';
  at: number;
  cause: ApiCause;
  text: string;
}

/** `dropped` is any other end than completion, such as a deletion. */
export type TaskStatus = 'pending' | 'in_progress' | 'completed' | 'dropped';

/** A command, agent or workflow that goes on after its call has returned. */
export interface JobStart {
  kind: 'jobStart';
  at: number;
  id: string;
  type: 'command' | 'agent' | 'workflow';
  call: Call;
  /** Another name that the job's end or its agents go by. */
  alias?: string | undefined;
  outputPath?: string | undefined;
}

export interface JobEnd {
  kind: 'jobEnd';
  at: number;
  id: string;
  status: 'completed' | 'failed' | 'stopped';
  /** No record tells of this end: the job was given up, and what became of it is unknown. */
  isPresumed?: boolean;
  /** False while the news is still queued and the model has not seen it. */
  delivered: boolean;
  text: string;
  /** The text is the agent's own report, and not the client's notice of it. */
  isReport?: boolean;
}

/** A job with what became of it. */
export interface Job {
  start: JobStart;
  /** Each report of its end, as a client may write several. */
  reports: JobEnd[];
  /** What those reports say together. */
  end: JobEnd | undefined;
}

export interface Summary {
  kind: 'summary';
  at: number;
  text: string;
  time: number | undefined;
}

/** This session goes on from another: it read its briefing, was forked from it, or was given its plan. */
export interface Link {
  kind: 'link';
  at: number;
  /** An id or a short id. It may be this session's own. */
  id: string;
  via: 'briefing' | 'fork' | 'plan';
  /** The call that printed the briefing, if the user did not paste it. */
  call?: Call | undefined;
  /** Set if the briefing was of someone else's export. `file` is where that lay then. */
  imported?: { file: string | undefined } | undefined;
}

export type Event =
  | Request
  | Reply
  | Call
  | Result
  | ApiFailure
  | JobStart
  | JobEnd
  | Summary
  | Link
  /** The prompt that a subagent was started with. */
  | { kind: 'assignment'; at: number; text: string }
  /** Something other than the user that the model is expected to answer. */
  | { kind: 'wake'; at: number }
  /** A prompt that a timer sent, such as a heartbeat. It begins a turn that nobody asked for just then. */
  | { kind: 'scheduled'; at: number; text: string }
  | { kind: 'thinking'; at: number; response: string | undefined }
  | { kind: 'interrupt'; at: number }
  | { kind: 'turnLimit'; at: number }
  /** `byCall`: a call's result closed the turn, so no reply was due. */
  /** `byHook`: it is the record of a hook that runs at the end of every turn. */
  | { kind: 'turnEnd'; at: number; pendingJobs: number; byCall?: boolean; byHook?: boolean }
  /** The user took back everything from offset `from` to here, or to `to` if that showed only later. */
  | { kind: 'rewind'; at: number; from: number; to?: number }
  | { kind: 'taskList'; at: number; tasks: { subject: string; status: TaskStatus }[] }
  | {
      kind: 'task';
      at: number;
      id: string;
      subject?: string | undefined;
      description?: string | undefined;
      status?: TaskStatus | undefined;
    }
  | { kind: 'title'; at: number; text: string; byUser: boolean }
  /** The client's own short account of the session so far. */
  | { kind: 'recap'; at: number; text: string }
  /** Files that the client saw change, as by a shell command. */
  | { kind: 'changed'; at: number; paths: string[] }
  | { kind: 'damage'; at: number };

export type Visit = (event: Event) => void;
