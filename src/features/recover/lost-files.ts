import { existsSync } from 'node:fs';
import { pastVersions } from '../../core/git/past-versions.ts';
import { lookAt } from '../../core/io/disk.ts';
import type { Drift } from '../../core/model/briefing.ts';
import type { Context } from '../../session/context.ts';
import type { Reading } from '../../work/facts.ts';
import { asRead, holdsEdit } from '../../work/files/changes.ts';
import { projectFiles } from '../../work/paths/checkout-paths.ts';

/** A file's work is lost if the file is missing or back at an old version, and no commit has touched it since. */
export async function isAnyLost(
  context: Context,
  { session, facts, work }: Reading,
  { suspects, drift }: { suspects: string[]; drift: Drift },
): Promise<boolean> {
  const gits = new Map<string, ReturnType<typeof pastVersions>>();
  const placeOf = projectFiles(context, session, { files: suspects, visited: [session.lastCwd] });
  for (const path of suspects) {
    const place = placeOf(path);
    const file = place && lookAt(place.path);
    if (!place || file === undefined || !existsSync(place.checkout)) continue;
    const inGit = gits.get(place.checkout) ?? pastVersions(place.checkout, session.branch);
    gits.set(place.checkout, inGit);
    const [then, now] = await Promise.all([inGit(place.name, session.lastActive), inGit(place.name, Infinity)]);
    if (now.some((version) => !then.includes(version))) continue;
    const text = file?.text();
    const isDiscarded = facts.files.discarded.includes(path);
    const change = isDiscarded ? undefined : work.files.lastEditOf(path)?.();
    const hasWork = (version: string | undefined): boolean => version !== undefined && holdsEdit(version, change);
    if (facts.files.removed.includes(path) || [text, ...now].some(hasWork)) continue;
    const isReverted = drift.files.some((drifted) => drifted.path === path && drifted.state === 'reverted');
    const isOld = text !== undefined && then.some((version) => asRead(version) === asRead(text));
    if (isReverted || isOld || (file === null && !isDiscarded)) return true;
  }
  return false;
}
