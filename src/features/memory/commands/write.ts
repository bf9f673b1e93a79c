import * as z from 'zod/mini';
import { EXIT, TsuzukiError } from '../../../core/errors.ts';
import { command } from '../../../session/command/command.ts';
import { flag, GIVEN_TEXT, NOTICE, operand, project, SOURCES, session, text } from '../../../session/command/fields.ts';
import { type Context, projectOption, shellWord } from '../../../session/context.ts';
import { editDocument, writerOf } from '../documents.ts';
import { textOf } from '../given-text.ts';
import { parseNote } from '../store/document.ts';
import { RulesAtRisk, sectionsCalled } from '../store/edits.ts';
import { hasSecret } from '../store/sendable.ts';
import { documentName, readDocument } from '../store/store.ts';
import { storeOf } from '../stores.ts';
import { sectionOptions } from '../suggested.ts';
import { writeWords } from '../words/commands.ts';
import { writingWords } from '../words/writing.ts';
import { type Written, writtenJson, writtenText } from './written.ts';

const MOST_CONFIRMATIONS = 5;

const input = z.object({
  name: operand('document'),
  section: text('heading'),
  ...GIVEN_TEXT,
  confirmed: flag(),
  force: flag(),
  session,
  project,
  ...SOURCES,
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
  const document = parseNote(readDocument(path) ?? '');
  const proposed = document.sections.filter(({ status }) => status?.value === 'proposed');
  const named = section === undefined ? [] : sectionsCalled(document, section, true);
  // The decision that was just written comes first. With no section named, it is at the end.
  const likeliest = [...new Set([...named.filter((one) => proposed.includes(one)), ...proposed.toReversed()])];
  const confirmations = sectionOptions(context, document, likeliest)
    .slice(0, MOST_CONFIRMATIONS)
    .map((option) => `memory confirm ${shellWord(documentName(name))} ${option}${projectOption(context.settings)}`);
  return { path, proposed: proposed.length, confirmations, hasSecret: [name, section ?? '', text].some(hasSecret) };
}
