// The steps that a ledger is made of. A file tool's paths are as it recorded them; the shell's are absolute, with forward slashes.
import type { Change, Lazy, Result } from '../../core/model/event.ts';
import { pathKey } from '../../core/paths.ts';

export type Writing = Change | { type: 'append'; content: string };

/** A file or a folder. With `glob` it has wildcards. */
export interface Target {
  path: string;
  glob: boolean;
}

/** `shell`: the command's words spell the text out. `diff`: the client recorded what a command changed. */
export type Editor = 'tool' | 'shell' | 'diff';

export interface Edit {
  type: 'edit';
  by: Editor;
  path: string;
  change: Lazy<Writing>;
  /** The client said that the file is new. */
  created: boolean;
  /** False if the shell may have expanded part of the text, so that the file's bytes are not known. */
  isVerbatim: boolean;
  /** A patch records a move as the deletion of this path, and then this edit. */
  movedFrom?: string | undefined;
}

export interface Transfer {
  type: 'move' | 'copy';
  target: Target;
  to: string;
  /** The words show that `to` is a folder. It may be one even if they do not. */
  intoDirectory: boolean;
  byGit: boolean;
}

export type Operation =
  | { type: 'read'; path: string }
  | Edit
  | { type: 'delete'; by: Editor; path: string }
  /** The shell wrote a text that is not on record. A `write` may have made the file; a `rewrite` found it there. */
  | { type: 'write' | 'rewrite'; target: Target }
  | { type: 'makeDirectory'; target: Target }
  /** `proves`: the command would have failed if the target were no file. */
  | { type: 'remove'; target: Target; proves: boolean; byGit: boolean }
  | Transfer
  | { type: 'stage' | 'unstage'; target: Target; root: string }
  | { type: 'restore'; target: Target; root: string; source: 'index' | 'head' }
  /** `created` and `deleted` are the files that git listed as such. */
  | { type: 'commit'; root: string; all: boolean; created: string[]; deleted: string[] }
  | { type: 'stash' | 'unstash'; root: string };

export type FileStep = {
  /** An offset in its conversation's records. */
  at: number;
  /** Which of a shell line's commands it was, counting from 0. */
  part?: number;
} & (
  | (Operation & { result: Result })
  /** The client saw the file change, or a background job committed. No call's result tells of these. */
  | (({ type: 'changed'; path: string } | Extract<Operation, { type: 'commit' }>) & { result?: undefined })
);

/** A test of whether a target names or holds a file, which is given by its `pathKey`. */
export function matcherOf({ path, glob }: Target): (key: string) => boolean {
  const own = pathKey(path);
  const inside = own.endsWith('/') ? own : `${own}/`;
  // Many stars could take very long to match, so such a pattern matches nothing.
  if (!glob || own.split('*').length > 3) return (key) => key === own || key.startsWith(inside);
  const source = own
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replaceAll('?', '[^/]')
    .replaceAll('*', '[^/]*');
  const pattern = new RegExp(`^${source}(?:/|$)`);
  return (key) => pattern.test(key);
}

export function covers(target: Target, path: string): boolean {
  return matcherOf(target)(pathKey(path));
}
