import { statSync } from 'node:fs';
import * as z from 'zod/mini';
import { MemoryError } from '../../../core/model/memory.ts';
import { command } from '../../../session/command/command.ts';
import { budget, NOTICE, operand, project } from '../../../session/command/fields.ts';
import { projectOption, shellWord } from '../../../session/context.ts';
import { documentName } from '../store/store.ts';
import { versionsOf } from '../store/writes.ts';
import { storeOf } from '../stores.ts';
import { renderVersions } from '../text.ts';
import { historyWords } from '../words/commands.ts';

export default command({
  words: historyWords,
  examples: ['tsuzuki memory history notes'],
  input: z.object({ name: operand('document'), project, budget, ...NOTICE }),
  run({ name: typed }, context) {
    const name = documentName(typed);
    const versions = versionsOf(storeOf(context).directory, name).map(({ number, path }) => {
      const { size, mtimeMs } = statSync(path);
      return { number, path, bytes: size, modified: mtimeMs };
    });
    if (versions.length === 0) throw new MemoryError({ type: 'no_versions', name });
    return { name, versions };
  },
  layout: 'markdown',
  text: ({ name, versions }, view, { input }) =>
    renderVersions(
      versions,
      `memory restore ${shellWord(name)} ${versions.at(-1)?.number}${projectOption(input)}`,
      view,
    ),
  json: async ({ versions }) => (await import('../json.ts')).memoryJson({ versions }),
});
