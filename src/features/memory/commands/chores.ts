import * as z from 'zod/mini';
import { loadCommands } from '../../../doors/commands.ts';
import { command } from '../../../session/command/command.ts';
import { project } from '../../../session/command/fields.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { CHORES } from '../chores.ts';

/** The hook at a session's end starts this. A chore that fails does not stop the next. */
export default command({
  input: z.object({ project }),
  async run(_, context): Promise<void> {
    for (const { name } of CHORES.filter(({ isOn }) => isOn(context.config))) {
      for (const chore of (await loadCommands([name])).values()) await dataOf(chore, context, {}).catch(() => {});
    }
  },
});
