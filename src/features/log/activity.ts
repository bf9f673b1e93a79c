// What one transcript shows to have happened, and when.

import type { Ending, Facts, Quote, SessionLabel } from '../../core/model/briefing.ts';
import type { Link } from '../../core/model/event.ts';
import type { Session } from '../../core/model/session.ts';
import { parseRef } from '../../core/ref.ts';
import { needsRetry } from '../../session/agents.ts';
import { kept } from '../../session/cache.ts';
import type { Context } from '../../session/context.ts';
import { labelOf } from '../../session/listing.ts';
import { checkoutsOnDisk } from '../../session/project.ts';
import { endingNow, presenceOf } from '../../session/running.ts';
import { entriesOf } from '../../session/transcript.ts';
import { readFacts } from '../../work/facts.ts';
import type { Asked, Dated, Left, Made } from './types.ts';

export interface Activity {
  session: Session;
  label: SessionLabel;
  requests: Dated<Asked>[];
  /** The replies that closed a turn. */
  replies: Dated<Quote>[];
  made: Dated<Made>[];
  links: Dated<Pick<Link, 'id' | 'via'>>[];
  /** When the work stopped. Opening and closing the session later does not move it. A bare copy has none: `-Infinity`. */
  end: number;
  ending: Ending;
  left: Left;
  /** The text of a plan that was still waiting when it stopped. */
  pendingPlan: string | undefined;
  /** It changed, checked, committed or delegated something, and did not only talk. */
  didWork: boolean;
  /** The same of its last turn alone. */
  lastTurnDidWork: boolean;
}

/** As if the session were closed. JSON has no infinity, so a bare copy's `end` is absent. */
type Recorded = Omit<Activity, 'session' | 'label' | 'end'> & { title: string | undefined; end: number | undefined };

export async function readActivity(context: Context, session: Session): Promise<Activity> {
  const derive = (own: Context): Promise<Recorded> => recordedActivity(own, session);
  const keeping = { alsoOn: checkoutsOnDisk(session), isPrinted: true };
  const { title, end, ending, ...rest } = await kept(context, 'activity', session, derive, keeping);
  const presence = presenceOf(context, session);
  const label = labelOf({ session, title, presence });
  return { ...rest, session, label, end: end ?? -Infinity, ending: endingNow(ending, presence) };
}

async function recordedActivity(context: Context, session: Session): Promise<Recorded> {
  const { client } = context;
  const { facts, transcript } = await readFacts(context, session);
  const lastAt = entriesOf(transcript.turns, 'request', 'reply', 'call', 'apiError')
    .filter((entry) => !(entry.kind === 'reply' && entry.agentId))
    .reduce((last, entry) => Math.max(last, entry.at, (entry.kind === 'call' && entry.result?.at) || 0), 0);
  // An imported session's records bear the time of the import.
  const timeAt = async (at: number): Promise<number | undefined> => {
    const time = await client.timeAt(session, session.path, at);
    return time && Math.min(time, session.lastActive);
  };
  const end = (await timeAt(lastAt)) ?? session.lastActive;
  const fork = await client.forkOf(session);

  /** A record with no time takes that of the one before it. A copy that has lost its own is left to its source. */
  const dated = async <Item extends Quote>(items: Item[]): Promise<Dated<Item>[]> => {
    const all: Dated<Item>[] = [];
    for (const item of items) {
      const { agent, at = 0 } = parseRef(item.ref) ?? {};
      if (!agent && at < (fork?.restampedTo ?? 0)) continue;
      const agentPath = agent && (await client.agentPath(session, agent));
      const time = await (agent ? agentPath && client.timeAt(session, agentPath, at) : timeAt(at));
      all.push({ ...item, time: time || (all.at(-1)?.time ?? session.started ?? end) });
    }
    return all;
  };
  const links: Activity['links'] = fork ? [{ id: fork.id, via: 'fork', time: session.started ?? end }] : [];
  for (const { id, via, at } of facts.links) links.push({ id, via, time: (await timeAt(at)) ?? end });

  const { files, checks, effects, agents, thread } = facts;
  const lastTurn = thread.at(-1);
  const requests = await dated(
    facts.requests.map(({ text, ref, source, mark, isPlan, resumes }) => ({
      text,
      ref,
      source,
      mark,
      isPlan,
      resumes,
    })),
  );
  const made = await dated(
    effects.flatMap(({ kind, id, text, place, ref }) => (kind === 'push' ? [] : { kind, id, text, place, ref })),
  );
  return {
    title: transcript.title,
    requests,
    replies: await dated(closingReplies(facts)),
    made,
    links,
    // A subagent may work on after the session's own last record.
    end: lastAt < (fork?.restampedTo ?? 0) ? undefined : Math.max(end, latestOf([...requests, ...made])),
    ending: facts.ending,
    left: {
      calls: facts.openCalls.length,
      tasks: facts.openTasks.map(({ subject }) => subject),
      agents: agents.filter(needsRetry).map(({ description }) => description),
    },
    pendingPlan: facts.plan?.status === 'pending' ? facts.plan.text.trim() : undefined,
    didWork: files.changed.length + checks.length + effects.length + agents.length > 0,
    lastTurnDidWork: !!lastTurn && (lastTurn.changes().length > 0 || effects.some(({ at }) => at >= lastTurn.from)),
  };
}

function closingReplies({ thread }: Facts): Quote[] {
  return thread
    .filter(({ moments }) => moments()[0]?.type !== 'scheduled')
    .flatMap(({ moments }) => moments())
    .flatMap((moment) => (moment.type === 'remark' && moment.closes ? { text: moment.text(), ref: moment.ref } : []));
}

export function latestOf(items: { time: number }[]): number {
  return items.reduce((latest, { time }) => Math.max(latest, time), -Infinity);
}

/** The same for a record and its copy in a fork. */
export function copyKey({ time, text }: Dated<Quote>): string {
  return `${time} ${text}`;
}

export function hasWorkLeft({ ending, left }: Activity): boolean {
  return ending.reason !== 'completed' || left.tasks.length + left.agents.length > 0;
}
