// Tells a secret from the code, words and placeholders that stand in the same places.
import { isScrambled } from './scrambled.ts';
import type { Value } from './value.ts';

const PLACEHOLDERS = [
  /^\\?\$(?:[{(]|[A-Z_][A-Z_\d]*(?![a-z\d])|[a-z_][A-Za-z_]*\d?(?![\w$!#%&*@^])|\d$|env:)/, // a variable
  /^(?:[#%]?\{|<[A-Za-z\u3041-\u9fff<!/]|<%=? |\[[A-Za-z "'[]|%(?:[sdvq]$|\(|\w+%)|__\w+__$|:[a-z_]+$|@[a-z_]+$)/, // a template
  /^(?:[!-/:-@[-`{-~•●]+|![01]|[\w.-]{0,12}(?:x{3,}|\*{3,}|•+|\.{3}|…))$/i, // masked
  /^(?:[a-z]{2,4}[-_])?(?:your|insert|replace|enter)(?:[-_ ]|[a-z]*(?:password|token|key|secret)$)|[-_]here$|^redacted$/i,
  /^(?:[\^~]|[<>]=?)?v?\d+\.(?:\d+|x)\.(?:\d+|x)(?:$|[- ])|^[\^~]\d+(?:\.\d+)?$|^(?:workspace|npm|catalog|github):/, // a version
  /^[#.][a-z-]*pass[a-z-]*$|^[a-z]*\[[\w-]+=|^&[a-z_-]+$|^!!str$/, // a selector, or YAML's anchor or tag
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|empty|unset|required|optional|include|omit|same-origin|inherit)$/i,
  /^(?:string|str|text|number|boolean|bool|bytes|varchar|object|unknown|any|void|secretstr|securestring|await|async|function|(?:var)?char\(\d+\)?|[HRE]S(?:256|384|512))$/i,
];
/** Where a secret is kept, and not the secret. */
const PLACE =
  /^(?:~|\.{1,2})?\/[a-z._][\w.-]*(?:\/[\w.@-]+)*\/?$|^\/Users\/|^[A-Z]:\\|^[a-z]{2,12}:\/\/|^arn:|^[\w./-]+\.(?:pem|key|json|txt|p12|env|ya?ml)$|^[\w./-]+\.[a-z]{1,4}(?::\d+)+$/;
/** A name that is called, indexed or reached into, or an option. */
const CODE =
  /^[!&*@(]{0,2}[A-Za-z_]\w*(?=[([<]|[?!]?\.[A-Za-z_#]|::|->|![([])|^--?[a-z]+(?:-[a-z]+)*(?:$|=)|^\(|^\/[\^[(\\]/;
const LONG_WORD = /[A-Za-z\d+/]{8,}/g;

export function isPlaceholder(text: string): boolean {
  if (/^[<[{][\w;!#%&*@^-]+$/.test(text) && isRandom(text, 12)) return false;
  if (isNoise(text) || (/^\/[A-Za-z\d+/]{30,}=*$/.test(text) && isRandom(text, 30))) return false;
  return PLACEHOLDERS.some((pattern) => pattern.test(text)) || PLACE.test(text);
}

/** Anything that is given as it is: no placeholder, and no code. */
export function isLiteral({ text, isQuoted, after }: Value): boolean {
  if (isPlaceholder(text) || after.startsWith('…') || after.startsWith('...')) return false;
  if (isQuoted) return !text.includes('${');
  return !CODE.test(text) || isNoise(text) || isRandom(text, 12) || /^\w+[(.]\w*\d\w*[!#$%&*@^]/.test(text);
}

/** Drawn from letters, digits and signs alike, as Django's and WordPress's keys are. It may begin like anything. */
export function isNoise(text: string): boolean {
  if (text.length < 20 || /\$\{\w+[}:]|\{\{ |\(\?[=:!]|a-z|0-9|\\[dws]|:\/\/|[A-Za-z]{3} [A-Za-z]{3,} /.test(text))
    return false;
  const signs = new Set(text.match(/[!@#$%^&*+=~|]/g));
  return signs.size >= 4 && /\d/.test(text) && /[a-z]/.test(text) && signs.size * 16 >= Math.min(text.length, 96);
}

/** Scrambled, and no chain of calls or fields such as `ctx.jwtCfg.get(x`. */
export function isScrambledValue(text: string): boolean {
  return isScrambled(text) && !(CODE.test(text) && !/\w[!@#$%^&*]+[\w(.-]|[@#%^]/.test(text));
}

/** As a generator or a password manager would make it. */
export function looksGenerated(text: string): boolean {
  const isMixed =
    text.length >= 12 && /\d[A-Za-z]|[!@#$%^&*]\w/.test(text) && /[a-z][A-Z\d]/.test(text) && /[A-Z]/.test(text);
  return isRandom(text, 10) || isNoise(text) || isScrambledValue(text) || (isMixed && !/[\s/:]|[a-z]{6}/.test(text));
}

/** It has a digit or a sign, as few words and names do. */
export function isUnlikeWord(text: string): boolean {
  if (/[^!-~！-～]/.test(text) || /^\d{4}[-/]\d\d[-/]\d\d|^v?\d+(?:[.,]\d+)+|^\d+[a-z]{1,3}$/.test(text)) return false;
  return /[\d０-９]|[!#$%&*@^+=~]./.test(text) || isRandom(text, 16);
}

/** So many of its characters are in runs that no one would choose as a name. */
export function isRandom(text: string, length: number): boolean {
  if (/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)) return true;
  return (text.match(LONG_WORD) ?? []).filter(isJumbled).join('').length >= length;
}

function isJumbled(word: string): boolean {
  const count = (pattern: RegExp): number => word.match(pattern)?.length ?? 0;
  const turns = count(/[A-Za-z](?=\d)|\d(?=[A-Za-z])/g);
  return turns >= Math.max(3, word.length / 12) || (word.length >= 16 && count(/[a-z][A-Z]/g) >= word.length / 5);
}

/** In a sentence, only what is plainly no word can be told for a secret. */
export function standsOut(value: Value, length: number): boolean {
  const isTerm =
    /^(?:sha|aes|rsa|utf|base|argon|pbkdf|oauth|uint|int|float|ed|hs|rs|es|x|md|bcrypt|pkcs|iso|rfc)[-#]?\d{1,5}[a-z-]{0,8}$/i;
  return value.text.length >= length && isLiteral(value) && isUnlikeWord(value.text) && !isTerm.test(value.text);
}
