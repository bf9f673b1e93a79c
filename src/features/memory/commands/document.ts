import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { anchorTracer } from '../anchors.ts';
import { openDocument } from '../documents.ts';
import { storeOf } from '../stores.ts';
import { versionOf } from '../versions.ts';

/** For the viewer: a document, its proposed decisions, and where each of its anchors leads. */
export default command({
  input: z.object({ name: z.string() }),
  async run(input, context) {
    const { name, text, sections, anchors } = openDocument(storeOf(context), input.name);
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
    const proposed = sections.filter(({ status }) => status?.value === 'proposed').map(({ heading }) => heading);
    return { name, text, version: versionOf(text), proposed, anchors: traced };
  },
});
