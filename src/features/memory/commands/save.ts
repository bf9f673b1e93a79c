import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { saveDraft } from '../save-draft.ts';
import { storeOf } from '../stores.ts';

/** For the viewer: a person's own edit of a whole document. */
export default command({
  input: z.object({ name: z.string(), text: z.string(), version: z.string() }),
  quoting: 'exact',
  run: ({ name, ...draft }, context) => saveDraft(storeOf(context), name, draft),
});
