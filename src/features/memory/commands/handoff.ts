import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { GIVEN_TEXT, NOTICE, project, SOURCES, session } from '../../../session/command/fields.ts';
import { writeHandoff, writerOf } from '../documents.ts';
import { textOf } from '../given-text.ts';
import { saveUnhooked } from '../journal/save.ts';
import { withPlace } from '../store/handoff.ts';
import { hasSecret } from '../store/sendable.ts';
import { placeOf, storeOf } from '../stores.ts';
import { handoffWords } from '../words/commands.ts';
import { writtenJson, writtenText } from './written.ts';

export default command({
  words: handoffWords,
  examples: ["tsuzuki memory handoff --text 'Next: round the tax on receipts.'"],
  input: z.object({ ...GIVEN_TEXT, session, project, ...SOURCES, ...NOTICE }),
  mcp: { fields: { text: true, project: true } },
  async run(given, context) {
    const text = await textOf(context, given);
    await saveUnhooked(context);
    const writer = await writerOf(context, given.session);
    const note = writer && text.trim() ? `${text.trimEnd()}\n\n${writer.anchor}` : text;
    const name = writer?.shortId ?? randomUUID().slice(0, 8);
    const path = await writeHandoff(storeOf(context), context.host.now, name, withPlace(note, placeOf(context)));
    return { path, hasSecret: hasSecret(text) };
  },
  text: writtenText,
  json: writtenJson,
});
