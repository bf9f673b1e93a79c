import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { NOTICE, operand, project, text } from '../../../session/command/fields.ts';
import { confirmDecision } from '../documents.ts';
import { storeOf } from '../stores.ts';
import { renderChanged } from '../text.ts';
import { confirmWords } from '../words/commands.ts';

export default command({
  words: confirmWords,
  examples: ['tsuzuki memory confirm decisions --section Tax'],
  input: z.object({
    name: operand('document'),
    section: text('heading'),
    project,
    ...NOTICE,
  }),
  mcp: { fields: { name: true, section: true, project: true } },
  run: async ({ name, section }, context) => ({
    path: await confirmDecision(storeOf(context), name, section),
  }),
  text: renderChanged,
  json: async ({ path }) => (await import('../json.ts')).memoryJson({ path }),
});
