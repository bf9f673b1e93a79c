import type { Hit, Message } from '../../core/model/search.ts';
import type { Session } from '../../core/model/session.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import { refMaker } from '../../core/ref.ts';
import { clipEnd, oneLine } from '../../core/text/text.ts';
import type { Context } from '../../session/context.ts';
import { type Line, messagesOf } from '../../session/lines.ts';
import { readConversation } from '../../session/read.ts';
import type { Found } from './matches.ts';

const MESSAGE_BYTES = 240;

/** Makes a reader of the messages just before and after a hit, which reads each conversation once. */
export function surroundingsReader(
  context: Context,
  count: number,
): (hit: Found & { session: Session }) => Promise<Pick<Hit, 'before' | 'after'>> {
  const messages = new Map<string, Line[]>();
  return async ({ source: { agentId, path }, session, entry }) => {
    const key = entry.bySubagent && !agentId ? `${path}:${entry.at}` : path;
    const read = async (): Promise<Line[]> =>
      messagesOf((await readConversation(context, session, { agent: agentId, path, at: entry.at })).turns);
    const said = messages.get(key) ?? (await context.attempt(read)) ?? [];
    messages.set(key, said);
    const message = (line: Line): Message => ({
      speaker: entry.bySubagent ? 'subagent' : line.speaker === 'user' ? 'user' : 'assistant',
      text: clipEnd(oneLine(context.clean(line.text(), withoutBriefings)), MESSAGE_BYTES),
      ref: refMaker(session.shortId, line.agentId ?? agentId)(line.at),
      mark: line.mark,
    });
    return {
      before: said
        .filter(({ at }) => at < entry.at)
        .slice(-count)
        .map(message),
      after: said
        .filter(({ at }) => at > entry.at)
        .slice(0, count)
        .map(message),
    };
  };
}
