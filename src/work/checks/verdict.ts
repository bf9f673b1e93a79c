import type { Call } from '../../core/model/event.ts';
import { safeQuote } from '../../core/secrets/cuts.ts';
import { formsOf, isFromCi, linesOf, tidy } from '../../core/text/output-lines.ts';
import { RUNNERS } from './runners/index.ts';
import { mayRunChecks, outputOf, type Run, runOf } from './runs.ts';
import { type CheckCommand, toolIn } from './verdicts/check-commands.ts';
import { type Evidence, evidenceIn } from './verdicts/evidence.ts';
import { applyExitStatus } from './verdicts/exit-status.ts';
import { addUnmatchedChecks, type Finding, findingsOf, type Verdict } from './verdicts/findings.ts';
import { type Plan, planOf } from './verdicts/plan.ts';

export interface Judgement {
  findings: Finding[];
  /** The tools that a script's echo of its own commands shows to have been started. */
  echoed: string[];
  /** Something went wrong that is no check's failure, such as a runner that is not installed. */
  otherFailure: boolean;
}

/** npm, pnpm, yarn, bun and mise print a script before they run it. */
const ECHO = /^[>$] (.+)/;
const MAX_ECHOES = 12;
/** The client or a hook answered in the command's place. */
const TURNED_DOWN = /^(?:<tool_use_error>|(?:Error: )?(?:Hook )?PreToolUse:|Permission (?:to use|for this) )/;
/** Git's own line quotes the message, which may well say "all tests passed". */
const COMMIT_SUMMARY = /^\[[^\]]+ [0-9a-f]{7,40}\] /;

/** The state and the thread ask about the same calls. `at` is where the output that was judged ends. */
const judged = new WeakMap<Call, { at: number; judgement: Judgement }>();

/** What the tests, builds and lints of one call came to, where that is clear. */
export function verdictsOf(call: Call): Pick<Verdict, 'status' | 'verdict'>[] {
  const run = runOf(call);
  if (!run || call.action.type !== 'command') return [];
  return judgeRun({ ...run, plan: planOf(call.action.command) })
    .findings.filter(({ status }) => status !== 'unclear')
    .map(({ status, verdict }) => ({ status, verdict: safeQuote(verdict, outputOf(run)) }));
}

export function judgeRun(run: Run & { plan: Plan }): Judgement {
  if (!mayRunChecks(run.plan)) return { findings: [], echoed: [], otherFailure: run.failed };
  const known = judged.get(run.call);
  if (known?.at === run.at) return known.judgement;
  const judgement = judge(run.plan, outputOf(run), run.failed, run.isUnderWay);
  judged.set(run.call, { at: run.at, judgement });
  return judgement;
}

/** `isUnderWay`: the output is that of a job which has not ended. */
function judge(plan: Plan, output: string, exitedWithError: boolean, isUnderWay = false): Judgement {
  if (!mayRunChecks(plan) || (exitedWithError && TURNED_DOWN.test(output)))
    return { findings: [], echoed: [], otherFailure: exitedWithError };
  const lines = linesOf(output)
    .filter((line) => !isFromCi(line) && !COMMIT_SUMMARY.test(line))
    .map((line) => line.trim());
  const echoed = echoedTools(lines);
  const named = [...plan.checks, ...echoed, ...plan.checks.flatMap(toolsInName)].flatMap(({ rows }) => rows);
  const evidence = withoutLogging(evidenceIn(lines, RUNNERS, named), plan);

  // A step speaks for itself only where the line asked for it, or for nothing else.
  const isOwn = ({ row }: Evidence): boolean => {
    if (row.launcher) return false;
    if (!row.step || plan.checks.some((check) => check.rows.includes(row))) return true;
    if (plan.checks.length > 0) return plan.checks.some(({ kind, rows }) => kind === row.kind && rows.length === 0);
    return named.includes(row) || evidence.every((other) => other.row.step || other.row.launcher);
  };
  const findings = findingsOf(evidence.filter(isOwn), plan);
  addUnmatchedChecks(findings, plan, lines, echoed);
  const signs = evidence.filter((item) => !isOwn(item));
  const settled = applyExitStatus(findings, signs, lines, exitedWithError);

  // A pass that a filter may have picked from among failures proves nothing.
  const isPartial = plan.hidesFailures || output.trimEnd().split('\n').length >= plan.lineLimit;
  for (const finding of settled.findings) {
    if (finding.status === 'passed' && isPartial && finding.kind === 'test') finding.status = 'unclear';
    // A compiler that a task runs may be only its first step.
    const isPart = ({ row }: Evidence): boolean =>
      row.tool === finding.tool && Boolean(row.inParts || (row.step && !finding.planned?.rows.includes(row)));
    const isSoFar = isUnderWay && evidence.some(isPart);
    if (finding.status === 'passed' && isSoFar) finding.status = 'unclear';
    finding.verdict = tidy(finding.verdict);
  }
  return { ...settled, echoed: echoed.map(({ name }) => name) };
}

/** A task such as `test:bats` says which tool it runs. */
function toolsInName({ name, kind, rows }: CheckCommand): CheckCommand[] {
  const parts = rows.length > 0 ? [] : name.split(':').slice(1);
  return parts.flatMap((part) => toolIn(part) ?? []).filter((tool) => tool.kind === kind);
}

function echoedTools(lines: string[]): CheckCommand[] {
  const scripts = lines.flatMap((line) => (/[>$] /.test(line) && ECHO.exec(formsOf(line).at(-1) ?? line)?.[1]) || []);
  return scripts
    .slice(0, MAX_ECHOES)
    .flatMap((script) => script.split(/ ?(?:&&|;) /).flatMap((text) => toolIn(text) ?? []));
}

/** Leaves out what tests printed on their way, and what belongs to other text that the line shows. */
function withoutLogging(evidence: Evidence[], plan: Plan): Evidence[] {
  const isOpenEnded = plan.unknown.length > 0 || plan.checks.some(({ rows }) => rows.length === 0);
  const isNamed = ({ row }: Evidence): boolean => plan.checks.some(({ rows }) => rows.includes(row));
  const tally = evidence.findLast(({ row, tallied }) => tallied && row.kind === 'test' && !row.launcher);
  return evidence.filter((item) => {
    const isAskedFor = plan.checks.some(({ kind, rows }) => kind === item.row.kind && rows.length === 0);
    if (isNamed(item)) return true;
    if (plan.mixesLog && !isAskedFor) return false;
    if (!tally || item.at >= tally.at || item.row.launcher) return true;
    if (!isOpenEnded && isNamed(tally)) return false;
    return item.tallied || (isAskedFor && item.row.kind !== 'test');
  });
}
