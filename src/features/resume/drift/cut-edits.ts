// Whether an edit that got no result reached its file.
import { existsSync } from 'node:fs';
import { lookAt } from '../../../core/io/disk.ts';
import type { Facts, OpenCall } from '../../../core/model/briefing.ts';
import { judgeOnDisk } from '../../../work/files/changes.ts';
import type { CheckoutPaths } from '../../../work/paths/checkout-paths.ts';
import { latestOf, type RecordsOf } from './recorded-file.ts';

/** The facts, with `onDisk` on every cut-off edit. */
export async function withEditsOnDisk(facts: Facts, paths: CheckoutPaths, recordsOf: RecordsOf): Promise<Facts> {
  const checked = async (call: OpenCall): Promise<OpenCall> => {
    if (!call.change) return call;
    const path = paths.pathNow(call.subject);
    const file = path === undefined ? undefined : lookAt(path);
    // A file that is missing along with its project says nothing.
    const disk = file === null && existsSync(paths.directory) ? null : file?.text();
    if (disk === undefined) return { ...call, onDisk: 'unknown' };
    // What was seen of the file after the call may already hold the edit.
    const records = facts.earlierCalls.includes(call) ? [] : await recordsOf(call.subject);
    const cut = records.findIndex(({ type, ref }) => type === 'cut_off' && ref === call.ref);
    const before = await latestOf(cut < 0 ? records : records.slice(0, cut));
    return { ...call, onDisk: judgeOnDisk(call.change, disk, before.content) };
  };
  const all = (calls: OpenCall[]): Promise<OpenCall[]> => Promise.all(calls.map(checked));
  const agents = facts.agents.map(async (agent) => ({ ...agent, openCalls: await all(agent.openCalls) }));
  return {
    ...facts,
    agents: await Promise.all(agents),
    openCalls: await all(facts.openCalls),
    earlierCalls: await all(facts.earlierCalls),
  };
}

/** The files that a cut-off edit may have reached. */
export function cutEditsOf(facts: Facts): string[] {
  return [facts, ...facts.agents].flatMap(({ openCalls }) =>
    openCalls.flatMap(({ subject, onDisk }) => (onDisk && onDisk !== 'not_applied' ? [subject] : [])),
  );
}
