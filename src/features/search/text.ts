import type { Hit, Message } from '../../core/model/search.ts';
import { entry, withinBudget } from '../../core/text/budget.ts';
import {
  bullet,
  code,
  heading,
  type Inline,
  joined,
  oneList,
  paragraph,
  ref,
  words,
} from '../../core/text/markdown.ts';
import { localTime } from '../../core/time.ts';
import { speakerLabel, type View } from '../../core/words/view.ts';
import { missingWords } from './evidence-text.ts';

export interface AboutHits {
  hasMore: boolean;
  showsProject: boolean;
  missing: string[] | undefined;
  /** What `show` needs to find a session that was given as a file. */
  showOptions: string;
}

/** Hits for a reader that is a program or a model, best first, within the budget. */
export function renderHits(
  hits: Hit[],
  { hasMore, showsProject, missing, showOptions }: AboutHits,
  view: View,
): string {
  const { say, command } = view;
  const entries = hits.map((hit, index) => {
    const line = (bytes?: number): Inline => [
      joined(
        [ref(hit.ref), localTime(hit.time), speakerLabel(hit, view), showsProject && ['(', words(hit.cwd, 200), ')']],
        ' ',
      ),
      ': ',
      words(textOf(hit), bytes),
    ];
    const around = [
      ...hit.before.map((message) => neighbour(say.search.before, message, view)),
      ...hit.after.map((message) => neighbour(say.search.after, message, view)),
    ];
    return [
      ...(index === 0 ? entry(-1, () => bullet(line(120))) : []),
      ...entry(index, () => bullet(line(), around.length > 0 && oneList(around))),
    ];
  });
  return withinBudget([{ heading: heading(1, say.search.count(hits.length, hasMore)), entries }], view.budget, {
    more: say.more,
    footer: (cut) =>
      paragraph(
        !!missing?.length && [missingWords(missing, view), '\n'],
        cut && [say.cut, say.cutHow, code('--budget BYTES'), '\n'],
        say.deeper.turn,
        code(command(`show REF --view section${showOptions}`)),
      ),
  });
}

export function textOf({ snippet }: Hit): string {
  return snippet.map(({ text }) => text).join('');
}

function neighbour(side: string, message: Message, view: View): ReturnType<typeof bullet> {
  return bullet([side, ' ', ref(message.ref), ' ', speakerLabel(message, view), ': ', words(message.text)]);
}
