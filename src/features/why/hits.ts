// Says, for the edits that were found, what was asked and said in their turns.

import { byteLength } from '../../core/text/text.ts';
import type { Context } from '../../session/context.ts';
import { type Line, linesOf } from '../../session/lines.ts';
import { type Turn, turnAt } from '../../session/transcript.ts';
import { mainTurnOf, type Strand, timeAt } from './strands.ts';
import type { Stretch, WhyHit } from './types.ts';

export interface Place {
  path: string;
  line: number;
}

export interface Finding {
  role: WhyHit['role'];
  strand: Strand;
  /** The offset of the call. */
  at: number;
  place?: Place;
  movedBy?: string[];
}

const ROLES: WhyHit['role'][] = ['wrote', 'adjusted', 'removed', 'committed'];
/** A request this short, such as "yes, go ahead", needs the one before it. */
const SHORT_REQUEST_BYTES = 40;

/** One hit for each turn and role. The turn with the most lines is first. */
export async function hitsOf(context: Context, findings: Finding[]): Promise<WhyHit[]> {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    const { role, strand, at } = finding;
    const key = `${role} ${strand.session.id} ${strand.ref(turnAt(strand.dialogue, at)?.at ?? 0)}`;
    groups.get(key)?.push(finding) ?? groups.set(key, [finding]);
  }
  const ranked = [...groups.values()].sort(
    (a, b) => ROLES.indexOf(a[0].role) - ROLES.indexOf(b[0].role) || b.length - a.length,
  );
  const hits = [];
  for (const group of ranked) hits.push(await hitOf(context, group));
  return hits;
}

export function stretchesOf(places: Place[]): Stretch[] {
  const files = new Map<string, Stretch['lines']>();
  for (const { path, line } of places.toSorted((a, b) => a.line - b.line)) {
    const lines = files.get(path) ?? [];
    const last = lines.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else files.set(path, lines).get(path)?.push([line, line]);
  }
  return [...files].map(([path, lines]) => ({ path, lines }));
}

async function hitOf(context: Context, group: [Finding, ...Finding[]]): Promise<WhyHit> {
  const [{ role, strand, at }] = group;
  const { session, parent, dialogue } = strand;
  const time = (await timeAt(context, strand, at)) ?? session.lastActive;
  const own = turnAt(dialogue, at);
  const main = parent ?? strand;
  const turn = await mainTurnOf(context, strand, at);
  const request = turn && requestOf(turn);
  const isShort = request !== undefined && byteLength(request.text()) <= SHORT_REQUEST_BYTES;
  const earlier = main.dialogue.turns.findLast(({ number, rewound }) => number < (turn?.number ?? 0) && !rewound);
  const said = (own ? linesOf(own) : []).filter(({ speaker, text }) => speaker === 'assistant' && text());
  return {
    sessionId: session.id,
    client: session.client,
    role,
    ref: strand.ref(at),
    time: new Date(time).toISOString(),
    turn: turn?.number ?? 1,
    rewound: turn?.rewound ?? false,
    request: request?.text() ?? '',
    requestRef: request ? main.ref(request.at) : null,
    isPlan: request !== undefined && main.plans.includes(request.at),
    earlierRequest: (isShort && earlier ? requestOf(earlier)?.text() : undefined) ?? null,
    assignment: (parent && own && requestOf(own)?.text()) ?? null,
    remark: said.findLast((line) => line.at <= at)?.text() ?? null,
    reply: said.findLast((line) => line.at > at)?.text() ?? null,
    files: stretchesOf(group.flatMap(({ place }) => place ?? [])),
    movedBy: [...new Set(group.flatMap(({ movedBy }) => movedBy ?? []))],
  };
}

function requestOf(turn: Turn): Line | undefined {
  return linesOf(turn).find(({ speaker, mark }) => speaker === 'user' && mark !== 'doubtful' && mark !== 'undelivered');
}
