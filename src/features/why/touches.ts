// The steps of a ledger that show a file's lines or its former name, with paths from the top of the checkout.
import { posix } from 'node:path';
import type { Lazy, Result } from '../../core/model/event.ts';
import { baseName, samePath } from '../../core/paths.ts';
import { subjectOf } from '../../session/calls.ts';
import { type Conversation, entriesOf } from '../../session/transcript.ts';
import type { Account, Ledger } from '../../work/files/ledger.ts';
import { printedFile } from '../../work/files/shell-steps.ts';
import type { FileStep, Writing } from '../../work/files/steps.ts';
import type { Checkouts } from '../../work/paths/checkouts.ts';
import type { Checkout } from './checkout.ts';
import { HERE } from './revisions.ts';
import type { Author } from './sessions.ts';

type Use = { path: string; result: Result } & (
  | { type: 'edit'; change: Lazy<Writing>; created: boolean }
  /** `print` is a `cat` of the whole file. */
  | { type: 'read' | 'print' }
  /** `path` and `from` may be folders. */
  | { type: 'move'; from: string }
);

/** One call's use of one file. `copy` is the checkout and branch in which it was made. */
export type Touch = Use & { author: Author; copy: string };

const DELETION: Lazy<Writing> = () => ({ type: 'delete' });

/** In the order that they happened, a conversation at a time. */
export function touchesIn({ transcript, checkouts, accounts }: Ledger, checkout: Checkout): Touch[] {
  return accounts.flatMap((account) => {
    const { conversation } = account;
    const uses = usesIn(account, checkouts);
    if (uses.length === 0) return [];
    const paths = uses.map(({ path }) => path);
    const nameOf = checkout.namesIn(transcript.session, paths);
    return uses.flatMap((use): Touch[] => {
      const named = nameOf(use.path);
      if (!named) return [];
      const placed = { author: { transcript, conversation, at: use.result.call.at }, copy: HERE, ...named };
      if (use.type !== 'move') return [{ ...use, ...placed }];
      const from = nameOf(use.from)?.path;
      return from === undefined ? [] : [{ ...use, ...placed, from }];
    });
  });
}

/** What reads, searches and commands had printed of a file before this use of it. */
export function shownBefore({ author, path, result }: Touch): string {
  const { action: own } = result.call;
  const name = baseName(path);
  const isAboutFile = ({ call: { action } }: Result): boolean => {
    if (action.type === 'read')
      return 'path' in own && own.path ? samePath(action.path, own.path) : baseName(action.path) === name;
    const looks = action.type === 'command' || (action.type === 'other' && action.searches === true);
    return looks && subjectOf(action).includes(name);
  };
  return resultsIn(author.conversation)
    .filter((earlier) => earlier.at < author.at && isAboutFile(earlier))
    .map(({ output }) => output())
    .join('\n');
}

function usesIn({ conversation, steps }: Account, checkouts: Checkouts): Use[] {
  const prints = resultsIn(conversation).flatMap((result): Use[] => {
    const path = printedFile(result, checkouts);
    return path ? [{ type: 'print', path, result }] : [];
  });
  const resolve = (path: string, { call }: Result): string => checkouts.resolve(checkouts.startOf(call), path) ?? path;
  const uses = steps.flatMap((step, index) => usesOf(step, steps[index + 1], resolve));
  return [...uses, ...prints].sort((a, b) => a.result.at - b.result.at);
}

function usesOf(step: FileStep, next: FileStep | undefined, resolve: (path: string, result: Result) => string): Use[] {
  const { result } = step;
  if (!result || result.call.byUser) return [];
  switch (step.type) {
    case 'read':
      return [{ type: 'read', path: resolve(step.path, result), result }];
    case 'edit':
      return [
        { type: 'edit', path: resolve(step.path, result), change: once(step.change), created: step.created, result },
      ];
    case 'delete': {
      const path = resolve(step.path, result);
      if (next?.type === 'edit' && next.movedFrom && next.result.call.at === result.call.at)
        return [{ type: 'move', from: path, path: resolve(next.path, result), result }];
      return [{ type: 'edit', path, change: DELETION, created: false, result }];
    }
    case 'remove':
      return [{ type: 'edit', path: step.target.path, change: DELETION, created: false, result }];
    case 'move': {
      // The words may not tell whether the target was a folder, so both readings are kept.
      const { target, to, intoDirectory } = step;
      const paths = [`${to}/${posix.basename(target.path)}`, ...(intoDirectory ? [] : [to])];
      return paths.map((path) => ({ type: 'move', from: target.path, path, result }));
    }
    default:
      return [];
  }
}

function resultsIn({ turns }: Conversation): Result[] {
  return entriesOf(turns, 'call').flatMap(({ result, byUser }) => (result && !byUser ? [result] : []));
}

/** A tool's edit is read from the transcript each time that it is asked for. */
function once<T>(get: Lazy<T>): Lazy<T> {
  let value: T | undefined;
  return () => {
    value ??= get();
    return value;
  };
}
