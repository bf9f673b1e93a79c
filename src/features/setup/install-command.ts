import * as z from 'zod/mini';
import { command } from '../../session/command/command.ts';
import { client, flag, lang } from '../../session/command/fields.ts';
import { install } from './install.ts';
import { renderSetup, renderSteps } from './text.ts';
import { installWords } from './words/commands.ts';

export default command({
  words: installWords,
  examples: ['tsuzuki install --dry-run', 'tsuzuki install --client codex'],
  input: z.object({ dryRun: flag(), allowSkills: flag(), client, lang }),
  run({ dryRun = false, allowSkills = false }, context) {
    const { host, view, clean } = context;
    return install(context, { dryRun, allowSkills, onFailure: (taken) => host.out(renderSteps(clean(taken), view)) });
  },
  text: renderSetup,
});
