import type { Briefing, Facts } from '../../../core/model/briefing.ts';
import { type Entry, entry, type Section, sizes } from '../../../core/text/budget.ts';
import { clipText } from '../../../core/text/clip.ts';
import { bullet, code, heading, type Inline, joined, ref, words } from '../../../core/text/markdown.ts';
import { everyFileWords } from '../../recover/index.ts';
import { agentEntries } from './agents.ts';
import { checkEntries } from './checks.ts';
import { fileEntries } from './files.ts';
import { afterFailures, commandLabel, origin, type Scene, stateRanks } from './parts.ts';
import { inHistory, rank } from './ranks.ts';
import { openCallEntry } from './stopped.ts';

const COMPLETED_SHOWN = 8;

export function stateSection(briefing: Briefing, scene: Scene): Section {
  const entries = [
    ...briefing.earlierCalls.map((call) => openCallEntry(call, rank('state'), scene)),
    ...taskEntries(briefing, scene),
    ...agentEntries(briefing, scene),
    ...backgroundEntries(briefing, scene),
    ...checkEntries(briefing, scene),
    ...fileEntries(briefing, scene),
    ...(briefing.isWorkLost ? [recoveryEntry(briefing, scene)] : []),
  ];
  return { heading: heading(2, scene.view.say.headings.state), entries };
}

function recoveryEntry({ choice, session }: Briefing, { view }: Scene): Entry {
  const command = view.command(`recover --every-file --session ${choice.outside ?? session.shortId} --out DIR`);
  return entry(rank('goal'), () => bullet([everyFileWords[view.lang].offer, code(command)]));
}

export function taskEntries(
  { openTasks, completedTasks }: Pick<Facts, 'openTasks' | 'completedTasks'>,
  { view }: Scene,
): Entry[] {
  const { say } = view;
  const tasks = openTasks.map((task, index) => {
    // Tasks of one list share its record.
    const mark = task.ref !== openTasks[index + 1]?.ref && [' ', ref(task.ref)];
    const line = (bytes: number): Inline => [
      [say.taskStatus[task.status], ': ', words(task.subject, 240)],
      bytes > 0 &&
        task.description &&
        task.description !== task.subject && [' — ', words(clipText(task.description, bytes, 0.8))],
      [mark, origin(task, view)],
    ];
    return sizes([...stateRanks(index / 4), [inHistory('request', index / 3), 300]], (bytes) => bullet(line(bytes)));
  });
  // They say where in its list the work stands, so they are worth room only while some of it is left.
  if (completedTasks.length === 0 || openTasks.every(({ from }) => from)) return tasks;
  const shown = completedTasks.slice(-COMPLETED_SHOWN).map((subject) => words(subject, 100));
  const more = completedTasks.length > shown.length && say.andMore(completedTasks.length - shown.length);
  return [sizes(stateRanks(4), () => bullet([say.taskStatus.completed, ': ', joined(shown, '; '), more])), ...tasks];
}

function backgroundEntries({ background, failures }: Briefing, { view, cwd }: Scene): Entry[] {
  const { say } = view;
  return background.map(({ command, outputPath, ref: at }, index) => {
    const line = (): Inline => [
      say.backgroundCommand,
      ': ',
      commandLabel(command, 140, cwd),
      ' ',
      ref(at),
      afterFailures(at, failures, view),
    ];
    const age = background.length - 1 - index;
    return [
      ...entry(inHistory('gist', age * 3), () => bullet(line())),
      ...entry(inHistory('step', age * 3), () =>
        bullet([line(), outputPath && [say.comma, say.outputIn, code(outputPath, 300)]]),
      ),
    ];
  });
}
