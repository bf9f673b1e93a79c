// A turn as a person reads it back: who said what, and which of it does not count as it stands.
import type { Lazy } from '../core/model/event.ts';
import { type Mark, markOf } from '../core/model/mark.ts';
import { subjectOf } from './calls.ts';
import { type Conversation, type Entry, type Turn, turnAt } from './transcript.ts';

/** One thing said or done. */
export interface Line {
  at: number;
  speaker: 'user' | 'assistant' | 'summary' | 'client' | 'call';
  text: Lazy<string>;
  mark: Mark | undefined;
  /** Set if the record lies in this agent's file. */
  agentId?: string | undefined;
  entry: Entry;
}

export function linesOf(turn: Turn): Line[] {
  return turn.entries.flatMap((entry) => {
    const said = saidIn(entry);
    return said ? { ...said, at: entry.at, mark: markIn(turn, entry), entry } : [];
  });
}

/** What the user and the model said. */
export function messagesOf(turns: Turn[]): Line[] {
  return turns.flatMap(linesOf).filter(({ speaker }) => speaker === 'user' || speaker === 'assistant');
}

export function markIn({ rewound }: Turn, entry: Entry): Mark | undefined {
  if (rewound) return 'rewound';
  return entry.kind === 'request' ? markOf(entry) : undefined;
}

export function markAt(conversation: Conversation, at: number): Mark | undefined {
  const turn = turnAt(conversation, at);
  return turn?.rewound && turn.at <= at ? 'rewound' : undefined;
}

/** Of these messages, the user's at this offset, or the nearest that the text there is a copy of, as the queue's is. */
export function userLineAt(messages: Line[], at: number, text: string): Line | undefined {
  const distance = (line: Line): number => Math.abs(line.at - at);
  const isIt = (line: Line): boolean =>
    line.at === at || line.text() === text || line.text().split('\n').includes(text);
  return messages.filter((line) => line.speaker === 'user' && isIt(line)).sort((a, b) => distance(a) - distance(b))[0];
}

function saidIn(entry: Entry): Pick<Line, 'speaker' | 'text' | 'agentId'> | undefined {
  switch (entry.kind) {
    case 'request':
    case 'assignment':
      return { speaker: 'user', text: () => entry.text };
    case 'reply':
      return { speaker: 'assistant', text: () => entry.body().text, agentId: entry.agentId };
    case 'summary':
      return { speaker: 'summary', text: () => entry.text };
    case 'scheduled':
    case 'apiError':
      return { speaker: 'client', text: () => entry.text };
    case 'call':
      return entry.byUser ? undefined : { speaker: 'call', text: () => subjectOf(entry.action) };
    default:
      return undefined;
  }
}
