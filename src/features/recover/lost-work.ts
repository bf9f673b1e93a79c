// Whether a session's uncommitted work is gone: from the tree, and never taken into git either.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Drift, Workspace } from '../../core/model/briefing.ts';
import { isWithin } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { namesPath } from '../../session/find.ts';
import type { Reading } from '../../work/facts.ts';

/** One lost file is enough, and each costs calls of git. */
const MAX_SUSPECTS = 8;

export async function isWorkLost(
  context: Context,
  reading: Reading,
  { drift, workspace }: { drift: Drift; workspace: Workspace },
): Promise<boolean> {
  const { session, facts, trails } = reading;
  // Another machine's work was never in this tree.
  if (drift.clone || session.gone) return false;
  const uncommitted = facts.files.sinceCommit.filter((path) => trails.get(path)?.firstEdit);
  const drifted = drift.files
    .filter(({ state }) => state !== 'deleted' || drift.commits.length === 0)
    .map(({ path }) => path);
  const missed = wasRemovedHere(context, reading, workspace)
    ? uncommitted
    : uncommitted.filter((path) => drifted.includes(path));
  const suspects = [...facts.files.discarded, ...missed].slice(-MAX_SUSPECTS);
  return suspects.length > 0 && (await import('./lost-files.ts')).isAnyLost(context, reading, { suspects, drift });
}

/** Its directory was a worktree inside this repository's checkout, or beside it. */
function wasRemovedHere({ project, settings }: Context, { session }: Reading, workspace: Workspace): boolean {
  if (existsSync(session.cwd) || session.renamedFrom || namesPath(settings.session ?? '')) return false;
  const main = project.repository?.mainCheckout;
  return workspace.git !== undefined || (main !== undefined && isWithin(session.cwd, dirname(main)));
}
