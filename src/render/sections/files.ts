import type { Briefing, Effect, GitState } from '../../model/briefing.ts';
import { type Entry, entry, type Section } from '../budget.ts';
import { bullet, code, heading, type Inline, joined, ref, words } from '../markdown.ts';
import { byRecency, RANK } from '../ranks.ts';
import type { View } from '../view.ts';
import { pathList } from './parts.ts';

const COMMITS_SHOWN = 6;

export function filesSection({ files, effects, workspace, session }: Briefing, view: View): Section {
  const { say } = view;
  const created = new Set(files.created);
  const changed = new Set(files.changed);
  const list = (label: string, paths: string[], steps: [rank: number, limit: number][]): Entry[] => {
    const useful = steps.filter((_, index) => paths.length > (steps[index - 1]?.[1] ?? 0));
    const forms = useful.map(([rank, limit]) => ({
      rank,
      block: () => bullet([label, pathList(paths, limit, session.cwd, view)]),
    }));
    return forms.length > 0 ? [forms] : [];
  };
  const growing: [number, number][] = [
    [RANK.state, 4],
    [RANK.history, 12],
    [RANK.background, 30],
  ];
  const { shown, withheld } = notableEffects(effects);
  const entries = [
    ...list(say.created, files.created, growing),
    ...list(
      say.edited,
      files.changed.filter((path) => !created.has(path)),
      growing,
    ),
    ...list(
      say.read,
      files.read.filter((path) => !changed.has(path)),
      [[RANK.background, 6]],
    ),
    ...(withheld > 0 ? [entry(RANK.history, () => bullet(say.earlierCommits(withheld)))] : []),
    ...shown.map((effect, index) =>
      entry(byRecency(RANK.state, index, shown.length, 0.3), () => bullet(effectLine(effect, view))),
    ),
    ...(workspace.git
      ? gitEntries(workspace.git, view)
      : [entry(RANK.state, () => bullet([say.noGit[workspace.why], workspace.detail && code(workspace.detail, 160)]))]),
  ];
  return { heading: heading(2, say.headings.files), entries };
}

/** The last commits, each branch's last push, and every pull request. */
function notableEffects(effects: Effect[]): { shown: Effect[]; withheld: number } {
  const commits = effects.filter(({ kind }) => kind === 'commit');
  const older = new Set(commits.slice(0, -COMMITS_SHOWN));
  const lastPush = new Map(effects.filter(({ kind }) => kind === 'push').map((push) => [push.id, push]));
  const shown = effects.filter(
    (effect) => !older.has(effect) && (effect.kind !== 'push' || lastPush.get(effect.id) === effect),
  );
  return { shown, withheld: older.size };
}

function effectLine({ kind, id, text, ref: at }: Effect, { say }: View): Inline {
  return joined([say.effects[kind], code(id, 200), text && words(text, 80), ref(at)], ' ');
}

function gitEntries({ branch, ahead, behind, changes, log }: GitState, { say }: View): Entry[] {
  const status = (limit: number): Inline => {
    const listed = changes.slice(0, limit).map(({ status, path }) => code(`${status} ${path}`, 200));
    const more = changes.length > limit && say.andMore(changes.length - limit);
    const tree = changes.length === 0 ? say.clean : [say.uncommitted, joined(listed, ', '), more];
    const parts = [
      branch ? code(branch, 100) : say.detached,
      ahead > 0 && say.ahead(ahead),
      behind > 0 && say.behind(behind),
      tree,
    ];
    return [say.gitNow, joined(parts, say.comma)];
  };
  const entries = [[...entry(RANK.state, () => bullet(status(5))), ...entry(RANK.detail, () => bullet(status(15)))]];
  const commits = log.map(({ hash, subject }) => [code(hash), ' ', words(subject, 72)]);
  if (log.length > 0) entries.push(entry(RANK.history, () => bullet([say.log, joined(commits, '; ')])));
  return entries;
}
