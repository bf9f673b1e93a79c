import stringWidth from 'string-width';
import type { Hit, Message, Piece } from '../../core/model/search.ts';
import { baseName } from '../../core/paths.ts';
import { oneLine } from '../../core/text/text.ts';
import { localTime } from '../../core/time.ts';
import { speakerLabel, type View } from '../../core/words/view.ts';
import type { AboutHits } from './text.ts';

export interface Terminal {
  columns: number;
  colour: boolean;
}

const STYLES = { match: '1;31', ref: '36', faint: '2' };
const GAP = '  ';
/** With less room than this beside the columns, the text goes on a line of its own. */
const LEAST_TEXT_COLUMNS = 40;

/** Hits for a person at a terminal, one row each. */
export function renderHitTable(
  hits: Hit[],
  { hasMore, showsProject, showOptions }: AboutHits,
  { say, command }: View,
  terminal: Terminal,
): string {
  const paint = (style: keyof typeof STYLES, text: string): string =>
    terminal.colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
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
    Math.max(...rows.map(([cells]) => stringWidth(cells[column] ?? ''))),
  );
  const beside = terminal.columns - widths.reduce((sum, width) => sum + width + GAP.length, 0);
  const isBeside = beside >= LEAST_TEXT_COLUMNS;
  const lines = rows.map(([cells, pieces]) => {
    const padded = cells.map(
      (cell, column) =>
        paint(column === 0 ? 'ref' : 'faint', cell) + ' '.repeat((widths[column] ?? 0) - stringWidth(cell)),
    );
    const text = fitted(pieces, isBeside ? beside : terminal.columns - GAP.length).map(({ text, isMatch }) =>
      isMatch ? paint('match', text) : text,
    );
    return `${padded.join(GAP)}${isBeside ? '' : '\n'}${GAP}${text.join('')}\n`;
  });
  return `${lines.join('')}${paint('faint', say.search.count(hits.length, hasMore))}\n${paint('faint', say.deeper.turn + command(`show REF --view section${showOptions}`))}\n`;
}

/** Cuts both ends so that the first match shows. */
function fitted(pieces: Piece[], columns: number): Piece[] {
  const segmenter = new Intl.Segmenter();
  const cells = pieces.flatMap(({ text, isMatch }) =>
    [...segmenter.segment(text)].map(({ segment }) => ({ text: segment, isMatch, width: stringWidth(segment) })),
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
