import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync } from 'node:fs';
import type { ClientSetup, HookSettings } from '../../clients/client-setup.ts';
import { allSetups } from '../../clients/setups.ts';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { realPath } from '../../core/git/repository.ts';
import { ifPresent, readText } from '../../core/io/files.ts';
import { removeSafely, writeSafely } from '../../core/io/write.ts';
import type { Context } from '../../session/context.ts';
import type { Change } from './change.ts';
import type { SetupStep } from './types.ts';
import { reportWords } from './words/reports.ts';

/** The file in which a client keeps the user's hooks. */
export interface SettingsFile {
  client: ClientSetup;
  path: string;
  hasPlugin: boolean;
  /** The text that is left once our hooks are gone. */
  rest: string;
  addHooks(node: string, program: string): Change[];
  removeHooks(): Change[];
  /** The rules that would allow these skills, or undefined if the file cannot take any. */
  missingRules(skills: string[]): string[] | undefined;
  changeRules(action: 'allow' | 'disallow', rules: string[]): Change[];
}

/** One for each client that has hooks. Refuses a file that could not be written back whole. */
export function readSettings(context: Context, clients: ClientSetup[]): SettingsFile[] {
  // Where a link gives two clients one file, the first one's hooks serve both.
  const all = allSetups(context.host);
  const isFirst = (client: ClientSetup, { userFile }: HookSettings): boolean =>
    client.name === all.find(({ hooks }) => hooks && realPath(hooks.userFile) === realPath(userFile))?.name;
  return clients.flatMap((client) =>
    client.hooks && isFirst(client, client.hooks) ? [openSettings(context, client, client.hooks)] : [],
  );
}

function openSettings({ view: { say, lang } }: Context, client: ClientSetup, hooks: HookSettings): SettingsFile {
  const { userFile: path, events, approval } = hooks;
  const { skillRules } = client;
  const bytes = ifPresent(() => readFileSync(path)) ?? Buffer.alloc(0);
  if (!isUtf8(bytes)) throw new TsuzukiError(EXIT.wrongCall, reportWords[lang].setup.notUtf8(path));
  const [, bom = '', text = ''] = /^(\ufeff?)(.*)$/s.exec(bytes.toString()) ?? [];
  const edit = hooks.edit(text);
  if (edit === 'invalid') throw new TsuzukiError(EXIT.wrongCall, say.problems.badSettings(path));
  if (edit === 'repeatedKey') throw new TsuzukiError(EXIT.wrongCall, reportWords[lang].setup.repeatedKey(path));
  const write = (changed: string): void => writeSafely(path, bom + changed);
  const changeTo = (changed: string, step: SetupStep, apply = write): Change[] =>
    changed === text ? [] : [{ step, apply: () => apply(changed) }];
  const writeOrRemove = (rest: string): void =>
    edit.holdsNothingElse && !lstatSync(path).isSymbolicLink() ? removeSafely(path) : write(rest);
  return {
    client,
    path,
    hasPlugin: edit.hasPlugin,
    rest: edit.withoutHooks,
    addHooks: (node, program) =>
      changeTo(edit.withHooks(node, program), { action: 'addHooks', path, events, product: client.product, approval }),
    removeHooks: () => changeTo(edit.withoutHooks, { action: 'removeHooks', path }, writeOrRemove),
    missingRules: (skills) => (skillRules ? skillRules.missing(text, skills, edit.hasPlugin) : []),
    changeRules(action, rules) {
      const change = action === 'allow' ? skillRules?.withRules : skillRules?.withoutRules;
      if (!change || rules.length === 0 || change(text, rules) === text) return [];
      // The hooks may have been written since the file was read.
      return [
        { step: { action, path, rules }, apply: () => write(change(ifPresent(() => readText(path)) ?? '', rules)) },
      ];
    },
  };
}
