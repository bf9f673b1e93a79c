import type { Briefing, Check, Failure } from '../../model/briefing.ts';
import { clipEnd } from '../../model/text.ts';
import { type Entry, entry, type Section } from '../budget.ts';
import { bullet, code, fence, heading, type Inline, ref } from '../markdown.ts';
import { byRecency, RANK } from '../ranks.ts';
import type { View } from '../view.ts';
import { callLabel, local, pathList } from './parts.ts';

const FAILURES_SHOWN = 4;

export function checksSection({ checks, failures, files, session }: Briefing, view: View): Section {
  const { say } = view;
  // An older runner of the same kind matters only while it is failing.
  const shownChecks = checks.filter(
    (check) => check.status === 'failed' || checks.findLast(({ kind }) => kind === check.kind) === check,
  );
  const others = failures.filter((failure) => !checks.some((check) => check.ref === failure.ref));
  const shown = others.slice(-FAILURES_SHOWN);
  const entries = [
    ...shownChecks.map((check, index) => {
      const failure = failures.find((candidate) => candidate.ref === check.ref);
      return withExcerpt(
        byRecency(RANK.state, index, shownChecks.length, 0.2),
        checkLine(check, session.cwd, view),
        failure,
      );
    }),
    ...shown.map((failure, index) => {
      const line = [say.unresolved, ': ', callLabel(failure, session.cwd, 140), ' ', ref(failure.ref)];
      return withExcerpt(byRecency(RANK.state + 0.5, index, shown.length, 0.5), line, failure);
    }),
  ];
  if (files.changed.length > 0 && !checks.some(({ kind }) => kind === 'test'))
    entries.push(entry(RANK.history, () => bullet(say.noTests)));
  return { heading: heading(2, say.headings.checks), entries, withheld: others.length - shown.length };
}

function checkLine(check: Check, cwd: string, view: View): Inline {
  const { say } = view;
  return [
    [code(local(check.command, cwd), 140), check.bySubagent && say.bySubagent, ': ', say.checkStatus[check.status]],
    check.verdict && [say.comma, check.status === 'unclear' && say.lastLine, code(check.verdict, 160)],
    [' ', ref(check.ref)],
    check.editedSince.length > 0 && [' ', say.stale, pathList(check.editedSince, 1, cwd, view)],
  ];
}

function withExcerpt(rank: number, line: Inline, failure: Failure | undefined): Entry {
  const forms = entry(rank, () => bullet(line));
  if (!failure?.text) return forms;
  const excerpt = failure.text.split('\n').map((text) => clipEnd(text, 200));
  return [...forms, ...entry(rank + 0.6, () => bullet(line, fence(excerpt.join('\n'))))];
}
