// The questions asked at a terminal. This is a bundle of its own, so no other command carries the library.
import search, { Separator } from '@inquirer/search';
import select from '@inquirer/select';

export interface Option<Value> {
  value: Value;
  name: string;
  /** What stays on the screen once it is chosen. */
  short?: string;
  /** Shown below the list while the cursor is on it. */
  description?: string;
}

export interface Question {
  message: string;
  /** The line that says which keys to press. */
  keys: string;
}

/** `rowsFor` gives options and headings for what was typed. Undefined if the person pressed Ctrl+C. */
export function filterAndChoose<Value>(
  { message, keys, noMatch }: Question & { noMatch: string },
  rowsFor: (typed: string) => (Option<Value> | string)[],
): Promise<Value | undefined> {
  const source = (typed = ''): (Option<Value> | Separator)[] =>
    rowsFor(typed).map((row) => (typeof row === 'string' ? new Separator(row) : row));
  const theme = { style: { keysHelpTip: () => keys, error: () => noMatch } };
  return unlessCancelled(search({ message, source, theme, pageSize: pageSize() }));
}

export function choose<Value>({ message, keys }: Question, choices: Option<Value>[]): Promise<Value | undefined> {
  return unlessCancelled(select({ message, choices, theme: { style: { keysHelpTip: () => keys } } }));
}

/** Leaves room for the question, the description and the keys. */
function pageSize(): number {
  return Math.max(4, Math.min(15, (process.stdout.rows || 24) - 11));
}

function unlessCancelled<Value>(answer: Promise<Value>): Promise<Value | undefined> {
  return answer.catch((error: Error) => {
    if (error.name === 'ExitPromptError') return undefined;
    throw error;
  });
}
