import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import type { ClientSetup, HookSettings } from '../../clients/client-setup.ts';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { ifPresent } from '../../core/io/files.ts';
import { writeSafely } from '../../core/io/write.ts';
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
}

/** One for each client that has hooks. Refuses a file that could not be written back whole. */
export function readSettings(context: Context, clients: ClientSetup[]): SettingsFile[] {
  return clients.flatMap((client) => (client.hooks ? [{ client, ...openSettings(context, client.hooks) }] : []));
}

function openSettings({ view: { say, lang } }: Context, hooks: HookSettings): Omit<SettingsFile, 'client'> {
  const { userFile: path, events } = hooks;
  const bytes = ifPresent(() => readFileSync(path)) ?? Buffer.alloc(0);
  if (!isUtf8(bytes)) throw new TsuzukiError(EXIT.wrongCall, reportWords[lang].setup.notUtf8(path));
  const [, bom = '', text = ''] = /^(\ufeff?)(.*)$/s.exec(bytes.toString()) ?? [];
  const edit = hooks.edit(text);
  if (edit === 'invalid') throw new TsuzukiError(EXIT.wrongCall, say.problems.badSettings(path));
  if (edit === 'repeatedKey') throw new TsuzukiError(EXIT.wrongCall, reportWords[lang].setup.repeatedKey(path));
  const changeTo = (changed: string, step: SetupStep): Change[] =>
    changed === text ? [] : [{ step, apply: () => writeSafely(path, bom + changed) }];
  const rest = edit.withoutHooks();
  return {
    path,
    hasPlugin: edit.hasPlugin,
    rest,
    addHooks: (node, program) => changeTo(edit.withHooks(node, program), { action: 'addHooks', path, events }),
    removeHooks: () => changeTo(rest, { action: 'removeHooks', path }),
  };
}
