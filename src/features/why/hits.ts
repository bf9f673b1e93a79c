// Says, for the edits that were found, what was asked and said in their turns.

import { byteLength } from '../../core/text/text.ts';
import { type Line, linesOf } from '../../session/lines.ts';
import { type Turn, turnAt } from '../../session/transcript.ts';
import { cached } from './cached.ts';
import type { Author, ProjectSessions } from './sessions.ts';
import type { Stretch, WhyHit } from './types.ts';

export interface FileLine {
  path: string;
  line: number;
}

export interface Finding {
  role: WhyHit['role'];
  author: Author;
  place?: FileLine;
  movers?: Author[];
}

const ROLES: WhyHit['role'][] = ['wrote', 'adjusted', 'removed', 'committed'];
/** A request this short, such as "yes, go ahead", needs the one before it. */
const SHORT_REQUEST_BYTES = 40;

/** One hit for each turn and role. The turn with the most lines is first. */
export async function hitsOf(sessions: ProjectSessions, findings: Finding[]): Promise<WhyHit[]> {
  const turns = new Map<Author, Turn | undefined>();
  const turnOf = ({ author }: Finding): Turn | undefined =>
    cached(turns, author, () => turnAt(author.conversation, author.at));
  const writing = new Set(findings.filter(({ role }) => role === 'wrote').map(turnOf));
  const hits = [];
  for (const role of ROLES) {
    const groups = new Map<Turn | undefined, Finding[]>();
    for (const finding of findings) {
      // Changing a line also removes one, which is no news.
      if (finding.role !== role || (role === 'removed' && writing.has(turnOf(finding)))) continue;
      cached(groups, turnOf(finding), () => []).push(finding);
    }
    for (const group of [...groups.values()].sort((a, b) => b.length - a.length))
      hits.push(await hitOf(sessions, group));
  }
  return hits;
}

export function stretchesOf(places: FileLine[]): Stretch[] {
  const files = new Map<string, Stretch['lines']>();
  for (const { path, line } of places.toSorted((a, b) => a.line - b.line)) {
    const lines = cached(files, path, () => []);
    const last = lines.at(-1);
    if (last && last[1] >= line - 1) last[1] = line;
    else lines.push([line, line]);
  }
  return [...files].map(([path, lines]) => ({ path, lines }));
}

async function hitOf(sessions: ProjectSessions, group: Finding[]): Promise<WhyHit> {
  const { role, author } = group[0] as Finding;
  const { transcript, conversation, at } = author;
  const { session } = transcript;
  const time = (await sessions.timeOf(author)) ?? session.lastActive;
  const own = turnAt(conversation, at);
  const turn = await sessions.turnOf(author);
  const request = turn && requestOf(turn);
  const isShort = request !== undefined && byteLength(request.text()) <= SHORT_REQUEST_BYTES;
  const earlier = transcript.turns.findLast(({ number, rewound }) => number < (turn?.number ?? 0) && !rewound);
  const said = (own ? linesOf(own) : []).filter(({ speaker, text }) => speaker === 'assistant' && text());
  const movers = group.flatMap((finding) => finding.movers ?? []);
  return {
    sessionId: session.id,
    client: session.client,
    role,
    ref: conversation.ref(at),
    time: new Date(time).toISOString(),
    turn: turn?.number ?? 1,
    rewound: turn?.rewound ?? false,
    request: request?.text() ?? '',
    requestRef: request ? transcript.ref(request.at) : null,
    isPlan: request?.entry.kind === 'request' && request.entry.isPlan === true,
    earlierRequest: (isShort && earlier ? requestOf(earlier)?.text() : undefined) ?? null,
    assignment: (conversation !== transcript && own ? requestOf(own)?.text() : undefined) ?? null,
    remark: said.findLast((line) => line.at <= at)?.text() ?? null,
    reply: said.findLast((line) => line.at > at)?.text() ?? null,
    files: stretchesOf(group.flatMap(({ place }) => place ?? [])),
    movedBy: [...new Set(movers.map((mover) => mover.conversation.ref(mover.at)))],
  };
}

function requestOf(turn: Turn): Line | undefined {
  return linesOf(turn).find(({ speaker, mark }) => speaker === 'user' && mark !== 'doubtful' && mark !== 'undelivered');
}
