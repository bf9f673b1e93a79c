import * as z from 'zod/mini';
import { writeWords } from '../../locales/commands/memory.ts';
import { writingWords } from '../../locales/writing.ts';
import { parseNote } from '../../memory/document.ts';
import { RulesAtRisk } from '../../memory/edits.ts';
import { hasSecret } from '../../memory/sendable.ts';
import { readDocument } from '../../memory/store.ts';
import { EXIT, TsuzukiError } from '../../model/errors.ts';
import type { Context } from '../../sessions/context.ts';
import { textOf } from '../../sessions/given-text.ts';
import { editDocument, writerOf } from '../../sessions/memory/documents.ts';
import { storeOf } from '../../sessions/memory/stores.ts';
import { command } from '../command.ts';
import { argument, flag, GIVEN_TEXT, NOTICE, project, session, text } from '../fields.ts';
import { type Written, writtenJson, writtenText } from './written.ts';

const input = z.object({
  name: argument(z.string()),
  section: text('heading'),
  ...GIVEN_TEXT,
  confirmed: flag(),
  force: flag(),
  session,
  project,
  ...NOTICE,
});

export default command({
  words: writeWords,
  examples: [
    'tsuzuki memory write context --file context.md',
    "tsuzuki memory write spec --section Tax --text 'Tax is rounded down.'",
  ],
  input,
  mcp: {
    fields: {
      name: true,
      section: 'A heading; created if missing',
      text: true,
      confirmed: 'Only if the user has agreed to this decision',
      force: 'Write despite a refusal',
      project: true,
    },
  },
  run: (given, context) => edit(context, 'write', given),
  text: writtenText,
  json: writtenJson,
});

export async function edit(
  context: Context,
  mode: 'write' | 'append',
  given: z.output<typeof input>,
): Promise<Written> {
  const { name, section, confirmed, force } = given;
  const text = await textOf(context, given);
  const anchor = (await writerOf(context, given.session))?.anchor;
  const path = await editDocument(storeOf(context), name, { mode, text, anchor, section, confirmed, force }).catch(
    (error: unknown) => {
      throw error instanceof RulesAtRisk
        ? new TsuzukiError(EXIT.wrongCall, writingWords[context.view.lang].rulesAtRisk)
        : error;
    },
  );
  const { sections } = parseNote(readDocument(path) ?? '');
  const proposed = sections.filter(({ status }) => status?.value === 'proposed').length;
  return { path, proposed, hasSecret: [name, section ?? '', text].some(hasSecret) };
}
