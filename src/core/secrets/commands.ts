// Secrets on a command line.
import { isLiteral, isPlaceholder, standsOut } from './likeness.ts';
import { NAME_CUE } from './names.ts';
import { matching, type Rule, valueAfter } from './rule.ts';
import { FLAG, isSecretSetting } from './settings.ts';

/** The rest of one command, which may go on after a backslash. */
const ARGUMENTS = String.raw`(?:[^\n|;&]|(?<=\\\r?)\n){0,300}?`;

/** Programs, and the short option that takes their password. The same letter means something else to others. */
const SHORT_OPTIONS = [
  [String.raw`mysql\w{0,8}|mariadb(?:-dump)?|7za?|unrar`, '-p(?! )'],
  ['sshpass(?= -p)', '-p ?'],
  ['mongo(?:sh|dump|restore|export|import)?|(?:docker|podman|az|oc|cf|registry) login|twine upload', '-p '],
  ['redis-cli|valkey-cli', '-a '],
  ['sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub|ipmitool', '-P '],
  ['ldap(?:search|add|modify|delete|whoami)|add-generic-password', '-w '],
  ['ssh-keygen', '-[NP] '],
  ['openssl', '(?:-k |-pass(?:in|out|word)? pass:)'],
  ['htpasswd', String.raw`-\w{0,3}b\w{0,3} (?:\S{1,100} ){1,2}(?=\S{1,100}(?:$|\r?\n| [|>&]))`],
];
const SHORT_OPTION = new RegExp(
  SHORT_OPTIONS.map(([programs, option]) => String.raw`\b(?:${programs})(?= )${ARGUMENTS} ${option}`).join('|'),
  'g',
);

export const COMMANDS: Rule[] = [
  {
    name: "a program's short option",
    cue: / -[pawnk]|htpasswd/i,
    find: valueAfter(SHORT_OPTION, (value) => isLiteral(value) && !/^\d+:\d+$/.test(value.text)),
  },
  {
    name: "a program's operand",
    cue: /(?:vault|cargo) login|securestring|net user|lftp|rabbitmqctl|wpa_passphrase|> auth |add-mask/i,
    find: valueAfter(
      /\b(?:(?:vault|cargo) login |ConvertTo-SecureString (?:-String )?|net user \S{1,60} (?!\/)|lftp -u [^\s,]{1,60},|(?:rabbitmqctl (?:add_user|change_password)|wpa_passphrase) \S{1,60} )|> AUTH |::add-mask::/gi,
      (value) => (value.isQuoted ? isLiteral(value) : standsOut(value, 6) && !/^\w+=./.test(value.text)),
    ),
  },
  {
    name: 'a long option',
    cue: NAME_CUE,
    find: valueAfter(
      /(?<![\w-])(?:--([a-z][\w-]{1,40})|-((?:store|key|src|dest){0,2}pass(?:word)?|token))(?: {1,8}|["'], ?)(?!-)/gi,
      (value, [, long, short]) => {
        const name = long ?? short ?? '';
        // The documentation of an option goes on with ordinary words.
        const isWord =
          !value.isQuoted &&
          /^(?:[a-z]{1,4}|[A-Z_]+|flags?|options?|argument|instead|which|takes|without)$/.test(value.text);
        return (
          !isWord &&
          !/^no-|^(?:with|ask|show)-/.test(name) &&
          !/^(?:id|type)=/.test(value.text) &&
          isSecretSetting({ name, sign: FLAG }, value)
        );
      },
    ),
  },
  {
    name: 'a user and a password as one argument',
    cue: /curl |https? |smbclient /i,
    find: matching(
      new RegExp(
        String.raw`(\b(?:curl(?= )${ARGUMENTS} (?:-[a-zA-Z]{0,4}u ?|--(?:proxy-)?user[ =])|https?(?= )${ARGUMENTS} (?:-a|--auth) |smbclient(?= )${ARGUMENTS} -U )["']?(?:[^\s:%]{0,100}[:%](?=[^\s"'\\])|(?=[\w-]{16,200}:)))(?:(?<=["'][^\s"']{0,101})[^"'\n\\]{1,200}|["'][^"'\n]{1,200}["']|[^\s"'\x60\\]+)`,
        'g',
      ),
      (secret) => !isPlaceholder(secret.replace(/^["']|["']$/g, '')),
    ),
  },
  {
    name: 'a setting given to a command',
    cue: /set |setx |setenv |config /i,
    find: valueAfter(
      /\b(?:set|setx|setenv|config)(?: -{1,2}\w{1,12}){0,3} (?:set )?([\w./:-]{3,100}) (?!-)/g,
      (value, [, name = '']) =>
        (/[_.]/.test(name) || standsOut(value, 6)) && isSecretSetting({ name, sign: '=' }, value),
    ),
  },
];
