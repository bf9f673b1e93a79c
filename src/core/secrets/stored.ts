// The value that a command stores or reads as one secret: by flag, as an operand, or on its standard input.
import { isLiteral, isRandom } from './likeness.ts';
import { isOrdinaryName, isSecretName } from './names.ts';
import { lineBefore, matchAt, type Rule, spanOf } from './rule.ts';
import { looksChosen } from './settings.ts';
import { type Value, valueAt, valueBetween } from './value.ts';

/** Most tools say so in the same words. */
const STORES = String.raw`\b(?:secrets?[ :](?:set|create|put|add|update|versions add)|(?:create|update|put)[ -]secret(?:-value)?|vault (?:kv (?:put|patch)|write)|config set --secret|pass insert|Set-Secret|ansible-vault encrypt_string)(?= )`;
const READS = String.raw`\bsudo -S|\bchpasswd|--(?:password-stdin|with-token)|--passphrase-fd`;
const STORING = new RegExp(STORES, 'g');
const TAKES_SECRET = new RegExp(`${STORES}|${READS}`);

/** One word of a command, which may go on after a backslash. */
const WORD =
  /(?:[ \t]|\\\r?\n){1,80}((?:"(?:[^"\\\n]|\\.){0,4000}"|'[^'\n]{0,4000}'|\$\([^()\n]{0,200}\)|[^\s"'`|;&\\]){1,4000})/y;
/** A sentence may name a command too. */
const SENTENCE_WORD = /^(?:the|to|with|in|is|are|and|for|that)$/;
const WORDS_READ = 60;
const VALUE_FLAG =
  /^(?:--(?:body|value|secret-(?:string|binary|value)|string-value|plain-?text)(?:=|$)|-b|-Secret$|<<<)/;
const ASSIGNED = /^(?:--from-literal=)?(["']?)(\w[\w.-]*)=/;
/** These always take the value as an operand. */
const BY_OPERAND = /(?:user-secrets set|--secret|encrypt_string)$/;
const HERE_DOCUMENT = /[^\n]{0,200}\n([^\s=:]{1,4000}={0,2})\r?\n\w{1,20}(?:\r?\n|$)/dy;

const ECHO = /\b(?:echo(?: -n)?|printf(?: ["']?%s(?:\\n)?["']?)?) /g;
const DESTINATION =
  /["']?[ \t]{0,4}(?:\\\r?\n\s{0,40})?(?:\|\s{0,40}(?:\\\s{1,40})?([^|\n;&]{1,200})|> ?([\w./~-]{1,200}))/y;
const NAMED_STORE = /\b(?:add|set|put|create) ([\w./-]{1,100})/;

function storedIn(text: string): Value[] {
  const secrets: Value[] = [];
  let done = 0;
  for (const { 0: verb, index } of text.matchAll(STORING)) {
    if (index < done) continue;
    const words = wordsAt(text, index + verb.length);
    done = words.at(-1)?.end() ?? done;
    const command = lineBefore(text, index + verb.length, 40);
    const values = [
      ...byFlag(text, words),
      ...byKey(text, words),
      byOperand(text, words, command),
      inHereDocument(text, index),
    ];
    secrets.push(...values.filter((value): value is Value => value !== undefined && isLiteral(value)));
  }
  return secrets;
}

function wordsAt(text: string, start: number): Value[] {
  const words: Value[] = [];
  for (let at = start; words.length < WORDS_READ; ) {
    const { 0: spaced, 1: word = '' } = matchAt(WORD, text, at) ?? [];
    if (!spaced || SENTENCE_WORD.test(word)) break;
    at += spaced.length;
    words.push(valueBetween(text, at - word.length, at, false));
  }
  return words;
}

function byFlag(text: string, words: Value[]): (Value | undefined)[] {
  return words.map((word, place) => {
    const flag = VALUE_FLAG.exec(word.text)?.[0];
    if (!flag) return undefined;
    const from = flag === word.text ? words[place + 1]?.from : word.from + flag.length;
    return from === undefined ? undefined : valueAt(text, from);
  });
}

/** One `key=value` is the secret itself. Among several, it takes a secret's name or look. */
function byKey(text: string, words: Value[]): Value[] {
  const entries = words.flatMap((word, place) => {
    const { 0: lead, 1: quote, 2: key = '' } = ASSIGNED.exec(word.text) ?? [];
    const isOption = /^--(?!from-literal)[\w-]+$/.test(words[place - 1]?.text ?? '');
    if (!lead || isOption) return [];
    const from = word.from + lead.length;
    const value = quote ? valueBetween(text, from, word.end() - 1, true) : valueAt(text, from);
    return value && !value.text.startsWith('@') ? [{ key, value }] : [];
  });
  const isSecret = ({ key, value }: (typeof entries)[number]): boolean =>
    entries.length === 1 || (isOrdinaryName(key) ? isRandom(value.text, 12) : looksChosen(value));
  return entries.filter(isSecret).map(({ value }) => value);
}

/** The operand after the secret's name. For some tools that is a file or a second name, so it must look the part. */
function byOperand(text: string, words: Value[], command: string): Value | undefined {
  const operands = words.filter(
    (word, place) => !/^[-<>]/.test(word.text) && !/^[-<>]/.test(words[place - 1]?.text ?? ''),
  );
  const operand = operands[command.endsWith('encrypt_string') ? 0 : 1];
  const value = operand && !ASSIGNED.test(operand.text) ? valueAt(text, operand.from) : undefined;
  return value && (BY_OPERAND.test(command) || isRandom(value.text, 12)) ? value : undefined;
}

/** A document of one word. A longer one is judged name by name. */
function inHereDocument(text: string, index: number): Value | undefined {
  const [from, to] = matchAt(HERE_DOCUMENT, text, index)?.indices?.[1] ?? [];
  if (from === undefined || to === undefined) return undefined;
  return lineBefore(text, from - 1, 400).includes('<<') ? valueBetween(text, from, to, true) : undefined;
}

function pipedIn(text: string): Value[] {
  return [...text.matchAll(ECHO)].flatMap(({ 0: echo, index }) => {
    const value = valueAt(text, index + echo.length);
    if (!value || !isLiteral(value)) return [];
    const before = lineBefore(text, index, 200);
    if (before.endsWith('<(') && TAKES_SECRET.test(before)) return [value];
    const { 1: command = '', 2: file } = matchAt(DESTINATION, text, value.from + value.text.length) ?? [];
    if (TAKES_SECRET.test(command)) return [value];
    const name = file?.replace(/\.txt$/, '') ?? NAMED_STORE.exec(command)?.[1];
    return name && isSecretName(name) && looksChosen(value) && !/=[^=]/.test(value.text) ? [value] : [];
  });
}

export const STORED: Rule[] = [
  {
    name: 'a value that is stored as a secret',
    cue: /secret|vault[ -]|pass insert/i,
    find: (text) => storedIn(text).map(spanOf),
  },
  { name: 'a secret that is piped in', cue: /echo |printf /i, find: (text) => pipedIn(text).map(spanOf) },
];
