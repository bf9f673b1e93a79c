// A conversation as the viewer shows it.
import type { Agent, Step } from '../../../core/model/briefing.ts';
import type { Action, RequestSource } from '../../../core/model/event.ts';
import type { Mark } from '../../../core/model/mark.ts';

/** A text that may have lost whole lines from its middle. */
export interface Bounded {
  head: string;
  omittedLines: number;
  tail: string;
  /** Lines, or the ends of very long ones, are missing. */
  isCut: boolean;
}

export interface DiffLine {
  /** A `gap` stands between two hunks. */
  type: 'added' | 'removed' | 'same' | 'gap';
  text: string;
  /** Its number in the old file if it was removed, and else in the new one. Absent where no record tells it. */
  number?: number | undefined;
}

export interface Diff {
  added: number;
  /** Undefined where a file was replaced or deleted, and its earlier content is not recorded. */
  removed: number | undefined;
  /** The lines stand for every match in the file, and how many there were is not recorded. */
  isSample: boolean;
  lines: DiffLine[];
  omittedLines: number;
}

export type AgentLink = Pick<Agent, 'description' | 'type'> & {
  state: Agent['state'] | 'running' | 'relaunched';
  needsRetry: boolean;
  /** The id or the ref that opens its conversation. */
  address: string | undefined;
  parent: string | undefined;
  id: string;
};

export interface Speech {
  kind: 'user' | 'assignment' | 'reply' | 'summary' | 'scheduled';
  text: Bounded;
  time: number | undefined;
  source?: RequestSource;
  /** The question that it answers, or the tool that it refused. */
  about?: string | undefined;
  /** It is the agent's own plan, which the user approved into this session. */
  isPlan?: boolean | undefined;
}

export interface Notice {
  kind: 'apiError' | 'retry' | 'interrupt' | 'turnLimit';
  text: string;
}

export interface ToolUse {
  kind: 'call';
  name: string;
  type: Action['type'];
  subject: string;
  byUser: boolean;
  outcome: Step['outcome'] | 'running';
  input: Bounded;
  diff: Diff | undefined;
  removesFile: boolean;
  /** `isKept`: this is a preview, and the client kept the whole in a file. */
  output: (Bounded & { ref: string; isKept: boolean }) | undefined;
  agent: AgentLink | undefined;
  /** What a subagent said last, where the call's own output only tells of its launch. */
  report: { kind: 'result' | 'latestResult' | 'lastOutput'; text: Bounded; ref: string } | undefined;
  /** It only looked at something or kept a list, and went well. */
  isRoutine: boolean;
}

export type Entry = (Speech | Notice | ToolUse) & {
  ref: string;
  /** Tells it from the page's other entries, and stays as the session grows. */
  key: string;
  turn: number;
  opensTurn: boolean;
  mark: Mark | undefined;
  isTarget: boolean;
};

export interface OutlineRow {
  turn: number;
  page: number;
  text: string;
  mark: Mark | undefined;
}
