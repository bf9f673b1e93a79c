// What is particular to each shell: how it hands over the typed words, and how it wants the answer.
import { EXIT } from '../../core/errors.ts';
import type { Host } from '../../core/host.ts';
import { parseShell } from '../../core/shell/syntax.ts';
import { type Offer, offersFor } from './offers.ts';

/** Bash leaves even the file after one of these to us. */
const REDIRECTION = /^[\d&]?(?:<|>>?)$/;

/** `tsuzuki __complete SHELL tsuzuki WORD…`, where the last word is the one at the cursor. */
export async function runCompletion(host: Host, [shell = '', , ...typed]: string[]): Promise<number> {
  const words = (shell === 'bash' ? rejoined(typed) : typed).map((word, index, { length }) =>
    shell === 'fish' && index < length - 1 ? word : unquoted(word),
  );
  const last = words.pop() ?? '';
  const [, flag, value = last] = /^(--[\w-]+)=(.*)$/s.exec(last) ?? [];
  // A message would land in the middle of the line that is being typed.
  const quiet = Object.assign(Object.create(host), { err() {} });
  const before = flag ? [...words, flag] : words;
  const found = REDIRECTION.test(typed.at(-2) ?? '')
    ? 'files'
    : await offersFor(quiet, before, value, shell !== 'bash').catch(() => []);
  const lines = typeof found === 'string' ? [found] : ['words', ...found.map((offer) => lineOf(shell, offer, flag))];
  host.out(`${lines.join('\n')}\n`);
  return EXIT.done;
}

/** Bash 4 and later split `--client=codex` into three words. */
function rejoined(typed: string[]): string[] {
  const words: string[] = [];
  for (const [index, word] of typed.entries())
    words.push(word === '=' || (typed[index - 1] === '=' && word !== '') ? (words.pop() ?? '') + word : word);
  return words;
}

function unquoted(word: string): string {
  return /['"\\]/.test(word) ? (parseShell(`: ${word}`)[0]?.words[1]?.text ?? '') : word;
}

function lineOf(shell: string, { word, about }: Offer, flag: string | undefined): string {
  if (shell === 'fish') return `${flag ? `${flag}=` : ''}${word}${about ? `\t${about}` : ''}`;
  return shell === 'zsh' && about ? `${word}:${about.replaceAll('\\', '\\\\')}` : word;
}
