import type { Facts } from '../model/briefing.ts';
import type { AgentTrace } from './agent-trace.ts';
import type { Files } from './files.ts';

type Checked = Pick<Facts, 'checks' | 'failures'>;

/** Only the agents that ended last are asked. */
const AGENTS_ASKED = 8;

/**
 * Adds each kind of check that a subagent was the last to run. A report of success may hide that it failed.
 * `at` is where the session's transcript has the agent's end.
 */
export function withAgentChecks(own: Checked, agents: { trace: AgentTrace; at: number }[], files: Files): Checked {
  const checks = [...own.checks];
  const failures = [...own.failures];
  for (const { trace, at } of agents.toSorted((a, b) => a.at - b.at).slice(-AGENTS_ASKED)) {
    const theirs = trace.checks();
    for (const check of theirs.checks) {
      if (own.checks.some((later) => later.kind === check.kind && later.at > at)) continue;
      const earlier = checks.findIndex((other) => other.bySubagent && other.kind === check.kind && other.at < at);
      if (earlier >= 0) checks.splice(earlier, 1);
      const editedSince = [...new Set([...check.editedSince, ...files.changedSince(at)])];
      checks.push({ ...check, at, editedSince, bySubagent: true });
    }
    failures.push(...theirs.failures);
  }
  return {
    checks: checks.sort((a, b) => a.at - b.at),
    failures: failures.filter(
      (failure) => own.failures.includes(failure) || checks.some(({ ref }) => ref === failure.ref),
    ),
  };
}
