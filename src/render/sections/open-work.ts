import type { Briefing, Plan } from '../../model/briefing.ts';
import { clipEnd } from '../../model/text.ts';
import { type Entry, entry, type Section } from '../budget.ts';
import { bullet, code, fence, heading, joined, quotingBullet, ref, words } from '../markdown.ts';
import { byRecency, RANK } from '../ranks.ts';
import type { View } from '../view.ts';
import { local, origin, sizes } from './parts.ts';
import { openCallEntry } from './stopped.ts';

const COMPLETED_SHOWN = 8;
const TICKET_BYTES = 900;
/** One later prompt may be a mere "go on"; after several, the work has moved past the plan. */
const PLAN_PROMPTS = 3;

export function openWorkSection(
  { openTasks, completedTasks, earlierCalls, plan, ticket, background, session, ending }: Briefing,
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
  // They say where in its list the work stands, so they are worth room only while some of it is left.
  if (completedTasks.length > 0 && openTasks.some(({ from }) => !from)) {
    const shown = completedTasks.slice(-COMPLETED_SHOWN).map((subject) => words(subject, 100));
    const more = completedTasks.length > shown.length && say.andMore(completedTasks.length - shown.length);
    tasks.push(entry(RANK.detail, () => bullet([say.taskStatus.completed, ': ', joined(shown, '; '), more])));
  }
  const commands = background.map(({ command, outputPath, ref: at }, index) => {
    const line = [say.backgroundCommand, ': ', code(local(command, session.cwd), 140), ' ', ref(at)];
    const rank = byRecency(RANK.history, index, background.length, 0.7);
    const forms = entry(rank, () => bullet(line));
    if (outputPath)
      forms.push({ rank: rank + 2, block: () => bullet([line, say.comma, say.outputIn, code(outputPath, 300)]) });
    return forms;
  });
  const plans = plan ? [planEntry(plan, ending.reason === 'completed', view)] : [];
  if (ticket?.text && ending.reason !== 'completed') {
    const lead = [say.ticket, code(ticket.command, 100), ' ', ref(ticket.ref)];
    plans.unshift(entry(RANK.history + 0.5, () => quotingBullet(lead, clipEnd(ticket.text, TICKET_BYTES))));
  }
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
  if (!plan.text || plan.status === 'rejected' || plan.promptsSince > (isAtRest ? 1 : PLAN_PROMPTS)) return title;
  const rank = plan.status === 'pending' ? RANK.state : RANK.detail;
  const steps: [number, number][] =
    isAtRest || plan.promptsSince > 1
      ? [[rank, 600]]
      : [
          [rank + 0.1, 900],
          [rank + 1.5, 2500],
        ];
  return [...title, ...sizes(plan.text, steps, (bytes) => bullet(line, fence(clipEnd(plan.text.trim(), bytes))))];
}
