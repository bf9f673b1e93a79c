import type { Check, Facts } from '../../core/model/briefing.ts';
import type { Files } from '../files/files.ts';
import type { OwnWork } from '../work.ts';
import { checksIn } from './checks.ts';
import { isKnownTool } from './runners/index.ts';

type Checked = Pick<Facts, 'checks' | 'failures'>;

/** Only the agents that ended last are asked. */
const AGENTS_ASKED = 8;

/**
 * Adds each kind of check that a subagent was the last to run. A report of success may hide that it failed.
 * `at` is where the session's transcript has the agent's end.
 */
export function withAgentChecks(own: Checked, agents: (OwnWork & { at: number })[], files: Files): Checked {
  const all = [...own.checks];
  const failures = [...own.failures];
  for (const { conversation, files: ownFiles, at } of agents.toSorted((a, b) => a.at - b.at).slice(-AGENTS_ASKED)) {
    const theirs = checksIn(conversation, ownFiles);
    for (const check of theirs.checks) {
      const editedSince = [...new Set([...check.editedSince, ...files.changedSince(at)])];
      all.push({ ...check, at, editedSince, bySubagent: true });
    }
    failures.push(...theirs.failures.filter(({ ref }) => theirs.checks.some((check) => check.ref === ref)));
  }
  const checks = all.filter((check) => !all.some((later) => later.at > check.at && overtakes(later, check)));
  const failsAt = (among: Check[], ref: string): boolean =>
    among.some((check) => check.ref === ref && check.status === 'failed');
  return {
    checks: checks.sort((a, b) => a.at - b.at),
    failures: failures.filter(({ ref }) => failsAt(checks, ref) || !failsAt(all, ref)),
  };
}

function overtakes(later: Check, check: Check): boolean {
  if (later.kind !== check.kind || !(later.bySubagent || check.bySubagent)) return false;
  if (check.status !== 'failed') return check.bySubagent === true;
  if (later.kind === 'test' && later.status === 'unclear') return false;
  return (
    later.tool === check.tool || (check.bySubagent === true && !(isKnownTool(check.tool) && isKnownTool(later.tool)))
  );
}
