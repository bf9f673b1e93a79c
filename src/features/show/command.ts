import * as z from 'zod/mini';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { refMaker } from '../../core/ref.ts';
import { command } from '../../session/command/command.ts';
import { depth, OUTPUT, operand, page, project, range, SOURCES, session } from '../../session/command/fields.ts';
import type { Context } from '../../session/context.ts';
import { readListing } from '../../session/glance.ts';
import { type Line, linesOf } from '../../session/lines.ts';
import { readConversation, studySecrets } from '../../session/read.ts';
import { type Conversation, type Turn, turnAt } from '../../session/transcript.ts';
import { MEMORY_REF, memoryAt } from '../memory/index.ts';
import { renderShown, type Shown } from './pages.ts';
import { settledRecordOf } from './record.ts';
import { type Place, placeOf } from './target.ts';
import type { ShownLine, ShownTurn } from './text.ts';
import { showWords } from './words.ts';

export default command({
  words: showWords,
  examples: ['tsuzuki show 4d5611e5:gjj', 'tsuzuki show 4d5611e5 --view outline', 'tsuzuki show 4d5611e5 --turn 3-5'],
  input: z.object({
    target: operand('id'),
    view: depth(),
    turn: range(),
    page: page(),
    session,
    project,
    ...SOURCES,
    ...OUTPUT,
  }),
  mcp: {
    description:
      'Read back by degrees: meta (a few lines), outline (a line a turn), section (turns verbatim), full (in pages).',
    fields: { target: 'A ref, a session id, or SESSION@TIME', view: true, page: true },
  },
  async run({ target, view, turn, session: named }, context): Promise<Shown> {
    if (MEMORY_REF.test(target)) return { kind: 'memory', ref: target, text: memoryAt(context, target) };
    const place = await placeOf(context, target, named);
    const { session, record, handle, options } = place;
    const depth = view ?? (turn || place.time ? 'section' : undefined);
    const settled = depth === undefined && (await settledRecordOf(context, place));
    if (settled) {
      await studySecrets(context, session);
      return { kind: 'record', record: settled, options };
    }
    if (depth === 'meta')
      return { kind: 'meta', listing: await readListing(context, session), started: session.started, options };

    const conversation = await readConversation(context, session, { ...place, at: record?.at });
    await studySecrets(context, session);
    const turns = depth === 'section' ? await sectionOf(context, place, conversation, turn) : conversation.turns;
    // Every page must hide what any other page gives away.
    if (context.settings.redact && (depth === 'section' || depth === 'full'))
      for (const line of turns.flatMap(linesOf)) context.redactor.learn(line.text());
    return {
      kind: depth ?? 'outline',
      sessionId: session.id,
      cwd: session.cwd,
      handle,
      target: record?.ref ?? handle,
      options,
      turns: turns.map((chosen) => shownTurn(context, place, chosen)),
    };
  },
  layout: 'markdown',
  text: renderShown,
  async json(shown) {
    const shapes = await import('./json.ts');
    if (shown.kind === 'memory') return { name: shown.ref, text: shown.text };
    if (shown.kind === 'record') return shapes.recordJson(shown.record);
    if (shown.kind === 'meta') return shapes.metaJson(shown.listing, shown.started);
    if (shown.kind !== 'outline') return shapes.turnsJson(shown.sessionId, shown.turns);
    const timed = [];
    for (const turn of shown.turns) timed.push({ ...turn, time: await turn.time() });
    return shapes.outlineJson(shown.sessionId, timed);
  },
});

async function sectionOf(
  context: Context,
  place: Place,
  conversation: Conversation,
  range: number[] | undefined,
): Promise<Turn[]> {
  const { turns } = conversation;
  let chosen = turns.slice(-1);
  if (range) chosen = turns.slice((range[0] ?? 1) - 1, range[1]);
  else if (place.record) chosen = turns.filter((turn) => turn === turnAt(conversation, place.record?.at ?? 0));
  else if (place.time) {
    const { from, to } = place.time;
    const [under, begun] = [
      await begunBefore(context, place, turns, from),
      await begunBefore(context, place, turns, to),
    ];
    // The turns begun in that minute or on that day; else the one under way, or the first.
    chosen = begun > under ? turns.slice(under, begun) : turns.slice(Math.max(0, under - 1), Math.max(1, under));
  }
  if (chosen.length === 0) throw new TsuzukiError(EXIT.notFound, context.view.say.problems.noSuchTurn(turns.length));
  return chosen;
}

async function begunBefore(context: Context, place: Place, turns: Turn[], time: number): Promise<number> {
  let [low, high] = [0, turns.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (((await timeOf(context, place, turns[middle])) ?? 0) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Its texts stay on disk until they are printed. */
function shownTurn(context: Context, place: Place, turn: Turn): ShownTurn {
  const { session, agent } = place;
  const shownLine = ({ speaker, text, at, agentId = agent, entry, mark }: Line): ShownLine => {
    const ref = refMaker(session.shortId, agentId);
    const call = entry.kind === 'call' ? entry : undefined;
    return {
      speaker,
      text,
      ref: ref(at),
      mark,
      tool: call?.name,
      resultRef: call?.result && ref(call.result.at),
      failed: (call?.result?.outcome ?? 'ok') !== 'ok',
    };
  };
  return {
    number: turn.number,
    at: turn.at,
    rewound: turn.rewound,
    time: () => timeOf(context, place, turn),
    lines: () => linesOf(turn).map(shownLine),
  };
}

async function timeOf(
  { client }: Context,
  { session, path }: Place,
  turn: Turn | undefined,
): Promise<number | undefined> {
  return turn && (await client.recordAt(session, path, turn.at))?.time;
}
