// What people type, in the form that the parser takes.
import { parseRef } from '../../core/ref.ts';
import { namesPath } from '../../session/find.ts';
import { namesAfter } from '../commands.ts';
import { optionsIn, SHARED, type Token, tokensOf } from './options.ts';

export const HELP_FLAGS = ['--help', '-h'];

/** No command's name looks like any of these. OpenCode's short ids are eight letters and digits, in both cases. */
const ID_SHAPES = [/^[\da-f][\da-f-]{3,}$/i, /^(?=.*\d)[\w-]{4,}$/, /^ses_/i, /^(?=.+[A-Z])[A-Za-z]{8}$/];

const sharedOptions = optionsIn(SHARED);

/** Joins `--text` and `--section` to their values. The parser looks for the shared options first, and would take "-Vue" for `-V`. */
export function withTextJoined(argv: string[]): string[] {
  const at = argv.findIndex((word) => ['--text', '--section', '--'].includes(word));
  if (at < 0 || argv[at] === '--' || at === argv.length - 1) return argv;
  return [...argv.slice(0, at), `${argv[at]}=${argv[at + 1]}`, ...withTextJoined(argv.slice(at + 2))];
}

/** Takes `tsuzuki --list`, `tsuzuki help search`, `tsuzuki 7c6c3177`, a ref alone, and a command in any case or width. */
export function withOptionsSpelt(argv: string[]): string[] {
  const tokens = tokensOf(argv, sharedOptions);
  const [first, second] = tokens.filter((token) => !isShared(token));
  const at = first?.index ?? argv.length;
  const typed = argv[at] ?? '';
  const word = plain(typed);
  // A shell does not split at the space that a Japanese keyboard types.
  const pieces = typed.split('\u3000').filter(Boolean);
  if (word === 'help' || HELP_FLAGS.includes(word)) return withHelp(withOptionsSpelt(argv.toSpliced(at, 1)));
  if (first?.kind !== 'positional') return tokens.some(isList) ? ['list', ...argv] : argv;
  if (typed.includes('\u3000') && ['', 'help', ...namesAfter([])].includes(plain(pieces[0] ?? '')))
    return withOptionsSpelt(argv.toSpliced(at, 1, ...pieces));
  if (word.startsWith('--')) return withOptionsSpelt(argv.with(at, typed.normalize('NFKC').trim()));
  if (!namesAfter([]).includes(word)) return argv.toSpliced(at, 0, ...wordsBefore(typed));
  const below = second?.kind === 'positional' ? plain(second.value) : '';
  const spelt = argv.with(at, word);
  return second && namesAfter([word]).includes(below) ? spelt.with(second.index, below) : spelt;
}

/** `--help` goes right after the command's name. Further on, it could be taken for an option's value. */
function withHelp(argv: string[]): string[] {
  const tokens = tokensOf(argv, sharedOptions).filter((token) => !isShared(token));
  const end = tokens.findIndex(({ kind }) => kind !== 'positional');
  const last = tokens.slice(0, end < 0 ? undefined : end).at(-1);
  return argv.toSpliced(last ? last.index + 1 : 0, 0, '--help');
}

function isShared(token: Token): boolean {
  return token.kind === 'option' && sharedOptions.has(token.name);
}

function isList(token: Token): boolean {
  return token.kind === 'option' && token.name === 'list';
}

/** What was left out before a word that is no command. */
function wordsBefore(typed: string): string[] {
  if (namesPath(typed) || isId(typed)) return ['--session'];
  return isId(parseRef(typed)?.session ?? '') ? ['show'] : [];
}

function isId(typed: string): boolean {
  return ID_SHAPES.some((shape) => shape.test(typed.normalize('NFKC').trim()));
}

function plain(typed: string): string {
  return typed.normalize('NFKC').trim().toLowerCase();
}
