// What one simple command does to files, going by its words alone.
import type { ShellCommand, Word } from '../../core/shell/commands.ts';

export type Intent =
  | { type: 'write' | 'rewrite' | 'makeDirectory' | 'stage' | 'unstage'; paths: Word[] }
  /** `proves`: it would have failed if the path were no file. */
  | { type: 'remove'; paths: Word[]; proves: boolean; byGit: boolean }
  | { type: 'move' | 'copy'; paths: Word[]; target: Word; byGit: boolean }
  /** No paths stands for the whole checkout. */
  | { type: 'restore'; paths: Word[]; source: 'index' | 'head' }
  | { type: 'commit'; paths: Word[]; all: boolean }
  | { type: 'stash' | 'unstash'; paths: Word[] };

interface Arguments {
  operands: Word[];
  /** How many operands stand before `--`, if that is there. */
  beforeDashes: number | undefined;
  has(...options: string[]): boolean;
  value(...options: string[]): Word | undefined;
}

interface Handler {
  /** Options that take the next word as their value. */
  valued?: RegExp;
  read(args: Arguments): Intent | undefined;
}

const transfer = (type: 'move' | 'copy', byGit = false): Handler => ({
  valued: /^(?:-t|-Destination)$/,
  read({ operands, has, value }) {
    const directory = value('-t');
    const named = directory ? { ...directory, text: `${directory.text}/` } : value('-Destination');
    const target = named ?? operands.at(-1);
    const paths = named ? operands : operands.slice(0, -1);
    const mayNotHappen = has('-n', '-i', '-u', '-k', '--dry-run', '--no-clobber', '-WhatIf');
    if (!target || mayNotHappen || (type === 'copy' && has('-r', '-R', '-a', '-Recurse'))) return undefined;
    return { type, paths, target, byGit };
  },
});

const remove: Handler = {
  valued: /^-ErrorAction$/,
  read({ operands, has }) {
    if (has('-i', '-WhatIf')) return undefined;
    const proves = !has('-f', '-r', '-R', '--force', '--recursive', '-Recurse', '-ErrorAction');
    return { type: 'remove', paths: operands, proves, byGit: false };
  },
};

const editInPlace = (valued: RegExp): Handler => ({
  valued,
  read({ operands, has, value }) {
    if (!has('-i', '--in-place')) return undefined;
    // BSD's `sed -i ''` has its suffix as a word of its own.
    const words = operands.filter(({ text }, index) => index > 0 || !/^(?:\.\w+)?$/.test(text));
    return { type: 'rewrite', paths: value('-e', '-f', '--expression') ? words : words.slice(1) };
  },
});

const write: Handler = { read: ({ operands }) => ({ type: 'write', paths: operands }) };
const setContent: Handler = {
  valued: /^-(?:Value|Encoding)$/,
  read: ({ operands }) => ({ type: 'write', paths: operands.slice(0, 1) }),
};

const HANDLERS = new Map<string, Handler>(
  Object.entries({
    mv: transfer('move'),
    'move-item': transfer('move'),
    'git mv': transfer('move', true),
    cp: transfer('copy'),
    'copy-item': transfer('copy'),
    rm: remove,
    unlink: remove,
    'remove-item': remove,
    tee: write,
    'set-content': setContent,
    'add-content': setContent,
    'out-file': setContent,
    sed: editInPlace(/^(?:-[a-hj-zE]*[ef]|--expression)$/),
    gsed: editInPlace(/^(?:-[a-hj-zE]*[ef]|--expression)$/),
    perl: editInPlace(/^-[\dapnlw]*e$/),
    mkdir: { read: ({ operands }) => ({ type: 'makeDirectory', paths: operands }) },
    'git rm': {
      read: ({ operands, has }) =>
        has('--cached', '-n', '--dry-run')
          ? undefined
          : { type: 'remove', paths: operands, proves: !has('--ignore-unmatch'), byGit: true },
    },
    'git add': {
      read: ({ operands, has }) => (has('-n', '--dry-run') ? undefined : { type: 'stage', paths: operands }),
    },
    'git commit': {
      valued: /^(?:-[a-z]*[mFCc]|--(?:message|file|author|date|fixup|trailer))$/,
      read: ({ operands, has }) => ({ type: 'commit', paths: operands, all: has('-a', '--all') }),
    },
    'git stash': { read: stash },
    'git checkout': { valued: /^-[bB]$/, read: checkout },
    'git restore': { valued: /^(?:-s|--source)$/, read: restore },
    'git reset': { read: reset },
  } satisfies Record<string, Handler>),
);

export function intentsOf({ program, args, redirections }: ShellCommand): Intent[] {
  const isGit = program === 'git';
  const handler = HANDLERS.get(isGit ? `git ${args[0]?.text}` : program.toLowerCase());
  const own = handler?.read(splitArguments(isGit ? args.slice(1) : args, handler.valued));
  const targets = redirections.filter(({ operator }) => /^1?>[>|]?$/.test(operator)).map(({ target }) => target);
  return [...(own ? [own] : []), ...(targets.length > 0 ? [{ type: 'write' as const, paths: targets }] : [])];
}

function checkout({ operands, beforeDashes, has }: Arguments): Intent | undefined {
  if (has('-b', '-B', '-p', '--patch', '--ours', '--theirs', '-m', '--merge', '--orphan')) return undefined;
  // Without `--`, a first word may be a branch. Taking it for a path too is safe, as no changed file has its name.
  const hasRevision =
    beforeDashes === undefined ? operands.length > 1 && !/\.\w+$|\/$/.test(operands[0]?.text ?? '') : beforeDashes > 0;
  return fromRevision(hasRevision ? operands[0] : undefined, operands.slice(hasRevision ? 1 : 0));
}

function restore({ operands, has, value }: Arguments): Intent | undefined {
  if (has('-p', '--patch', '--ours', '--theirs')) return undefined;
  if (!has('--staged', '-S')) return fromRevision(value('-s', '--source'), operands);
  if (!has('--worktree', '-W')) return { type: 'unstage', paths: operands };
  return fromRevision(value('-s', '--source'), operands, 'head');
}

function fromRevision(
  revision: Word | undefined,
  paths: Word[],
  usual: 'index' | 'head' = 'index',
): Intent | undefined {
  if (paths.length === 0) return undefined;
  if (revision && revision.text !== 'HEAD') return { type: 'rewrite', paths };
  return { type: 'restore', paths, source: revision ? 'head' : usual };
}

function stash({ operands: [verb] }: Arguments): Intent | undefined {
  if (/^(?:list|show|drop|clear)$/.test(verb?.text ?? '')) return undefined;
  return { type: /^(?:pop|apply)$/.test(verb?.text ?? '') ? 'unstash' : 'stash', paths: [] };
}

function reset({ operands, has }: Arguments): Intent | undefined {
  if (has('--hard')) return { type: 'restore', paths: [], source: 'head' };
  if (has('--soft', '--keep', '--merge', '-p')) return undefined;
  return { type: 'unstage', paths: operands.filter(({ text }) => text !== 'HEAD') };
}

function splitArguments(words: Word[], valued: RegExp | undefined): Arguments {
  const operands: Word[] = [];
  const options = new Map<string, Word | undefined>();
  let beforeDashes: number | undefined;
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as Word;
    const { text } = word;
    if (beforeDashes !== undefined || !/^-./.test(text)) operands.push(word);
    else if (text === '--') beforeDashes = operands.length;
    else {
      const [name = '', joined] = text.split('=', 2);
      const value = valued?.test(text) ? words[++index] : joined ? { ...word, text: joined } : undefined;
      // `-rf` is two options, and `-i.bak` one. PowerShell's `-Force` is one too.
      const letters = /^-(?![A-Z][a-z]{3})(\w+)/.exec(text)?.[1];
      for (const option of letters ? [...letters].map((letter) => `-${letter}`) : [name]) options.set(option, value);
    }
  }
  return {
    operands,
    beforeDashes,
    has: (...names) => names.some((name) => options.has(name)),
    value: (...names) => names.map((name) => options.get(name)).find(Boolean),
  };
}
