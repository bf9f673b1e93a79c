import { existsSync } from 'node:fs';
import type { ClientSetup } from '../../../clients/client-setup.ts';
import { hookRecord, INVALID_INPUT } from '../../../core/hook-log.ts';
import { localTime } from '../../../core/time.ts';
import type { Context } from '../../../session/context.ts';
import { checkoutOf } from '../places.ts';
import { readReceipt } from '../receipt.ts';
import { reportWords } from '../words/reports.ts';
import { dueHooks } from './due-hooks.ts';
import { isLeftOut } from './left-out.ts';
import type { Finding } from './types.ts';

export function settingsFindings(context: Context, { hooks }: ClientSetup): Finding[] {
  const broken = hooks?.registration(checkoutOf(context)).brokenSettings ?? [];
  return broken.map((path) => ({ id: 'settings', ...reportWords[context.view.lang].doctor.brokenSettings(path) }));
}

export async function hookFindings(context: Context, client: ClientSetup): Promise<Finding[]> {
  const { host, settings, view } = context;
  const say = reportWords[view.lang].doctor;
  const { hooks } = client;
  if (!hooks || isLeftOut(context, client)) return [];
  const { hooks: registered, disabledBy } = hooks.registration(checkoutOf(context));
  if (disabledBy) return [{ id: 'hooks', ...say.hooksDisabled(disabledBy) }];
  const plugin = client.hasPlugin(checkoutOf(context));
  const due = await context.reopen({ ...settings, client: client.name }, (own) => dueHooks(own, hooks, plugin));
  const installed = readReceipt(host)?.hooksSince ?? 0;
  const findings = hooks.events.map((event): Finding => {
    const id = `hook:${event}`;
    const own = registered.filter((hook) => hook.event === event);
    const { ran, failed } = hookRecord(host, event);
    if (failed && failed.time === ran && ran >= installed)
      return { id, ...say.hookFailed(event, localTime(failed.time), failed.message) };
    if (own.length + Number(plugin) > 1) return { id, ...say.hookTwice(event) };
    if (!plugin && !own.some(({ launcher }) => launcher === undefined || existsSync(launcher)))
      return { id, ...say.hookMissing(event) };
    if (due.includes(event)) return { id, ...say.hookNeverRan(event) };
    if (ran === undefined) return { id, message: say.hookNotYet(event) };
    return {
      id,
      message: say.hookRan(event, localTime(ran), failed && `${localTime(failed.time)}: ${failed.message}`),
    };
  });
  return [...findings, ...badInputFindings(context, hooks.events, installed)];
}

/** Bad input matters until a proper call has followed it. */
function badInputFindings({ host, view }: Context, events: string[], installed: number): Finding[] {
  const { failed } = hookRecord(host, INVALID_INPUT);
  if (!failed || failed.time < installed) return [];
  if (events.some((event) => (hookRecord(host, event).ran ?? 0) > failed.time)) return [];
  return [{ id: 'hooks', ...reportWords[view.lang].doctor.hookFailed('hook', localTime(failed.time), failed.message) }];
}
