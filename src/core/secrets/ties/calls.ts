// A value among a call's arguments: beside its name, given to a function that is named for it, or in a known place.
import { isLiteral, isRandom } from '../likeness.ts';
import { NAME_CUE, type Name } from '../names.ts';
import { lineBefore, matchAt } from '../rule.ts';
import { isSecretSetting, looksChosen } from '../settings.ts';
import { type Value, valueAt } from '../value.ts';

/** From the name in quotes to the next argument, or to the value that is typed into the field of that name. */
const NEXT_ARGUMENT =
  /\]?["'`](?:,\s{0,40}(?:default(?:_?value)?[=:] ?)?|\)\.(?:fill|type|send_?keys)\()(?=[@b]?["'`])/iy;
/** The value that is used when the named one is missing. */
const FALLBACK = /(?:["'][)\]])?(?: (?:\|\||\?\?|\?:|or) | \{ |\.(?:unwrap_or|orElse)\()(?=["'`])/y;
const ONLY_ARGUMENT = /\(\s{0,40}(?=["'`])/y;
/** Such a function takes a name and then its value. Others may take two names. */
const TAKES_VALUE =
  /(?:\bdefine|env\w*|\bset(?:default|item)?|\.put|Property|ENV\.fetch|environ\.get|\bfill|\btype)\(\s*["'`]#?$/i;
const SETTER = /(?:^|\.)(?:(?:set|with)_?\w+|password|secret|\w*(?:client|api)_?secret)$/i;

/** Functions, and which of their arguments is the secret, counted from 0. */
const POSITIONS: [string, number][] = [
  [String.raw`\bcrypt|bcrypt\.(?:hash|compare)(?:Sync|pw)?|password_hash|make_password`, 0],
  [
    String.raw`auth ?= ?|BasicAuth|[Cc]redentials?|\.login|\.auth|\.authenticate|AuthenticationToken|WithEmailAndPassword`,
    1,
  ],
  [String.raw`jwt\.(?:sign|verify|encode|decode)|createHmac`, 1],
  [
    String.raw`mysqli?_connect|new mysqli|new PDO|\.getConnection|new Sequelize|smtp\.PlainAuth|keyring\.set_password`,
    2,
  ],
];
export const POSITION_CUE = new RegExp(
  String.raw`\((?<=(?:${POSITIONS.map(([calls]) => `(${calls})`).join('|')})\()`,
  'i',
);
const POSITIONAL_CALL = new RegExp(POSITION_CUE.source, 'g');

const ARGUMENT_PART = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|[^"'()[\]{},\\]{1,200}|[^"']/y;
const PARTS_READ = 200;

export function passedWith(text: string, name: Name): Value[] {
  const [next, fallback, only] = [NEXT_ARGUMENT, FALLBACK, ONLY_ARGUMENT].map(
    (lead) => matchAt(lead, text, name.to)?.[0],
  );
  const lead = next ?? fallback ?? only;
  const value = lead && valueAt(text, name.to + lead.length);
  if (!value || !isSecretSetting({ name: name.text, sign: ':' }, value)) return [];
  const before = text.slice(Math.max(0, name.from - 80), name.from);
  const isTied = next ? TAKES_VALUE.test(before) : fallback ? /[A-Z]{3}/.test(name.text) : SETTER.test(name.text);
  if (isTied) return [value];
  // Another name, or the handler of a route.
  if (NAME_CUE.test(value.text) && /^[\w.-]+[_.@-][a-z]+$/.test(value.text)) return [];
  // Words in a list of names are long too.
  const isInList = next && !/\(\s*["'`]$/.test(lineBefore(text, name.from, 40));
  return (isInList || only ? isRandom(value.text, 10) : looksChosen(value)) ? [value] : [];
}

export function passedByPosition(text: string): Value[] {
  return [...text.matchAll(POSITIONAL_CALL)].flatMap((call) => {
    const position = POSITIONS.find((_, row) => call[row + 1] !== undefined)?.[1] ?? 0;
    const start = argumentsAt(text, call.index + call[0].length).starts[position];
    const value = start === undefined ? undefined : valueAt(text, start);
    return value?.isQuoted && isLiteral(value) && !/\s/.test(value.text) ? [value] : [];
  });
}

/** Where each argument starts, and where the list ends. `start` is just after the opening bracket. */
export function argumentsAt(text: string, start: number): { starts: number[]; end: number } {
  const starts: number[] = [];
  let [at, depth, isNew] = [start, 0, true];
  for (let count = 0; count < PARTS_READ && depth >= 0; count++) {
    const part = matchAt(ARGUMENT_PART, text, at)?.[0];
    if (!part || part === '\\') break;
    if (isNew && part.trim() !== '') {
      starts.push(at + part.search(/\S/));
      isNew = false;
    }
    if ('([{'.includes(part)) depth++;
    else if (')]}'.includes(part)) depth--;
    else if (part === ',' && depth === 0) isNew = true;
    at += part.length;
  }
  return { starts, end: at };
}
