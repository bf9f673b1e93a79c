// Whether a name and its value make a secret. The surer the name, the less is asked of the value.
import {
  isLiteral,
  isNoise,
  isPlaceholder,
  isRandom,
  isScrambledValue,
  isUnlikeWord,
  looksGenerated,
  standsOut,
} from './likeness.ts';
import { isSecretName, isVariableName, kindOf, NAME_CUE, wordsOf } from './names.ts';
import { isScrambled } from './scrambled.ts';
import type { Value } from './value.ts';

const LINE_END = /^(?:[ \t]*(?:\r?\n|\\+[nr]|$)| +#)/;
/** What is said of a password, where the password could stand. */
const REMARK =
  /^(?:[a-z]+(?:ed|ing|ble|ion|ly)|invalid|instead|broken|incorrect|correct|wrong|hidden|default|example|value|input|field|current|mismatch|success|failure|present|absent|minimum|maximum|write|false|public|private)$/i;

/** 32 or 64 bytes in base64. */
const KEY_BYTES = /^(?:[A-Za-z\d+/]{43}=|[A-Za-z\d+/]{86}==)$/;
/** Three words or more, as in `shop-prod-2` or `AWS_S3_BUCKET`. */
const IDENTIFIER = /^-{0,2}(?:(?:[a-z]+\d{0,2}|[A-Z]+\d{0,2})[-_.]){2,}(?:[a-z]+\d{0,2}|[A-Z]+\d{0,2}|\d+)$/;
/** What code has in quotes beside a password's name. */
const ABOUT_PASSWORD = [
  /^[^!-~]|^\p{Lu}\p{Ll}*(?: [\p{Ll}\d][\p{Ll}\d,'’-]*)+[.!?:]?$|^\p{Lu}\p{Ll}+ \p{Ll}/u, // a message
  / (?:password|secret|is|the|be)\b|^password[ :]/i, // a label
  /^(?:[A-Z][A-Z]+_[A-Z_]+|Password|Secret|Passwor[dt]s?|Contraseña|Senha|Hasło|Wachtwoord|hashed|latest|(?:new|current)[-_]password)$/, // a name or a translation
  /^(?:required|nullable|sometimes|present|bail|string|confirmed)[|,]|^(?:min|max)[:=]\d/, // a validation rule
  /^[a-z-]+ (?:[a-z]+ )?(?:--?[a-z]|[\w./-]+\.[a-z]{2,3}(?: |$))|^too (?:short|long|weak)/, // a script or a complaint
  /^[a-z]+(?:\.[a-z_]+)*\.[a-z_]*password[a-z_.]*$/i, // a message's key
];

/** The sign between an option and its value. */
export const FLAG = ' ';

export interface Setting {
  name: string;
  /** What stands between the name and the value. */
  sign: string;
}

export function isSecretSetting({ name, sign: given }: Setting, value: Value): boolean {
  const sign = given === FLAG ? '=' : given;
  const kind = kindOf(name);
  const { text, isQuoted } = value;
  const isVariable = sign === '=' && isVariableName(name);
  // Random characters can read like a path, a variable or a call. Where no code can stand, they are none.
  const isData = isQuoted || isVariable || given === FLAG;
  if (isSecretName(name) && !/^(?:pass|auth)$/i.test(name) && (isData ? isScrambled(text) : isScrambledValue(text)))
    return true;
  if (!kind || !(isLiteral(value) || (isVariable && isShellWord(value)))) return false;
  if (kind === 'key') return KEY_BYTES.test(text);
  if (kind === 'related') return looksChosen(value) && !namesAnother(text) && (isVariable || looksGenerated(text));
  if (kind === 'doubtful') {
    if (isNoise(text) && !/^keys?$/i.test(name)) return true;
    if (isVariable && name.endsWith('_KEY') && !/[_:/]/.test(text) && standsOut(value, 8)) return true;
    return (
      /^[\w+/=%.~-]+$/.test(text) &&
      isRandom(text, 20) &&
      (!/^keys?$/.test(name) || sign === '=' || /^(?=.*[A-Z])[^-]*(?:-[^-]*){0,2}$/.test(text))
    );
  }
  if (!isQuoted && !isVariable && namesAnother(text)) return false;
  if (kind === 'password') return isPassword({ name, sign }, value, isVariable);
  // Test runners print `PASS: name`.
  if (/^pass$/i.test(name) && sign !== '=' && !isQuoted)
    return name === 'pass' && (/^[a-z]{12,}$/.test(text) || (/\D/.test(text) && standsOut(value, 8)));
  if (/^auth$/i.test(name) && !isVariable) return looksGenerated(text) || /^[A-Za-z\d+/]{10,}=+$/.test(text);
  if (/^[\d_]+$/.test(text)) return text.length >= (/pass|pw/i.test(name) ? 4 : 10);
  if (isNoise(text)) return true;
  if (/\s/.test(text)) return false;
  if (isVariable) return text.length >= 6 && !REMARK.test(text);
  if (standsOut(value, 8)) return true;
  // A parser's tokens are words too, but those of an option are not, and nor are keys.
  if (isData && (given === FLAG || /key$/i.test(name)) && /^[A-Za-z]{10,}$/.test(text))
    return !REMARK.test(text) && !NAME_CUE.test(text);
  const isWholeValue = isQuoted || LINE_END.test(value.after) || (sign === '=' && !/^[,)]/.test(value.after));
  return isWholeValue && /^[a-z]{12,}$/.test(text) && !REMARK.test(text);
}

/** Where the tie to a name is weak, the value itself must look like a secret: no word, number or name. */
export function looksChosen(value: Value): boolean {
  const { text } = value;
  if (/\s/.test(text) || !/[A-Za-z]/.test(text) || IDENTIFIER.test(text)) return false;
  return (
    standsOut(value, 8) ||
    (isScrambledValue(text) && !isPlaceholder(text)) ||
    (/^[a-z]{12,}(?:,|$)/.test(text) && !REMARK.test(text) && !NAME_CUE.test(text))
  );
}

/** As in `RESET_PASSWORD: 'reset-password'` or `passwordConfirm: 'Confirm'`. */
function repeatsName(text: string, name: string): boolean {
  const words = wordsOf(name);
  const isCaption = /^[A-Z][a-z]+$/.test(text) && words.split('_').includes(text.toLowerCase()) && /[a-z]/.test(name);
  return isCaption || (/^[\w-]+$/.test(text) && wordsOf(text) === words);
}

/** After `NAME=`, a dot or a bracket is more often a part of a password than of code. */
function isShellWord({ text, isQuoted, after }: Value): boolean {
  const isCode = /^(?:process|os|env|import|settings|config|self|this|secrets|vars?|args)\b|^-/i.test(text);
  return !isQuoted && !isCode && !isPlaceholder(text) && /^(?:\s|$)/.test(after);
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
  if (isQuoted) return !ABOUT_PASSWORD.some((pattern) => pattern.test(text)) && !repeatsName(text, name);
  if (standsOut(value, /^\d+$/.test(text) ? 4 : 6)) return true;
  if (REMARK.test(text) || name.toLowerCase().endsWith(text.toLowerCase()) || !/^\w[\w!-]*$/.test(text)) return false;
  if (sign === '=') return !/^[,)]/.test(after);
  // Types and variables are written so.
  if (/^(?:[A-Z][a-z]{1,10}|[a-z]+(?=[A-Z]))(?:[A-Z][a-z]+)*$/.test(text)) return false;
  if (LINE_END.test(after)) return text.length >= (name === 'secret' ? 10 : 5) || isUnlikeWord(text);
  return text.length >= 12 && /^[a-z-]+$/.test(text) && !/^[,;)]/.test(after);
}
