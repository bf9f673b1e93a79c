import type { Agent, Facts } from '../../core/model/briefing.ts';
import {
  type Block,
  bullet,
  code,
  fence,
  heading,
  paragraph,
  quotingBullet,
  ref,
  serialise,
  words,
} from '../../core/text/markdown.ts';
import { groupIntoPages, sizeOf } from '../../core/text/pages.ts';
import { byteLength, clipMiddle } from '../../core/text/text.ts';
import { pathList, settingOf } from '../../core/words/labels.ts';
import type { View } from '../../core/words/view.ts';
import { needsRetry } from '../../session/agents.ts';
import { agentCounts, agentLine } from './sections/agents.ts';
import type { ResumeView } from './words.ts';
import { resumeView } from './words.ts';

export type Pipeline = Pick<Facts, 'session' | 'agents'>;

const OUTPUT_BYTES = 600;
const FILES_SHOWN = 10;

/** Every page of the list of a session's subagents, unfinished ones first. `again` is the command that printed it. */
export function renderAgents({ session, agents }: Pipeline, again: string, general: View): string[] {
  const view = resumeView(general);
  const { say, command, layout } = view;
  const title = heading(
    1,
    words(session.shortId),
    ' · ',
    say.headings.agents,
    ': ',
    agentCounts(agents, view) || say.none,
  );
  const footer = (page: number, left: number): Block => {
    if (left > 0) return paragraph(say.left(left), code(command(`${again} --page ${page + 1}${layout}`)));
    return agents.some(needsRetry)
      ? paragraph(say.retryHow, code(command(`${again} --retry`)))
      : paragraph(say.showHow, code(command('show REF')));
  };
  const room = view.budget - sizeOf(title) - Math.max(sizeOf(footer(9998, 99_999)), sizeOf(footer(0, 0)));
  const items = [...agents.filter(needsRetry), ...agents.filter((agent) => !needsRetry(agent))].map((agent) => {
    const { result, lastOutput } = agent.report();
    const output = result ?? lastOutput;
    const files = agent.changed.length > 0 && [
      ' ',
      say.agentChanged,
      pathList(agent.changed, FILES_SHOWN, settingOf(session.cwd, view)),
      output && ';',
    ];
    const line = [agentLine(agent, view), files];
    const full = serialise(output ? quotingBullet(line, clipMiddle(output, OUTPUT_BYTES, 0.5)) : bullet(line));
    return byteLength(full) < room ? full : serialise(bullet([say.agentStates[agent.state], ' ', ref(agent.ref)]));
  });
  let left = items.length;
  return groupIntoPages(items, room).map((page, index) => {
    left -= page.length;
    return serialise(title) + (page.length > 0 ? `${page.join('')}\n${serialise(footer(index + 1, left))}` : '');
  });
}

export function renderResult(agent: Agent, cwd: string, general: View): string {
  const view = resumeView(general);
  const files = agent.changed.length > 0 && [
    view.say.packet.changed,
    pathList(agent.changed, Infinity, settingOf(cwd, view)),
  ];
  const blocks = [heading(2, agentLine(agent, view)), files && paragraph(files), fence(agent.report().result ?? '')];
  return blocks.flatMap((block) => (block ? [serialise(block)] : [])).join('\n');
}

export function renderSaved(
  { directory, results, packets }: { directory: string; results: number; packets: number },
  { say }: ResumeView,
): string {
  return serialise(paragraph(say.saved(results, packets), code(directory)));
}
