import type { Hit, Message, Piece } from '../../core/model/search.ts';
import { baseName } from '../../core/paths.ts';
import type { Screen } from '../../core/screen/types.ts';
import { code, paragraph, serialise } from '../../core/text/markdown.ts';
import { oneLine } from '../../core/text/text.ts';
import { localTime } from '../../core/time.ts';
import { speakerLabel, type View } from '../../core/words/view.ts';
import { missingWords } from './evidence-text.ts';
import type { AboutHits } from './text.ts';

const GAP = '  ';
/** With less room than this beside the columns, the text goes on a line of its own. */
const LEAST_TEXT_COLUMNS = 40;

/** Hits for a person at a terminal, one row each. */
export function renderHitTable(
  hits: Hit[],
  { hasMore, showsProject, missing, showOptions }: AboutHits,
  view: View,
  screen: Screen,
): string {
  const { say, command } = view;
  const { widthOf } = screen;
  const project = (name: string): string[] => (showsProject ? [name] : []);
  const neighbour = ({ ref, text, ...who }: Message): [string[], Piece[]] => [
    [ref, '', ...project(''), speakerLabel(who, { say })],
    [{ text, isMatch: false }],
  ];
  const rows = hits.flatMap((hit): [string[], Piece[]][] => [
    ...hit.before.map(neighbour),
    [[hit.ref, localTime(hit.time), ...project(oneLine(baseName(hit.cwd))), speakerLabel(hit, { say })], hit.snippet],
    ...hit.after.map(neighbour),
  ]);
  const widths = (rows[0]?.[0] ?? []).map((_, column) =>
    Math.max(...rows.map(([cells]) => widthOf(cells[column] ?? ''))),
  );
  const beside = screen.columns - widths.reduce((sum, width) => sum + width + GAP.length, 0);
  const isBeside = beside >= LEAST_TEXT_COLUMNS;
  const lines = rows.map(([cells, pieces]) => {
    const padded = cells.map(
      (text, column) =>
        screen.paint([{ text, style: column === 0 ? 'ref' : 'faint' }]) +
        ' '.repeat((widths[column] ?? 0) - widthOf(text)),
    );
    const text = screen.paint(
      fitted(pieces, isBeside ? beside : screen.columns - GAP.length, screen).map(({ text, isMatch }) => ({
        text,
        style: isMatch ? 'match' : undefined,
      })),
    );
    if (isBeside) return `${padded.join(GAP)}${GAP}${text}\n`;
    const hasColumns = beside + GAP.length >= 0;
    const head = hasColumns ? `${padded.join(GAP).trimEnd()}\n` : screen.lines(cells.filter(Boolean).join(GAP));
    return `${head}${GAP}${text}\n`;
  });
  const footer = paragraph(
    say.search.count(hits.length, hasMore),
    '\n',
    !!missing?.length && [missingWords(missing, view), '\n'],
    say.deeper.turn,
    code(command(`show REF --view section${showOptions}`)),
  );
  return `${lines.join('')}\n${screen.markdown(serialise(footer))}`;
}

/** Cuts both ends so that the first match shows. */
function fitted(pieces: Piece[], columns: number, { widthOf }: Screen): Piece[] {
  const segmenter = new Intl.Segmenter();
  const cells = pieces.flatMap(({ text, isMatch }) =>
    [...segmenter.segment(text)].map(({ segment }) => ({ text: segment, isMatch, width: widthOf(segment) })),
  );
  let start = Math.max(
    0,
    cells.findIndex(({ isMatch }) => isMatch),
  );
  for (let room = columns / 3; start > 0 && room > 0; start--) room -= cells[start - 1]?.width ?? 0;
  const kept: Piece[] = start > 0 ? [{ text: '…', isMatch: false }] : [];
  // An ellipsis is two columns wide in a Japanese terminal.
  let room = columns - 2 - 2 * kept.length;
  for (const { text, isMatch, width } of cells.slice(start)) {
    room -= width;
    if (room < 0) return [...kept, { text: '…', isMatch: false }];
    const last = kept.at(-1);
    if (last?.isMatch === isMatch) last.text += text;
    else kept.push({ text, isMatch });
  }
  return kept;
}
