import type { Facts } from '../core/model/briefing.ts';
import type { Link } from '../core/model/event.ts';
import type { Session, SessionFile } from '../core/model/session.ts';
import { type Context, shellWord } from '../session/context.ts';
import { answersTo, withoutStubs } from '../session/find.ts';
import { readTranscript } from '../session/read.ts';
import { before, entriesOf } from '../session/transcript.ts';
import { carryForward } from './carry.ts';
import { type Reading, readFacts, readingOf } from './facts.ts';

const MAX_SESSIONS = 100;
/** A session that read more briefings than this was looking around; its first and last say most. */
const MAX_LINKS = 2;

/** The facts, with what the sessions before them asked for and left open. `met` is told of each of them. */
export async function withChain(
  context: Context,
  { session: latest, facts }: Pick<Reading, 'session' | 'facts'>,
  met?: (earlier: Session) => void,
): Promise<Facts> {
  if (facts.links.length === 0) return facts;
  const { client } = context;
  const files = withoutStubs(client.listFiles(undefined, true));
  const seen = new Set([facts.session.id]);
  let remnants: Promise<Session[] | undefined> | undefined;

  const find = async (link: Link, later: Session): Promise<Session | undefined> => {
    const isIt = (file: SessionFile): boolean => answersTo(file, link.id.toLowerCase());
    // Someone else's session must not pass for the user's, nor draw the user's own sessions in by naming them.
    const isForeign = link.imported !== undefined || later.exported?.isImported;
    const file = isForeign ? undefined : files.find(isIt);
    if (file) return context.attempt(() => client.probe(file));
    const exported = (await context.exportedSessions({ link, later })).find(isIt);
    if (exported || isForeign) return exported;
    remnants ??= context.attempt(() => client.remnants());
    return (await remnants)?.find(isIt);
  };

  const follow = async (source: Session, own: Facts): Promise<Facts> => {
    const inherited: [Link, Session | undefined, Facts | undefined][] = [];
    for (const link of chosenLinks(own.links)) {
      const session = await find(link, source);
      if (seen.size >= MAX_SESSIONS || seen.has(session?.id ?? link.id)) continue;
      seen.add(session?.id ?? link.id);
      const earlier = session && (await context.attempt(() => predecessor(context, session, link, own)));
      if (earlier) met?.(session);
      inherited.push([link, session, earlier && (await follow(session, earlier))]);
    }
    let later = own;
    for (const [link, session, earlier] of inherited.reverse()) {
      const { id, via } = link;
      const isImported = link.imported ?? session?.exported?.isImported;
      const imported = isImported ? { handle: session && shellWord(session.path) } : undefined;
      if (earlier) later = carryForward(later, earlier, { via, imported });
      // A copied or renamed transcript also names an id that is nowhere, so only a sure link is reported.
      else if (via !== 'fork') later.chain.unshift({ shortId: id, via, ending: undefined, imported });
    }
    return later;
  };
  return follow(latest, facts);
}

function chosenLinks(links: Link[]): Link[] {
  const distinct = [...new Map(links.map((link) => [link.id, link])).values()];
  const briefings = distinct.filter(({ via }) => via === 'briefing');
  const passedOver = new Set(briefings.slice(1, 1 - MAX_LINKS));
  return distinct.filter((link) => !passedOver.has(link));
}

// A fork holds a copy of its source from the last compaction on, and the source may have gone its own way since.
async function predecessor(context: Context, session: Session, { via }: Link, own: Facts): Promise<Facts | undefined> {
  if (via !== 'fork') return (await readFacts(context, session, { abridged: true })).facts;
  if (own.openingSummary === undefined || session.gone) return undefined;
  const transcript = await readTranscript(context, session, { agents: false });
  const forkPoint = entriesOf(transcript.turns, 'summary').find(({ text }) => text === own.openingSummary);
  return forkPoint && { ...readingOf(before(transcript, forkPoint.at)).facts, agents: [] };
}
