import type { Briefing } from '../../model/briefing.ts';
import { relativeTo } from '../../model/paths.ts';
import { entry, type Section } from '../budget.ts';
import { code, heading, type Inline, joined, paragraph, words } from '../markdown.ts';
import { RANK } from '../ranks.ts';
import { age, type View } from '../view.ts';

export function sessionSection(briefing: Briefing, view: View): Section {
  const { shortId, title, client, cwd, branch, lastActive } = briefing.session;
  const place = [words(cwd, 300), branch && [' (', words(branch, 100), ')']];
  const label = joined([words(shortId), title && words(title, 120), client, place, age(lastActive, view)], ' · ');
  const notes = notesOn(briefing, view);
  const { preamble } = view.say;
  const forms = entry(RANK.essential, () => paragraph(preamble));
  if (notes.length > 0) forms.push({ rank: RANK.goal, block: () => paragraph(preamble, '\n', notes) });
  return { heading: heading(1, label), entries: [forms] };
}

function notesOn({ choice, session, skippedLines }: Briefing, view: View): Inline[] {
  const { say } = view;
  const rivals = choice.rivals.map(({ shortId, lastActive, why }) => [
    words(shortId),
    ` (${age(lastActive, view)}${say.comma}${say.rivalWhy[why]})`,
  ]);
  const shellPath = relativeTo(session.cwd, session.lastCwd);
  return joined(
    [
      say.chosenBy[choice.by],
      choice.running && say.stillRunning,
      rivals.length > 0 && [say.rivals, joined(rivals, say.comma), say.stop],
      shellPath !== '.' && shellPath !== '' && [say.shellWasIn, code(shellPath, 200), say.stop],
      skippedLines > 0 && say.skipped(skippedLines),
    ],
    ' ',
  );
}
