// Decides whose failure it is when a line failed and no runner said so.
import type { Evidence } from './evidence.ts';
import { type Finding, isFailed, saysNotStarted } from './findings.ts';

/** A complaint about a missing program is among the last lines, as nothing runs after it. */
const LAST_LINES = 12;
const TIMED_OUT = /^Command timed out/;

interface Outcome {
  findings: Finding[];
  otherFailure: boolean;
}

/**
 * Settles the findings that have no verdict of their own, and drops those that never began.
 * `signs` are from launchers, and from tools that are only a step of a check.
 */
export function applyExitStatus(all: Finding[], signs: Evidence[], lines: string[], exitedWithError: boolean): Outcome {
  const silent = all.filter(isSilent);
  const told = all.filter((finding) => !isSilent(finding));
  if (silent.length > 0 && didNotStart(lines, exitedWithError))
    return { findings: told, otherFailure: !told.some(isFailed) };

  if (!told.some(isFailed)) {
    const sign = signs.findLast(isFailed);
    const timeout = [...lines.slice(0, 2), ...lines.slice(-2)].find((line) => TIMED_OUT.test(line));
    let culprit = sign && bySign(sign, silent, told, lines);
    const verdict = (culprit ? sign?.line : timeout) ?? '';
    if (exitedWithError || timeout) culprit ??= byStatus(silent, told, lines, timeout !== undefined);
    // Finding no tests is an error to some runners, but no test failed.
    if (culprit && (isSilent(culprit) || culprit.status === 'passed'))
      Object.assign(culprit, { status: 'failed', verdict });
  }

  const failed = all.filter(isFailed);
  const stops = signs.filter((sign) => sign.row.launcher && isFailed(sign)).map(({ line }) => line);
  const stopped = all.find((finding) => finding.planned?.gates && isAnnounced(finding, stops));
  const isReached = (finding: Finding): boolean => !stopped || !comesBefore(stopped, finding);
  const findings = all.filter(
    (finding) =>
      isFailed(finding) ||
      (isSilent(finding) ? isReached(finding) && hasRun(finding, all, exitedWithError) : !isCutOff(finding, failed)),
  );
  const success = signs.findLast(({ row, status }) => row.launcher && status === 'passed');
  for (const finding of findings.filter((other) => isSilent(other) && !isFailed(other))) {
    if (success && failed.length === 0) Object.assign(finding, { status: 'passed', verdict: success.line });
    else if (all.length === 1 && !finding.planned?.isFollowed) finding.verdict = lines.at(-1) ?? '';
  }
  // A check that failed in silence was the last to run.
  findings.sort((a, b) => Number(isSilent(a) && isFailed(a)) - Number(isSilent(b) && isFailed(b)));
  return { findings, otherFailure: exitedWithError && failed.length === 0 };
}

function isSilent({ at }: Finding): boolean {
  return at < 0;
}

function comesBefore(a: Finding, b: Finding): boolean {
  return (a.planned?.order ?? 0) < (b.planned?.order ?? 0);
}

/** In `cargo test && cargo clippy`, what reads as Clippy's pass before the tests failed was the tests' own build. */
function isCutOff(finding: Finding, failed: Finding[]): boolean {
  return failed.some(
    (other) =>
      other.planned?.gates && comesBefore(other, finding) && finding.at < other.at && finding.planned?.rows.length,
  );
}

function didNotStart(lines: string[], exitedWithError: boolean): boolean {
  if (!exitedWithError && lines.length > LAST_LINES) return false;
  return lines.slice(-LAST_LINES).some(saysNotStarted);
}

/** Whether a check that printed nothing is worth telling of. Beside a failure, silence may mean that it never began. */
function hasRun(finding: Finding, all: Finding[], exitedWithError: boolean): boolean {
  const failed = all.filter(isFailed);
  if (failed.length > 0) return failed.every((other) => comesBefore(finding, other));
  if (exitedWithError && finding.planned?.setsStatus)
    return all.some((other) => !isSilent(other) && comesBefore(finding, other));
  // Two tasks that run one tool share its verdict.
  const isTask = ({ planned }: Finding): boolean => planned?.rows.length === 0;
  return !(isTask(finding) && all.some((other) => !isSilent(other) && isTask(other) && other.kind === finding.kind));
}

function bySign(sign: Evidence, silent: Finding[], told: Finding[], lines: string[]): Finding | undefined {
  // A launcher may name the task that failed.
  const named = [...told, ...silent].findLast((finding) => isAnnounced(finding, [sign.line]));
  if (named) return named;
  // What printed its verdict before the sign ran before the culprit, and the other way round.
  const fits = (finding: Finding, other: Finding): boolean =>
    other.at < sign.at ? !comesBefore(finding, other) : comesBefore(finding, other) && !finding.planned?.gates;
  const fitting = silent.filter((finding) => told.every((other) => !other.planned || fits(finding, other)));
  const last = told.at(-1);
  return (
    likeliest(fitting, lines) ?? (last?.planned && !last.planned.isFollowed && last.at < sign.at ? last : undefined)
  );
}

function byStatus(silent: Finding[], told: Finding[], lines: string[], timedOut: boolean): Finding | undefined {
  const mayBe = ({ planned }: Finding): boolean => timedOut || (!!planned?.setsStatus && !planned.isFollowed);
  // In `git pull && npm test`, the error may as well be git's.
  const hasBegun = (finding: Finding): boolean =>
    timedOut || !finding.planned?.waits || isAnnounced(finding, lines) || told.some((other) => other.planned?.waits);
  const fitting = silent.filter(
    (finding) => mayBe(finding) && hasBegun(finding) && !told.some((other) => comesBefore(finding, other)),
  );
  const last = told.at(-1);
  return likeliest(fitting, lines) ?? (last?.planned && mayBe(last) ? last : undefined);
}

/** The last task that its launcher announced; failing that, the first, which surely ran. */
function likeliest(candidates: Finding[], lines: string[]): Finding | undefined {
  return candidates.findLast((finding) => isAnnounced(finding, lines)) ?? candidates[0];
}

function isAnnounced({ planned }: Finding, lines: string[]): boolean {
  const task = planned?.name.split(' ')[1];
  return lines.some((line) =>
    line.startsWith('> ')
      ? line.split(' ')[2] === task
      : line.includes(`script "${task}"`) || line.startsWith(`[${task}] `),
  );
}
