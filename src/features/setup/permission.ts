// Leave for the model to use our skills without a dialog in each folder. Only the user's yes gives it.
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import type { Context } from '../../session/context.ts';
import { terminalOf } from '../continue/index.ts';
import { skillNames } from './places.ts';
import type { SettingsFile } from './settings-file.ts';
import { reportWords } from './words/reports.ts';

/** The rules to add to this file: none after a no. */
export async function grantedRules(
  context: Context,
  file: SettingsFile,
  { allowSkills, dryRun }: { allowSkills: boolean; dryRun: boolean },
): Promise<string[] | 'unasked'> {
  const { host, view } = context;
  const rules = file.missingRules(skillNames(host, { hasRichSkills: false }));
  if (allowSkills && !rules) throw new TsuzukiError(EXIT.wrongCall, view.say.problems.badSettings(file.path));
  if (allowSkills || !rules?.length) return rules ?? [];
  const terminal = dryRun ? undefined : terminalOf(host);
  if (!terminal) return 'unasked';
  const say = reportWords[view.lang].setup.permission;
  host.out(`${say.why(file.client.product)}\n`);
  const isYes = await terminal.choose({ message: say.question, keys: say.keys }, [
    { value: false, name: say.no },
    { value: true, name: say.yes, description: say.adds(rules, file.path) },
  ]);
  if (isYes === undefined) throw new TsuzukiError(EXIT.wrongCall, { message: say.cancelled });
  return isYes ? rules : [];
}
