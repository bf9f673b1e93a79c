// Files that are a key from end to end. They have no label to redact by, so they are never sent.
import { baseName } from '../paths.ts';

/** As in `master.key.bak`. */
const COPY_ENDING = /(?:\.(?:bak|backup|old|orig|copy|\d+)|~)+$/;
const KEY_NAMES = [
  /\.(?:key|p8|pk8|p12|pfx|pkcs12|jks|jceks|bks|keystore|keychain(?:-db)?|keytab|ppk|pvk|snk|kdbx?|priv)$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?:[-_][\w-]+)?$|^ssh_host_\w+_key$|^secring\.gpg$/,
  /(?:^|[-_.])(?:priv(?:ate)?|secret|master|signing|encryption|deploy|api)[-_.]?key(?:\.(?:txt|bin|dat|der))?$/,
  /^(?:[._]netrc|\.pgpass|\.git-credentials|\.htpasswd|\.?vault[-_.]?pass(?:word)?(?:\.txt)?|\.?keystore|\.?keyfile)$/,
];

/** Each is held against the file's first bytes, in hex. */
const KEY_STARTS = [
  // Java's key stores, and KeePass.
  /^(?:feedfeed|cececece|03d9a29a)/,
  // DER: a private key or a PKCS #12 store begins with its version, which a certificate does not.
  /^30(?:[0-7].|80|81..|82....)02010[013](?:02|04|30)/,
  // DER: a private key under a password.
  /^30(?:81..|82....)30(?:81)?..06..2a864886f70d01(?:05|0c)/,
  // `\0GITCRYPTKEY`.
  /^0047495443525950544b4559/,
];
const START_BYTES = 32;

const ARMOUR = /^-{4,5} ?BEGIN [A-Z\d ]{0,30}(?:PRIVATE KEY|OpenVPN Static key)[A-Z\d ]{0,10}-{4,5}\r?$/m;
const PUBLIC_PEM = /-BEGIN [A-Z\d ]{0,20}(?:CERTIFICATE|PUBLIC KEY|PARAMETERS|CRL)/;
const KEY_TEXTS = [
  /^PuTTY-User-Key-File-\d|^AGE-SECRET-KEY-1[A-Z\d]{20}/m,
  // A service account's JSON.
  /"private_?key": ?"-{5}BEGIN [A-Z ]{0,20}PRIVATE KEY-{5}\\n[\w+/]{20}/i,
];

function isKeyName(path: string): boolean {
  const name = baseName(path).toLowerCase().replace(COPY_ENDING, '');
  return KEY_NAMES.some((pattern) => pattern.test(name));
}

function isKeyContent(content: Buffer): boolean {
  const start = content.toString('hex', 0, START_BYTES);
  // Without its zero bytes and byte order mark, UTF-16 reads as the same text.
  const text = content
    .toString('latin1')
    .replaceAll('\0', '')
    .replace(/^[\xef\xbb\xbf\xfe\xff]+/, '');
  return (
    KEY_STARTS.some((pattern) => pattern.test(start)) ||
    KEY_TEXTS.some((pattern) => pattern.test(text)) ||
    isArmouredKey(text) ||
    isPrivateWebKey(text)
  );
}

/** A manual or a program that quotes a key is mostly something else, and is judged by its secrets. */
function isArmouredKey(text: string): boolean {
  return ARMOUR.test(text) && text.replace(/^(?:-{4}.*|[\w+/=]+)\r?$/gm, '').length < text.length / 2;
}

/** A JSON Web Key with its private part. */
function isPrivateWebKey(text: string): boolean {
  return /^\s*[[{]/.test(text) && /"kty": ?"/.test(text) && /"[dk]": ?"[\w-]{20}/.test(text);
}

/** A PEM file is taken for a key unless it shows itself to be public. */
export function isKeyFile(path: string, content: Buffer): boolean {
  const isDoubtfulPem =
    /\.pem$/i.test(path) && (content.includes('PRIVATE KEY') || !PUBLIC_PEM.test(content.toString('latin1')));
  return isKeyName(path) || isDoubtfulPem || isKeyContent(content);
}
