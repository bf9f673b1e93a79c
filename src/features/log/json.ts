// Every field is named here, so that nothing internal becomes a promise to users' scripts.

import type { Quote } from '../../core/model/briefing.ts';
import { clipMiddle } from '../../core/text/text.ts';
import { en } from '../../core/words/en.ts';
import type { Log, LogEntry } from './types.ts';

const TEXT_BYTES = 4000;

export function logJson({ period, entries }: Log): object {
  return {
    since: iso(period.from),
    until: period.to === Infinity ? null : iso(period.to),
    sessions: entries.map(entryJson),
  };
}

function entryJson(entry: LogEntry): object {
  const { id, day, project, client, cwd, title, branch, running, scripted, topic, reply, made, ending, open } = entry;
  return {
    ...{ id, day, project, client, cwd, title, branch, lastActive: iso(entry.lastActive), running, scripted },
    topic: topic ? quoteJson(topic) : null,
    requests: entry.requests.map((request) => ({ ...quoteJson(request), time: iso(request.time), mark: request.mark })),
    reply: reply ? quoteJson(reply) : null,
    commits: made.flatMap(({ kind, id, text, place, ref, time }) =>
      kind === 'commit' ? { hash: id, subject: text, place, ref, time: iso(time) } : [],
    ),
    pullRequests: made.flatMap(({ kind, id, ref, time }) =>
      kind === 'commit' ? [] : { url: id, ref, time: iso(time) },
    ),
    ending: ending ? { reason: ending.reason, detail: en.details[ending.cause] } : null,
    continuedIn: entry.continuedIn?.id ?? null,
    open: open ? { calls: open.calls, tasks: open.tasks, agents: open.agents } : null,
  };
}

function quoteJson({ text, ref }: Quote): Quote {
  return { text: clipMiddle(text, TEXT_BYTES), ref };
}

function iso(time: number): string {
  return new Date(time).toISOString();
}
