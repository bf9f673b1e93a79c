import type { Briefing, OpenCall } from '../../../core/model/briefing.ts';
import { type Entry, entry, type Section, sizes } from '../../../core/text/budget.ts';
import { clipText } from '../../../core/text/clip.ts';
import { describeChange } from '../../../core/text/diff.ts';
import { bullet, code, fence, heading, ref } from '../../../core/text/markdown.ts';
import { endingLabel } from '../../../core/words/labels.ts';
import { needsRetry } from '../../../session/agents.ts';
import type { ResumeView } from '../words.ts';
import { openCallLine, type Scene } from './parts.ts';
import { rank } from './ranks.ts';

export function stoppedSection(briefing: Briefing, scene: Scene): Section {
  const { ending, openCalls } = briefing;
  const { view } = scene;
  const { say } = view;
  const { error, retries } = ending;
  const entries = openCalls.map((call, index) =>
    openCallEntry(call, index < 4 ? rank('goal', index) : rank('state', index), scene),
  );
  if (error) {
    const lead = [say.apiSaid, retries > 0 && ` (${say.retries(retries)})`, ': '];
    entries.push(entry(rank('goal'), () => bullet([lead, code(error.text, 300), ' ', ref(error.ref)])));
  }
  entries.push(entry(rank('essential'), () => bullet([say.next, nextMove(briefing, view)])));
  return { heading: heading(2, say.headings.stopped, ': ', endingLabel(ending, view)), entries };
}

function nextMove(
  { ending, openCalls, earlierCalls, openTasks, agents, unfinished }: Briefing,
  { say }: ResumeView,
): string {
  if (unfinished.length > 0) return say.nextUnfinished;
  const [onDisk, ...others] = new Set(openCalls.map((call) => call.onDisk));
  if (ending.cause === 'in_tool' && onDisk && onDisk !== 'unknown' && others.length === 0)
    return say.nextOnDisk[onDisk];
  // A call that only looks has no effect to check.
  if (
    ending.cause === 'in_tool' &&
    openCalls.every(({ type, searches }) => type === 'read' || type === 'housekeeping' || searches)
  )
    return say.nextMoves.between_steps;
  const hasOpenWork = openTasks.length + earlierCalls.length > 0 || agents.some(needsRetry);
  return ending.cause === 'finished' && hasOpenWork ? say.nextOpenWork : say.nextMoves[ending.cause];
}

export function openCallEntry(call: OpenCall, first: number, scene: Scene): Entry {
  const change = call.onDisk !== 'applied' && call.change && describeChange(call.change);
  return sizes(
    [
      [first, 200],
      [rank('lastTurn', 1), 700],
    ],
    (bytes) =>
      bullet(openCallLine(call, bytes, scene), bytes > 200 && change && fence(clipText(change, bytes, 0.8), 'diff')),
  );
}
