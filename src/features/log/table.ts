// The log for a person at a terminal, whole and in columns.
import type { Row, Screen } from '../../core/screen/types.ts';
import { bullet, serialise } from '../../core/text/markdown.ts';
import type { View } from '../../core/words/view.ts';
import type { Item } from './items.ts';
import { newHeadings, outlineOf } from './pages.ts';
import type { Log } from './types.ts';

export function renderLogTable(log: Log, view: View, screen: Screen): string {
  const { title, totals, placed } = outlineOf(log, view);
  const rows = screen.table(placed.map(({ item }) => rowOf(item)));
  const body = placed.map(({ headings }, index) => {
    const above = newHeadings(headings, placed[index - 1]?.headings ?? []);
    return `\n${above.map((heading) => screen.markdown(heading)).join('')}${rows[index]}`;
  });
  return screen.markdown(title) + screen.markdown(totals) + body.join('');
}

function rowOf({ cells, below }: Item): Row {
  return { cells, below: below.map((line) => serialise(bullet(line))) };
}
