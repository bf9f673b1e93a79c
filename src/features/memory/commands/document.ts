import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { anchorTracer } from '../anchors.ts';
import { openDocument } from '../documents.ts';
import { proposedIn } from '../store/decisions.ts';
import { wordsOf } from '../store/statuses.ts';
import { versionsOf } from '../store/writes.ts';
import { storeOf } from '../stores.ts';
import { versionOf } from '../versions.ts';

/** For the viewer: a document, its proposed decisions, and where each of its anchors leads. */
export default command({
  input: z.object({ name: z.string() }),
  async run(input, context) {
    const store = storeOf(context);
    const document = openDocument(store, input.name);
    const { name, text, sections, anchors } = document;
    const trace = anchorTracer(context);
    const traced = [];
    for (const anchor of anchors) {
      const moment = await trace(anchor);
      traced.push({
        label: anchor.text,
        under: sections.findLast(({ line }) => line < anchor.line)?.heading,
        ...('why' in moment ? { problem: moment.why } : { ref: moment.ref }),
      });
    }
    const proposed = proposedIn(name, document).map((entry) => ({
      heading: entry.heading,
      text: entry.text,
      index: entry.index,
      version: versionOf(wordsOf(entry)),
    }));
    return { name, text, proposed, anchors: traced, versions: versionsOf(store.directory, name).length };
  },
});
