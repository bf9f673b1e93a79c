import { hanging, markdownLines } from './markdown.ts';
import { shown } from './spans.ts';
import type { Manner, Row, Span } from './types.ts';
import { textOf, widthOf, wrap } from './wrap.ts';

const GAP = '  ';
/** Columns give way until the titles have this much room. */
const LEAST_TITLE = 40;
const DOT: Span = { text: ' · ', style: 'faint' };

/** The lines of each row. */
export function tableLines(given: Row[], manner: Manner): Span[][][] {
  const { columns } = manner;
  const rows = given.map((row) => ({ ...row, cells: row.cells.map(safe) }));
  const widths: number[] = [];
  for (const { cells } of rows)
    for (const [column, { text }] of cells.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(text));
  const [idWidth = 0, longestTitle = 0, ...others] = widths;
  const indent = { text: ' '.repeat(idWidth + GAP.length) };
  const titleRoom = (): number =>
    others.reduce((room, width) => room - (width && width + GAP.length), columns - indent.text.length);
  while (others.length > 0 && titleRoom() < Math.min(longestTitle, LEAST_TITLE)) others.pop();
  const titleWidth = Math.max(2, Math.min(longestTitle, titleRoom()));

  return rows.map(({ cells, below = [] }) => {
    const [first = [], ...more] = wrap(cells.slice(1, 2), titleWidth);
    const beside = others.flatMap((width, column) => (width ? padded(cells.slice(column + 2, column + 3), width) : []));
    const facts = cells
      .slice(2 + others.length)
      .filter(({ text }) => text)
      .flatMap((fact, index): Span[] => [...(index > 0 ? [DOT] : []), { ...fact, whole: 'ifItFits' }]);
    const bullets = markdownLines(below.join(''), { ...manner, columns: columns - indent.text.length });
    return [
      [...padded(cells.slice(0, 1), idWidth), ...padded(first, titleWidth), ...beside],
      ...more.map((line) => [indent, ...line]),
      ...(facts.length > 0 ? hanging([indent], facts, columns) : []),
      ...bullets.map((line) => [indent, ...line]),
    ];
  });
}

function safe(span: Span): Span {
  return { ...span, text: shown(span.text).replaceAll('\n', ' ') };
}

function padded(spans: Span[], width: number): Span[] {
  return [...spans, { text: ' '.repeat(Math.max(0, width - widthOf(textOf(spans)))) + GAP }];
}
