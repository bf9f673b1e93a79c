// Which verdicts still stand after the runs that followed them.
import type { Call } from '../../core/model/event.ts';
import { subjectOf } from '../../session/calls.ts';
import { isKnownTool } from './runners/index.ts';
import { type CommandRun, outputOf } from './runs.ts';
import { type Judgement, judge } from './verdict.ts';
import type { Finding } from './verdicts/findings.ts';

interface Judged extends Judgement {
  run: CommandRun;
  /** Its failures that were mended with no new verdict. They are taken out of `findings`, so that an older pass shows. */
  mended: Finding[];
}

export interface Standing {
  /** The last verdict of each runner, oldest first. */
  latest: { run: CommandRun; finding: Finding }[];
  /** The runs with a failure that nothing resolved. */
  failing: CommandRun[];
  /** Calls whose error exit, if any, is accounted for by the above. */
  explained: Set<Call>;
}

const SKIPS_HOOKS = /--no-verify| -n\b|\b(?:HUSKY|LEFTHOOK|SKIP)=|hooksPath/;

export function standingOf(runs: CommandRun[]): Standing {
  const standing: Standing = { latest: [], failing: [], explained: new Set() };
  const later: Judged[] = [];
  for (const run of runs.toReversed()) {
    // Its output need not be read if the same line has given its verdicts since.
    if (!run.failed && later.some((next) => isSameLine(next.run, run) && isConclusive(next))) continue;
    const judged = { run, ...judge(run.plan, outputOf(run), run.failed, run.isUnderWay) };
    const isOvertaken = later.some((next) => next.run.key === run.key && next.findings.length > 0);
    if (!judged.otherFailure || isOvertaken) standing.explained.add(run.call);

    const open = judged.findings.filter((finding) => !later.some((next) => settles(next, finding, run)));
    const newest = open.filter(
      (finding) => !later.some((next) => next.findings.some((other) => isSameRunner(other, finding))),
    );
    standing.latest.unshift(...newest.map((finding) => ({ run, finding })));
    if (open.some(({ status }) => status === 'failed')) standing.failing.push(run);
    const mended = judged.findings.filter((finding) => finding.status === 'failed' && !open.includes(finding));
    later.push({ ...judged, mended, findings: judged.findings.filter((finding) => !mended.includes(finding)) });
  }
  return standing;
}

function isSameLine(a: CommandRun, b: CommandRun): boolean {
  return subjectOf(a.call.action) === subjectOf(b.call.action);
}

function isConclusive({ findings }: Judged): boolean {
  return findings.length > 0 && findings.every((finding) => finding.status === 'passed' || isQuietPass(finding));
}

/** Compilers and linters succeed in silence, unless a filter hid or only counted their errors. A test run must say so. */
function isQuietPass({ kind, status, verdict, planned }: Finding): boolean {
  return kind !== 'test' && status === 'unclear' && !planned?.isNarrowed && !/^[1-9]\d*$/.test(verdict);
}

/** The same tool; or the same task, unless that is seen to run different tools, as it may in a monorepo. */
function isSameRunner(a: Finding, b: Finding): boolean {
  if ((a.kind === 'test') !== (b.kind === 'test')) return false;
  if (a.tool === b.tool) return true;
  const isSameTask = a.planned !== undefined && a.planned.name === b.planned?.name;
  return isSameTask && !(isKnownTool(a.tool) && isKnownTool(b.tool));
}

/** Whether a later run makes an earlier finding out of date. */
function settles(next: Judged, finding: Finding, run: CommandRun): boolean {
  const same = next.findings.filter((other) => isSameRunner(other, finding));
  if (same.some((other) => other.status !== 'unclear' || isQuietPass(other))) return true;
  if (finding.status !== 'failed') return false;
  if (next.mended.some((other) => isSameRunner(other, finding))) return true;
  if (finding.kind === 'build' && next.findings.some((other) => compiles(other, finding))) return true;
  if (next.run.failed || next.otherFailure || next.findings.some(({ status }) => status === 'failed')) return false;

  // A line that exited with an error before does not hide its status, so its clean exit counts.
  if (run.failed && isSameLine(next.run, run)) return true;
  if (!finding.planned && passesHook(next.run, run)) return true;
  if (finding.kind === 'test' || same.length > 0) return false;
  return (
    next.started.some((name) => name === finding.tool || name === finding.planned?.name) || formats(next.run, finding)
  );
}

/** Tests that `cargo test` ran show that `cargo build` would now succeed. */
function compiles(test: Finding, build: Finding): boolean {
  return (
    test.kind === 'test' &&
    test.status === 'passed' &&
    isKnownTool(build.tool) &&
    test.tool.split(' ')[0] === build.tool.split(' ')[0]
  );
}

/** A commit or a push that a hook stopped has since gone through the hook. */
function passesHook(next: CommandRun, run: CommandRun): boolean {
  const isRepeated = next.plan.unknown.some((name) => name.startsWith('git ') && run.plan.unknown.includes(name));
  return isRepeated && !SKIPS_HOOKS.test(subjectOf(next.call.action));
}

/** The formatter that was asked to `--check` has since been let to write. */
function formats(next: CommandRun, { tool, planned }: Finding): boolean {
  if (!planned?.text.includes(' --check')) return false;
  return next.plan.unknown.some((name) => planned.text.startsWith(name) || name.split(' ')[0] === tool);
}
