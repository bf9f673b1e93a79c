// Lets a person choose among unfinished and recent work.
import stringWidth from 'string-width';
import type { ListedSession } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import { baseName } from '../../core/paths.ts';
import { titleText } from '../../core/text/excerpt.ts';
import { fold } from '../../core/text/fold.ts';
import { oneLine } from '../../core/text/text.ts';
import { isUnderWay, openWorkLabel, shortEnding } from '../../core/words/labels.ts';
import { age, type View } from '../../core/words/view.ts';
import type { Context } from '../../session/context.ts';
import { noSession, recentSessions } from '../../session/find.ts';
import { readListing } from '../../session/glance.ts';
import { waits } from '../../session/latest.ts';
import { cutCommitOf } from '../../work/commits/cut-commit.ts';
import { History } from '../log/index.ts';
import type { Option } from './prompts.ts';
import type { Terminal } from './terminal.ts';
import { pickerWords } from './words.ts';

const OWN_SESSIONS = 30;
const ALL_SESSIONS = 60;
/** So few of this project's finished sessions come first that other projects' unfinished work stays in sight. */
const OWN_FINISHED = 3;
const GROUPS = ['here', 'elsewhere', 'rest'] as const;
const PLACE_COLUMNS = 14;
/** More than a wide terminal shows. */
const TITLE_BYTES = 600;
const GAP = '  ';
/** `…` is one column wide in some terminals and two in others. */
const CUT = '...';
/** For the cursor, and for marks such as `·` that a Japanese terminal draws two columns wide. */
const MARGIN = 6;

interface Work {
  session: Session;
  listing: ListedSession;
  isLeft: boolean;
  group: (typeof GROUPS)[number];
}

/** Undefined if the person chose none. */
export async function pickSession(context: Context, terminal: Terminal): Promise<Session | undefined> {
  const { view, host } = context;
  const say = pickerWords[view.lang];
  const works = await recentWork(context);
  if (works.length === 0) throw noSession(context, undefined);
  const listings = context.clean(
    works.map(({ listing }) => listing),
    withoutBriefings,
  );
  const options = optionsOf(listings, view, terminal.columns - MARGIN).map((option, index) => {
    const { id, cwd, branch, client, title, firstRequest, lastRequest } = listings[index] as ListedSession;
    // Tab types the row's whole name, which must still find it.
    const text = fold([option.name, id, cwd, branch, client, title, firstRequest, lastRequest].join(' '));
    return { option, text, group: works[index]?.group };
  });
  // Clears the progress bar.
  host.err('');
  const chosen = await terminal.filterAndChoose(say.question, (typed) => {
    const terms = fold(typed).split(/\s+/);
    const fitting = options.filter(({ text }) => terms.every((term) => text.includes(term)));
    return GROUPS.flatMap((name) => {
      const rows = fitting.filter(({ group }) => group === name).map(({ option }) => option);
      return rows.length > 0 ? [say.groups[name], ...rows] : [];
    });
  });
  return chosen === undefined ? undefined : works[chosen]?.session;
}

/** Unfinished work first, then the newest. */
async function recentWork(context: Context): Promise<Work[]> {
  const own = await recentSessions(context, context.project, OWN_SESSIONS);
  const ownIds = new Set(own.map(({ id }) => id));
  const others = (await recentSessions(context, undefined, ALL_SESSIONS)).filter(({ id }) => !ownIds.has(id));
  const sessions = [...own.slice(0, OWN_SESSIONS), ...others.slice(0, ALL_SESSIONS)];
  const history = await History.since(context, undefined, Math.min(...sessions.map(({ lastActive }) => lastActive)));
  const works: Work[] = [];
  let ownFinished = 0;
  for (const [index, session] of sessions.entries()) {
    context.progress(index, sessions.length);
    const listing = await context.attempt(async () => ({
      ...(await readListing(context, session)),
      cutCommit: await cutCommitOf(context, session),
    }));
    if (!listing || session.continuedIn) continue;
    const activity = waits(listing) ? await history.activityOf(session) : undefined;
    const successor = activity && (await history.successorOf(activity));
    const isLeft = !!activity && !successor;
    const isHere = ownIds.has(session.id) && (isLeft || ownFinished++ < OWN_FINISHED);
    const ending = successor ? { ...listing.ending, cause: 'continued' as const } : listing.ending;
    const group = isHere ? 'here' : isLeft ? 'elsewhere' : 'rest';
    works.push({ session, listing: { ...listing, ending }, isLeft, group });
  }
  return works.sort((a, b) => Number(b.isLeft) - Number(a.isLeft) || b.session.lastActive - a.session.lastActive);
}

/** A row each, in columns. An option's value is its index. */
function optionsOf(listings: ListedSession[], view: View, columns: number): Option<number>[] {
  const { question, lastRequest } = pickerWords[view.lang];
  const rows = listings.map((listing) => [
    age(listing.lastActive, { ...view, say: { ...view.say, ago: pickerWords[view.lang].ago } }),
    stateOf(listing, view),
    clipped(oneLine(baseName(listing.cwd)), PLACE_COLUMNS),
  ]);
  const widthOf = (column: number): number => Math.max(...rows.map((cells) => stringWidth(cells[column] ?? '')));
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return listings.map((listing, index) => {
    const cells = rows[index]?.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - stringWidth(cell)));
    const title = titleText(listing.title ?? listing.firstRequest, TITLE_BYTES);
    return {
      value: index,
      name: clipped([...(cells ?? []), title].join(GAP), columns),
      short: clipped(`${listing.shortId} ${title}`, columns - stringWidth(question.message)),
      description: [...detailsOf(listing, view), ...inTwoLines(lastRequest + oneLine(listing.lastRequest), columns)]
        .map((line) => clipped(line, columns))
        .join('\n'),
    };
  });
}

function stateOf({ ending, dismissed, cutCommit }: ListedSession, view: View): string {
  const { states } = pickerWords[view.lang];
  if (dismissed) return view.say.dismissed;
  if (cutCommit) return states.committed;
  if (ending.cause === 'usage_limit' || ending.cause === 'continued') return states[ending.cause];
  return isUnderWay(ending) ? states.running : shortEnding(ending, view);
}

function detailsOf(listing: ListedSession, view: View): string[] {
  const { shortId, client, branch, cwd, ending, running } = listing;
  const { say } = view;
  const words = pickerWords[view.lang];
  const facts = (...parts: (string | false | null)[]): string => oneLine(parts.filter(Boolean).join(' · '));
  return [
    facts(shortId, client, branch, cwd),
    words.ending +
      facts(
        say.details[ending.cause],
        running && ending.cause !== 'running' && say.running,
        openWorkLabel(listing, view),
      ),
  ];
}

const segmenter = new Intl.Segmenter();

/** As much of the text's beginning as fits. */
function head(text: string, columns: number): string {
  let width = 0;
  for (const { segment, index } of segmenter.segment(text)) {
    width += stringWidth(segment);
    if (width > columns) return text.slice(0, index);
  }
  return text;
}

function clipped(text: string, columns: number): string {
  return head(text, columns) === text ? text : `${head(text, columns - CUT.length)}${CUT}`;
}

/** The second line may be empty, so that the list keeps its height. */
function inTwoLines(text: string, columns: number): string[] {
  const fitting = head(text, columns);
  const first = fitting === text ? text : fitting.replace(/ \w{1,20}$/, '');
  return [first, `  ${text.slice(first.length).trimStart()}`];
}
