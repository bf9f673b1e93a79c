import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { NOTICE, operand, project, text } from '../../../session/command/fields.ts';
import { deleteDocument } from '../documents.ts';
import { storeOf } from '../stores.ts';
import { renderChanged } from '../text.ts';
import { warner } from '../unreadable.ts';
import { deleteWords } from '../words/commands.ts';

export default command({
  words: deleteWords,
  examples: ['tsuzuki memory delete notes --section Staging', 'tsuzuki memory delete handoff'],
  input: z.object({ name: operand('document'), section: text('heading'), project, ...NOTICE }),
  mcp: { fields: { name: true, section: true, project: true } },
  run: async ({ name, section }, context) => ({
    path: await deleteDocument(storeOf(context), name, section, warner(context)),
  }),
  text: renderChanged,
  json: async ({ path }) => (await import('../json.ts')).memoryJson({ path }),
});
