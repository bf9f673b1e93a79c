import type { Briefing, Check, Failure, Step } from '../../../core/model/briefing.ts';
import type { Entry } from '../../../core/text/budget.ts';
import { sizes } from '../../../core/text/budget.ts';
import { clipText, plainOutput } from '../../../core/text/clip.ts';
import { bullet, code, fence, type Inline, joined, quotingBullet, ref } from '../../../core/text/markdown.ts';
import { clipEnd } from '../../../core/text/text.ts';
import { pathList, placeLabel } from '../../../core/words/labels.ts';
import { afterFailures, callLabel, commandLabel, type Scene, stateRanks } from './parts.ts';
import { inHistory } from './ranks.ts';

const FAILURES_SHOWN = 4;
const OLDER_SHOWN = 4;
const COMMAND_BYTES = 140;

export function checkEntries({ checks, failures, afterEdit, ci }: Briefing, scene: Scene): Entry[] {
  const { say } = scene.view;
  // An older runner of the same kind matters only while it is failing.
  const isShown = (check: Check): boolean =>
    check.status === 'failed' || checks.findLast(({ kind }) => kind === check.kind)?.ref === check.ref;
  const shownRefs = [...new Set(checks.filter(isShown).map((check) => check.ref))];
  const others = failures.filter((failure) => !shownRefs.includes(failure.ref));
  const shown = others.slice(-FAILURES_SHOWN);
  const failureEntry = (order: number, line: Inline, failure: Failure | undefined): Entry => {
    const rerun = failure?.rerun && !shownRefs.includes(failure.rerun.ref) ? failure.rerun : undefined;
    if (!rerun) return withExcerpt(order, line, failure, scene);
    // A rerun that printed nothing is the newer evidence, though its pipe hid the status. The old error would draw the reader to it.
    if (rerun.kind !== 'test' && rerun.status === 'unclear' && !rerun.verdict)
      return withExcerpt(order, [runLine([rerun], scene), say.semicolon, say.beforeRerun, line], undefined, scene);
    return withExcerpt(order, [line, say.semicolon, say.rerun, runLine([rerun], scene)], failure, scene);
  };
  const entries = [
    ...shownRefs.map((runRef, index) => {
      const ofRun = checks.filter((check) => check.ref === runRef && isShown(check));
      const failure = failures.find((candidate) => candidate.ref === runRef);
      return failureEntry((shownRefs.length - 1 - index) / 2, runLine(ofRun, scene), failure);
    }),
    ...shown.map((failure, index) => {
      const label = [
        callLabel({ ...failure, type: 'other', directory: undefined }, 140, scene),
        placeLabel(failure.directory, failure.subject, scene),
      ];
      const line = [say.unresolved, ': ', label, ' ', ref(failure.ref)];
      return failureEntry(2 * (shown.length - index), line, failure);
    }),
  ];
  const older = checks.filter((check) => !shownRefs.includes(check.ref));
  if (older.length > 0) entries.push(olderEntry(older, scene));
  if (ci) entries.push(ciEntry(ci, failures, scene));
  const told = new Set([...shownRefs, ...failures.flatMap((failure) => [failure.ref, failure.rerun?.ref]), ci?.ref]);
  // All or none: without the run that mended it, a failure in the list would seem to stand.
  return afterEdit.every((step) => told.has(step.ref)) ? entries : [...entries, afterEditEntry(afterEdit, scene)];
}

/** Any of them may be a check by a runner that we do not know, or may have changed a file. */
function afterEditEntry(steps: Step[], scene: Scene): Entry {
  const { say } = scene.view;
  const line = (step: Step): Inline => {
    const lastLine = plainOutput(step.output?.() ?? '', scene.cwd)
      .trim()
      .split('\n')
      .at(-1);
    return [
      [callLabel(step, 100, scene), ' ', ref(step.ref)],
      step.outcome !== 'ok' && [' ', say.outcomes[step.outcome].toLowerCase()],
      lastLine && [say.comma, say.lastLine, code(lastLine, 120)],
    ];
  };
  return sizes([...stateRanks(4, 3), [inHistory('step'), steps.length]], (count) =>
    bullet([say.afterEdit, joined(steps.slice(-count).map(line), say.semicolon)]),
  );
}

/** They name the project's other checks, and say little of the tree as it is. */
function olderEntry(checks: Check[], scene: Scene): Entry {
  const { say } = scene.view;
  const runs = [...new Map(checks.map((check) => [check.ref, check])).values()].slice(-OLDER_SHOWN);
  const labels = (): Inline[] =>
    runs.map(({ command, directory, status, editedSince }) => [
      commandLabel(command, 80, scene.cwd),
      placeLabel(directory, command, scene),
      ' ',
      say.checkStatus[status],
      editedSince.length > 0 && say.editedSince,
    ]);
  return sizes([[inHistory('gist', 0.5), 0]], () => bullet([say.alsoRan, joined(labels(), say.semicolon)]));
}

function ciEntry(ci: NonNullable<Briefing['ci']>, failures: Failure[], scene: Scene): Entry {
  const lead = (): Inline => [
    scene.view.say.ci,
    commandLabel(ci.command, 100, scene.cwd),
    ' ',
    ref(ci.ref),
    afterFailures(ci.ref, failures, scene.view),
    staleness(ci, scene),
  ];
  // The addresses of the jobs are most of the text, and a table that is watched is printed again and again.
  const lines = (): string[] =>
    plainOutput(ci.text.replace(/[ \t]*https?:\/\/[^\s"]+/g, '').replaceAll('\t', ' '), scene.cwd).split('\n');
  return sizes(
    [
      [inHistory('request', ci.promptsSince / 2), 250],
      [inHistory('step', ci.promptsSince), 600],
    ],
    (bytes) => quotingBullet(lead(), clipText([...new Set(lines().reverse())].reverse().join('\n'), bytes, 0.2)),
  );
}

function staleness({ editedSince }: { editedSince: string[] }, scene: Scene): Inline {
  const { say } = scene.view;
  return editedSince.length > 0 && [' ', say.stale, pathList(editedSince, 2, scene)];
}

/** One command, with the verdict of each check that it ran. */
function runLine(checks: Check[], scene: Scene): Inline {
  const { say } = scene.view;
  const [first] = checks;
  if (!first) return [];
  const verdicts = checks.map(({ tool, status, verdict }, index): Inline => {
    const isNamed = checks.length > 1 || !isEvident(tool, first.command);
    return [
      [
        index > 0 && '; ',
        isNamed && [code(toolName(tool, first.command), 40), ' '],
        status === 'unclear' && !verdict && checks.length === 1
          ? [say.checkStatus.unclear, say.comma, say.emptyOutput]
          : say.checkStatus[status],
      ],
      verdict && [say.comma, status === 'unclear' && say.lastLine, code(verdict, 160)],
    ];
  });
  return [
    [
      commandLabel(first.command, COMMAND_BYTES, scene.cwd),
      placeLabel(first.directory, first.command, scene),
      first.escalated && say.escalated,
      first.bySubagent && say.bySubagent,
      ': ',
      verdicts,
    ],
    [' ', ref(first.ref)],
    staleness(first, scene),
  ];
}

/** A task is known as npm's whichever package manager ran it. */
function toolName(tool: string, command: string): string {
  return /\bnpm\b/.test(command) ? tool : tool.replace(/^npm /, '');
}

/** One tool's verdict must not read as that of a whole line of commands, or of `git commit` for its hook's. */
function isEvident(tool: string, command: string): boolean {
  if (/&&|[;\n]/.test(command.replace(/^cd \S+ && /, ''))) return false;
  const shown = command.slice(0, COMMAND_BYTES);
  // A task such as `docs:build` may run a tool of another kind on its way.
  return shown.includes(tool) || (/(?:^|\s)(?:test|lint|check|build)(?:\s|$)/.test(shown) && !/\bgit\b/.test(shown));
}

function withExcerpt(order: number, line: Inline, failure: Failure | undefined, { cwd }: Scene): Entry {
  const excerpt = (bytes: number): string =>
    plainOutput(failure?.text ?? '', cwd)
      .split('\n')
      .map((text) => clipEnd(text, bytes))
      .join('\n');
  return sizes([...stateRanks(order), ...(failure?.text ? stateRanks(order + 1, 200) : [])], (bytes) =>
    bullet(line, bytes > 0 && fence(excerpt(bytes))),
  );
}
