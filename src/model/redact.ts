export const MARK = '[redacted]';

const TOKENS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----|$)/,
  /\b(?:gh[pousr]_|npm_|hf_|gsk_|whsec_|dop_v1_|shp(?:at|ss|ca)_)[A-Za-z0-9]{20,}/,
  /\b(?:github_pat_|glpat-|xox[abeprs]-|xapp-|pypi-Ag|GOCSPX-|AIza)[\w-]{20,}/,
  /\bsk-(?=[\w-]{0,60}\d)[\w-]{20,}/,
  /\b[sr]k_(?:live|test)_[A-Za-z0-9]{16,}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\b(?:ya29|SG)\.[\w.-]{30,}/,
  /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
];
const TOKEN = new RegExp(TOKENS.map((pattern) => pattern.source).join('|'), 'g');

/** Secrets known by what stands before them, which is group 1 and is kept. */
const LABELLED = [
  /(:\/\/[^\s:@/]{0,100}:)[^\s/]{1,200}(?=@[\w[])/g,
  /(\b(?:Bearer|Authorization: (?:Basic|token)) +)(?=[\w.~+/-]{0,200}[\d=])[\w.~+/-]{12,}=*/gi,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]{20,}/g,
  // A value with no digit is far more often code (`token: string`, `password = readPassword()`) than a secret.
  /((?:password|passwd|secret|token|(?:api|access|secret|private|account)[_-]?key|パスワード|トークン)\\?["']? ?[:=：＝は] ?\\?["']?)(?=[!#%*+\-./=?@^\w~]{0,200}\d)[!#%*+\-./=?@^\w~$]{8,}(?![!#%*+\-./=?@^\w~$(])/gi,
  /((?:PASSWORD|PASSWD|SECRET|TOKEN|_KEY)=["']?)(?![$<[{%])[^\s"'`\\]{6,}/g,
];

/** Something that each labelled pattern needs. Most text has none, and is spared them all. */
const LABEL = /:\/\/|bearer|authorization|hooks|passw|secret|token|key|パスワード|トークン/i;

export function redact(text: string): string {
  let safe = text.replace(TOKEN, MARK);
  if (!LABEL.test(safe)) return safe;
  for (const pattern of LABELLED) safe = safe.replace(pattern, `$1${MARK}`);
  return safe;
}
