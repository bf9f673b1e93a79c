import type { Dialogue, Line } from '../briefing/dialogue.ts';
import { withoutBriefings } from '../model/own-output.ts';
import { refMaker } from '../model/ref.ts';
import type { Hit, Message } from '../model/search.ts';
import type { Session } from '../model/session.ts';
import { clipEnd, oneLine } from '../model/text.ts';
import type { Context } from './context.ts';
import { readDialogue } from './dialogue.ts';
import type { Found } from './matches.ts';

const MESSAGE_BYTES = 240;

/** Gives each hit the messages just before and after it. `hits` stands in the order of `found`. */
export async function addSurroundings(
  context: Context,
  found: (Found & { session: Session })[],
  hits: Hit[],
  count: number,
): Promise<void> {
  const dialogues = new Map<string, Dialogue | undefined>();
  for (const [index, { source, session, entry }] of found.entries()) {
    const { agentId, path } = source;
    const key = entry.bySubagent && !agentId ? `${path}:${entry.at}` : path;
    if (!dialogues.has(key))
      dialogues.set(key, await context.attempt(() => readDialogue(context, session, agentId && path, entry.at)));
    const lines = dialogues.get(key)?.turns.flatMap((turn) => turn.lines) ?? [];
    const said = lines.filter(({ speaker }) => speaker === 'user' || speaker === 'assistant');
    const message = (line: Line): Message => ({
      speaker: entry.bySubagent ? 'subagent' : line.speaker === 'user' ? 'user' : 'assistant',
      text: clipEnd(oneLine(context.clean(line.text(), withoutBriefings)), MESSAGE_BYTES),
      ref: refMaker(session.shortId, line.agentId ?? agentId)(line.at),
    });
    const hit = hits[index];
    if (!hit) continue;
    hit.before = said
      .filter(({ at }) => at < entry.at)
      .slice(-count)
      .map(message);
    hit.after = said
      .filter(({ at }) => at > entry.at)
      .slice(0, count)
      .map(message);
  }
}
