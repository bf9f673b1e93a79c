// Permission for the model to use our skills without a dialog in each folder. Only the user's yes gives it.

import { isRunByAgent } from '../../clients/person.ts';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import type { Context } from '../../session/context.ts';
import { terminalOf } from '../continue/index.ts';
import type { Change } from './change.ts';
import { skillNames } from './places.ts';
import type { Receipt } from './receipt.ts';
import type { SettingsFile } from './settings-file.ts';
import type { SetupReport } from './types.ts';
import { reportWords } from './words/reports.ts';

interface Options {
  allowSkills: boolean;
  dryRun: boolean;
}

interface Permission extends Pick<SetupReport, 'asksLater'>, Pick<Receipt, 'granted'> {
  changes: Change[];
}

/** Asks about each settings file for which `before` has no answer. */
export async function askPermission(
  context: Context,
  files: SettingsFile[],
  before: Receipt['granted'],
  options: Options,
): Promise<Permission> {
  // A skill lets the model run any tsuzuki command unasked, and that must not widen its own permissions.
  if (options.allowSkills && isRunByAgent(context.host))
    throw new TsuzukiError(EXIT.wrongCall, reportWords[context.view.lang].setup.permission.notByAgent);
  const permission: Permission = { changes: [], granted: { ...before } };
  for (const file of files) {
    const earlier = before[file.path];
    if (!file.client.skillRules || (earlier && !options.allowSkills)) continue;
    const rules = await grantedRules(context, file, options);
    if (rules === 'unasked') permission.asksLater = file.client.product;
    else {
      permission.changes.push(...file.changeRules('allow', rules));
      permission.granted[file.path] = [...new Set([...(earlier ?? []), ...rules])];
    }
  }
  return permission;
}

/** The rules to add to this file: none after a no. */
async function grantedRules(
  context: Context,
  file: SettingsFile,
  { allowSkills, dryRun }: Options,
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
