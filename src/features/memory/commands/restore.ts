import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { argument, count, NOTICE, operand, project } from '../../../session/command/fields.ts';
import { restoreDocument } from '../documents.ts';
import { hasSecret } from '../store/sendable.ts';
import { readDocument } from '../store/store.ts';
import { storeOf } from '../stores.ts';
import { restoreWords } from '../words/commands.ts';
import { writtenJson, writtenText } from './written.ts';

export default command({
  words: restoreWords,
  examples: ['tsuzuki memory restore notes', 'tsuzuki memory restore notes 3'],
  input: z.object({ name: operand('document'), number: argument(count(1)), project, ...NOTICE }),
  async run({ name, number }, context) {
    const path = await restoreDocument(storeOf(context), name, number);
    return { path, hasSecret: hasSecret(readDocument(path) ?? '') };
  },
  text: writtenText,
  json: writtenJson,
});
