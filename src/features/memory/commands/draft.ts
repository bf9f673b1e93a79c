import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { writableName } from '../documents.ts';
import { notesIn, readDocument } from '../store/store.ts';
import { storeOf } from '../stores.ts';
import { heldVersion } from '../versions.ts';

/** For the viewer: the text to edit, of a document that may not exist yet. */
export default command({
  input: z.object({ name: z.string() }),
  // What is shown is saved again, so nothing but secrets may be left out.
  quoting: 'exact',
  run(input, context) {
    const name = writableName(input.name);
    const path = notesIn(storeOf(context).directory).get(name);
    const text = path && readDocument(path);
    return { name, text: (text ?? '').replace(/^\ufeff/, ''), version: heldVersion(text) };
  },
});
