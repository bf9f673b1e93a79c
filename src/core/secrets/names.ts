// The one place that knows what a secret is called.

/**
 * - `password`: anything may be one.
 * - `token`: it is long, or no word.
 * - `related`: the name has a secret's word in it, but may be about something else (`TOKEN_CI`, `forgotPassword`).
 * - `doubtful`: the word has other meanings (`key`, `sig`).
 * - `key`: nearly always a key to look something up by.
 */
export type Kind = 'password' | 'token' | 'related' | 'doubtful' | 'key';

export interface Name {
  text: string;
  kind: Kind;
  from: number;
  to: number;
}

export const PASSWORD_JA = 'パスワード|パスフレーズ|パスコード|ﾊﾟｽﾜｰﾄﾞ|暗証番号|合言葉|パスワ';
const TOKEN_JA =
  'トークン|シークレット|(?:API|アクセス|ライセンス|シークレット|回復) ?キー|秘密鍵|(?:リカバリー?|バックアップ)コード';

/** A part of every secret's name. */
export const NAME_CUE = new RegExp(
  String.raw`pass|pw|psk|secret|token|key|cred|auth|sig|salt|pepper|sid\b|jsession|cookie|_(?:pat|sk|seed)\b|mnemonic|(?:recovery|backup)[ _-]?code|${PASSWORD_JA}|${TOKEN_JA}`,
  'i',
);

/** The last word of a name for something that is no secret, whatever it belongs to. */
const ORDINARY =
  /(?:^|_)(?:ids?|file|path|dir|names?|user|username|login|email|host|hostname|port|region|db|database|url|uri|endpoint|type|hash|hasher|sha\d*|digest|arn|ref|prefix|fingerprint|version|at|in|ttl|timeout|expiry|length|size|count|limit|regex|pattern|policy|algorithm|alg|encoding|format|header|field|label|hint|address|mint|issuer|audience|scopes?|model|env|lifetime|strength|provider|backend|project|bucket)$/;

/** Tried in order on a name's words. */
const KINDS: [Kind | undefined, RegExp][] = [
  ['key', /(?:^|_)(?:primary|secondary|storage)_?key$/],
  [
    undefined,
    /(?:^|_)(?:sort|foreign|partition|cache|public|pub|publishable|idempotency|object|row|range|hash|lookup|index|group|unique|dedupe?|s3|query|map|issue|project|locale|translation|i18n|routing|host|site)_?keys?$|(?:page|next|continuation|cancellation|sync|max|min|input|output|eos|bos|pad)_?tokens?$|(?:by|com|sur|first_|second_|render_)pass$|^(?:use|has|is|no|enable|require|skip)_(?!pass$)/,
  ],
  [
    'related',
    /^(?:forgot|reset|change|show|hide|toggle|enter|invalid|wrong|incorrect|weak|missing|update|save|check|generate)_password$/,
  ],
  ['password', new RegExp(`(?:pass_?(?:wor[dt]|wd|phrase|code)|secret(?:_key(?:_base)?|_string)?|${PASSWORD_JA})$`)],
  [
    'password',
    /(?:db|sql|pg|smtp|mail|ftp|ssh|redis|admin|root|user|auth|proxy|store|key|require|login|bind)_?(?:pass|pwd?)$/,
  ],
  [
    'token',
    /(?:^|_)(?:pass|pwd|pw|psk|pat|auth(?:_string|_basic)?|creds?|mnemonic|(?:recovery|backup)_?codes?)$|_sk$|(?:otp|mfa|wallet)_seed$|(?:token|credentials?)$|key_data$/,
  ],
  ['token', new RegExp(`(?:${TOKEN_JA.replace(' ', '_')})$`, 'i')],
  [
    'token',
    /(?:api|access|private|account|auth|licen[cs]e|signing|encryption|master|app|application|client|consumer|shared|subscription|service|role|admin|deploy|hmac|jwt|aes|unseal|recovery)_?key$/,
  ],
  [undefined, ORDINARY],
  [
    'related',
    /(?:^|_)(?:password|passwd|passphrase|secret|token|(?:api|access|private|signing|encryption|master)_?key)s?(?:_|$)|_(?:pass|pwd)_/,
  ],
  ['doubtful', /(?:^|_)(?:keys?|sig|signature|salt|pepper|sid|cookie)$|sessid$|^jsessionid$/],
];
/** Endings that tell one secret from another of its kind. */
const VARIANT =
  /(?:_?\d{1,8}|_v\d|_(?:prod|production|dev|staging|stg|test|live|local|old|new|value|plain|b64|base64|hex|confirm|confirmation|readonly|ro|rw|admin|root|replica|backup|primary|secondary)){1,4}$/;

const FROM_CUE = new RegExp(`(?:${NAME_CUE.source})[\\w-]{0,40}`, 'gi');
const BEFORE_CUE =
  /(?<=((?:(?:api|access|secret|private|licen[cs]e|master|signing|encryption|unseal|recovery) (?=key))?(?:(?<=\\)(?![nrt])|(?<!\\))[\w.-]{0,60}))/iy;
const NAME_CHARS = 120;

const kinds = new Map<string, Kind | undefined>();
const KINDS_REMEMBERED = 5000;

/** Whether the name alone says that its value is a secret: `DB_PASSWORD`, `/prod/db/password`, `api-key`. */
export function isSecretName(name: string): boolean {
  const kind = kindOf(name);
  return kind === 'password' || kind === 'token';
}

/** Whether the name alone says that its value is no secret: `username`, `DB_HOST`, `TOKEN_URL`. */
export function isOrdinaryName(name: string): boolean {
  return ORDINARY.test(wordsOf(name));
}

/** As the environment's variables are written. */
export function isVariableName(name: string): boolean {
  return /^[A-Z][A-Z\d_]*$/.test(name);
}

export function kindOf(name: string): Kind | undefined {
  if (kinds.has(name)) return kinds.get(name);
  const words = wordsOf(name).replace(VARIANT, '');
  const kind = KINDS.find(([, pattern]) => pattern.test(words))?.[0];
  if (kinds.size > KINDS_REMEMBERED) kinds.clear();
  kinds.set(name, kind);
  return kind;
}

/** In small letters, with `_` between its words, and without a remark in brackets. */
export function wordsOf(name: string): string {
  return name
    .slice(-NAME_CHARS)
    .replace(/[(（][^()（）]*[)）]$/, '')
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, '_')
    .replace(/^_|_$/g, '');
}

/** Each word of the text that may be a secret's name, in order. */
export function namesIn(text: string): Name[] {
  const names: Name[] = [];
  for (const { 0: end, index } of text.matchAll(FROM_CUE)) {
    BEFORE_CUE.lastIndex = index;
    const start = BEFORE_CUE.exec(text)?.[1] ?? '';
    const kind = kindOf(start + end);
    if (kind) names.push({ text: start + end, kind, from: index - start.length, to: index + end.length });
  }
  return names;
}
