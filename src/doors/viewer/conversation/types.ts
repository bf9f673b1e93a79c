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
}

export interface Diff {
  added: number;
  /** Undefined where a file was replaced or deleted, and its earlier content is not recorded. */
  removed: number | undefined;
  lines: DiffLine[];
  omittedLines: number;
}

export type AgentLink = Pick<Agent, 'description' | 'type'> & {
  state: Agent['state'] | 'running';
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
