// The tests, builds and lints that stand at the end of a session, and the failures that nothing resolved.
import type { Check, Facts, Failure } from '../../core/model/briefing.ts';
import type { Call } from '../../core/model/event.ts';
import { safeQuote } from '../../core/secrets/cuts.ts';
import type { ShellCommand } from '../../core/shell/commands.ts';
import { subjectOf } from '../../session/calls.ts';
import { endInSession } from '../../session/subagents.ts';
import type { Conversation, Subagent, Transcript } from '../../session/transcript.ts';
import { Checkouts } from '../paths/checkouts.ts';
import type { Work } from '../work.ts';
import { excerptOf } from './excerpt.ts';
import { failedCallsIn } from './failed-calls.ts';
import {
  type Coverage,
  isAsWide,
  isSameRunner,
  isSilentSuccess,
  type JudgedRun,
  type PlacedFinding,
  supersedes,
} from './resolution.ts';
import { type CommandRun, commandRunsIn, outputOf, type Run } from './runs.ts';
import { scopeOf } from './scope.ts';
import { type TreeAt, treesOf } from './trees.ts';
import { judgeRun } from './verdict.ts';
import { isFailed } from './verdicts/findings.ts';
import type { Invocation, PlannedCheck } from './verdicts/plan.ts';

/** The session's own agent, or a subagent. */
interface Author {
  conversation: Conversation;
  files: Work['files'];
  /** Where the session's records have a subagent's start and end. Its runs count as of its end. */
  span: { from: number; to: number } | undefined;
}

type AuthoredRun = JudgedRun & { author: Author };

interface Standing {
  run: AuthoredRun;
  finding: PlacedFinding;
}

/** How many outputs are read: of commands that name a check, and of unknown programs, which seldom run one. */
const JUDGED = { named: 60, unknown: 40 };
/** Further back than this many commands, only the last test run is looked for. */
const RECENT_COMMANDS = 500;

export function checksOf(transcript: Transcript, work: Work): Pick<Facts, 'checks' | 'failures'> {
  const runs = judgedRuns(transcript, work);
  const unresolved: (Standing & { rerun: Standing | undefined })[] = [];
  const shown: Standing[] = [];
  const present = runs.filter(({ findings }) => !findings.some(({ tree }) => tree.isDetour));
  for (const [index, run] of present.entries()) {
    const later = present.slice(0, index).filter((next) => isSurelyAfter(next, run));
    for (const finding of run.findings.toReversed()) {
      if (isFailed(finding) ? later.some((next) => supersedes(next, finding, run)) : finding.tree.isStashed) continue;
      if (isFailed(finding)) unresolved.push({ run, finding, rerun: rerunOf(finding, later) });
      show({ run, finding }, shown);
    }
  }

  const failures = new Map<Run, Conversation>();
  for (const { run } of unresolved.reverse()) failures.set(run, run.author.conversation);
  for (const run of failedCallsIn(transcript)) if (!isAccountedFor(run, runs)) failures.set(run, transcript);
  const reruns = new Map<Run, Standing>(unresolved.flatMap(({ run, rerun }) => (rerun ? [[run, rerun]] : [])));
  const placeOf = (run: Run | AuthoredRun): number => ('author' in run && run.author.span?.to) || run.at;
  return {
    checks: shown.reverse().map((standing) => checkOf(standing, work)),
    failures: [...failures]
      .sort(([a], [b]) => placeOf(a) - placeOf(b))
      .map(([run, conversation]) => {
        const rerun = reruns.get(run);
        return failureOf(run, conversation, rerun && checkOf(rerun, work));
      }),
  };
}

/** The newest of the `later` runs of a failure's runner, unless that failed too. */
function rerunOf(failure: PlacedFinding, later: AuthoredRun[]): Standing | undefined {
  for (const run of later) {
    const finding = run.findings.findLast((other) => isSameRunner(other, failure));
    if (finding) return isFailed(finding) ? undefined : { run, finding };
  }
  return undefined;
}

/** Adds an older result to those shown, if it is its runner's last in that checkout, or the last failure that stands beside that. */
function show(older: Standing, shown: Standing[]): void {
  const newer = shown.filter(({ run, finding }) => {
    // A subagent works beside the session, so its run takes the place of none of the session's own.
    const isApart = run === older.run || (run.author.span && !older.run.author.span);
    return !isApart && finding.checkout === older.finding.checkout && isSameRunner(finding, older.finding);
  });
  const [last] = newer;
  if (last && newer.length === 1 && addsNothing(last, older)) shown.splice(shown.indexOf(last), 1);
  else if (last && (!isFailed(older.finding) || newer.some(({ finding }) => isFailed(finding)))) return;
  shown.push(older);
}

/** A rerun with no verdict says less than the run before it, unless the code has changed between them. */
function addsNothing({ run, finding }: Standing, older: Standing): boolean {
  if (finding.status !== 'unclear' || older.finding.status === 'unclear' || isSilentSuccess(finding, run)) return false;
  const { author, call } = older.run;
  return author === run.author && author.files.between(call.at, run.at).length === 0;
}

/** A subagent works beside the session, so its runs follow only what came before its start. */
function isSurelyAfter({ author }: AuthoredRun, run: AuthoredRun): boolean {
  return author === run.author || !author.span || author.span.from > (run.author.span?.to ?? run.call.at);
}

/** Whether a call's error is a check's failure, or that of a runner which has started since. */
function isAccountedFor({ call }: Run, runs: AuthoredRun[]): boolean {
  const index = runs.findIndex((run) => run.call === call);
  const run = runs[index];
  if (!run) return false;
  const namesOf = ({ plan }: CommandRun): string => String(plan.checks.map(({ name }) => name).join() || plan.unknown);
  const hasStarted = (next: AuthoredRun): boolean => next.findings.length > 0 && namesOf(next) === namesOf(run);
  return !run.otherFailure || runs.slice(0, index).some(hasStarted);
}

/** The latest runs of the session and its subagents, newest first. */
function judgedRuns(transcript: Transcript, work: Work): AuthoredRun[] {
  const coverageOf = coverageFinder(transcript);
  const runs: AuthoredRun[] = [];
  const left = { ...JUDGED };
  let commands = 0;
  let hasTest = false;
  for (const [run, author] of newestFirst(transcript, work)) {
    if (left.named === 0 || (++commands > RECENT_COMMANDS && hasTest)) break;
    const sort = run.plan.checks.length > 0 ? 'named' : 'unknown';
    const main = run.plan.checks.at(-1) ?? run.plan.unknownCommands.at(-1);
    if (!main || (left[sort] === 0 && !run.failed)) continue;
    const coverage = coverageOf(author, run.call, main);
    // Its output need not be read if the same line has passed since.
    const repeats = (next: AuthoredRun): boolean =>
      next.command === run.command && next.author === author && hasPassed(next) && isAsWide(next, coverage);
    if (!run.failed && runs.some(repeats)) continue;
    left[sort] = Math.max(left[sort] - 1, 0);
    const judgement = judgeRun(run);
    const findings = judgement.findings.map((finding) => ({
      ...finding,
      ...(finding.planned ? coverageOf(author, run.call, finding.planned) : coverage),
    }));
    runs.push({
      ...run,
      ...judgement,
      ...coverage,
      coverageOf: (other) => coverageOf(author, run.call, other),
      findings,
      author,
    });
    hasTest ||= findings.some(({ kind, status, tree }) => kind === 'test' && status !== 'unclear' && !tree.isDetour);
  }
  return runs;
}

function hasPassed(run: JudgedRun): boolean {
  const isPass = (finding: PlacedFinding): boolean => finding.status === 'passed' || isSilentSuccess(finding, run);
  return run.findings.length > 0 && !run.tree.isDetour && run.findings.every(isPass);
}

function* newestFirst(transcript: Transcript, work: Work): Generator<[CommandRun, Author]> {
  const own: Author = { conversation: transcript, files: work.files, span: undefined };
  const agents = [...work.agents]
    .map(([agent, { conversation, files }]) => ({ conversation, files, span: spanOf(agent) }))
    .sort((a, b) => a.span.to - b.span.to);
  function* agentsEndedAfter(at: number): Generator<[CommandRun, Author]> {
    for (let agent = agents.at(-1); agent && agent.span.to > at; agent = agents.at(-1)) {
      agents.pop();
      for (const run of commandRunsIn(agent.conversation)) yield [run, agent];
    }
  }
  for (const run of commandRunsIn(transcript)) {
    yield* agentsEndedAfter(run.call.at);
    yield [run, own];
  }
  yield* agentsEndedAfter(-1);
}

function spanOf(agent: Subagent): { from: number; to: number } {
  return { from: agent.parent ? spanOf(agent.parent).from : (agent.launch?.at ?? -1), to: endInSession(agent) };
}

function coverageFinder({
  session,
}: Transcript): (author: Author, call: Call, invocation: Invocation | PlannedCheck) => Coverage {
  const checkouts = new Checkouts(session, () => []);
  const trees = new Map<Author, TreeAt>();
  // A directory that a variable names is known only to be the same as one that is written alike.
  const directoryOf = (call: Call, command: ShellCommand): string =>
    checkouts.directoryOf(command, checkouts.startOf(call)) ?? command.directory.path;
  const checkoutOf = (call: Call, command: ShellCommand): string => checkouts.rootOf(directoryOf(call, command));
  return (author, call, invocation) => {
    const treeAt = trees.get(author) ?? treesOf(author.conversation, session.branch, checkoutOf);
    trees.set(author, treeAt);
    const directory = directoryOf(call, invocation.command);
    const checkout = checkouts.rootOf(directory);
    return { checkout, tree: treeAt(checkout, call, invocation.position), scope: scopeOf(invocation, directory) };
  };
}

function checkOf({ run, finding: { kind, tool, status, verdict, planned } }: Standing, work: Work): Check {
  const { conversation, files, span } = run.author;
  const action = run.call.action.type === 'command' ? run.call.action : undefined;
  const editedSince = [...files.changedSince(run.call.at), ...(span ? work.files.changedSince(span.to) : [])];
  return {
    kind,
    tool: planned?.rows.find(({ twin }) => twin === planned.command.program)?.twin ?? tool,
    command: run.command,
    directory: action?.directory?.(),
    escalated: action?.escalated ?? false,
    status,
    verdict: safeQuote(verdict, outputOf(run)),
    ref: conversation.ref(run.at),
    editedSince: [...new Set(editedSince)],
    at: span?.to ?? run.at,
    ...(span && { bySubagent: true }),
  };
}

function failureOf(run: Run, { ref }: Conversation, rerun: Check | undefined): Failure {
  const { name, action } = run.call;
  const directory = action.type === 'command' ? action.directory?.() : undefined;
  return { name, subject: subjectOf(action), directory, rerun, text: excerptOf(outputOf(run)), ref: ref(run.at) };
}
