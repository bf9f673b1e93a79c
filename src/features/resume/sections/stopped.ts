import type { Briefing, OpenCall } from '../../../core/model/briefing.ts';
import { type Entry, entry, type Section, sizes } from '../../../core/text/budget.ts';
import { describeChange } from '../../../core/text/diff.ts';
import { bullet, code, fence, heading, ref } from '../../../core/text/markdown.ts';
import { byEnds, passage } from '../../../core/text/passage.ts';
import { byteLength } from '../../../core/text/text.ts';
import { endingLabel } from '../../../core/words/labels.ts';
import { needsRetry } from '../../../session/agents.ts';
import type { ResumeView } from '../words.ts';
import { openCallLine, type Scene } from './parts.ts';
import { inHistory, rank } from './ranks.ts';

const COMMAND_BYTES = 2000;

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

/** The diff of an edit that may have to be made again. */
export function cutOffChange({ onDisk, change }: OpenCall): string {
  return (onDisk !== 'applied' && change && describeChange(change)) || '';
}

export function openCallEntry(call: OpenCall, first: number, scene: Scene): Entry {
  const text = cutOffChange(call);
  if (!text)
    return sizes(
      [
        [first, 200],
        [rank('next'), COMMAND_BYTES],
      ],
      (bytes) => bullet(openCallLine(call, bytes, scene)),
    );
  // Half of a file is no more use than its start, so one that no page holds waits for the later pages.
  const fits = byteLength(text) <= scene.pageBytes;
  return passage(
    [
      [first, 0],
      [rank('next'), fits ? Infinity : 1000],
      [inHistory(fits ? 'request' : 'longOutput'), fits ? 1000 : Infinity],
    ],
    {
      text: () => text,
      order: byEnds(0.8),
      pageBytes: scene.pageBytes,
      block: (shown) => bullet(openCallLine(call, 200, scene), shown && fence(shown, 'diff')),
    },
  );
}
