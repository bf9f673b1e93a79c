// Finds the turns behind some lines of a file, or behind a commit.
import { dirname, join } from 'node:path';
import { type Commit, changesOf } from '../../core/git/history.ts';
import { relativeTo } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { projectAt } from '../../session/project.ts';
import { Checkout } from './checkout.ts';
import { type FileLine, type Finding, hitsOf, stretchesOf } from './hits.ts';
import { originsOf } from './line-diff.ts';
import { isTelling, Lines, linesOf, locate } from './lines.ts';
import type { Revision } from './revisions.ts';
import { forkSourcesOf, ProjectSessions } from './sessions.ts';
import { type FileTarget, targetOf } from './target.ts';
import { Timelines } from './timelines.ts';
import { type Adjustment, trace, type Verdict } from './trace.ts';
import type { Why } from './types.ts';

/** `isUnclear`: a session wrote such a line, but it cannot be told whether it is this one. */
export type Answer = Why & { isUnclear: boolean };

interface Traced {
  place: FileLine;
  /** Undefined for a line of which a commit changed only the spacing or punctuation. */
  verdict: Verdict | undefined;
  adjustments: Adjustment[];
}

interface Sources {
  checkout: Checkout;
  sessions: ProjectSessions;
  /** When the commit before the lines was made. */
  since: number | undefined;
}

const DAY = 86_400_000;
/** Git's times are whole seconds. */
const SECOND = 1000;
/** How long a command may take to commit, with its hooks and the checks before it. */
const COMMIT_MS = 600_000;

export async function answerWhy(context: Context, typed: string): Promise<Answer> {
  const checkout = await Checkout.open(context);
  const target = await targetOf(context, checkout, typed);
  if (!('path' in target)) return aboutCommit(context, checkout, target);
  // A worktree inside the checkout has a history of its own.
  const file = join(checkout.top, target.path);
  const project = projectAt(context.host, dirname(file));
  const isLinked = project.repository?.commonDirectory === context.project.repository?.commonDirectory;
  if (!isLinked || !project.repository || checkout.isTop(project.repository.checkout))
    return aboutFile(context, checkout, target);
  const inner = await Checkout.open({ ...context, project });
  return aboutFile({ ...context, project }, inner, { ...target, path: relativeTo(inner.top, file) });
}

async function aboutFile(context: Context, checkout: Checkout, { path, text, range }: FileTarget): Promise<Answer> {
  const lines = Lines.of(text);
  const [first, last] = range ?? [1, lines.keys.length];
  const blame = await checkout.blameOf(path);
  const committed = new Lines(blame.map((line) => line.text));
  const asked = Array.from({ length: last - first + 1 }, (_, offset) => {
    const spot = { lines, index: first - 1 + offset };
    const index = locate(spot, committed);
    return { spot, commit: typeof index === 'number' ? blame[index]?.commit : undefined };
  });
  const oldest = asked.reduce((time, { commit }) => Math.min(time, commit?.authored ?? Infinity), Infinity);
  const previous = (await checkout.versionsOf(path)).find(({ commit }) => commit.authored < oldest);
  const traceAll = async (timelines: Timelines): Promise<Traced[]> => {
    const timeline = await timelines.of(path);
    const traced = [];
    for (const { spot, commit } of asked) {
      context.progress(traced.length, asked.length);
      const times = { since: commit?.authored ?? Infinity, committed: (commit?.committed ?? Infinity) + SECOND };
      const adjustments: Adjustment[] = [];
      const position = timeline.revisions.length;
      const verdict = await trace(timelines, { timeline, position, spot, ...times, movers: [], adjustments });
      traced.push({ place: { path, line: spot.index + 1 }, verdict, adjustments });
    }
    return traced;
  };
  const sessions = new ProjectSessions(context);
  const traced = await traceRecentFirst(context, { checkout, sessions, since: previous?.commit.authored }, traceAll);
  const single = range && first === last ? asked[0] : undefined;
  return {
    target: range ? `${path}:${[...new Set(range)].join('-')}` : path,
    commit: single?.commit ? { id: single.commit.id, subject: single.commit.subject } : null,
    text: single ? (linesOf(text)[first - 1] ?? '') : null,
    ...(await explained(sessions, traced, [])),
  };
}

async function aboutCommit(context: Context, checkout: Checkout, commit: Commit): Promise<Answer> {
  checkout.tip = commit;
  const changes = (await checkout.ask((top) => changesOf(top, commit))) ?? [];
  const parent = await checkout.commitNamed(`${commit.id}^`);
  const until = commit.committed + SECOND;
  const isSinceParent = ({ time }: Adjustment): boolean => time > (parent?.authored ?? -Infinity);
  let removals: Finding[] = [];
  const traceAll = async (timelines: Timelines): Promise<Traced[]> => {
    const traced = [];
    removals = [];
    for (const [done, { path, before, after }] of changes.entries()) {
      const [old, lines] = [Lines.of(before), Lines.of(after)];
      const origins = originsOf(old, lines);
      const timeline = await timelines.of(path);
      const position = timeline.revisions.findLastIndex(({ time }) => time <= until) + 1;
      const start = { timeline, position, since: commit.authored, committed: until, movers: undefined };
      for (const [index, origin] of origins.entries()) {
        context.progress(done + index / origins.length, changes.length);
        if (origin !== undefined && old.texts[origin] === lines.texts[index]) continue;
        const adjustments: Adjustment[] = [];
        const verdict = await trace(timelines, { ...start, spot: { lines, index }, adjustments });
        const place = { path, line: index + 1 };
        if (origin === undefined) traced.push({ place, verdict, adjustments });
        else traced.push({ place, verdict: undefined, adjustments: adjustments.filter(isSinceParent) });
      }
      const lost = new Set(old.keys.filter((key) => isTelling(key) && lines.placesOf(key).length === 0));
      removals = removals.concat(removersOf(timeline.revisions.slice(0, position), lost));
    }
    return traced;
  };
  const sessions = new ProjectSessions(context);
  const since = parent && Math.min(parent.authored, commit.authored);
  const traced = await traceRecentFirst(context, { checkout, sessions, since }, traceAll);
  const others = [...removals, ...(await committerOf(sessions, commit))];
  const { id, subject } = commit;
  return { target: id, commit: { id, subject }, text: null, ...(await explained(sessions, traced, others)) };
}

/** Reads the sessions since the commit before, and the older ones only if those do not settle every line. */
async function traceRecentFirst(
  context: Context,
  { checkout, sessions, since = -Infinity }: Sources,
  traceAll: (timelines: Timelines) => Promise<Traced[]>,
): Promise<Traced[]> {
  const from = since - DAY;
  await sessions.readSince(from);
  const traced = await traceAll(new Timelines(context, checkout, sessions));
  const isSettled = ({ verdict }: Traced): boolean =>
    typeof verdict === 'object' &&
    (verdict.author.transcript.session.started ?? from) >= from &&
    forkSourcesOf(verdict.author.transcript).length === 0;
  if (traced.every(isSettled) || !(await sessions.readSince(-Infinity))) return traced;
  return traceAll(new Timelines(context, checkout, sessions));
}

/** For each line, the edit that took it out of the last state that had it. */
function removersOf(revisions: Revision[], lost: Set<string>): Finding[] {
  return [...lost].flatMap((key) => {
    const last = revisions.findLast(({ lines, edit }) => (edit?.before ?? lines).placesOf(key).length > 0);
    return last?.edit && last.lines.placesOf(key).length === 0 ? [{ role: 'removed', author: last.edit.author }] : [];
  });
}

/** A rebase or an amendment changes a commit's id, and keeps its subject and the time of its making. */
async function committerOf(sessions: ProjectSessions, commit: Commit): Promise<Finding[]> {
  for (const { transcript, accounts } of sessions.ledgers) {
    for (const { conversation, effects } of accounts) {
      for (const { kind, id, text, at } of effects) {
        if (kind !== 'commit') continue;
        const author = { transcript, conversation, at };
        const delay = text === commit.subject ? ((await sessions.timeOf(author)) ?? 0) - commit.authored : Infinity;
        if ((id && commit.id.startsWith(id)) || (delay >= 0 && delay < COMMIT_MS))
          return [{ role: 'committed', author }];
      }
    }
  }
  return [];
}

async function explained(
  sessions: ProjectSessions,
  traced: Traced[],
  others: Finding[],
): Promise<Pick<Answer, 'hits' | 'unexplained' | 'isUnclear'>> {
  const findings = traced.flatMap(({ place, verdict, adjustments }): Finding[] => [
    ...(typeof verdict === 'object' ? [{ role: 'wrote' as const, ...verdict, place }] : []),
    ...adjustments.map(({ author }) => ({ role: 'adjusted' as const, author, place })),
  ]);
  return {
    hits: await hitsOf(sessions, [...findings, ...others]),
    unexplained: stretchesOf(traced.flatMap(({ place, verdict }) => (typeof verdict === 'string' ? [place] : []))),
    isUnclear: traced.some(({ verdict }) => verdict === 'unclear'),
  };
}
