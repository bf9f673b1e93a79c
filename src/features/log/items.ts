// The words of one bullet in the log.

import type { Row } from '../../core/screen/types.ts';
import { excerpt, titleText } from '../../core/text/excerpt.ts';
import { code, type Inline, joined, strong, words } from '../../core/text/markdown.ts';
import { elsewhereLabel, endingStyle, isUnderWay } from '../../core/words/labels.ts';
import { markLabel, type View } from '../../core/words/view.ts';
import { type Asked, isTelling, type LogEntry, type Made } from './types.ts';
import { logWords } from './words.ts';

export interface Item {
  line: Inline;
  /** The line as columns, for a terminal. */
  cells: Row['cells'];
  below: Inline[];
}

/** More scripted sessions than this in a day and project are only counted, unless they committed. */
export const SHOWN_SCRIPTED = 2;
const SHOWN_REQUESTS = 3;
const TITLE_BYTES = 160;
const QUOTE_BYTES = 240;

export function dayItem(entry: LogEntry, view: View): Item {
  const say = logWords[view.lang];
  const { branch, shortId, scripted, reply, made } = entry;
  const gist = reply && gistOf(reply.text);
  return {
    line: joined(
      [
        titleOf(entry, view),
        scripted && say.scripted,
        stateOf(entry, view),
        branch && words(branch, 60),
        words(shortId),
      ],
      ' · ',
    ),
    cells: cellsOf(entry, view, [scripted && say.scripted, branch].filter(Boolean).join(' · ')),
    below: [
      ...(scripted ? [] : requestLines(entry, view)),
      gist && [say.agent, ': ', quote(gist, view)],
      ...made.toSorted((a, b) => a.kind.localeCompare(b.kind)).map((item) => madeLine(item, view)),
    ].filter(Boolean),
  };
}

export function openItem(entry: LogEntry, view: View): Item {
  const say = logWords[view.lang];
  const { ending, day, shortId, requests, topic } = entry;
  const isCut = ending?.reason !== 'completed';
  const last = isCut && !(ending && isUnderWay(ending)) ? (requests.findLast(isTelling) ?? topic) : undefined;
  return {
    line: joined([titleOf(entry, view), isCut && stateOf(entry, view), day, words(shortId)], ' · '),
    cells: cellsOf(entry, view, day),
    below: [last && !isTitle(entry, last) && requestLine(last, say.asked, view), ...openLines(entry, view)].filter(
      Boolean,
    ),
  };
}

function cellsOf(entry: LogEntry, view: View, note: string): Row['cells'] {
  const { shortId, ending, continuedIn } = entry;
  const [state, detail] = stateParts(entry, view);
  return [
    { text: shortId, style: 'ref' },
    { text: titleWords(entry, view), style: 'strong' },
    { text: state, style: ending && !continuedIn ? endingStyle(ending) : 'faint' },
    { text: [detail, note].filter(Boolean).join(' · '), style: 'faint' },
  ];
}

export function openLines({ open }: LogEntry, view: View): Inline[] {
  const say = logWords[view.lang];
  return [
    ...(open?.cutCommit ? [view.say.cutCommit(open.cutCommit)] : []),
    ...(open?.tasks ?? []).map((task) => [say.task, ': ', quote(task, view)]),
    ...(open?.agents ?? []).map((agent) => [say.subagent, ': ', quote(agent, view)]),
  ];
}

/** A script started it, and it committed nothing. */
export function isRoutineRun({ scripted, made }: LogEntry): boolean {
  return scripted && made.length === 0;
}

export function titleOf(entry: LogEntry, view: View): Inline {
  return strong(titleWords(entry, view));
}

function titleWords({ title, topic }: LogEntry, view: View): string {
  const text = title ?? (topic ? textOf(topic) : '');
  return titleText(text, withinShare(TITLE_BYTES, view)) || logWords[view.lang].untitled;
}

/** With no title, a request stands in its place and is not repeated below. */
function isTitle({ title, topic }: LogEntry, request: Asked): boolean {
  return title === null && request.ref === topic?.ref;
}

export function stateOf(entry: LogEntry, view: View): string {
  const [state, detail] = stateParts(entry, view);
  return detail ? view.say.ending(state, detail) : state;
}

function stateParts({ ending, continuedIn }: LogEntry, { say, lang }: View): [state: string, detail?: string] {
  const { goesOn, running, unconfirmed } = logWords[lang];
  if (!ending) return [goesOn];
  if (continuedIn) return [logWords[lang].continuedIn(continuedIn.shortId)];
  if (ending.cause === 'running') return [running];
  if (ending.cause === 'maybe_running') return [say.maybeWorking];
  if (ending.cause === 'continued') return [say.details.continued];
  if (ending.cause === 'plan_closed') return [logWords[lang].planClosed];
  if (ending.cause === 'unconfirmed') return [unconfirmed];
  const reason = say.reasons[ending.reason];
  return ending.cause === 'finished' ? [reason] : [reason, say.details[ending.cause]];
}

/** The request that the day was about, and the longest of the others, in the order in which they were made. */
function requestLines(entry: LogEntry, view: View): Inline[] {
  const say = logWords[view.lang];
  const { requests, topic } = entry;
  const said = requests.filter(({ source }) => source !== 'answer');
  const isTopic = ({ ref }: Asked): boolean => ref === topic?.ref;
  const weight = (request: Asked): number => (isTopic(request) ? Infinity : Buffer.byteLength(request.text));
  const candidates = said.some(isTelling)
    ? said.filter((request) => isTelling(request) || request.mark === 'undelivered')
    : said;
  const distinct = candidates.filter(
    ({ text }, index) => candidates.findIndex((other) => other.text === text) === index,
  );
  const chosen = distinct.toSorted((a, b) => weight(b) - weight(a)).slice(0, SHOWN_REQUESTS);
  const shown = distinct.filter((request) => chosen.includes(request) && !isTitle(entry, request));
  const others = said.length - chosen.length;
  return [
    topic && !requests.some(isTopic) && !isTitle(entry, topic) && requestLine(topic, say.askedEarlier, view),
    ...shown.map((request) => [
      requestLine(request, say.asked, view),
      request === shown.at(-1) && others > 0 && say.moreMessages(others),
    ]),
  ];
}

function requestLine(request: Asked, label: string, view: View): Inline {
  const lead = joined([request.isPlan ? logWords[view.lang].plan : label, markLabel(request, view)], ' ');
  return [lead, ': ', quote(textOf(request), view)];
}

/** A plan goes by its heading. */
export function textOf({ text, isPlan }: { text: string; isPlan?: boolean | undefined }): string {
  return (isPlan && /^#{1,3} +(.+)/m.exec(text)?.[1]) || text;
}

function madeLine({ kind, id, text, place }: Made, view: View): Inline {
  const say = logWords[view.lang];
  if (kind === 'pull_request') return id ? [say.pullRequest, ': ', words(id)] : say.openedPullRequest;
  const commit = [joined([say.commit, code(id.slice(0, 10))], ' '), elsewhereLabel(place, view)];
  return joined([commit, quote(text, view)], ': ');
}

/** A reply's opening prose as one line, without the marks that only dress it. */
function gistOf(reply: string): string {
  const [prose = ''] = reply.slice(0, 2000).split(/^ *(?:```|\|)/m);
  const lines = prose
    .split('\n')
    .filter((line) => !/^ *(?:#{1,6} |[-*_]{3,}$|\*\*[^*.。!！]+\*\*$)/.test(line))
    .map((line) => line.replace(/^ *(?:[-*>]|\d+\.) +|\*\*/g, '').trim())
    .filter(Boolean);
  const separator = /[\u3040-\u30ff]/.test(prose) ? ' /' : ';';
  const isClosed = (line: string): boolean => line === lines.at(-1) || /[.!?:;,。！？：、]$/.test(line);
  // What a last colon led into was left out.
  return lines
    .map((line) => (isClosed(line) ? line : line + separator))
    .join(' ')
    .replace(/[:：]$/, ' …');
}

/** Somebody's words. Their code spans stay code, and all else is text. */
function quote(text: string, view: View): Inline {
  return excerpt(text, withinShare(QUOTE_BYTES, view))
    .split(/(?<!`)`([^`]+)(?:`(?!`)|(?<=…)$)/)
    .map((piece, index) => (index % 2 === 1 ? code(piece) : piece));
}

/** A small budget must still hold a whole bullet. */
function withinShare(bytes: number, { budget }: View): number {
  return Math.min(bytes, Math.floor(budget / 10));
}
