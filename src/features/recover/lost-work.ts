// Whether a session's uncommitted work is gone: from the tree, and never taken into git either.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { lookAt } from '../../core/io/disk.ts';
import type { Drift, Workspace } from '../../core/model/briefing.ts';
import { isWithin } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { namesPath } from '../../session/find.ts';
import type { Reading } from '../../work/facts.ts';
import { holdsEdit } from '../../work/files/changes.ts';
import type { Writing } from '../../work/files/steps.ts';
import { withSlashes } from '../../work/paths/checkouts.ts';

/** One lost file is enough, and each costs calls of git. */
const MAX_SUSPECTS = 8;
const MAX_FILES = 200;

export async function isWorkLost(
  context: Context,
  reading: Reading,
  { drift, workspace }: { drift: Drift; workspace: Workspace },
): Promise<boolean> {
  const { session, facts, work } = reading;
  // Another machine's work was never in this tree.
  if (drift.clone || session.gone) return false;
  const uncommitted = facts.files.sinceCommit.filter((path) => work.files.lastEditOf(path));
  const drifted = drift.files
    .filter(({ state }) => state !== 'deleted' || drift.commits.length === 0)
    .map(({ path }) => path);
  // A file that git shows as unchanged has lost its edits or had them committed, whatever the session saw of it last.
  const dirty = workspace.git?.changes.map(({ path }) => `/${path}`);
  const isClean = (path: string): boolean => dirty?.every((end) => !withSlashes(path).endsWith(end)) ?? false;
  const missed = wasRemovedHere(context, reading, workspace)
    ? uncommitted
    : uncommitted
        .slice(-MAX_FILES)
        .filter(
          (path) => drifted.includes(path) || (isClean(path) && lacksEdit(path, work.files.lastEditOf(path)?.())),
        );
  const suspects = [...facts.files.discarded, ...missed].slice(-MAX_SUSPECTS);
  return suspects.length > 0 && (await import('./lost-files.ts')).isAnyLost(context, reading, { suspects, drift });
}

function lacksEdit(path: string, change: Writing | undefined): boolean {
  const text = lookAt(path)?.text();
  return text !== undefined && !holdsEdit(text, change);
}

/** Its directory was a worktree inside this repository's checkout, or beside it. */
function wasRemovedHere({ project, settings }: Context, { session }: Reading, workspace: Workspace): boolean {
  if (existsSync(session.cwd) || session.renamedFrom || namesPath(settings.session ?? '')) return false;
  const main = project.repository?.mainCheckout;
  return workspace.git !== undefined || (main !== undefined && isWithin(session.cwd, dirname(main)));
}
