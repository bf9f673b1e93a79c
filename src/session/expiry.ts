// What a briefing of a very long session can do without: old entries that changed nothing and tell nothing.
import type { Call } from '../core/model/event.ts';
import type { Entry, Turn } from './transcript.ts';

/** So many of the latest entries never expire. A session of several megabytes has fewer. */
export const RECENT_ENTRIES = 3000;
/** A turn's findings are in its last remarks. */
const KEPT_REPLIES = 10;
/**
 * Behind this many calls that have not expired, all calls go, so that memory stays bounded.
 * They go together, since an edit or a failure could mislead without the call that undid it.
 */
const MAX_CALLS = 10_000;

/** What is kept after the entry in hand. */
interface Later {
  entries: number;
  calls: number;
  hasSummary: boolean;
  /** These two are of the same turn. */
  replies: number;
  hasOutput: boolean;
  reads: Set<string>;
  tasks: Set<string>;
}

const LOOK = /^\s*(?:$|(?:ls|cat|head|tail|wc|pwd|tree|stat|which|[ef]?grep|rg|find|git (?:status|diff))(?:\s|$))/;
const DISCARDED_OUTPUT = /2>&1|2> ?\/dev\/null/g;
const MAY_ACT = /[>`]|[$<]\(|\s-(?:exec|ok|delete|fprint|fls|-output|-pre)/;
/** Such a file may hold a ticket, or the verdict of a check that wrote its output there. */
const MAY_TELL = /\.(?:md|txt|rst|adoc|log|out|output)\b|\b(?:te?mp|logs?)\b/i;

/** Takes the expired entries out of the turns, and returns the number of entries left. */
export function dropExpired(turns: Turn[]): number {
  const later: Later = {
    entries: 0,
    calls: 0,
    hasSummary: false,
    replies: 0,
    hasOutput: false,
    reads: new Set(),
    tasks: new Set(),
  };
  for (const turn of turns.toReversed()) {
    Object.assign(later, { replies: 0, hasOutput: false });
    const kept: Entry[] = [];
    for (const entry of turn.entries.toReversed()) {
      if (later.entries < RECENT_ENTRIES || !isExpired(entry, turn, later)) {
        kept.push(entry);
        note(entry, turn, later);
      }
      later.hasOutput ||= entry.kind === 'reply' || entry.kind === 'call';
    }
    turn.entries = kept.toReversed();
  }
  return later.entries;
}

function note(entry: Entry, { rewound }: Turn, later: Later): void {
  later.entries++;
  if (entry.kind === 'summary' && !rewound) later.hasSummary = true;
  if (entry.kind === 'reply') later.replies++;
  if (entry.kind === 'taskList' && !rewound) for (const { subject } of entry.tasks) later.tasks.add(subject);
  if (entry.kind !== 'call') return;
  later.calls++;
  if (entry.action.type === 'read' && entry.result?.outcome === 'ok') later.reads.add(entry.action.path);
}

// A turn's last output stays, or the remark before it would pass for the turn's closing reply.
function isExpired(entry: Entry, turn: Turn, later: Later): boolean {
  switch (entry.kind) {
    case 'thinking':
      return true;
    case 'reply':
      return later.calls >= MAX_CALLS ? later.hasOutput : later.replies >= KEPT_REPLIES;
    case 'summary':
      // One that opens the transcript tells which session this is a fork of.
      return later.hasSummary && turn.number > 1;
    case 'taskList':
      return entry.tasks.length > 0 && entry.tasks.every(({ subject }) => later.tasks.has(subject));
    case 'call':
      if (entry.job || entry.action.type === 'agent' || entry.action.type === 'plan') return false;
      return later.calls >= MAX_CALLS || (later.hasOutput && onlyLooked(entry, later.reads));
    default:
      return false;
  }
}

/** A file's latest read stays, as what the session last knew of it. Failed looks go with those that made up for them. */
function onlyLooked({ action, result, job, byUser }: Call, readLater: Set<string>): boolean {
  if (job || byUser || (result?.outcome !== 'ok' && result?.outcome !== 'failed')) return false;
  switch (action.type) {
    case 'read':
      return result.outcome === 'failed' || (readLater.has(action.path) && !MAY_TELL.test(action.path));
    case 'command': {
      const line = action.command.replace(DISCARDED_OUTPUT, '');
      return line.split(/[|;&\n]/).every((part) => LOOK.test(part)) && !MAY_ACT.test(line) && !MAY_TELL.test(line);
    }
    case 'housekeeping':
      return action.subject === '';
    default:
      return action.type === 'other' && action.searches === true;
  }
}
