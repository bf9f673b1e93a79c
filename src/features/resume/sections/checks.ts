import type { Briefing, Check, Failure } from '../../../core/model/briefing.ts';
import { samePath } from '../../../core/paths.ts';
import type { Entry } from '../../../core/text/budget.ts';
import { sizes } from '../../../core/text/budget.ts';
import { clipText, plainOutput } from '../../../core/text/clip.ts';
import { bullet, code, fence, type Inline, joined, quotingBullet, ref } from '../../../core/text/markdown.ts';
import { clipEnd } from '../../../core/text/text.ts';
import { pathList } from '../../../core/words/labels.ts';
import { callLabel, commandLabel, type Scene, stateRanks } from './parts.ts';
import { inHistory } from './ranks.ts';

const FAILURES_SHOWN = 4;
const OLDER_SHOWN = 4;
const COMMAND_BYTES = 140;

export function checkEntries({ checks, failures, files, ci }: Briefing, scene: Scene): Entry[] {
  const { say } = scene.view;
  // An older runner of the same kind matters only while it is failing.
  const isShown = (check: Check): boolean =>
    check.status === 'failed' || checks.findLast(({ kind }) => kind === check.kind)?.ref === check.ref;
  const shownRefs = [...new Set(checks.filter(isShown).map((check) => check.ref))];
  const others = failures.filter((failure) => !shownRefs.includes(failure.ref));
  const shown = others.slice(-FAILURES_SHOWN);
  const entries = [
    ...shownRefs.map((runRef, index) => {
      const ofRun = checks.filter((check) => check.ref === runRef && isShown(check));
      const failure = failures.find((candidate) => candidate.ref === runRef);
      return withExcerpt((shownRefs.length - 1 - index) / 2, runLine(ofRun, scene), failure, scene);
    }),
    ...shown.map((failure, index) => {
      const line = [say.unresolved, ': ', callLabel({ ...failure, type: 'other' }, 140, scene), ' ', ref(failure.ref)];
      return withExcerpt(2 * (shown.length - index), line, failure, scene);
    }),
  ];
  const older = checks.filter((check) => !shownRefs.includes(check.ref));
  if (older.length > 0) entries.push(olderEntry(older, scene));
  if (files.changed.length > 0 && !checks.some(({ kind }) => kind === 'test'))
    entries.push(sizes(stateRanks(1), () => bullet(checks.length > 0 ? say.noTests : say.noChecks)));
  return ci ? [...entries, ciEntry(ci, scene)] : entries;
}

/** They name the project's other checks, and say little of the tree as it is. */
function olderEntry(checks: Check[], { view: { say }, cwd }: Scene): Entry {
  const runs = [...new Map(checks.map((check) => [check.ref, check])).values()].slice(-OLDER_SHOWN);
  const labels = (): Inline[] =>
    runs.map(({ command, status, editedSince }) => [
      commandLabel(command, 80, cwd),
      ' ',
      say.checkStatus[status],
      editedSince.length > 0 && say.editedSince,
    ]);
  return sizes([[inHistory('gist', 0.5), 0]], () => bullet([say.alsoRan, joined(labels(), say.semicolon)]));
}

function ciEntry(ci: NonNullable<Briefing['ci']>, scene: Scene): Entry {
  const lead = (): Inline => [
    scene.view.say.ci,
    commandLabel(ci.command, 100, scene.cwd),
    ' ',
    ref(ci.ref),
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
  return [' ', editedSince.length > 0 ? [say.stale, pathList(editedSince, 2, scene)] : say.fresh];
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
        isNamed && [code(tool, 40), ' '],
        status === 'unclear' && !verdict && checks.length === 1 ? say.silent : say.checkStatus[status],
      ],
      verdict && [say.comma, status === 'unclear' && say.lastLine, code(verdict, 160)],
    ];
  });
  return [
    [
      commandLabel(first.command, COMMAND_BYTES, scene.cwd),
      placeOf(first, scene),
      first.escalated && say.escalated,
      first.bySubagent && say.bySubagent,
      ': ',
      verdicts,
    ],
    [' ', ref(first.ref)],
    staleness(first, scene),
  ];
}

/** A check of another package or another clone must not pass for one of the whole project. */
function placeOf({ directory, command }: Check, { cwd, path, view }: Scene): Inline {
  const [open, close] = view.say.ranIn;
  return !!directory && !samePath(directory, cwd) && !/^cd [/~]/.test(command) && [open, path(directory), close];
}

/** A hook's failure must not read as the failure of `git commit` itself. */
function isEvident(tool: string, command: string): boolean {
  const shown = command.slice(0, COMMAND_BYTES);
  return shown.includes(tool) || (/test|lint|check|build/.test(shown) && !/\bgit\b/.test(shown));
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
