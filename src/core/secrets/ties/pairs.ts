// A record with the name in one field and the value in another, in JSON, YAML, HCL, XML or a command's flags.
import { isLiteral } from '../likeness.ts';
import { NAME_CUE } from '../names.ts';
import { isSecretSetting } from '../settings.ts';
import { type Value, valueAt, valueBetween } from '../value.ts';

/** The text of a record on either side of its value, and the text that opens it. */
interface Surroundings {
  before: string;
  after: string;
  heading: string;
}

/** With this, a record's value is secret under any name. */
export const SECRET_MARKER = /securestring|(?:sensitive|noecho|is_?secret)["']? {0,20}[:=] ?["']?true/i;
const VAULT_ADDRESS = /vault\.azure\.net\/secrets\//;

const fieldCalled = (names: string): string =>
  String.raw`(?<![\w.-])(?:--?(?:${names})[ =]|<(?:${names})>|(?:${names})["']?[ \t]{0,20}(?:=>|[:=])[ \t]{0,20})`;
const nameIn = (fields: string): RegExp =>
  new RegExp(String.raw`${fieldCalled(fields)}["']?([^\s"',<;][^\n"',<;]{0,120}?)(?=["',<;\r\n]|$| -| \w+=| \\)`, 'gi');

const VALUE_FIELD = new RegExp(
  `(?:${fieldCalled('(?:param(?:eter)?|string|default)?[_-]?value|default|computed|raw')}|<string>| content=|--body )$`,
  'i',
);
/** The end of every value's field, which is quicker to look for. */
const VALUE_CUE =
  /(?:value|default|computed|raw|<string|content|--body)(?:["']?[ \t]{0,20}(?:=>|[:=])[ \t]{0,20}|[> ])/gi;
/** Tried in order. The last is a command's operand. */
const NAME_FIELDS = [
  nameIn('(?:param(?:eter)?|option|key|variable|secret)?[_-]?(?:name|key)|variable|secret-?id'),
  /\btype=["']?(password)\b/g,
  nameIn('id|label|field'),
  / set ([\w./-]{1,100})(?= )/g,
];
const HEADING_NAME = /([\w./-]{1,80})["']?(?: ?[:=])? ?\{?\s?$/;
const NESTED = /\{[^{}]*\}/g;
const REACH_CHARS = 600;

export function inPairs(text: string): Value[] {
  const secrets: Value[] = [];
  let done = 0;
  for (const cue of text.matchAll(VALUE_CUE)) {
    const at = cue.index + cue[0].length;
    const field = VALUE_FIELD.exec(text.slice(Math.max(0, cue.index - 16), at))?.[0];
    if (!field || cue.index < done) continue;
    const index = at - field.length;
    const value = valueOfField(text, field, at);
    if (!value || !isLiteral(value)) continue;
    // Where line breaks are escaped, the record is found once they have been read.
    const before =
      text
        .slice(Math.max(0, index - REACH_CHARS), index)
        .split('\\n')
        .at(-1) ?? '';
    const valueEnd = value.from + value.text.length;
    const after = text.slice(valueEnd, valueEnd + REACH_CHARS).split('\\n', 1)[0] ?? '';
    if (![before, after].some((side) => NAME_CUE.test(side) || SECRET_MARKER.test(side))) continue;
    const isFlag = field.startsWith('-');
    const record = isFlag ? inCommand(before, after) : (byIndent(before, after) ?? inLine(before, after));
    if (!isSecretRecord(record, value, isFlag ? '=' : ': ')) continue;
    secrets.push(value);
    done = value.end();
  }
  return secrets;
}

function valueOfField(text: string, field: string, at: number): Value | undefined {
  const value = valueAt(text, at);
  return value && field.startsWith('<') && !value.isQuoted ? valueBetween(text, at, value.end(), true) : value;
}

function isSecretRecord({ before, after, heading }: Surroundings, value: Value, sign: string): boolean {
  const fields = `${before}\n${after}`;
  if (SECRET_MARKER.test(fields) || VAULT_ADDRESS.test(fields))
    return isSecretSetting({ name: 'secret', sign: '=' }, value);
  const nearest = NAME_FIELDS.map((field) => {
    const matchesIn = (text: string): RegExpExecArray[] => [...text.matchAll(field)];
    return (matchesIn(before).at(-1) ?? matchesIn(after)[0] ?? matchesIn(heading).at(-1))?.[1];
  });
  const name = nearest.find((one) => one !== undefined) ?? HEADING_NAME.exec(heading.slice(-100))?.[1];
  return name !== undefined && isSecretSetting({ name, sign }, value);
}

function inCommand(before: string, after: string): Surroundings {
  const commandsOf = (text: string): string[] => text.replace(/[\\`]\r?\n/g, ' ').split(/[\n;|]|&&/);
  return { before: commandsOf(before).at(-1) ?? '', after: commandsOf(after)[0] ?? '', heading: '' };
}

/** A record that shares its line with others: between braces, or in one tag. */
function inLine(before: string, after: string): Surroundings {
  const flat = (line = ''): string => line.replace(NESTED, '').replace(NESTED, '');
  const parts = flat(before.slice(before.lastIndexOf('\n') + 1)).split(/[{(]|<\w+ (?![^<>]*>)/);
  return {
    before: parts.at(-1) ?? '',
    after: flat(after.split('\n', 1)[0]).split(/[})]|\/>/, 1)[0] ?? '',
    heading: parts.at(-2) ?? '',
  };
}

/** A record with a line for each field, all indented alike. */
function byIndent(before: string, after: string): Surroundings | undefined {
  const above = before.split('\n');
  const own = above.pop() ?? '';
  if (!/^[ \t]*(?:[-+~] )?["']?$/.test(own)) return undefined;
  const indent = indentOf(own);
  const record = { before: '', after: '', heading: '' };
  for (const line of startsItem(own) ? [] : above.reverse()) {
    if (indentOf(line) > indent) continue;
    if (indentOf(line) < indent || line.trim() === '') {
      record.heading = line;
      break;
    }
    record.before = `${line}\n${record.before}`;
    if (startsItem(line)) break;
  }
  for (const line of after.split('\n').slice(1)) {
    if (indentOf(line) > indent) continue;
    if (indentOf(line) < indent || line.trim() === '' || startsItem(line)) break;
    record.after += `${line}\n`;
  }
  return record;
}

/** A list's dash and the signs of Terraform's plan count as indent. */
function indentOf(line: string): number {
  return /^[ \t]*(?:[-+~] )?/.exec(line)?.[0].length ?? 0;
}

function startsItem(line: string): boolean {
  return /^[ \t]*- /.test(line);
}
