// Pairs what an output shows with the checks that its line set out to run.
import type { Check } from '../../../core/model/briefing.ts';
import { UNKNOWN_OTHERS, UNKNOWN_TESTS } from '../runners/unknown.ts';
import type { CheckCommand } from './check-commands.ts';
import { type Evidence, evidenceIn } from './evidence.ts';
import type { Plan, PlannedCheck } from './plan.ts';

export type Verdict = Pick<Check, 'kind' | 'tool' | 'status' | 'verdict'>;

export interface Finding extends Verdict {
  /** The check of the line that it belongs to, if the line named one. */
  planned: PlannedCheck | undefined;
  /** Where its last line stands in the output; -1 if it printed nothing that is known. */
  at: number;
}

/** An unknown tool's tally stands at the end; further up, the same words are the program's own logging. */
const TALLY_LINES = 30;

/** The shell, or a launcher, could not find what it was to run. */
const NOT_STARTED = [
  /command not found|: not found$|is not recognized as /,
  /^(?:\S*(?:sh|env|timeout|\(eval\))|cd)(?::[a-z.]+)?(?::\d+)?: .*(?:[Nn]o such file or directory|[Pp]ermission denied)/,
  /^npm (?:error|ERR!) (?:enoent .*package\.json|code ERESOLVE)|_NO_(?:PKG|IMPORTER)_MANIFEST|^error: could not find `Cargo\.toml`|no makefile found|go\.mod file not found|^go: cannot find main module|does not contain main module/,
  /^service "[^"]+" is not running|^Cannot connect to the Docker daemon|^Error response from daemon: /,
  /Missing script|Command "[^"]+" not found|Script not found|No rule to make target|could not determine executable|_RUN_NO_SCRIPT/,
  /^\S*python[\d.]*: No module named|^error: Failed to spawn|^error: (?:no such|unrecognized sub) ?command/,
];

export function saysNotStarted(line: string): boolean {
  return NOT_STARTED.some((pattern) => pattern.test(line));
}

export function isFailed({ status }: Pick<Finding, 'status'>): boolean {
  return status === 'failed';
}

export function findingsOf(evidence: Evidence[], plan: Plan): Finding[] {
  const tasks = plan.checks.filter(({ rows }) => rows.length === 0);
  const findings: Finding[] = [];
  for (const { row, status, line, at, isMixed } of evidence) {
    const ofKind = tasks.filter(({ kind }) => kind === row.kind);
    const planned =
      plan.checks.find(({ rows }) => rows.some(({ tool, kind }) => tool === row.tool && kind === row.kind)) ??
      ofKind.find((task) => !findings.some((finding) => finding.planned === task)) ??
      ofKind.at(-1) ??
      // A task named `check` or `build` may run tools of any kind.
      tasks.find(
        ({ kind }) =>
          kind !== 'test' &&
          !evidence.some((other) => other.row.kind === kind) &&
          (row.kind !== 'test' || (tasks.length === plan.checks.length && tasks.length === 1)),
      );
    // Two runs' tallies cannot be told apart, and only one of them is of this tree as it stands.
    const isDoubtful = isMixed && (plan.repeats || plan.mixesLog);
    const finding: Finding = { kind: row.kind, tool: row.tool, status, verdict: line, planned, at };
    if (isDoubtful) Object.assign(finding, { status: 'unclear', verdict: '' });
    const twin = findings.find(({ tool, kind }) => tool === row.tool && kind === row.kind);
    if (!twin) findings.push(finding);
    else if (twin.status !== 'failed' && status !== 'unclear') Object.assign(twin, finding);
  }
  return findings;
}

/** Adds the checks that no row spoke for: by a tally of the common shape if there is one, and else with no verdict. */
export function addUnmatchedChecks(findings: Finding[], plan: Plan, lines: string[], echoed: CheckCommand[]): void {
  const unmatched = plan.checks.filter(
    (check, index) =>
      plan.checks.findIndex(({ name, kind }) => name === check.name && kind === check.kind) === index &&
      !findings.some(({ planned }) => planned === check),
  );
  const from = Math.max(lines.length - TALLY_LINES, ...findings.map(({ at }) => at + 1), 0);
  const end = lines.slice(from).map((line) => (saysNotStarted(line) ? '' : line));
  const added = unmatched.map((planned): Finding => {
    const tools = planned.rows.length > 0 ? [] : echoed.filter(({ kind }) => kind === planned.kind);
    const tool = tools.length === 1 && unmatched.length === 1 ? tools[0]?.name : undefined;
    return { kind: planned.kind, tool: tool ?? planned.name, status: 'unclear', verdict: '', planned, at: -1 };
  });
  const last = added.findLast(({ kind }) => kind === 'test') ?? added.at(-1);
  if (last && !plan.mixesLog) {
    const rows = last.kind === 'test' ? UNKNOWN_TESTS : UNKNOWN_OTHERS;
    const [tally] = evidenceIn(end, rows, rows);
    if (tally) Object.assign(last, { status: tally.status, verdict: tally.line, at: from + tally.at });
  } else if (findings.length === 0 && plan.unknown.length > 0) {
    const [tally] = evidenceIn(end, UNKNOWN_TESTS, []);
    const tool = plan.unknown.at(-1) ?? '';
    if (tally?.tallied)
      added.push({ kind: 'test', tool, status: tally.status, verdict: tally.line, planned: undefined, at: tally.at });
  }
  findings.push(...added);
  findings.sort((a, b) => a.at - b.at);
}
