import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { all, OUTPUT, project } from '../../../session/command/fields.ts';
import { projectOption } from '../../../session/context.ts';
import { listDocuments } from '../documents.ts';
import { currentHandoffs, HANDOFF } from '../store/handoff.ts';
import { JOURNAL, journalDays } from '../store/journal.ts';
import { storeOf, storesOf } from '../stores.ts';
import { renderDocumentList } from '../text.ts';
import { readableOnly, reportUnreadable, warner } from '../unreadable.ts';
import { listWords } from '../words/commands.ts';

export default command({
  words: listWords,
  examples: ['tsuzuki memory list', 'tsuzuki memory list --all'],
  input: z.object({ project, all, ...OUTPUT }),
  mcp: { fields: { project: true, all: true } },
  run(_, context) {
    const stores = storesOf(context);
    for (const store of stores) reportUnreadable(store, warner(context));
    const documents = stores.flatMap((store) => listDocuments(context, store));
    const store = context.settings.all ? undefined : storeOf(context);
    const others = store
      ? [
          ...(currentHandoffs(store, {}, readableOnly(context)).length > 0 ? [HANDOFF] : []),
          ...(journalDays(store).length > 0 ? [JOURNAL] : []),
        ]
      : [];
    return { documents, others, directory: store?.directory, option: projectOption(context.settings) };
  },
  layout: 'markdown',
  text: ({ documents, others, directory, option }, view) =>
    renderDocumentList(documents, others, directory, option, view),
  json: async ({ documents }) => (await import('../json.ts')).memoryJson({ documents }),
});
