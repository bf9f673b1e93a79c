// Secrets in URLs and HTTP headers.
import { isLiteral, isPlaceholder, isRandom, standsOut } from './likeness.ts';
import { matching, type Rule, type Span, valueAfter } from './rule.ts';

const COOKIE_HEADER =
  /(?:\bcookie["']?[:,] ?|(?:--cookie| -b) )["']?(?=[\w.-]{1,80}=)(?:[^\n"'\\]|(?<==)"[^"\n]{0,400}"){1,8000}/gi;
const COOKIE = /(?<![\w.-])([\w.-]{1,80})="?([^\s;"]+)/g;

function cookiesIn(text: string): Span[] {
  return [...text.matchAll(COOKIE_HEADER)].flatMap((header) =>
    [...header[0].matchAll(COOKIE)].flatMap(({ 0: whole, 1: name = '', 2: value = '', index }) => {
      const isSecret = /sess|sid|token|auth|jwt|csrf/i.test(name) ? value.length >= 6 : isRandom(value, 16);
      const to = header.index + index + whole.length;
      return isSecret && !isPlaceholder(value) ? [{ from: to - value.length, to }] : [];
    }),
  );
}

export const WEB: Rule[] = [
  {
    name: 'a password in a URL',
    cue: /@/i,
    // Digits before a slash, `?` or `#` are a port.
    find: matching(
      /(:\/\/[^\s:/?#"'[]{0,100}:(?!(?:\d{1,5}|\$\{?\w{1,40}\}?)[/?#"',)\\]))[^\s"`@]{1,200}(?:@[^\s"'`/?@,]{0,60}){0,3}(?=@[\w[$<{])/g,
      (secret) => !isPlaceholder(secret),
    ),
  },
  {
    name: 'a token as the user of a URL',
    cue: /@/i,
    find: matching(/(:\/\/)[\w%-]{16,300}(?=(?::[\w-]{0,20})?@)/g, (user) => isRandom(user, 16)),
  },
  {
    name: "a password in Go's or Oracle's connection string",
    cue: /@(?:tcp|unix)\(|sqlplus |jdbc:oracle/i,
    find: matching(
      /(\w:(?=[^\s:@]{1,100}@(?:tcp|unix)\()|(?:sqlplus |jdbc:oracle:thin:)\w{1,40}\/)[^\s:@]{1,100}(?=@)/g,
      (secret) => !isPlaceholder(secret),
    ),
  },
  {
    name: "a webhook's address",
    cue: /hooks\.|\/webhook/i,
    find: matching(
      /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|\.office\.com\/webhook(?:b2)?\/|hooks\.zapier\.com\/hooks\/catch\/)[\w/@-]{12,}/g,
    ),
  },
  {
    name: 'an Authorization header',
    cue: /authorization|bearer|basic /i,
    find: valueAfter(
      /authorization["']?\]? ?(?:=>|[:=,]) {0,20}(?:["'`])?(?:(?:(basic|bearer|token|bot|api-?key|key|negotiate|ntlm|oauth|ssws|sharedkey) {1,8}))?|\b(?:bearer {1,8}|basic (?=[A-Za-z\d+/]{14,400}=))/gi,
      (value, [, scheme]) =>
        /^[\w.~+/:|%-]+=*$/.test(value.text) &&
        (standsOut(value, 10) ||
          (scheme !== undefined &&
            isLiteral(value) &&
            /^(?=.*[a-z][A-Z])[A-Za-z\d+/]{8,}=*$|^[a-z]{16,}$/.test(value.text))),
    ),
  },
  {
    name: 'a parameter that grants access',
    cue: /code=|session(?:_?id)?=|ticket=|response=/i,
    find: valueAfter(
      /[?&](?:code|ticket|session(?:_?id)?)=|, response=/g,
      ({ text }) => !/^[\da-f]{8}-/.test(text) && isRandom(text, 16),
    ),
  },
  {
    name: 'a cookie',
    cue: /cookie| -b /i,
    find: cookiesIn,
  },
];
