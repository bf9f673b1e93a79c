import type { Briefing, Plan } from '../../model/briefing.ts';
import { clipEnd } from '../../model/text.ts';
import { type Entry, entry, type Section } from '../budget.ts';
import { bullet, code, fence, heading, ref, words } from '../markdown.ts';
import { byRecency, RANK } from '../ranks.ts';
import type { View } from '../view.ts';
import { local, origin, sizes } from './parts.ts';
import { openCallEntry } from './stopped.ts';

export function openWorkSection(
  { openTasks, earlierCalls, plan, background, session, ending }: Briefing,
  view: View,
): Section {
  const { say } = view;
  const tasks = openTasks.map((task, index) => {
    // Tasks of one list share its record.
    const mark = task.ref !== openTasks[index + 1]?.ref && [' ', ref(task.ref)];
    return entry(RANK.state + index * 0.05, () =>
      bullet([say.taskStatus[task.status], ': ', words(task.subject, 240), mark, origin(task, view)]),
    );
  });
  const commands = background.map(({ command, outputPath, ref: at }, index) => {
    const line = [say.backgroundCommand, ': ', code(local(command, session.cwd), 140), ' ', ref(at)];
    const rank = byRecency(RANK.history, index, background.length, 0.7);
    const forms = entry(rank, () => bullet(line));
    if (outputPath)
      forms.push({ rank: rank + 2, block: () => bullet([line, say.comma, say.outputIn, code(outputPath, 300)]) });
    return forms;
  });
  const plans = plan ? [planEntry(plan, ending.reason === 'completed', view)] : [];
  const calls = earlierCalls.map((call) => openCallEntry(call, RANK.state, session.cwd, view));
  return { heading: heading(2, say.headings.openWork), entries: [...calls, ...tasks, ...plans, ...commands] };
}

function planEntry(plan: Plan, isAtRest: boolean, view: View): Entry {
  const { say } = view;
  const line = [
    say.planStatus[plan.status],
    plan.promptsSince > 0 && say.promptsAgo(plan.promptsSince),
    plan.path && [' ', code(plan.path, 300)],
    ' ',
    ref(plan.ref),
    origin(plan, view),
  ];
  const title = entry(RANK.state, () =>
    bullet([line, ' ', words(plan.text.trim().split('\n', 1)[0]?.replace(/^#+/, '') ?? '', 120)]),
  );
  // One later prompt may be a mere "go on"; after more, the work has moved past the plan.
  if (!plan.text || plan.status === 'rejected' || plan.promptsSince > 1) return title;
  const rank = plan.status === 'pending' ? RANK.state : RANK.detail;
  const steps: [number, number][] = isAtRest
    ? [[rank, 600]]
    : [
        [rank + 0.1, 900],
        [rank + 1.5, 2500],
      ];
  return [...title, ...sizes(plan.text, steps, (bytes) => bullet(line, fence(clipEnd(plan.text.trim(), bytes))))];
}
