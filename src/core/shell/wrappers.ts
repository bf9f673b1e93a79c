// Programs that only start another one.
import type { Word } from './syntax.ts';

interface Wrapper {
  /** Its first words. */
  names: string[];
  /** Its options that take the next word as their value. */
  valued?: string;
  /** How many words of its own follow the options. */
  operands?: number;
  /** The word that ends its own arguments, whatever they are. */
  until?: string;
  /** Its options that name the directory to run in. */
  directory?: string;
}

const WRAPPERS: Wrapper[] = [
  { names: ['time', 'command', 'builtin', 'exec', 'nohup', 'noglob', 'caffeinate', 'stdbuf', 'corepack', 'cross-env'] },
  { names: ['env'], valued: '-u --unset -C --chdir', directory: '-C --chdir' },
  { names: ['sudo', 'doas'], valued: '-u -g' },
  { names: ['nice'], valued: '-n' },
  { names: ['timeout', 'gtimeout'], valued: '-k -s', operands: 1 },
  { names: ['flock'], valued: '-w', operands: 1 },
  { names: ['xvfb-run'], valued: '-s -n' },
  { names: ['rtk', 'rtk proxy'] },
  { names: ['npx', 'bunx', 'pnpx', 'bun x', 'npm exec', 'pnpm exec', 'pnpm dlx'], valued: '-p --package' },
  { names: ['yarn exec', 'yarn dlx', 'bundle exec', 'composer exec'] },
  {
    names: ['uvx', 'uv run', 'poetry run', 'pipenv run', 'pipx run', 'pdm run', 'hatch run'],
    valued: '--with --from --extra --group --python --project --package --env-file --directory',
    directory: '--directory',
  },
  { names: ['python -m', 'py -m'] },
  { names: ['conda run', 'mamba run', 'micromamba run'], valued: '-n --name -p --prefix' },
  { names: ['nix develop', 'nix shell'], until: '-c --command' },
  { names: ['mise exec', 'mise x', 'dotenv', 'dotenvx run', 'op run', 'doppler run', 'devbox run'], until: '--' },
  { names: ['direnv exec'], operands: 1 },
  { names: ['asdf exec', 'rbenv exec', 'pyenv exec', 'devenv shell'] },
];
const BY_NAME = new Map(WRAPPERS.flatMap((wrapper) => wrapper.names.map((name) => [name, wrapper] as const)));
const MAX_WRAPPERS = 32;

const SHELL = /^(?:(?:ba|z|da|k|a|fi)?sh|pwsh|powershell|cmd|nix-shell)$/;
const SCRIPT_OPTION = /^(?:-[eilux]{0,4}c[eilux]{0,4}|-[Cc]ommand|--command|--run)$/;
/** These take a shell's name as text to print or to look for. */
const TAKES_TEXT = /^(?:echo|printf|[ef]?grep|rg|which|type|man)$/;
export const ASSIGNMENT = /^([A-Za-z_]\w*)=/;

/** A program's name, without its folder or Windows' ending. */
export function programName(word: Word | undefined): string {
  const path = word?.text ?? '';
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  return name.replace(/\.(?:exe|cmd|bat)$/i, '');
}

/** Where the program that does the work stands in `words`, and the directories that the wrappers move to. */
export function pastWrappers(words: Word[]): { start: number; moves: Word[] } {
  const moves: Word[] = [];
  let start = 0;
  for (let count = 0; count < MAX_WRAPPERS; count++) {
    while (ASSIGNMENT.test(words[start]?.text ?? '')) start++;
    const name = programName(words[start]).replace(/^python[\d.]+$/, 'python');
    const twoWords = BY_NAME.get(`${name} ${words[start + 1]?.text}`);
    const wrapper = twoWords ?? BY_NAME.get(name);
    // `command -v` only looks a program up.
    if (!wrapper || (name === 'command' && /^-[vV]/.test(words[start + 1]?.text ?? ''))) break;
    const next = pastArguments(wrapper, words, start + (twoWords ? 2 : 1), moves);
    if (next >= words.length) break;
    start = next;
  }
  return { start, moves };
}

/** The script that a shell among `words` is given, and where that shell stands. */
export function scriptIn(words: Word[]): { script: string; shellAt: number } | undefined {
  if (words.length < 3 || TAKES_TEXT.test(programName(words[0]))) return undefined;
  let shellAt = -1;
  for (const [index, word] of words.entries()) {
    if (SHELL.test(programName(word))) shellAt = index;
    else if (shellAt < 0) continue;
    else if (takesScript(words[shellAt], word) && index + 1 < words.length) {
      // Windows' shells take all the rest as the script; the others take one word.
      const isWindows = /^(?:p|cmd)/.test(programName(words[shellAt]));
      const parts = words.slice(index + 1, isWindows ? undefined : index + 2);
      return { script: parts.map(({ text }) => text).join(' '), shellAt };
    } else if (!isShellOption(word) && !/^-(?:[a-z]*o|p|ExecutionPolicy)$/.test(words[index - 1]?.text ?? ''))
      shellAt = -1;
  }
  return undefined;
}

// Go projects have a folder named `cmd`, which options such as `-c` may follow.
function takesScript(shell: Word | undefined, { text }: Word): boolean {
  return programName(shell) === 'cmd' ? /^\/c$/i.test(text) : SCRIPT_OPTION.test(text);
}

function isShellOption({ text }: Word): boolean {
  return /^(?:[-+]|\/\w$)/.test(text);
}

function pastArguments(wrapper: Wrapper, words: Word[], from: number, moves: Word[]): number {
  let at = from;
  if (wrapper.until) {
    while (at < words.length && !isAmong(words[at], wrapper.until)) at++;
    return at + 1;
  }
  while (words[at]?.text.startsWith('-')) {
    const value = words[at + 1];
    if (value && isAmong(words[at], wrapper.directory)) moves.push(value);
    at += isAmong(words[at], wrapper.valued) ? 2 : 1;
  }
  return at + (wrapper.operands ?? 0);
}

function isAmong(word: Word | undefined, options: string | undefined): boolean {
  return options?.split(' ').includes(word?.text ?? '') ?? false;
}
