import { existsSync } from 'node:fs';
import type { ClientSetup } from '../../../clients/client-setup.ts';
import { hookName, hookRecord, INVALID_INPUT } from '../../../core/hook-log.ts';
import type { HookRecord } from '../../../core/model/hook.ts';
import { localTime } from '../../../core/time.ts';
import type { Context } from '../../../session/context.ts';
import { checkoutOf } from '../places.ts';
import { readReceipt } from '../receipt.ts';
import { reportWords } from '../words/reports.ts';
import { dueHooks } from './due-hooks.ts';
import { isLeftOut } from './left-out.ts';
import type { Finding } from './types.ts';

export function settingsFindings(context: Context, { hooks, product }: ClientSetup): Finding[] {
  const broken = hooks?.registration(checkoutOf(context)).brokenSettings ?? [];
  return broken.map((path) => ({
    id: 'settings',
    ...reportWords[context.view.lang].doctor.brokenSettings(path, product),
  }));
}

export async function hookFindings(context: Context, client: ClientSetup): Promise<Finding[]> {
  const { host, settings, view } = context;
  const say = reportWords[view.lang].doctor;
  const { hooks, name, product } = client;
  if (!hooks || isLeftOut(context, client)) return [];
  const { hooks: registered, disabledBy } = hooks.registration(checkoutOf(context));
  if (disabledBy)
    return [{ id: hookName(name, 'hooks'), ...say.hooksDisabled(disabledBy.setting, disabledBy.path, product) }];
  const plugin = client.hasPlugin(checkoutOf(context));
  // A plugin that cannot stand in for an installed hook was chosen for its skills.
  if (plugin && hooks.outranksPlugin && registered.length === 0) return [];
  const byPlugin = plugin && !hooks.outranksPlugin;
  const due = await context.reopen({ ...settings, client: name }, (own) => dueHooks(own, name, hooks, byPlugin));
  const installed = readReceipt(host)?.hooksSince ?? 0;
  const approval = hooks.approval && reportWords[view.lang].setup.approval[hooks.approval](product);
  const findings = hooks.events.map((event): Finding => {
    const id = `hook:${hookName(name, event)}`;
    const label = labelOf(client, event);
    const own = registered.filter((hook) => hook.event === event);
    const { ran, failed } = hookRecord(host, hookName(name, event));
    if (failed && failed.time === ran && ran >= installed)
      return { id, ...say.hookFailed(label, localTime(failed.time), failed.message) };
    if (own.length + Number(byPlugin) > 1) return { id, ...say.hookTwice(label) };
    if (!byPlugin && !own.some(({ launcher }) => launcher === undefined || existsSync(launcher)))
      return { id, ...say.hookMissing(label) };
    if (due.includes(event)) return { id, ...say.hookNeverRan(label, product), ...(approval && { fix: approval }) };
    if (ran === undefined) return { id, message: [say.hookNotYet(label), approval].filter(Boolean).join(' ') };
    return {
      id,
      message: say.hookRan(label, localTime(ran), failed && `${localTime(failed.time)}: ${failed.message}`),
    };
  });
  return [...findings, ...badInputFindings(context, client, installed)];
}

function labelOf({ name, product }: ClientSetup, event: string): string {
  return name === 'claude-code' ? event : `${product} ${event}`;
}

/** Bad input matters until a proper call has followed it. */
function badInputFindings({ host, view }: Context, client: ClientSetup, installed: number): Finding[] {
  const recordOf = (event: string): HookRecord => hookRecord(host, hookName(client.name, event));
  const { failed } = recordOf(INVALID_INPUT);
  if (!failed || failed.time < installed) return [];
  if (client.hooks?.events.some((event) => (recordOf(event).ran ?? 0) > failed.time)) return [];
  const trouble = reportWords[view.lang].doctor.hookFailed(
    labelOf(client, 'hook'),
    localTime(failed.time),
    failed.message,
  );
  return [{ id: hookName(client.name, 'hooks'), ...trouble }];
}
