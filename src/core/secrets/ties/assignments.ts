// A value that follows its name: `name = value`, `name: value`, `<name>value</name>`, `name value`.
import { isNoise, isPlaceholder, looksGenerated, standsOut } from '../likeness.ts';
import { isSecretName, isVariableName, NAME_CUE, type Name } from '../names.ts';
import { lineBefore, matchAt } from '../rule.ts';
import { FLAG, isSecretSetting, looksChosen } from '../settings.ts';
import { type Value, valueAt, valueBetween } from '../value.ts';

const NAME_END = String.raw`["'\x60]?(?:\]|\[\d{0,4}\]|\*\*|(?: \([\w ]{1,20}\)| \d\d?)(?=: )| ?\.{3,40})?`;
const TYPE = String.raw`(?:: ?(?:&'static |&)?(?:str|string|Final|SecretStr)(?:\[str\]|\?)?(?= ?=)| string(?= =))?`;
const SIGN = String.raw`[ \t]{0,40}(?:={2,3}|!==?|=>|[:?]=|:-|<-(?= ["'])|[:=：＝]|→|(?<= )->?(?= ))(?:\*\*(?= ))?[ \t\u3000]{0,40}`;
/** A shell's default, YAML's anchor or tag, or what turns a string into another type. */
const WRAPPER = String.raw`(?:\$\{\w{1,60}:(?!\?)-?|(?:&|!!)\w{1,40} (?=\S)|(?:\{|(?:new )?(?:Secret\w{0,6}|Some|String(?:::from)?|\[\]byte|Buffer\.from)\()(?=["'][^"'\n]{1,200}["'][)}]))?`;
const ASSIGNMENT = new RegExp(`${NAME_END}${TYPE}(${SIGN})${WRAPPER}`, 'iy');
const NEXT_LINE = /(?:[|>][-+]?|<<[-~]?\w{1,20}|\()? ?\r?\n[ \t]{0,40}/y;
/** Any other function may take a name, so what it is given must look generated. */
const CALL = /(?:new |await )?[\w.:]{1,60}\((?=b?["'])/y;
/** A form or a console shows a label, and its value alone on the next line. */
const ALONE_BELOW = /\r?\n[ \t]{0,40}(?=[^\s/.:=(]{10,200}(?:\r?\n|$))/y;
/** Terraform prints a change so. */
const CHANGED_TO = /" -> /y;

const ELEMENT =
  /["']?(?: [\w:]{1,20}="[^"\n]{0,200}"){0,3}(?:>|<\/t[dh]>\s{0,40}<td>)\s{0,40}(?:<!\[CDATA\[)?(?!\\[nr])([^<\n\]]{1,2000})(?=\s{0,40}<\/|\]\]>)/dy;
/** A line may begin with the word for what it sets: `SetEnv`, `fastcgi_param`. */
const STARTS_DIRECTIVE = /^[ \t]*(?:#define |\(def\w* |\w*(?:env|param|set)\w* )?$/i;
const DIRECTIVE = /[ \t]{1,40}(?=[^\s=:])/y;

/** Up to a comment. */
const REST_OF_LINE = /[^\s"'`][^\r\n]{0,250}?(?=[ \t]{0,40}(?:\r?\n|$| #))/y;
const STARTS_LINE = /^[ \t]*(?:export |- )?$/;
/** With one of these, words are a sentence or a command. */
const NOT_IN_PHRASE =
  /\b(?:the|and|for|with|from|not|that|this|your|must|should|will|when|used|are|was|has|can|between|characters|npm|npx|pnpm|yarn|bun|node|python|make|docker|psql|mysql|cargo|bundle|rails|php|run|exec|bash|sudo)\b/;

export function assignedTo(text: string, name: Name): Value[] {
  const { 0: lead, 1: sign = '' } = matchAt(ASSIGNMENT, text, name.to) ?? [];
  const value = lead
    ? afterSign(text, name, sign, name.to + lead.length)
    : (inElement(text, name) ?? inDirective(text, name) ?? belowLabel(text, name));
  if (!value) return [];
  const change = matchAt(CHANGED_TO, text, value.end());
  const next = change && valueAt(text, value.end() + change[0].length);
  return next?.isQuoted ? [value, next] : [value];
}

function afterSign(text: string, name: Name, sign: string, at: number): Value | undefined {
  const before = lineBefore(text, name.from, 60);
  // A path with a line number, or the first branch of `a ? b : c`.
  if (sign.includes(':') && /(?:\/|\? ["']?)$/.test(before)) return undefined;
  const setting = { name: name.text, sign: sign === '=' && name.text.startsWith('--') ? FLAG : sign };
  const isSecret = (value: Value): boolean => isSecretSetting(setting, value);

  // A dash also stands before a description, and an arrow before a type.
  if (/ ->? /.test(sign)) {
    const value = valueAt(text, at);
    return value && isGenerated(value) && isSecret(value) ? value : undefined;
  }

  const call = isSecretName(name.text) && matchAt(CALL, text, at)?.[0];
  const argument = call && valueAt(text, at + call.length);
  if (argument && isGenerated(argument) && !NAME_CUE.test(argument.text)) return argument;

  const lineBreak = matchAt(NEXT_LINE, text, at)?.[0];
  if (lineBreak) {
    const below = valueAt(text, at + lineBreak.length);
    if (!below || /^[:(]/.test(below.after) || /=[^=]/.test(below.text)) return undefined;
    const isGiven =
      /^[|><]/.test(lineBreak) || (below.isQuoted && !/^.?:/.test(below.after))
        ? looksChosen(below)
        : looksGenerated(below.text);
    return isGiven && isSecret(below) ? below : undefined;
  }

  const rest = STARTS_LINE.test(before) ? matchAt(REST_OF_LINE, text, at)?.[0] : undefined;
  if (rest) {
    const line = valueBetween(text, at, at + rest.length, false);
    const isVariable = sign === '=' && isVariableName(name.text);
    if (isPhrase(rest, name, isVariable ? 3 : 4)) return line;
    // In a file of settings, a value has all the signs that would end it in code.
    const isOneValue = !/[\s"'`\\]|[^ -~]/.test(rest) && (isNoise(rest) || (isVariable && /[;&,]\w/.test(rest)));
    if (isOneValue && isSecret(line)) return line;
  }

  const value = valueAt(text, at);
  if (!value || (sign === ':' && !value.isQuoted && !standsOut(value, 8) && !isGenerated(value))) return undefined;
  return isSecret(value) || (value.isQuoted && isPhrase(value.text, name, 12)) ? value : undefined;
}

function belowLabel(text: string, name: Name): Value | undefined {
  const lead = isSecretName(name.text) && matchAt(ALONE_BELOW, text, name.to)?.[0];
  if (!lead || !/^\s*(?:[A-Za-z]+ ){0,2}$/.test(lineBefore(text, name.from, 60))) return undefined;
  const value = valueAt(text, name.to + lead.length);
  return value && isGenerated(value) && !NAME_CUE.test(value.text) ? value : undefined;
}

function isGenerated(value: Value): boolean {
  return looksGenerated(value.text) && looksChosen(value);
}

/** A passphrase, a wallet's words, or an app password in groups of four letters. */
function isPhrase(text: string, name: Name, leastWords: number): boolean {
  if (name.kind !== 'password' && name.kind !== 'token') return false;
  if (!/^[a-z]{3,12}(?: [a-z]{3,12})+$/.test(text) || NOT_IN_PHRASE.test(text)) return false;
  const words = text.split(' ');
  return words.length >= (name.kind === 'password' ? leastWords : 12) && (words.length >= 12 || !NAME_CUE.test(text));
}

function inElement(text: string, name: Name): Value | undefined {
  const { 1: content, indices } = matchAt(ELEMENT, text, name.to) ?? ({} as Partial<RegExpExecArray>);
  const from = indices?.[1]?.[0];
  if (!content || from === undefined) return undefined;
  if (!/(?:<(?:\w+:)?|<t[dh]>|\b(?:name|key)=["'])$/i.test(lineBefore(text, name.from, 20))) return undefined;
  const value = valueBetween(text, from, from + content.trimEnd().length, true);
  return isSecretSetting({ name: name.text, sign: ':' }, value) ? value : undefined;
}

/** Only a space stands between them, so the two must have the line to themselves. */
function inDirective(text: string, name: Name): Value | undefined {
  const space = isSecretName(name.text) && matchAt(DIRECTIVE, text, name.to)?.[0];
  if (!space || !STARTS_DIRECTIVE.test(lineBefore(text, name.from, 60))) return undefined;
  const value = valueAt(text, name.to + space.length);
  if (!value || !/^[;)]?(?:\r?\n|$)/.test(value.after.slice(value.isQuoted ? 1 : 0))) return undefined;
  const isGiven = value.isQuoted ? /^[!-~]{4,}$/.test(value.text) && !isPlaceholder(value.text) : looksChosen(value);
  return isGiven && isSecretSetting({ name: name.text, sign: '=' }, value) ? value : undefined;
}
