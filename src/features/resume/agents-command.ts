import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { createFile } from '../../core/io/write.ts';
import type { Agent } from '../../core/model/briefing.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import { needsRetry } from '../../session/agents.ts';
import { command } from '../../session/command/command.ts';
import { exact, flag, OUTPUT, page, query, SCOPE, session, text } from '../../session/command/fields.ts';
import type { Context } from '../../session/context.ts';
import { chooseTarget, lookupWords, timeLine } from '../search/index.ts';
import { type Pipeline, renderAgents, renderResult, renderSaved } from './agents-text.ts';
import { agentsWords } from './agents-words.ts';
import { readWork } from './briefing.ts';
import { withLaterRetries } from './later-retries.ts';
import { packetRenderer, renderPackets } from './retry-packets.ts';
import { resumeView } from './words.ts';

export default command({
  words: agentsWords,
  examples: ['tsuzuki agents', 'tsuzuki agents --retry', 'tsuzuki agents --session 4d5611e5 --out results'],
  input: z.object({ retry: flag(), out: text('dir'), page: page(), session, query, exact, ...SCOPE, ...OUTPUT }),
  quoting: 'withoutBriefings',
  async run({ retry, out, ...target }, context) {
    const [chosen, { outside, evidence }] = await chooseTarget(context, target);
    if (evidence?.isWeak) context.warn(lookupWords[context.view.lang].weak);
    if (evidence?.time) context.warn(timeLine(evidence.time, context.view));
    const { session, agents: recorded } = (await readWork(context, chosen)).facts;
    const agents = await withLaterRetries(context, chosen, recorded);
    const saved = out === undefined ? undefined : save(context, { session, agents }, resolve(context.host.cwd, out));
    return { session, agents, retry, saved, handle: outside ?? chosen.shortId };
  },
  layout: 'markdown',
  text({ session, agents, retry, saved, handle }, view) {
    if (saved) return renderSaved(saved, resumeView(view));
    const pages = (retry ? renderPackets : renderAgents)({ session, agents }, `agents --session ${handle}`, view);
    return retry && agents.some(needsRetry) ? { verbatim: pages } : pages;
  },
  json: async ({ session, agents, retry, saved }) =>
    (await import('./json.ts')).agentsJson(session, retry ? agents.filter(needsRetry) : agents, saved?.paths),
});

interface Saved {
  directory: string;
  paths: string[];
  results: number;
  packets: number;
}

function save({ view, clean, redactor }: Context, raw: Pipeline, directory: string): Saved {
  // These files do not pass through the runner, and each must hide what another gives away.
  for (const { assignment, report } of raw.agents) redactor.learn([assignment(), report()]);
  const pipeline = clean(raw, withoutBriefings);
  const finished = pipeline.agents.filter(({ report }) => report().result !== null);
  const unfinished = pipeline.agents.filter(needsRetry);
  if (finished.length + unfinished.length > 0) mkdirSync(directory, { recursive: true });
  const packetOf = packetRenderer(pipeline, resumeView(view));
  const paths = [
    ...finished.map((agent) =>
      createFile(directory, fileStem(agent), '.result.md', renderResult(agent, pipeline.session.cwd, view)),
    ),
    ...unfinished.map((agent) => createFile(directory, fileStem(agent), '.retry.md', packetOf(agent))),
  ];
  return { directory, paths, results: finished.length, packets: unfinished.length };
}

/** Letters and digits only, so that transcript text chooses no path. */
function fileStem({ description, id }: Agent): string {
  const words = (text: string): string => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-');
  return [[...words(description)].slice(0, 40).join(''), words(id.slice(-8))].filter(Boolean).join('-') || 'agent';
}
