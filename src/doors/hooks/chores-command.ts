import * as z from 'zod/mini';
import { CHORES } from '../../features/memory/chores.ts';
import type { Command } from '../../session/command/command.ts';
import { command } from '../../session/command/command.ts';
import { project } from '../../session/command/fields.ts';
import { dataOf } from '../../session/command/runner.ts';

const COMMANDS: Record<string, () => Promise<{ default: Command }>> = {
  archive: () => import('../../features/export/archive-command.ts'),
  'memory condense': () => import('../../features/memory/commands/condense.ts'),
  'memory sync': () => import('../../features/sync/command.ts'),
};

/** The hook at a session's end starts this. A chore that fails does not stop the next. */
export default command({
  input: z.object({ project }),
  async run(_, context): Promise<void> {
    for (const { name } of CHORES.filter(({ isOn }) => isOn(context.config))) {
      const chore = await COMMANDS[name]?.();
      if (chore) await dataOf(chore.default, context, {}).catch(() => {});
    }
  },
});
