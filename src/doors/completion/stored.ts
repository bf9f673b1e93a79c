// The offers that come from the disk: sessions, and the memory's documents.
import type { Host } from '../../core/host.ts';
import { CLIENT_NAMES, type Session } from '../../core/model/session.ts';
import { clipEnd, oneLine } from '../../core/text/text.ts';
import type { Language } from '../../core/words/language.ts';
import { age } from '../../core/words/view.ts';
import { CONVENTIONAL, notesIn } from '../../features/memory/store/store.ts';
import { storeOf } from '../../features/memory/stores.ts';
import type { Context, Settings } from '../../session/context.ts';
import { normalId, recentSessions } from '../../session/find.ts';
import { readListing } from '../../session/glance.ts';
import type { Token } from '../cli/options.ts';
import { withContext } from '../context.ts';

export interface Offer {
  word: string;
  about?: string | undefined;
}

const MOST_SESSIONS = 20;
const TITLE_BYTES = 120;
/** A title takes a reading of its session, once. Those that do not fit in this time come at a later Tab. */
const TITLES_MS = 400;
/** Ids and documents' names come from file names. Bash puts an offer on the line as it is, so it must need no quotes. */
const BARE_WORD = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u;

/** Where the options typed so far say to look. */
export function settingsIn(tokens: Token[], lang: Language, host: Host): Settings {
  const given = (name: string): string[] =>
    tokens.flatMap((token) => (token.kind === 'option' && token.name === name ? (token.value ?? '') : []));
  // The shell has not expanded these words yet.
  const folder = (name: string): string | undefined =>
    given(name)
      .at(-1)
      ?.replace(/^~(?=$|\/)|\$(\w+)|\$\{(\w+)\}/g, (_, bare, braced = bare) =>
        braced ? (host.env[braced] ?? '') : host.home,
      );
  return {
    lang,
    all: given('all').length > 0,
    project: folder('project'),
    projectsDir: folder('projects-dir'),
    client: CLIENT_NAMES.find((name) => name === normalId(given('client').at(-1) ?? '')),
    exclude: given('exclude'),
  };
}

/** Newest first. */
export function sessionOffers(host: Host, settings: Settings, start: string, isDescribed: boolean): Promise<Offer[]> {
  const wordOf = ({ shortId, id }: Pick<Session, 'shortId' | 'id'>): string | undefined =>
    [shortId, id].find((word) => word.startsWith(start) && BARE_WORD.test(word));
  return withContext(host, settings, async (context) => {
    const { client, project, view } = context;
    const fitting = { ...client, listFiles: (roots?: string[]) => client.listFiles(roots).filter(wordOf) };
    const found = await recentSessions(
      { ...context, client: fitting },
      settings.all ? undefined : project,
      MOST_SESSIONS,
    );
    const sessions = found.slice(0, MOST_SESSIONS);
    const titles = isDescribed ? await titlesOf(context, sessions) : [];
    return sessions.map((session, index) => ({
      word: wordOf(session) ?? '',
      about: [age(session.lastActive, view), titles[index]].filter(Boolean).join(' · '),
    }));
  });
}

async function titlesOf(context: Context, sessions: Session[]): Promise<string[]> {
  const deadline = context.host.clock() + TITLES_MS;
  const titles: string[] = [];
  for (const session of sessions) {
    if (context.host.clock() > deadline) break;
    const listing = await context.attempt(() => readListing(context, session));
    titles.push(listing?.title ?? listing?.firstRequest ?? '');
  }
  return context.clean(titles).map((title) => clipEnd(oneLine(title), TITLE_BYTES));
}

export function documentOffers(host: Host, settings: Settings): Promise<Offer[]> {
  return withContext(host, settings, async (context) => {
    const names = new Set([...CONVENTIONAL, ...notesIn(storeOf(context).directory).keys()]);
    return [...names].filter((word) => BARE_WORD.test(word)).map((word) => ({ word }));
  });
}
