import type { Briefing, Drift, Effect, GitState } from '../../../core/model/briefing.ts';
import type { Entry, Size } from '../../../core/text/budget.ts';
import { sizes } from '../../../core/text/budget.ts';
import { bullet, code, type Inline, joined, ref } from '../../../core/text/markdown.ts';
import { effectLabel, pathList } from '../../../core/words/labels.ts';
import type { ResumeView } from '../words.ts';
import { changeList, commitList, driftEntries } from './drift.ts';
import { origin, type Scene, stateRanks } from './parts.ts';
import { inHistory } from './ranks.ts';

const COMMITS_SHOWN = 2;
const LOG_SHOWN = 5;

/** The thread has each turn's files and commits. This sums them up, for the turns that it has no room for. */
export function fileEntries(briefing: Briefing, scene: Scene): Entry[] {
  const { files, effects, workspace, drift, thread } = briefing;
  const { view } = scene;
  const { say } = view;
  const changed = files.changed.filter((path) => !files.removed.includes(path));
  const list = (label: string, paths: string[]): Entry[] => {
    const line = (limit: number): ReturnType<typeof bullet> => bullet([label, pathList(paths, limit, scene)]);
    // The only turn has named its files already, in its steps or in one line.
    const short: Size[] = thread.length > 1 ? stateRanks(3, 5) : [[inHistory('step'), 3]];
    return paths.length > 0
      ? [sizes([...short, [inHistory('longOutput'), 12], [inHistory('longOutput', 1), 40]], line)]
      : [];
  };
  const shown = notableEffects(effects);
  return [
    ...list(say.changedFiles, changed),
    ...list(say.changes.removed, files.removed),
    ...shown.map((effect, index) => sizes(stateRanks(shown.length - index), () => bullet(effectLine(effect, view)))),
    ...(workspace.git
      ? gitEntries(workspace.git, drift, view)
      : [
          sizes(stateRanks(0), () =>
            bullet([say.noGit[workspace.why], workspace.detail && code(workspace.detail, 160)]),
          ),
        ]),
    ...driftEntries(briefing, scene),
  ];
}

/** The last commits, the last push from each place, and the last pull requests. */
function notableEffects(effects: Effect[]): Effect[] {
  const lastOf = (kind: Effect['kind'], count: number): Effect[] =>
    effects.filter((effect) => effect.kind === kind).slice(-count);
  const pushes = new Map(lastOf('push', Infinity).map((push) => [push.place, push]));
  const notable = new Set([...lastOf('commit', COMMITS_SHOWN), ...pushes.values(), ...lastOf('pull_request', 3)]);
  return effects.filter((effect) => notable.has(effect));
}

export function effectLine(effect: Effect, view: ResumeView): Inline {
  return [effectLabel(effect, view), ' ', ref(effect.ref), origin(effect, view)];
}

// What the lines on drift name is not named twice.
function gitEntries({ branch, ahead, behind, changes, log }: GitState, drift: Drift, view: ResumeView): Entry[] {
  const { say } = view;
  const others = new Set(drift.otherChanges.map(({ path }) => path));
  const own = changes.filter(({ path }) => !others.has(path));
  const status = (limit: number): Inline => {
    const parts = [
      branch ? code(branch, 100) : say.detached,
      ahead > 0 && say.ahead(ahead),
      behind > 0 && say.behind(behind),
      changes.length === 0 && say.clean,
      own.length > 0 && [say.uncommitted, changeList(own, limit, view)],
    ];
    return [say.gitNow, joined(parts, say.comma)];
  };
  const entries = [sizes([...stateRanks(0, 5), [inHistory('step'), 15]], (limit) => bullet(status(limit)))];
  const older = log.slice(0, LOG_SHOWN).filter(({ hash }) => !drift.commits.some((commit) => commit.hash === hash));
  if (older.length > 0) entries.push(sizes([[inHistory('reply'), 0]], () => bullet([say.log, commitList(older)])));
  return entries;
}
