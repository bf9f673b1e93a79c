// The entry of dist/screen.cjs, which is loaded only for a person at a terminal.
import { hanging, markdownLines } from './markdown.ts';
import { PALETTE } from './palette.ts';
import { plainSpans, shown } from './spans.ts';
import { tableLines } from './table.ts';
import type { Manner, Screen, Span } from './types.ts';
import { widthOf } from './wrap.ts';

const HANG = '  ';
/** A line that is indented or has another program's command is there to be copied, so it is left for the terminal to fold. */
const OTHER_COMMAND = /^ |\$|\bgit [a-z]+ -|\bnpm [a-z]/;

export function screenOf(manner: Manner): Screen {
  const { columns, hasColour } = manner;
  const paint = (spans: Span[]): string =>
    spans
      .map(({ text, style }) =>
        hasColour && style && text ? `\x1b[${PALETTE[style]}m${shown(text)}\x1b[0m` : shown(text),
      )
      .join('');
  const printed = (lines: Span[][]): string => lines.map((line) => `${paint(line).trimEnd()}\n`).join('');
  const plainLines = (line: string): Span[][] =>
    OTHER_COMMAND.test(line)
      ? [[{ text: line }]]
      : hanging([], plainSpans(line), columns - HANG.length, [{ text: HANG }]);
  return {
    columns,
    widthOf,
    paint,
    markdown: (source, options) => printed(markdownLines(source, manner, options?.fencesAreCommands)),
    lines: (text) => (text ? printed(text.replace(/\n$/, '').split('\n').flatMap(plainLines)) : ''),
    table: (rows) => tableLines(rows, manner).map(printed),
  };
}
