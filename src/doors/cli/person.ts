// What a person at a terminal gets in place of a command's plain text.
import { loadBundle } from '../../core/bundles.ts';
import type { Host, TerminalSize } from '../../core/host.ts';
import type * as bundle from '../../core/screen/screen.ts';
import type { Screen } from '../../core/screen/types.ts';
import { printable } from '../../core/text/text.ts';
import { type Output, outputOf } from '../../session/command/runner.ts';
import type { Context } from '../../session/context.ts';
import type { Call } from './program.ts';

/** The commands whose text is Markdown, and those whose text is sentences. Any other text is printed as it is. */
const MARKDOWN = [
  ...['brief', 'list', 'show', 'log', 'projects', 'agents', 'why', 'export', 'lineage', 'doctor'],
  ...['memory list', 'memory read', 'memory history'],
];
const SENTENCES = [
  ...['install', 'uninstall', 'dismiss', 'archive', 'check'],
  ...['write', 'append', 'confirm', 'delete', 'restore', 'purge', 'handoff', 'sync'].map((verb) => `memory ${verb}`),
];
/** These hand the terminal over, or report on work that a script may be waiting for. */
const UNPAGED = ['continue', 'install', 'uninstall'];

/** For marks such as `·`, which some Japanese terminals draw two columns wide. */
const MARGIN = 2;
const FEWEST_COLUMNS = 30;

export function outputForPerson(
  { name, command, fields }: Call,
  context: Context,
  size: TerminalSize,
): Promise<Output> {
  const { host, view } = context;
  const screen = screenFor(host, size, [view.say.agent, view.say.roles.assistant]);
  const layOut = MARKDOWN.includes(name) ? screen.markdown : SENTENCES.includes(name) ? screen.lines : undefined;
  return outputOf(command, context, fields, { screen, layOut });
}

export function screenFor(host: Host, { columns }: TerminalSize, agentLabels: string[] = []): Screen {
  const { screenOf } = loadBundle<typeof bundle>(host, 'screen');
  return screenOf({ columns: Math.max(columns - MARGIN, FEWEST_COLUMNS), hasColour: !host.env.NO_COLOR, agentLabels });
}

/** Prints the text, through a pager if it is longer than the screen and somebody can press its keys. */
export async function printForPerson(name: string, text: string, host: Host, size: TerminalSize): Promise<void> {
  if (!UNPAGED.includes(name) && host.terminal('in') && isLonger(text, size, screenFor(host, size))) {
    // Clears the progress bar.
    host.err('');
    if (await (await import('../../core/io/pager.ts')).page(text, host)) return;
  }
  host.out(text);
}

/** The prompt that follows takes a row too. */
function isLonger(text: string, { columns, rows }: TerminalSize, { widthOf }: Screen): boolean {
  if (!rows) return false;
  const lines = text.split('\n', rows + 1);
  const heightOf = (line: string): number => Math.ceil(widthOf(printable(line)) / columns) || 1;
  return lines.length > rows || lines.reduce((sum, line) => sum + heightOf(line), 0) > rows;
}
