// A table's cell, under a secret's name or beside it: CSV, Markdown, a database's output, aligned columns, SQL.
import { isPlaceholder, isRandom } from '../likeness.ts';
import { isSecretName, kindOf, type Name } from '../names.ts';
import { matchAt } from '../rule.ts';
import { isSecretSetting, looksChosen } from '../settings.ts';
import { type Value, valueAt, valueBetween } from '../value.ts';
import { argumentsAt } from './calls.ts';

interface Line {
  from: number;
  text: string;
}

interface Layout {
  /** A line of such a table has this. */
  divider: RegExp;
  cell: RegExp;
}

const TABS: Layout = { divider: /\S\t/, cell: /(?<=^|\t)[^\t]*/g };
/** Tried in order. */
const LAYOUTS: Layout[] = [
  { divider: /[|│┃｜]/, cell: /(?<=^|[|│┃｜])[^|│┃｜]*/g },
  TABS,
  { divider: /,\S/, cell: /(?<=^|,)(?:"[^"]*"|[^,]*)/g },
  { divider: /;\S/, cell: /(?<=^|;)(?:"[^"]*"|[^;]*)/g },
  { divider: /\S {2,40}\S/, cell: /\S+(?: \S+)*/g },
  { divider: /^\w[^(]*, \S/, cell: /[^,]+/g },
  { divider: /^ \S+ *$/, cell: /\S+/g }, // psql's only column
];
const CELL_END = /(?:[(（][^()（）\n]{1,20}[)）])?[`"*]{0,3}(?: ?[|│┃｜\t]|[,;] ?\S| {2}| ?\r?\n)/y;
const RULE = /^(?=.*[-=─━═]{2})[-=\s|+:\u2500-\u257f]+$/;
const LABEL = /^[\p{L}\p{N}_ ./#()（）-]{0,60}$/u;
const VALUE_LABEL = /^(?:(?:default |current )?value|default|値|設定値)$/i;
const LINE_CHARS = 2000;

const SQL_COLUMNS = /\b(?:insert into|copy) \S{1,100} ?\(([^()]{1,2000})\)\s{0,40}(?:values|(from stdin;))/gi;
const SQL_ROW = /\s{0,40},?\s{0,40}\(/y;

export function inTables(text: string, names: Name[]): Value[] {
  const secrets: Value[][] = [];
  let done = 0;
  for (const name of names) {
    if (name.from < done || !matchAt(CELL_END, text, name.to)) continue;
    const line = lineAround(text, name.from);
    const layout = line.text.length > LINE_CHARS ? undefined : LAYOUTS.find(({ divider }) => divider.test(line.text));
    const floor = done;
    done = endOf(line);
    // A table whose line breaks are escaped is found once they have been read.
    if (!layout || line.text.split('\\n').length > 2) continue;
    const cells = cellsOf(text, line, layout);
    if (!cells.some((cell) => cell.from <= name.from && name.to <= cell.end() && LABEL.test(cell.text))) continue;

    const isInTable = (other: Line): boolean =>
      isRule(other) || fits(cellsOf(text, other, layout), cells, other, layout);
    const lines = [
      ...linesFrom(text, line, -1, (other) => other.from >= floor && isInTable(other)).reverse(),
      line,
      ...linesFrom(text, line, 1, isInTable),
    ];
    done = endOf(lines.at(-1) ?? line);
    const rows = lines.filter((one) => !isRule(one)).map((one) => cellsOf(text, one, layout));
    // Code and prose also fall into columns. They have no rule, and a space after a comma.
    const isSure =
      lines.some(isRule) || (/^[\w" ]+(?:,\w[\w -]*|,"[\w -]+")+$/.test(line.text) && /^\S/.test(line.text));
    secrets.push(inColumns(rows, isSure), inRows(rows));
  }
  return secrets.flat();
}

function fits(cells: Value[], model: Value[], line: Line, layout: Layout): boolean {
  if (line.text.length > LINE_CHARS) return false;
  // A first column of numbers is lost with a listing's line numbers.
  const isShort = cells.length === model.length - 1 && layout === TABS && line.text.includes('\t');
  return isShort || (cells.length === model.length && layout.divider.test(line.text));
}

function inColumns([header = [], ...rows]: Value[][], isSure: boolean): Value[] {
  if (!header.every(({ text }) => LABEL.test(text) && !isRandom(text, 10))) return [];
  return header.flatMap(({ text: name }, column) => {
    if (!kindOf(name)) return [];
    const cells = rows.flatMap((row) => row[column - (header.length - row.length)] ?? []);
    return cells.filter((cell) => isSecretCell(name, cell, isSure));
  });
}

function inRows(rows: Value[][]): Value[] {
  const valueColumn = rows[0]?.findIndex(({ text }) => VALUE_LABEL.test(text)) ?? -1;
  return rows.flatMap((row) => {
    const column = row.findIndex(({ text }) => LABEL.test(text) && kindOf(text) !== undefined);
    const name = row[column]?.text;
    if (name === undefined) return [];
    // A type may stand between the name and the value.
    const cell =
      valueColumn > column ? row[valueColumn] : row.slice(column + 1).find(({ text }) => !isPlaceholder(text));
    const isLabel =
      cell && valueColumn <= column && /^[A-Za-z]+(?:[_-][A-Za-z\d]+)+$/.test(cell.text) && !isRandom(cell.text, 10);
    return cell && !isLabel && isSecretCell(name, cell, valueColumn > column) ? [cell] : [];
  });
}

function isSecretCell(name: string, cell: Value, isSure: boolean): boolean {
  // A union of types, or a list of names.
  if (!isSure && /^[a-z]*(?:[A-Z][a-z]{2,}){2,}$|[,;{]$/.test(cell.text)) return false;
  // A column of keys is more often one of ids.
  if (/^key$/i.test(name) && /^[\da-f-]+$/.test(cell.text)) return false;
  // A design's tokens have tables too.
  if (kindOf(name) !== 'password' && /^[a-z]+[-.]\d{1,3}$/.test(cell.text)) return false;
  const isWord = isSure && isSecretName(name) && /^[a-z\d][!-~]*$/.test(cell.text);
  return (isWord || looksChosen(cell)) && isSecretSetting({ name, sign: ': ' }, { ...cell, after: '' });
}

function cellsOf(text: string, line: Line, layout: Layout): Value[] {
  return Array.from(line.text.slice(0, LINE_CHARS).matchAll(layout.cell), ({ 0: cell, index }) => {
    const content = cell.trim();
    const wrapping = /^(\*\*|["`']).+\1$/.exec(content)?.[1]?.length ?? 0;
    const from = line.from + index + cell.indexOf(content);
    return valueBetween(text, from + wrapping, from + content.length - wrapping, false);
  });
}

function isRule({ text }: Line): boolean {
  return text.length <= LINE_CHARS && RULE.test(text);
}

function lineAround(text: string, index: number): Line {
  const from = index === 0 ? 0 : text.lastIndexOf('\n', index - 1) + 1;
  const end = text.indexOf('\n', index);
  return { from, text: text.slice(from, end < 0 ? text.length : end).replace(/\r$/, '') };
}

function endOf(line: Line): number {
  return line.from + line.text.length;
}

/** The lines above (-1) or below (1) a line, nearest first, for as long as they belong. */
function linesFrom(text: string, start: Line, step: 1 | -1, belongs: (line: Line) => boolean): Line[] {
  const lines: Line[] = [];
  for (let line = start; ; lines.push(line)) {
    const lineBreak = step < 0 ? line.from - 1 : text.indexOf('\n', endOf(line));
    if (lineBreak < 0) return lines;
    line = lineAround(text, step < 0 ? lineBreak : lineBreak + 1);
    if (!belongs(line)) return lines;
  }
}

/** The rows of an `INSERT`, or of a dump's `COPY`. */
export function inInserts(text: string): Value[] {
  return [...text.matchAll(SQL_COLUMNS)].flatMap(({ 0: head, 1: columns = '', 2: isCopy, index }) => {
    const names = columns.split(',').map((name) => name.trim());
    const rows = isCopy ? copiedRows(text, index + head.length) : insertedRows(text, index + head.length);
    return rows.flatMap((row) =>
      row.filter((cell, column): cell is Value => {
        const name = names[column + (isCopy ? names.length - row.length : 0)] ?? '';
        return cell !== undefined && isSecretSetting({ name, sign: ': ' }, cell);
      }),
    );
  });
}

function copiedRows(text: string, start: number): Value[][] {
  const lines = linesFrom(
    text,
    { from: start, text: '' },
    1,
    (line) => line.text.includes('\t') && !/from stdin;/i.test(line.text),
  );
  return lines.map((line) => cellsOf(text, line, TABS));
}

function insertedRows(text: string, start: number): (Value | undefined)[][] {
  const rows: (Value | undefined)[][] = [];
  for (let row = matchAt(SQL_ROW, text, start); row; ) {
    const { starts, end } = argumentsAt(text, row.index + row[0].length);
    rows.push(starts.map((at) => (/["']/.test(text.charAt(at)) ? valueAt(text, at) : undefined)));
    row = matchAt(SQL_ROW, text, end);
  }
  return rows;
}
