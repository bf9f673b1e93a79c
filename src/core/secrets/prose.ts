// Secrets that a sentence gives away.
import { isLiteral, isPlaceholder, isRandom, isUnlikeWord, standsOut } from './likeness.ts';
import { NAME_CUE, PASSWORD_JA } from './names.ts';
import { matching, type Rule, valueAfter } from './rule.ts';

const TOKEN_JA = 'トークン|シークレット|認証情報|認証コード|パス|キー|鍵';
const JAPANESE_LEAD = new RegExp(
  `(?:(${PASSWORD_JA}|パス(?= ?[:：])|password|(?<![a-z])(?:pw|pass)|ＰＷ|ＰＡＳＳ(?:ＷＯＲＤ)?)|${TOKEN_JA}|token|secret|key)` +
    String.raw`(?:[(（][^)）\n]{1,20}[)）])?(?:\*\*|[」】"])?[ 　]?` +
    String.raw`(?:(?:の値)?(?:には|は|を|が|も|として|って)[、,:：]?(?:(?:以下|下記|次|こちら|これ)(?:の(?:通|とお)り)?(?:です)?[。:：]?)?|(?<=[^\x00-\x7f][ *"]{0,2})[:：=＝→|]?)(?:\*\*)?\s{0,8}`,
  'gi',
);

export const PROSE: Rule[] = [
  {
    name: 'an English sentence',
    cue: NAME_CUE,
    find: valueAfter(
      /(?:(pass(?:word|wd|phrase|code))|token|secret|credentials?|(?:api|access|secret|private|licen[cs]e|unseal|recovery)[ _-]?key)(?: \d| \[[^\]\n]{1,40}\]|(?: is generated)? (?:for|of|on)(?: \S{1,80}?){1,3}?(?= is |: ))?( (?:(?:is |was |has been )?(?:set|reset|changed) to|is|was|to|is now|will be|should be):?|:)?[ \t]{1,40}/gi,
      (value, [, password, link]) => {
        if (!password)
          return isRandom(value.text, link ? 14 : 20) && /^[\w.~+/=-]+$/.test(value.text) && isLiteral(value);
        if (link && link !== ':' && value.isQuoted)
          return isLiteral(value) && /^[!-~]{6,}$/.test(value.text) && !/password/i.test(value.text);
        if (link && /^[a-z]{15,}$/.test(value.text)) return !/(?:ed|ing|ly|ble|ive)$/.test(value.text);
        if (!link && /^[a-z]+\d[a-z]+$/.test(value.text)) return false;
        return standsOut(value, link ? 6 : 8) && !/^[\w-]+=|^\d+-[a-z]/.test(value.text);
      },
    ),
  },
  {
    name: 'a Japanese sentence that names the secret last',
    cue: /が(?:パスワード|トークン|API)/i,
    find: matching(
      /(?<![!-~])[!-~]{8,200}(?=[」』 ]?が(?:パスワード|トークン|API ?キー)(?:です|だ|になり))/g,
      (text) => isUnlikeWord(text) && !isPlaceholder(text),
    ),
  },
  {
    name: 'a PIN, or a login with its password',
    cue: /\bpin\b|login|ログイン|id ?\//i,
    find: (text) => [
      ...matching(/(\bPIN(?: code|コード)?(?: is |[:：=は] ?))\d{4,8}\b/g)(text),
      ...valueAfter(/(?:login|ログイン(?:情報)?|id ?\/ ?(?:pw|pass(?:word)?))[:：は] ?[\w.@-]{1,60} \/ /gi, (value) =>
        standsOut(value, 6),
      )(text),
    ],
  },
  {
    name: 'a Japanese sentence',
    cue: /[パトシキ鍵暗合認はをがＰﾊ]/i,
    find: valueAfter(JAPANESE_LEAD, (value, { 0: lead, 1: password, index, input }) => {
      const isColumn = input[index - 1] === ',' && lead.includes('\n');
      if (isColumn || !isLiteral(value)) return false;
      if (!password)
        return /api|アクセス|シークレット|トークン/i.test(lead)
          ? standsOut(value, 8) && !/^[\d,]+$|^\w+=[^=]/.test(value.text)
          : isRandom(value.text, 12);
      if (/^(?:文字|桁|回|日|分|時間|件|ビット|バイト)/.test(value.after.trimStart())) return false;
      const isGiven = value.isQuoted || /^ ?(?:です|だよ|に(?:変更|設定|し)|$|\n|。)/.test(value.after);
      return (
        standsOut(value, /^[\d０-９]+$/.test(value.text) ? 4 : 6) ||
        (isGiven &&
          /^[A-Za-z][a-z-]{5,}$/.test(value.text) &&
          !/crypt|^password$|^(?:required|optional)$/i.test(value.text))
      );
    }),
  },
];
