import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { documentName, readDocument } from '../store/store.ts';
import { versionsOf } from '../store/writes.ts';
import { storeOf } from '../stores.ts';

/** For the viewer: the text of one of a document's earlier versions. */
export default command({
  input: z.object({ name: z.string(), number: z.number() }),
  run({ name, number }, context) {
    const kept = versionsOf(storeOf(context).directory, documentName(name)).find((one) => one.number === number);
    return { text: (kept && readDocument(kept.path)) ?? '' };
  },
});
