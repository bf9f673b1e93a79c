import type { ProjectSummary } from '../../core/model/session.ts';
import type { Row, Screen } from '../../core/screen/types.ts';
import { entry, withinBudget } from '../../core/text/budget.ts';
import { bullet, code, heading, joined, paragraph, serialise, words } from '../../core/text/markdown.ts';
import { localTime } from '../../core/time.ts';
import type { View } from '../../core/words/view.ts';
import { resumeView } from './words.ts';

export function renderProjects(projects: ProjectSummary[], view: View): string {
  const { say, budget, command } = resumeView(view);
  const entries = projects.map(({ path, sessions, lastActive }, index) =>
    entry(index, () => bullet(joined([words(path, 400), say.sessionCount(sessions), localTime(lastActive)], ' · '))),
  );
  return withinBudget([{ heading: heading(1, say.projectsHeading), entries }], budget, {
    more: say.more,
    footer: (cut) =>
      paragraph(
        cut && [say.cut, say.cutHow, code('--budget BYTES'), '\n'],
        say.deeper.sessions,
        code(command('--list --project DIR')),
      ),
  });
}

export function renderProjectTable(projects: ProjectSummary[], view: View, screen: Screen): string {
  const { say, command } = resumeView(view);
  const rows = projects.map(
    ({ path, sessions, lastActive }): Row => ({
      cells: [
        { text: localTime(lastActive), style: 'faint' },
        { text: path },
        { text: say.sessionCount(sessions), style: 'faint' },
      ],
    }),
  );
  return [
    screen.markdown(serialise(heading(1, say.projectsHeading))),
    screen.table(rows).join(''),
    screen.markdown(serialise(paragraph(say.deeper.sessions, code(command('--list --project DIR'))))),
  ].join('\n');
}
