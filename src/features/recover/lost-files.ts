import { existsSync } from 'node:fs';
import { pastVersions } from '../../core/git/past-versions.ts';
import { lookAt } from '../../core/io/disk.ts';
import type { Drift } from '../../core/model/briefing.ts';
import type { Context } from '../../session/context.ts';
import type { Reading } from '../../work/facts.ts';
import { asRead, judgeOnDisk } from '../../work/files/changes.ts';
import { Places } from './places.ts';

/** A file's work is lost if the file is missing or back at an old version, and no commit has touched it since. */
export async function isAnyLost(
  context: Context,
  { session, facts, trails }: Reading,
  { suspects, drift }: { suspects: string[]; drift: Drift },
): Promise<boolean> {
  const gits = new Map<string, ReturnType<typeof pastVersions>>();
  const places = new Places(context, session).of(suspects, [session.lastCwd]);
  for (const [index, path] of suspects.entries()) {
    const place = places[index];
    const file = place && lookAt(place.here);
    if (!place || file === undefined || !existsSync(place.target)) continue;
    const inGit = gits.get(place.target) ?? pastVersions(place.target, session.branch);
    gits.set(place.target, inGit);
    const [then, now] = await Promise.all([inGit(place.name, session.lastActive), inGit(place.name, Infinity)]);
    if (now.some((version) => !then.includes(version))) continue;
    const text = file?.text();
    const isDiscarded = facts.files.discarded.includes(path);
    const change = isDiscarded ? undefined : trails.get(path)?.last.change?.();
    const hasWork = (version: string | undefined): boolean =>
      version !== undefined && change !== undefined && judgeOnDisk(change, version, undefined) === 'applied';
    if (change?.type === 'delete' || [text, ...now].some(hasWork)) continue;
    const isReverted = drift.files.some((drifted) => drifted.path === path && drifted.state === 'reverted');
    const isOld = text !== undefined && then.some((version) => asRead(version) === asRead(text));
    if (isReverted || isOld || (file === null && !isDiscarded)) return true;
  }
  return false;
}
