// Whether a name and its value make a secret. The surer the name, the less is asked of the value.
import { isLiteral, isPlaceholder, isRandom, isUnlikeWord, standsOut } from './likeness.ts';
import type { Value } from './value.ts';

type Kind = 'password' | 'token' | 'doubtful';

/** Tried in order on a name in small letters, with `_` between its words. */
const KINDS: [Kind | undefined, RegExp][] = [
  [
    undefined,
    /(?:^|_)(?:sort|primary|foreign|partition|cache|public|pub|publishable|idempotency|object|row|range|hash|lookup|index|group|unique|dedupe?|storage|s3|query|map|issue|project|locale|translation|i18n|routing|host|site)_?key$|(?:page|next|continuation|cancellation|sync|max|min|input|output|eos|bos|pad)_?token$|(?:by|com|sur|first_|second_|render_)pass$|^(?:use|has|is|no|enable|require|skip)_(?!pass$)/,
  ],
  ['password', /(?:pass_?(?:word|wd|phrase|code)|secret|secret_key(?:_base)?)$/],
  [
    'password',
    /(?:db|sql|pg|smtp|mail|ftp|ssh|redis|admin|root|user|auth|proxy|store|key|require|login)_?(?:pass|pwd?)$/,
  ],
  ['token', /(?:^|_)(?:pass|pwd|pw|psk|pat|auth|creds?)$|(?:token|credentials?)$|key_data$/],
  [
    'token',
    /(?:api|access|private|account|auth|licen[cs]e|signing|encryption|master|app|application|client|consumer|shared|subscription|service|role|admin|deploy|hmac|jwt|aes)_?key$/,
  ],
  [undefined, /_(?:id|file|path|name|url|uri|type|hash|sha\d*|digest|arn|ref|prefix|fingerprint|version|at)$/],
  [
    'doubtful',
    /(?:^|_)(?:key|sig|signature|salt|pepper|sid|cookie)$|sessid$|^jsessionid$|(?:^|_)(?:password|secret|token|api_?key)s?(?:_|$)/,
  ],
];
const VARIANT =
  /(?:_?\d+|_(?:prod|production|dev|staging|stg|test|live|old|new|value|b64|base64|hex|confirm|confirmation))+$/;
const LINE_END = /^(?:[ \t]*(?:\r?\n|\\+[nr]|$)| +#)/;
/** What is said of a password, where the password could stand. */
const REMARK =
  /^(?:[a-z]+(?:ed|ing|ble|ion|ly)|invalid|broken|incorrect|correct|wrong|hidden|default|example|value|input|field|current|mismatch|success|failure|present|absent|minimum|maximum|write|false|public|private)$/i;

export interface Setting {
  name: string;
  /** What stands between the name and the value. */
  sign: string;
}

/** Whether the name alone says that its value is a secret: `DB_PASSWORD`, `/prod/db/password`, `api-key`. */
export function isSecretName(name: string): boolean {
  const kind = kindOf(name);
  return kind === 'password' || kind === 'token';
}

export function isSecretSetting({ name, sign }: Setting, value: Value): boolean {
  const kind = kindOf(name);
  const { text, isQuoted } = value;
  const isVariable = sign === '=' && /^[A-Z][A-Z\d_]*$/.test(name);
  if (!kind || !(isLiteral(value) || (isVariable && isShellWord(value)))) return false;
  if (kind === 'doubtful') {
    if (isVariable && name.endsWith('_KEY') && !/[_:/]/.test(text) && standsOut(value, 8)) return true;
    return (
      /^[\w+/=%.~-]+$/.test(text) &&
      isRandom(text, 20) &&
      (name !== 'key' || sign === '=' || /^(?=.*[A-Z])[^-]*(?:-[^-]*){0,2}$/.test(text))
    );
  }
  if (!isQuoted && !isVariable && namesAnother(text)) return false;
  if (kind === 'password') return isPassword({ name, sign }, value, isVariable);
  // Test runners print `PASS: name`.
  if (/^pass$/i.test(name) && sign !== '=' && !isQuoted)
    return name === 'pass' && (/^[a-z]{12,}$/.test(text) || (/\D/.test(text) && standsOut(value, 8)));
  if (/^auth$/i.test(name) && !isVariable) return isRandom(text, 12) || /^[A-Za-z\d+/]{10,}=+$/.test(text);
  if (/^[\d_]+$/.test(text)) return text.length >= (/pass|pw/i.test(name) ? 4 : 10);
  if (/\s/.test(text)) return false;
  if (isVariable) return text.length >= 6 && !REMARK.test(text);
  if (standsOut(value, 8)) return true;
  const isWholeValue = isQuoted || LINE_END.test(value.after) || (sign === '=' && !/^[,)]/.test(value.after));
  return isWholeValue && /^[a-z]{12,}$/.test(text) && !REMARK.test(text);
}

/** After `NAME=`, a dot or a bracket is more often a part of a password than of code. */
function isShellWord({ text, isQuoted, after }: Value): boolean {
  const isCode = /^(?:process|os|env|import|settings|config|self|this|secrets|vars?|args)\b|^-/i.test(text);
  return !isQuoted && !isCode && !isPlaceholder(text) && /^(?:\s|$)/.test(after);
}

function kindOf(name: string): Kind | undefined {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(VARIANT, '');
  return KINDS.find(([, pattern]) => pattern.test(words))?.[0];
}

/** `password: hashedPassword` and `token = access_token2` pass a variable on. */
function namesAnother(text: string): boolean {
  return /^[!&*]?[A-Za-z_]*(?:[a-z](?:Password|Token|Secret|Key)|_(?:password|token|secret|key|PASSWORD|TOKEN|SECRET|KEY))[A-Za-z_]*\d?$/.test(
    text,
  );
}

function isPassword({ name, sign }: Setting, value: Value, isVariable: boolean): boolean {
  const { text, isQuoted, after } = value;
  if (text.length < 4) return false;
  if (isVariable) return true;
  // A form's label, a message or a constant's own name.
  if (isQuoted)
    return (
      !/^[^!-~]|^[A-Z][a-z]+ [a-z]| (?:password|secret|is|the|be)\b|^(?:[A-Z][A-Z]+_[A-Z_]+|Password|Secret)$/.test(
        text,
      ) && text !== name
    );
  if (standsOut(value, /^\d+$/.test(text) ? 4 : 6)) return true;
  if (REMARK.test(text) || name.toLowerCase().endsWith(text.toLowerCase()) || !/^\w[\w!-]*$/.test(text)) return false;
  if (sign === '=') return !/^[,)]/.test(after);
  // Types and variables are written so.
  if (/^(?:[A-Z][a-z]{1,10}|[a-z]+(?=[A-Z]))(?:[A-Z][a-z]+)*$/.test(text)) return false;
  if (LINE_END.test(after)) return text.length >= (name === 'secret' ? 10 : 5) || isUnlikeWord(text);
  return text.length >= 12 && /^[a-z-]+$/.test(text) && !/^[,;)]/.test(after);
}
