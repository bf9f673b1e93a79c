// What a person at a terminal gets in place of a command's plain text.
import { loadBundle } from '../../core/bundles.ts';
import type { Host, TerminalSize } from '../../core/host.ts';
import type * as bundle from '../../core/screen/screen.ts';
import type { Screen } from '../../core/screen/types.ts';
import { printable } from '../../core/text/text.ts';
import type { Language } from '../../core/words/language.ts';
import { MESSAGES } from '../../core/words/view.ts';

/** For marks such as `·`, which some Japanese terminals draw two columns wide. */
const MARGIN = 2;
const FEWEST_COLUMNS = 30;

export function screenFor(host: Host, { columns }: TerminalSize, lang?: Language): Screen {
  const say = lang && MESSAGES[lang];
  return loadBundle<typeof bundle>(host, 'screen').screenOf({
    columns: Math.max(columns - MARGIN, FEWEST_COLUMNS),
    hasColour: !host.env.NO_COLOR,
    agentLabels: say ? [say.agent, say.roles.assistant] : [],
    userLabel: say?.roles.user,
  });
}

/** Prints the text, through a pager if it is longer than the screen and somebody can press its keys. */
export async function printPaged(text: string, host: Host, size: TerminalSize): Promise<void> {
  if (host.terminal('in') && isLonger(text, size, screenFor(host, size))) {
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
