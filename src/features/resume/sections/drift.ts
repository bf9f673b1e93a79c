import type { Briefing, CloneState, Commit, GitState } from '../../../core/model/briefing.ts';
import { type Entry, entry, sizes } from '../../../core/text/budget.ts';
import { bullet, code, type Inline, joined, words } from '../../../core/text/markdown.ts';
import { pathList } from '../../../core/words/labels.ts';
import { cloneWords } from '../drift/clone-words.ts';
import type { ResumeView } from '../words.ts';
import { type Scene, stateRanks } from './parts.ts';
import { inHistory, rank } from './ranks.ts';

/** How the workspace differs from what the session left. */
export function driftEntries({ drift, session, workspace, choice }: Briefing, scene: Scene): Entry[] {
  const { view } = scene;
  const { say } = view;
  const { directory, branch, commits, files, otherChanges, clone } = drift;
  const sayClone = cloneWords[view.lang];
  const entries: Entry[] = [];
  if (clone) entries.push(...cloneEntries(clone, workspace.directory, scene));
  else if (directory) entries.push(urgent([say.drift.directory, code(directory, 300)]));
  if (!clone && choice.outside && (directory || (!workspace.git && workspace.why === 'no_directory'))) {
    const command = view.command(`--session ${choice.outside} --project .`);
    entries.push(sizes(stateRanks(1), () => bullet([sayClone.offer, code(command)])));
  }
  if (branch && !clone?.missingBranch)
    entries.push(
      entry(rank('goal'), () => bullet([say.drift.branch, code(session.branch ?? '', 100), ' → ', code(branch, 100)])),
    );
  if (commits.length > 0) {
    const label = say.drift.commits(commits.length, commits.length === workspace.git?.log.length);
    entries.push(growing((limit) => [label, commitList(commits.slice(0, limit))]));
  }
  for (const state of ['reverted', 'deleted', 'changed'] as const) {
    const paths = files.filter((file) => file.state === state).map(({ path }) => path);
    const label = clone && state === 'changed' ? sayClone.differs : say.drift[state];
    if (paths.length > 0) entries.push(growing((limit) => [label, pathList(paths, limit, scene)]));
  }
  if (otherChanges.length > 0)
    entries.push(growing((limit) => [say.drift.others, changeList(otherChanges, limit, view)]));
  return entries;
}

/** What a checkout other than the session's own lacks, and how to get it. */
function cloneEntries(clone: CloneState, directory: string, scene: Scene): Entry[] {
  const { lang, say: general } = scene.view;
  const say = cloneWords[lang];
  const { missingBranch, missingCommits, runThere, runHere, lacks, unchecked } = clone;
  if (clone.unrelated) return [urgent([say.unrelated, code(directory, 300), say.notCompared])];
  const entries = [urgent([say.checkedAgainst, code(directory, 300)])];
  if (missingBranch) entries.push(urgent([say.missingBranch, code(missingBranch, 100)]));
  for (const state of ['not_pushed', 'pushed', 'fetched'] as const) {
    const commits = missingCommits.filter((commit) => commit.state === state).reverse();
    const more = (limit: number): Inline => commits.length > limit && general.andMore(commits.length - limit);
    if (commits.length > 0)
      entries.push(growing((limit) => [say.commits[state], commitList(commits.slice(0, limit)), more(limit)], true));
  }
  const listed = (commands: string[]): Inline =>
    joined(
      commands.map((command) => code(command)),
      general.comma,
    );
  const lead = runThere.length > 0 ? [say.runThere, listed(runThere), say.thenHere] : say.runHere;
  if (runHere.length > 0) entries.push(urgent([lead, listed(runHere)]));
  if (lacks.length > 0) entries.push(growing((limit) => [say.lacks, pathList(lacks, limit, scene)], true));
  if (unchecked.length > 0) entries.push(growing((limit) => [say.unchecked, pathList(unchecked, limit, scene)]));
  return entries;
}

function urgent(line: Inline): Entry {
  return entry(rank('goal'), () => bullet(line));
}

function growing(line: (limit: number) => Inline, isUrgent = false): Entry {
  return sizes([isUrgent && [rank('goal'), 3], ...stateRanks(0, 3), [inHistory('reply'), 10]], (limit) =>
    bullet(line(limit)),
  );
}

export function commitList(commits: Pick<Commit, 'hash' | 'subject'>[]): Inline {
  return joined(
    commits.map(({ hash, subject }) => joined([code(hash), words(subject, 72)], ' ')),
    '; ',
  );
}

export function changeList(changes: GitState['changes'], limit: number, { say }: ResumeView): Inline {
  const listed = changes.slice(0, limit).map(({ status, path }) => code(`${status} ${path}`, 200));
  return [joined(listed, ', '), changes.length > limit && say.andMore(changes.length - limit)];
}
