import * as z from 'zod/mini';
import { restoreWords } from '../../locales/commands/memory.ts';
import { hasSecret } from '../../memory/sendable.ts';
import { readDocument } from '../../memory/store.ts';
import { restoreDocument } from '../../sessions/memory/documents.ts';
import { storeOf } from '../../sessions/memory/stores.ts';
import { command } from '../command.ts';
import { argument, count, NOTICE, project } from '../fields.ts';
import { writtenJson, writtenText } from './written.ts';

export default command({
  words: restoreWords,
  examples: ['tsuzuki memory restore notes', 'tsuzuki memory restore notes 3'],
  input: z.object({ name: argument(z.string()), number: argument(count(1)), project, ...NOTICE }),
  async run({ name, number }, context) {
    const path = await restoreDocument(storeOf(context), name, number);
    return { path, hasSecret: hasSecret(readDocument(path) ?? '') };
  },
  text: writtenText,
  json: writtenJson,
});
