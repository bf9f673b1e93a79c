// A command that asks for one secret prints it with no label. Its name stands in the command instead.
import { isKeyFile } from './key-files.ts';
import { isPlain } from './known-values.ts';
import { isPlaceholder, isRandom, isUnlikeWord } from './likeness.ts';
import { isSecretName } from './names.ts';
import { secretsIn } from './redact.ts';

/** One request for a value. */
export interface Fetch {
  name: string;
  /** The text that the command prints on the same line. */
  before: string;
  after: string;
}

/** What a shell line prints, in order: a fetched value, a text of its own, or something unknown. */
export type Printed = Fetch | string | undefined;

export const PRINTS_ITS_WORDS = /^(?:echo|printf|write-(?:output|host))$/i;
/** Also as a part of a word: `config:get`, `print-access-token`, `Get-Content`. */
const ASKS =
  /^(?:printenv|cat|head|tail|type|gc|base64|jq|yq|output|auth)(?::|$)|(?:^|[:.-])(?:get|getenv|read|show|print|view|access|reveal|lookup|decrypt)(?:$|[:-])/i;
/** All that these give is secret, whatever it is called. */
const VAULT =
  /^(?:op (?:read|item get)|(?:go)?pass (?:show|\S+\/)|security find-\w+-password|secret-tool lookup|keyring get|vault (?:kv get|read)|rbw get)/;
/** It asks about secrets, and not for one. */
const DESCRIBES = /^(?:list|ls|describe|--help|wc)$|[:-]list$|^(?:list|describe)-|metadata\b/;
const SELECTS_NO_VALUE =
  / (?:--query|-o|--output|--?fields?|-r)[ =](?:\S*\.)?(?:name|username|arn|id|version\w*)(?: |$)/i;
const VARIABLE = /\$(?:env:)?([A-Za-z_]\w*)|\$\{(?:env:)?(\w+)(?::?[-?][^}]*)?\}|%(\w+)%/gi;
const COMPLAINT =
  /^\(.*\)$|^\S+: |^<|\b(?:error|fatal|failed|denied|not|no|cannot|unable|invalid|unauthori[sz]ed|forbidden|expired|missing|please|usage|warning)\b|[\u3041-\u3096]/i;
/** It has labels of its own, by which the rules judge it. */
const LABELLED = /^[{[](?:["{[\]}]|$)|^[}\]],?$|^[A-Za-z_][\w.]*=(?:[^=]|$)(?<![A-Za-z\d]{12}=)|^\w+:\/\//;
const MAX_NAME_CHARS = 300;
/** Under a name such as `STRIPE_KEY`, the value decides. */
const SETTING_NAME = /^[A-Za-z][A-Za-z\d]*[_-][\w-]+$/;

/** The secrets that a command asks for, given its program and arguments. */
export function fetchesOf(argv: string[]): Fetch[] {
  const [program = '', ...args] = argv;
  if (PRINTS_ITS_WORDS.test(program))
    return variablesIn(args.filter((arg) => !/^-[neE]+$|^(?:%s|\\n)+$/.test(arg)).join(' '));
  if (/^\$env:/i.test(program)) return args.length === 0 ? variablesIn(program) : [];
  // The command may be the last argument of another, such as `ssh`. What a substitution fetches is not printed.
  const own = argv.filter((arg, index) => !arg.includes('$(') && (index === args.length || !arg.includes(' ')));
  const line = own.join(' ');
  const words = line.split(/[\s=(),'"]+/);
  if (words.some((word) => DESCRIBES.test(word)) || SELECTS_NO_VALUE.test(line)) return [];
  if (VAULT.test(line)) return [{ name: 'secret', before: '', after: '' }];
  const verb = words.findIndex((word) => (ASKS.test(word) && word !== 'GET') || word === 'echo');
  if (verb < 0) return [];
  // The name may come just before the verb, as in `secret show`.
  const names = words
    .slice(Math.max(0, verb - 1))
    .filter((word) => word !== 'auth' && word.length <= MAX_NAME_CHARS)
    .map(nameIn)
    .filter(maySecret);
  const name = names.find(isSecretName) ?? names.at(-1);
  return name === undefined ? [] : [{ name, before: '', after: '' }];
}

function variablesIn(text: string): Fetch[] {
  return [...text.matchAll(VARIABLE)].flatMap(({ 0: whole, 1: bare, 2: braced, 3: windows, index }) => {
    const name = bare ?? braced ?? windows ?? '';
    return maySecret(name) ? [{ name, before: text.slice(0, index), after: text.slice(index + whole.length) }] : [];
  });
}

/** A file is named without its folder, unless that is a folder of secrets. */
function nameIn(word: string): string {
  if (/(?:^|[\\/])\.?secrets[\\/][\w-]+$/.test(word) || isKeyFile(word, Buffer.alloc(0))) return 'secret';
  return word.replace(/^.*[\\/^]|\.txt$|\W+$/g, '');
}

function maySecret(name: string): boolean {
  return /^[\w.:{-]{2,80}$/.test(name) && (isSecretName(name) || SETTING_NAME.test(name));
}

function isSecretAs(name: string, value: string): boolean {
  return secretsIn(`${name}=${value}`).some(({ from }) => from === name.length + 1);
}

/** The secrets in the output of a shell line. The more else it printed, the more a line must look like one. */
export function fetchedValues(printed: Printed[], output: string, hasSucceeded: boolean): string[] {
  const fetches = printed.filter((item) => typeof item === 'object');
  const ownLines = new Set(printed.filter((item) => typeof item === 'string'));
  const lines = output
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !ownLines.has(line) && !/^Exit code \d+$/.test(line));
  const sources = printed.filter((item) => typeof item !== 'string');
  const isAll = hasSucceeded && sources.length === fetches.length && lines.length <= fetches.length;
  return fetches.flatMap((fetch) =>
    lines.flatMap((line, index) => {
      const value = valueIn(line, fetch);
      if (!value) return [];
      if (!isSecretName(fetch.name)) return isAll && isSecretAs(fetch.name, value) ? [value] : [];
      if (isAll) return [value];
      if (/\s/.test(value) || isPlain(value)) return [];
      const isInPlace =
        fetch.before !== '' ||
        (index === 0 && sources[0] === fetch) ||
        (index === lines.length - 1 && sources.at(-1) === fetch);
      return (isInPlace ? isUnlikeWord(value) : isRandom(value, 12) && !/["(:]/.test(value)) ? [value] : [];
    }),
  );
}

function valueIn(line: string, { before, after }: Fetch): string | undefined {
  if (!line.startsWith(before.trimStart()) || !line.endsWith(after.trimEnd())) return undefined;
  const value = line.slice(before.trimStart().length, line.length - after.trimEnd().length).replace(/^"(.*)"$/, '$1');
  const isMessage = (/\s/.test(value) || isPlain(value)) && COMPLAINT.test(value);
  return isMessage || LABELLED.test(value) || (isPlaceholder(value) && !isRandom(value, 12)) ? undefined : value;
}
