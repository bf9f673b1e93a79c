import { entry, withinBudget } from '../../core/text/budget.ts';
import {
  bullet,
  code,
  fence,
  heading,
  type Inline,
  joined,
  paragraph,
  ref,
  serialise,
} from '../../core/text/markdown.ts';
import { byteLength } from '../../core/text/text.ts';
import type { View } from '../../core/words/view.ts';
import type { RecoveredFile, Recovery } from './types.ts';
import { everyFileWords } from './words.ts';

/** The counts and the commands are never cut. The lists are, the least alarming first. */
export function renderRecovery({ shortId, directory, files, copies }: Recovery, view: View): string {
  const { say, budget } = view;
  const words = everyFileWords[view.lang];
  const named = ({ name, saved }: RecoveredFile): Inline => code(saved ?? name, 300);
  const explained = (file: RecoveredFile): Inline => [
    named(file),
    ': ',
    joined(
      file.doubts.map((doubt) => [words.causes[doubt.cause], doubt.ref && [' ', ref(doubt.ref)]]),
      '; ',
    ),
  ];
  const inState = (wanted: RecoveredFile['state']): RecoveredFile[] => files.filter(({ state }) => state === wanted);
  const [exact, doubtful, missing] = [inState('exact'), inState('doubtful'), inState('not_rebuilt')];
  const lists: [string, Inline[]][] = [
    [words.replacesOther, files.filter(({ replacesOther }) => replacesOther).map(named)],
    [words.notRebuilt, missing.map(explained)],
    [words.doubtful, doubtful.map(explained)],
    [words.fromGit, exact.filter(({ isFromGit }) => isFromGit).map(named)],
    [words.earlier, files.flatMap(({ earlier }) => earlier.map((path) => code(path, 300)))],
    [words.outside, files.filter(({ isOutside, saved }) => isOutside && saved).map(named)],
    [words.exact, exact.filter(({ isFromGit, isOutside }) => !isFromGit && !isOutside).map(named)],
  ];
  const sections = lists.map(([title, lines], rank) => ({
    heading: heading(2, title),
    entries: lines.map((line) => entry(rank, () => bullet(line))),
  }));
  const counts = words.counts(shortId, { exact: exact.length, doubtful: doubtful.length, missing: missing.length });
  const isWritten = files.some(({ saved, earlier }) => saved || earlier.length > 0);
  const opening = serialise(paragraph(counts, isWritten && ['\n', words.savedIn, code(directory)]));
  const closing = copies
    .flatMap(({ command, goneCheckout }) => [
      paragraph(goneCheckout ? [words.wereIn, code(goneCheckout, 300), words.copyElsewhere] : words.copyBack),
      fence(command),
    ])
    .map((block) => `\n${serialise(block)}`)
    .join('');
  const footer = (cut: unknown): ReturnType<typeof paragraph> => paragraph(cut ? words.cut : words.untouched);
  return `${opening}\n${withinBudget(sections, Math.max(budget - byteLength(opening + closing) - 1, 300), { more: say.more, footer })}${closing}`;
}
