import * as z from 'zod/mini';
import { command } from '../../../session/command/command.ts';
import { changeDocument } from '../documents.ts';
import { entriesIn } from '../store/decisions.ts';
import { withEntryConfirmed, wordsOf } from '../store/statuses.ts';
import { storeOf } from '../stores.ts';
import { versionOf } from '../versions.ts';

type Outcome = 'confirmed' | 'changed' | 'entangled';

/** For the viewer: confirms the entry at `index`, if it still has the words that the user saw. Headings may repeat. */
export default command({
  input: z.object({ name: z.string(), index: z.string().check(z.regex(/^\d+$/)), version: z.string() }),
  async run({ name, index, version }, context): Promise<{ outcome: Outcome }> {
    let outcome: Outcome = 'changed';
    await changeDocument(storeOf(context), name, (old) => {
      const entry = entriesIn(old ?? '')[Number(index)];
      if (!old || !entry || versionOf(wordsOf(entry)) !== version) return old;
      const edited = entry.status === 'confirmed' ? old : withEntryConfirmed(old, Number(index));
      outcome = edited ? 'confirmed' : 'entangled';
      return edited ?? old;
    });
    return { outcome };
  },
});
