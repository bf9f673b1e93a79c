// One page of a conversation with all its texts, for the viewer.
import * as z from 'zod/mini';
import type { Briefing, Facts, UserWords } from '../../../core/model/briefing.ts';
import type { Mark } from '../../../core/model/mark.ts';
import { withoutBriefings } from '../../../core/own-output.ts';
import { refMaker } from '../../../core/ref.ts';
import { mapStrings } from '../../../core/text/map-strings.ts';
import { clipEnd } from '../../../core/text/text.ts';
import { textOf } from '../../../features/log/items.ts';
import { type Place, placeOf } from '../../../features/show/target.ts';
import { command } from '../../../session/command/command.ts';
import { count } from '../../../session/command/fields.ts';
import type { Context } from '../../../session/context.ts';
import { markIn } from '../../../session/lines.ts';
import { projectRoot } from '../../../session/project.ts';
import type { Conversation, Entry as TranscriptEntry } from '../../../session/transcript.ts';
import { plainLine } from '../markdown.ts';
import { contentOf, type Source } from './entries.ts';
import { type Activity, agentLinkOf, readChat } from './read.ts';
import { stampOf } from './stamp.ts';
import type { AgentLink, Entry, OutlineRow } from './types.ts';

const PAGE_ENTRIES = 100;
/** A page that follows a running session grows to this many. */
const MAX_JOINED_PAGES = 10;
const TITLE_BYTES = 160;

export interface Timeline extends Pick<Facts, 'session' | 'ending'> {
  place: Place;
  project: string;
  title: string;
  activity: Activity;
  stamp: string;
  /** The id or the ref that opens this conversation. */
  address: string;
  /** Set if the conversation is a subagent's. */
  subagent: Partial<AgentLink> | undefined;
  agents: AgentLink[];
  /** Only the first page of a session's own conversation has it. */
  briefing: Briefing | undefined;
  outline: OutlineRow[];
  entries: Entry[];
  /** The entries are those of the pages from `page` to `lastPage`. */
  page: number;
  lastPage: number;
  pages: number;
}

const input = z.object({ target: z.string(), page: count(1), onward: z.optional(z.boolean()) });

export default command({ input, run: (asked, context) => timelineOf(context, asked) });

/** For a ref, the page that holds it. */
async function timelineOf(context: Context, asked: z.output<typeof input>): Promise<Timeline> {
  const place = await placeOf(context, asked.target, undefined);
  const { session, path, record } = place;
  // Taken first, so that what is written during the reading counts as a change.
  const stamp = stampOf(context, place);
  const chat = await readChat(context, place, !record && path === session.path && (asked.page ?? 1) === 1);
  const { conversation, facts, briefing, activity, subagent } = chat;
  const { title } = facts.session;
  const items = itemsOf(conversation);
  const aimed = record ? indexAt(items, record.at) : -1;
  const pages = pageOf(items.length - 1);
  const page = Math.min(pages, asked.page ?? pageOf(aimed));
  const lastPage = asked.onward ? Math.min(pages, page + MAX_JOINED_PAGES - 1) : page;
  const agents = facts.agents.map((agent) => agentLinkOf(agent, chat));
  const range = { from: (page - 1) * PAGE_ENTRIES, to: lastPage * PAGE_ENTRIES, aimed };
  return {
    place,
    project: projectRoot(context.host, session.exported?.checkout ?? session.cwd),
    title: headline(
      context,
      title === null
        ? (facts.requests.find(({ mark }) => mark !== 'doubtful') ?? { text: session.shortId })
        : { text: title },
    ),
    session: facts.session,
    ending: facts.ending,
    activity,
    stamp,
    address: subagent ? agentAddress(place) : session.id,
    subagent: subagent && (agents.find(({ id }) => id === subagent.id) ?? {}),
    agents,
    outline: outlineOf(context, items),
    entries: await entriesOf({ context, place, chat }, items, range),
    briefing: briefing && mapStrings(briefing, withoutBriefings),
    page,
    lastPage,
    pages,
  };
}

interface ChatItem {
  event: TranscriptEntry;
  turn: number;
  mark: Mark | undefined;
}

const SHOWN = new Set('request assignment reply summary scheduled call apiError retry interrupt turnLimit'.split(' '));

function itemsOf({ turns }: Conversation): ChatItem[] {
  return turns.flatMap((turn) =>
    turn.entries.flatMap((event) =>
      SHOWN.has(event.kind) ? { event, turn: turn.number, mark: markIn(turn, event) } : [],
    ),
  );
}

/** An agent in the session's own file has no name but a ref into it. */
function agentAddress({ agent, record, handle }: Place): string {
  return agent === undefined && record ? record.ref : handle;
}

function pageOf(index: number): number {
  return Math.floor(Math.max(0, index) / PAGE_ENTRIES) + 1;
}

function headline({ clean }: Context, { text, isPlan }: Pick<UserWords, 'text' | 'isPlan'>): string {
  return clipEnd(plainLine(textOf({ text: clean(text, withoutBriefings), isPlan })), TITLE_BYTES);
}

/** The item in the record, or the call that the record answers, or else the item before it. */
function indexAt(items: ChatItem[], at: number): number {
  const places = [
    items.findIndex(({ event }) => event.at === at),
    items.findIndex(({ event }) => event.kind === 'call' && event.result?.at === at),
    items.findLastIndex(({ event }) => event.at < at),
  ];
  return places.find((index) => index >= 0) ?? 0;
}

function outlineOf(context: Context, items: ChatItem[]): OutlineRow[] {
  const rows = new Map<number, OutlineRow>();
  for (const [index, { event, turn, mark }] of items.entries()) {
    const row = rows.get(turn) ?? { turn, page: pageOf(index), text: '', mark };
    if (event.kind === 'request' || event.kind === 'assignment') row.text ||= headline(context, event);
    rows.set(turn, row);
  }
  return [...rows.values()];
}

async function entriesOf(
  source: Source,
  items: ChatItem[],
  { from, to, aimed }: { from: number; to: number; aimed: number },
): Promise<Entry[]> {
  const { session, agent } = source.place;
  const entries: Entry[] = [];
  for (const [offset, { event, turn, mark }] of items.slice(from, to).entries()) {
    const index = from + offset;
    const content = await contentOf(source, event);
    if (!content) continue;
    const ref = refMaker(session.shortId, (event.kind === 'reply' && event.agentId) || agent)(event.at);
    // One record may give several entries, as a patch of several files does.
    const key = `${event.at.toString(36)}-${entries.filter((entry) => entry.ref === ref).length}`;
    entries.push({
      ...content,
      ref,
      key,
      turn,
      mark,
      opensTurn: items[index - 1]?.turn !== turn,
      isTarget: index === aimed,
    });
  }
  return entries;
}
