import type { Ending, Quote, SessionLabel, UserWords } from '../../core/model/briefing.ts';
import type { Period } from '../../core/time.ts';

export type Dated<Item> = Item & { time: number };

export type Asked = Pick<UserWords, 'text' | 'ref' | 'source' | 'mark' | 'isPlan' | 'resumes'>;

/** A commit with its hash and subject, or a pull request with its address. `id` is empty if nothing printed it. */
export interface Made extends Quote {
  kind: 'commit' | 'pull_request';
  id: string;
  /** Set if it may be of another repository. */
  place?: string | undefined;
}

/** What a session left undone, and no later one took up. */
export interface Left {
  /** The short hash of the commit that a cut-off call was making, if the repository has that. */
  cutCommit?: string | undefined;
  calls: number;
  /** Their subjects. */
  tasks: string[];
  /** Their descriptions. */
  agents: string[];
}

/** One session's work on one local day. */
export interface LogEntry extends SessionLabel {
  /** `2026-12-01` */
  day: string;
  /** The first moment of that work. */
  time: number;
  /** The main checkout, for a session in any worktree. */
  project: string;
  /** A program started it, so its prompts are not among `requests`. */
  scripted: boolean;
  /** The request that tells what the work was about. It may be from an earlier day or session. */
  topic?: Asked | undefined;
  requests: Dated<Asked>[];
  /** The agent's closing words to the day's last request. */
  reply?: Quote | undefined;
  made: Dated<Made>[];
  /** These three are set only on the session's last day. */
  ending?: Ending | undefined;
  continuedIn?: Pick<SessionLabel, 'id' | 'shortId'> | undefined;
  open?: Left | undefined;
  /** All that is left is a question to the user, which was neither dismissed nor taken up. */
  awaitsAnswer?: boolean | undefined;
}

export interface Log {
  /** `to` is infinite for a period that runs up to now. */
  period: Period;
  /** Absent for a log across projects. */
  project: string | undefined;
  /** Oldest first. */
  entries: LogEntry[];
}

/** In any language, little that is shorter than this is more than a go-ahead. */
const TELLING_LENGTH = 32;
/** These say about twice as much as a letter. */
const DENSE = /[\u3040-\ud7ff]/g;

/** Whether a request says enough to be read without the conversation around it. */
export function isTelling({ text, source, mark, resumes }: Asked): boolean {
  if (source === 'answer' || mark || resumes) return false;
  return text.trim().slice(0, TELLING_LENGTH).replace(DENSE, '$&$&').length >= TELLING_LENGTH;
}
