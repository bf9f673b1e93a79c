import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { removeSafely, writeSafely } from '../../core/io/write.ts';
import { namedSession } from '../../session/choose.ts';
import { command } from '../../session/command/command.ts';
import { flag, NOTICE, operand, SOURCES } from '../../session/command/fields.ts';
import { shellWord } from '../../session/context.ts';
import { dismissalNow, dismissalPath, isDismissed } from '../../session/dismissed.ts';
import { dismissWords } from './words.ts';

export default command({
  words: dismissWords,
  examples: ['tsuzuki dismiss 4d5611e5', 'tsuzuki dismiss 4d5611e5 --undo'],
  input: z.object({ id: operand('id'), undo: flag(), ...SOURCES, ...NOTICE }),
  async run({ id, undo }, context) {
    const session = await namedSession(context, id);
    const path = dismissalPath(context, session);
    const wasDismissed = await isDismissed(context, session);
    if (!undo) writeSafely(path, `${JSON.stringify(await dismissalNow(context, session))}\n`, { isPrivate: true });
    else if (existsSync(path)) removeSafely(path);
    return { id: session.id, shortId: session.shortId, dismissed: !undo, changed: wasDismissed === !!undo };
  },
  text({ shortId, dismissed, changed }, view) {
    const say = dismissWords[view.lang];
    if (dismissed) return `${say.dismissed(shortId, view.command(`dismiss ${shellWord(shortId)} --undo`))}\n`;
    return `${changed ? say.restored(shortId) : say.wasNotDismissed(shortId)}\n`;
  },
});
