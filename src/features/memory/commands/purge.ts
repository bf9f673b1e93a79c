import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { NOTICE, operand, project } from '../../../session/command/fields.ts';
import { purgeVersions } from '../documents.ts';
import { storeOf } from '../stores.ts';
import { renderChanged } from '../text.ts';
import { purgeWords } from '../words/commands.ts';

export default command({
  words: purgeWords,
  examples: ['tsuzuki memory purge notes'],
  input: z.object({ name: operand('document'), project, ...NOTICE }),
  run: async ({ name }, context) => ({ path: await purgeVersions(storeOf(context), name) }),
  text: renderChanged,
  json: async ({ path }) => (await import('../json.ts')).memoryJson({ path }),
});
