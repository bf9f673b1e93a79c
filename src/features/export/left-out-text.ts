// Tells the receiver of an export which of the sender's changes it does not carry.

import { LEFT_OUT_REASONS, type SentChanges } from '../../core/model/export.ts';
import { code, type Inline, joined } from '../../core/text/markdown.ts';
import { receivedWords } from '../../core/words/received.ts';
import type { View } from '../../core/words/view.ts';

/** False if nothing was left out. It names at most `limit` files, and counts the rest. */
export function leftOutLine(changes: SentChanges | undefined, { lang, say }: View, limit = Infinity): Inline {
  if (!changes?.leftOut.length) return false;
  const own = receivedWords[lang];
  const [open, close] = say.parentheses;
  const shown = changes.leftOut.slice(0, limit);
  const groups = LEFT_OUT_REASONS.map((reason): Inline => {
    const names = shown.filter(({ why }) => why === reason).map(({ path }) => code(path, 200));
    return names.length > 0 && [joined(names, say.comma), open, own.leftOutAs[reason], close];
  });
  const more = changes.leftOut.length - shown.length + (changes.unnamed ?? 0);
  return [own.leftOut, joined(groups, say.comma), more > 0 && say.andMore(more)];
}
