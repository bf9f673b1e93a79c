// When a later run puts an earlier failure out of date.
import { commandText } from '../../core/shell/commands.ts';
import { isKnownTool } from './runners/index.ts';
import type { CommandRun } from './runs.ts';
import { covers, type Scope } from './scope.ts';
import type { Tree } from './trees.ts';
import type { Judgement } from './verdict.ts';
import { type Finding, isFailed } from './verdicts/findings.ts';
import type { Invocation } from './verdicts/plan.ts';

/** What one command of a line ran on. */
export interface Coverage {
  checkout: string;
  tree: Tree;
  scope: Scope;
}

export type PlacedFinding = Finding & Coverage;

/** `Coverage` is that of the line's last check, or else of its last unknown program. */
export interface JudgedRun extends CommandRun, Judgement, Coverage {
  findings: PlacedFinding[];
  coverageOf: (invocation: Invocation) => Coverage;
}

const SKIPS_HOOKS = /--no-verify| -n\b|\b(?:HUSKY|LEFTHOOK|SKIP)=|hooksPath/;

/** Whether `next` resolves a failure of `run`, or reports it anew. */
export function supersedes(next: JudgedRun, failure: PlacedFinding, run: JudgedRun): boolean {
  const isRerunBy = (finding: PlacedFinding): boolean => {
    if (!isAsWide(finding, failure)) return false;
    if (isSameRunner(finding, failure)) return finding.status !== 'unclear' || isSilentSuccess(finding, next);
    const isEchoed = failure.kind !== 'test' && next.echoed.includes(failure.tool);
    return compiles(finding, failure) || (isEchoed && (finding.status === 'passed' || isSilentSuccess(finding, next)));
  };
  if (next.findings.some(isRerunBy)) return true;

  const hasSucceeded = !next.failed && !next.isUnderWay && !next.otherFailure && !next.findings.some(isFailed);
  if (!hasSucceeded || !isSameCode(next, run)) return false;
  // A failure that only the exit status showed has no tally to wait for.
  const isSameLine = next.command === run.command && covers(next.scope, run.scope);
  return (
    (run.failed && failure.at < 0 && isSameLine) || (failure.planned ? formats(next, failure) : passesHook(next, run))
  );
}

/** The same tool; or the same task, unless that is seen to run different tools, as it may in a monorepo. */
export function isSameRunner(a: Finding, b: Finding): boolean {
  if ((a.kind === 'test') !== (b.kind === 'test')) return false;
  if (a.tool === b.tool) return true;
  const isSameTask = a.planned !== undefined && a.planned.name === b.planned?.name;
  return isSameTask && !(isKnownTool(a.tool) && isKnownTool(b.tool));
}

/** Compilers and linters succeed in silence. A test run must say so. */
export function isSilentSuccess({ kind, status, planned }: Finding, run: JudgedRun): boolean {
  if (kind === 'test' || status !== 'unclear' || !planned || planned.isHidden || run.isUnderWay) return false;
  if (planned.setsStatus && !run.failed) return true;
  // Where a later command set the line's status, a known tool's errors would have been read in the output.
  return planned.rows.length > 0
    ? !planned.isRedirected && !run.otherFailure
    : planned.gates && hasGoneOn(planned, run);
}

function hasGoneOn({ order }: { order: number }, { findings }: JudgedRun): boolean {
  return findings.some(({ planned, at }) => at >= 0 && planned?.order === order + 1);
}

export function isSameCode(later: Coverage, earlier: Coverage): boolean {
  const isUnderStash = later.tree.isStashed && !earlier.tree.isStashed;
  const [before, after] = [earlier.tree.recordedBranch, later.tree.recordedBranch];
  const isSameBranch = later.tree.branch === earlier.tree.branch && (!before || !after || before === after);
  return later.checkout === earlier.checkout && isSameBranch && !isUnderStash;
}

export function isAsWide(later: Coverage, earlier: Coverage): boolean {
  return isSameCode(later, earlier) && covers(later.scope, earlier.scope);
}

/** `cargo test` builds what `cargo build` does, and more. */
function compiles(test: Finding, build: Finding): boolean {
  const isOneToolchain = isKnownTool(build.tool) && test.tool.split(' ')[0] === build.tool.split(' ')[0];
  return build.kind === 'build' && test.kind === 'test' && test.status === 'passed' && isOneToolchain;
}

/** The formatter that was asked to `--check` has since been let to write those files. */
function formats({ plan, coverageOf }: JudgedRun, failure: PlacedFinding): boolean {
  const asked = failure.planned ? commandText(failure.planned.command) : '';
  const isFormatter = (name = ''): boolean => asked.startsWith(name) || name.split(' ')[0] === failure.tool;
  const writers = plan.unknownCommands.filter((_, index) => isFormatter(plan.unknown[index]));
  return asked.includes(' --check') && writers.some((writer) => isAsWide(coverageOf(writer), failure));
}

/** A commit or a push that a hook stopped has since gone through the hook. */
function passesHook(next: CommandRun, run: CommandRun): boolean {
  const isRepeated = next.plan.unknown.some((name) => name.startsWith('git ') && run.plan.unknown.includes(name));
  return isRepeated && !SKIPS_HOOKS.test(next.command);
}
