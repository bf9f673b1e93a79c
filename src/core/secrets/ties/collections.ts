// Several values under one name: a list or a map, in brackets or indented.
import { isLiteral, looksGenerated } from '../likeness.ts';
import { isOrdinaryName, type Name } from '../names.ts';
import { lineBefore, matchAt } from '../rule.ts';
import { isSecretSetting } from '../settings.ts';
import { type Value, valueAt } from '../value.ts';

interface Entry {
  key: string | undefined;
  value: Value;
}

const OPENING = /["']? ?(?:=>|[:=]) ?(?:([[{])|(?=\r?\n))/y;
const KEY = String.raw`(?:["']?([\w./@-]{1,100})["']?(?:: +|:(?=["'])| =>? ))?`;
const IN_BRACKETS = new RegExp(String.raw`,?\s{0,80}${KEY}`, 'y');
const ON_NEXT_LINE = new RegExp(String.raw`[^\n]{0,400}\n( {0,80})(- )?${KEY}`, 'y');
/** So many entries that are no secret end the search. */
const MISSES = 4;

const DOCUMENT_START = /^---|(?:\bkind"?: ?"?\w{1,60}"?,?\s{0,40}"?)?apiVersion/gm;
const SECRET_KIND = /\bkind"?: ?["']?Secret\b/;
const DATA = /\b(?:data|stringData)(?="?:)/g;

export function listedUnder(text: string, name: Name): Value[] {
  const isPlural = /s$/i.test(name.text) && !/credentials$/i.test(name.text);
  const secrets: Value[] = [];
  let misses = 0;
  for (const { key, value } of entriesOf(text, name.from, name.to)) {
    const isModule = /^(?:[a-z_]+\.){2}/.test(value.text);
    const isOwn = key === undefined || (isPlural && !isOrdinaryName(key));
    if (isOwn && !isModule && looksGenerated(value.text) && isSecretSetting({ name: name.text, sign: ':' }, value))
      secrets.push(value);
    else if (++misses === MISSES) break;
  }
  return secrets;
}

/** Every entry of such a document is a secret, whatever it is called. */
export function inKubernetesSecrets(text: string): Value[] {
  if (!SECRET_KIND.test(text)) return [];
  const starts = [0, ...Array.from(text.matchAll(DOCUMENT_START), ({ index }) => index)];
  const secrets: Value[] = [];
  for (const [place, start] of starts.entries()) {
    const document = text.slice(start, starts[place + 1]);
    if (!SECRET_KIND.test(document)) continue;
    let done = 0;
    for (const { 0: field, index } of document.matchAll(DATA)) {
      if (start + index < done) continue;
      for (const { key, value } of entriesOf(text, start + index, start + index + field.length)) {
        if (key !== undefined && isLiteral(value)) secrets.push(value);
        done = value.from;
      }
    }
  }
  return secrets;
}

/** The entries of the collection, if any, whose name stands between `from` and `to`. */
function* entriesOf(text: string, from: number, to: number): Generator<Entry> {
  const opening = matchAt(OPENING, text, to);
  if (!opening) return;
  const at = to + opening[0].length;
  yield* opening[1] ? inBrackets(text, at) : indented(text, at, lineBefore(text, from, 80).length);
}

function* inBrackets(text: string, start: number): Generator<Entry> {
  let lead = matchAt(IN_BRACKETS, text, start);
  while (lead) {
    const value = valueAt(text, lead.index + lead[0].length);
    if (!value?.isQuoted) return;
    yield { key: lead[1], value };
    lead = matchAt(IN_BRACKETS, text, value.end() + 1);
  }
}

function* indented(text: string, start: number, ownerIndent: number): Generator<Entry> {
  let firstIndent: number | undefined;
  for (let at = start; ; ) {
    const { 0: lead, 1: indent = '', 2: dash = '', 3: key } = matchAt(ON_NEXT_LINE, text, at) ?? [];
    if (!lead || indent.length + dash.length <= ownerIndent) return;
    firstIndent ??= indent.length;
    at += lead.length;
    const value = valueAt(text, at);
    if (!value || (!dash && key === undefined && value.after.startsWith(':'))) return;
    if (indent.length === firstIndent && (key === undefined) !== (dash === '')) yield { key, value };
    else if (key === undefined && indent.length === firstIndent && !value.text.startsWith('#')) return;
    at = value.end();
  }
}
