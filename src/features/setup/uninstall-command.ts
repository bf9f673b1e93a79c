import * as z from 'zod/mini';
import { command } from '../../session/command/command.ts';
import { client, flag, lang } from '../../session/command/fields.ts';
import { renderSetup, renderSteps } from './text.ts';
import { uninstall } from './uninstall.ts';
import { uninstallWords } from './words/commands.ts';

export default command({
  words: uninstallWords,
  examples: ['tsuzuki uninstall --dry-run', 'tsuzuki uninstall --client codex'],
  input: z.object({ dryRun: flag(), client, lang }),
  run({ dryRun = false }, context) {
    const { host, view, clean } = context;
    return uninstall(context, { dryRun, onFailure: (taken) => host.out(renderSteps(clean(taken), view)) });
  },
  text: renderSetup,
});
