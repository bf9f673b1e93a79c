// What a conversation's calls came to, in the order that they ended.
import type { JobEnd, JobStart, Result } from '../core/model/event.ts';
import type { Conversation, EntryOf } from './transcript.ts';

export type Happening = Result | JobStart | JobEnd | EntryOf<'changed' | 'request' | 'wake' | 'scheduled'>;

/** Rewound turns count too, since what they did was not undone. */
export function happeningsIn({ turns, jobs }: Conversation): Happening[] {
  const happenings: Happening[] = [];
  for (const { entries } of turns) {
    for (const entry of entries) {
      if (entry.kind === 'call' && entry.result) happenings.push(entry.result);
      else if (
        entry.kind === 'changed' ||
        entry.kind === 'request' ||
        entry.kind === 'wake' ||
        entry.kind === 'scheduled'
      )
        happenings.push(entry);
    }
  }
  for (const { start, reports } of jobs) happenings.push(start, ...reports);
  return happenings.sort((a, b) => a.at - b.at);
}
