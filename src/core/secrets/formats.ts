// Formats that have a place of their own for a secret.
import { isLiteral, isPlaceholder } from './likeness.ts';
import { NAME_CUE } from './names.ts';
import { matching, type Rule, valueAfter } from './rule.ts';
import { isSecretSetting } from './settings.ts';

const STATEMENT_CUE = /password|identified|requirepass|masterauth|env /i;

export const FORMATS: Rule[] = [
  {
    name: 'a password in SQL',
    cue: STATEMENT_CUE,
    find: valueAfter(
      /\b(?:password(?: for \S{1,100} =)?|identified (?:with \w{1,40} )?by)[ (](?=N?')|\bidentified by (?="|\w{1,40};)/gi,
      (value) => isLiteral(value) && !/\s/.test(value.text),
    ),
  },
  {
    name: 'a directive of .netrc, Redis or a Dockerfile',
    cue: STATEMENT_CUE,
    find: (text) => [
      ...valueAfter(
        /\b(?:(?:machine \S{1,100}|default)\s{1,12}login \S{1,100}\s{1,12}password|requirepass|masterauth)[ \t]{1,12}/g,
        (value) => isLiteral(value) && value.text.length > 4,
      )(text),
      ...valueAfter(/\bENV (\w{1,60}) +/g, (value, [, name = '']) => isSecretSetting({ name, sign: '=' }, value))(text),
    ],
  },
  {
    name: 'the private part of a JSON web key',
    cue: /"kty"/i,
    find: matching(/("(?:[dpqk]|dp|dq|qi)": ?")[\w-]{22,}/g),
  },
  {
    name: "the payload of Google's Secret Manager",
    cue: NAME_CUE,
    find: (text) =>
      text.includes('/secrets/') ? valueAfter(/\bpayload"?:[\s{]{1,40}"?data"?: ?/g, isLiteral)(text) : [],
  },
  {
    name: "a password's hash",
    cue: /\$[\day]/i,
    find: matching(/\$2[aby]\$\d\d\$[\w./]{53}|\$(?:[156y]|apr1|argon2id?)\$[\w./$=,+]{28,}/g),
  },
  {
    name: 'a line of .pgpass',
    cue: /:[56]432:/i,
    find: matching(/(:[56]432:[\w*-]{1,63}:[\w*.@-]{1,63}:)[^\s"'\\]+/g, (secret) => !isPlaceholder(secret)),
  },
];
