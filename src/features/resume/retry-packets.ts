import type { Agent } from '../../core/model/briefing.ts';
import { describeChange } from '../../core/text/diff.ts';
import {
  type Block,
  bullet,
  code,
  fence,
  heading,
  type Inline,
  paragraph,
  quotingBullet,
  ref,
  serialise,
  words,
} from '../../core/text/markdown.ts';
import { groupIntoPages, sizeOf } from '../../core/text/pages.ts';
import { byteLength, clipEnd, clipMiddle } from '../../core/text/text.ts';
import { pathList, settingOf } from '../../core/words/labels.ts';
import type { View } from '../../core/words/view.ts';
import { needsRetry } from '../../session/agents.ts';
import type { Pipeline } from './agents-text.ts';
import { effectLine } from './sections/files.ts';
import { openCallLine, stepLine } from './sections/parts.ts';
import type { ResumeView } from './words.ts';
import { resumeView } from './words.ts';

const OUTPUT_BYTES = 1500;
const FILES_SHOWN = 40;

/** Every page of packets. A packet is never cut, because a part of a prompt would relaunch the wrong work. */
export function renderPackets(pipeline: Pipeline, again: string, general: View): string[] {
  const view = resumeView(general);
  const { say, command, layout } = view;
  const unfinished = pipeline.agents.filter(needsRetry);
  const title = heading(1, words(pipeline.session.shortId), ' · ', say.packet.count(unfinished.length));
  const footer = (page: number, left: number): Block =>
    paragraph(say.left(left), code(command(`${again} --retry --page ${page + 1}${layout}`)));
  const room = view.budget - sizeOf(title, footer(9998, 99_999));
  const packetOf = packetRenderer(pipeline, view);
  const packets = unfinished.map((agent) => {
    const packet = packetOf(agent);
    const size = byteLength(packet);
    return size < room
      ? packet
      : serialise(paragraph(ref(agent.ref), ' ', say.packet.tooLarge(size), code('--out DIR')));
  });
  let left = packets.length;
  return groupIntoPages(packets, room).map((page, index) => {
    left -= page.length;
    return [serialise(title), ...page, ...(left > 0 ? [serialise(footer(index + 1, left))] : [])].join('\n');
  });
}

/** A packet is all that a new agent needs to take over one's work. */
export function packetRenderer({ session, agents }: Pipeline, view: ResumeView): (agent: Agent) => string {
  const byId = new Map(agents.map((agent) => [agent.id, agent]));
  const finishedBelow = new Map<string | undefined, number>();
  for (const { parentId, state } of agents)
    if (state === 'completed') finishedBelow.set(parentId, (finishedBelow.get(parentId) ?? 0) + 1);
  return (agent) => {
    const parent = agent.parentId === undefined ? undefined : byId.get(agent.parentId);
    return renderPacket(agent, parent, finishedBelow.get(agent.id) ?? 0, session.cwd, view);
  };
}

function renderPacket(
  agent: Agent,
  parent: Agent | undefined,
  children: number,
  cwd: string,
  view: ResumeView,
): string {
  const { say } = view;
  const { state, cause, steps } = agent;
  const { prompt, followUps } = agent.assignment();
  const { lastOutput } = agent.report();
  const done = steps.last.filter(({ type }) => type !== 'agent');
  const lines: Inline[] = [
    [say.packet.stopped, say.agentStates[state], say.comma, say.details[cause], ' ', ref(agent.ref)],
    agent.from && [say.packet.launchedIn, words(agent.from)],
    agent.inWorkflow && say.packet.inWorkflow,
    parent && needsRetry(parent) && [say.packet.nested, words(parent.description, 100)],
    children > 0 && say.packet.children(children),
    steps.count > steps.last.length && say.someSteps(steps.count),
    ...done.map((step) => stepLine(step, 160, settingOf(cwd, view))),
    ...agent.effects.map((effect) => effectLine(effect, view)),
    agent.changed.length > 0 && [say.packet.changed, pathList(agent.changed, FILES_SHOWN, settingOf(cwd, view))],
  ];
  const cutOff = agent.openCalls
    .filter(({ type }) => type !== 'agent')
    .map((call) => {
      const diff = call.onDisk !== 'applied' && call.change && describeChange(call.change);
      return bullet(openCallLine(call, 400, settingOf(cwd, view)), diff && fence(clipEnd(diff, 600), 'diff'));
    });
  const lastWords = lastOutput
    ? [
        quotingBullet(
          state === 'failed' ? say.packet.error : say.packet.lastOutput,
          clipMiddle(lastOutput, OUTPUT_BYTES),
        ),
      ]
    : [];
  const account = [...lines.filter(Boolean).map((line) => bullet(line)), ...cutOff, ...lastWords];
  const quote = (label: string, text: string): string => `\n${serialise(paragraph(label))}${serialise(fence(text))}`;
  return [
    serialise(heading(2, words(agent.description, 200), agent.type && [' (', words(agent.type, 60), ')'])),
    ...account.map(serialise),
    prompt === null ? serialise(bullet(say.packet.noPrompt)) : quote(say.packet.prompt, prompt),
    ...followUps.map((text) => quote(say.packet.followUp, text)),
  ].join('');
}
