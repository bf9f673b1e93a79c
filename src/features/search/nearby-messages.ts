import { withMarksShown } from '../../core/matching/visible.ts';
import type { Hit, Message } from '../../core/model/search.ts';
import { refMaker } from '../../core/ref.ts';
import { clipEnd, oneLine } from '../../core/text/text.ts';
import type { Context } from '../../session/context.ts';
import type { Found } from './matches.ts';
import type { Said, Speech } from './speech.ts';

const MESSAGE_BYTES = 240;

/** The messages just before and after a hit, in its own conversation. */
export function surroundingsOf(
  { clean }: Context,
  hit: Found,
  { said }: Speech,
  count: number,
): Pick<Hit, 'before' | 'after'> {
  const messages = said.filter(
    ({ conversation, speaker }) => conversation === hit.conversation && speaker !== 'summary',
  );
  const message = ({ speaker, text, agentId, at, mark }: Said): Message => ({
    speaker,
    text: clipEnd(oneLine(clean(withMarksShown(text))), MESSAGE_BYTES),
    ref: refMaker(hit.session.shortId, agentId)(at),
    mark,
  });
  const before = messages.filter(({ at }) => at < hit.at).slice(-count);
  const after = messages.filter(({ at }) => at > hit.at).slice(0, count);
  return { before: before.map(message), after: after.map(message) };
}
