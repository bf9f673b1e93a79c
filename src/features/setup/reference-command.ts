// A skill may be copied anywhere without the rest of the package, so it asks the program for its references.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { command } from '../../session/command/command.ts';
import { argument, choice, lang } from '../../session/command/fields.ts';
import { referenceWords } from './words/commands.ts';

const PAGES = ['endings', 'claude-code', 'codex', 'opencode', 'copilot', 'pi', 'gemini'] as const;

export default command({
  words: referenceWords,
  examples: ['tsuzuki reference', 'tsuzuki reference endings'],
  input: z.object({ name: argument(choice('name', PAGES)), lang }),
  run: ({ name }, { host }) =>
    name ? readFileSync(join(host.packageRoot, 'references', `${name}.md`), 'utf8') : `${PAGES.join('\n')}\n`,
  layout: 'markdown',
  text: (text) => text,
  onScreen: (text, _view, screen) => screen.markdown(withTablesAsLists(text)),
});

/** The cells are sentences, too long to stand side by side on a terminal. */
function withTablesAsLists(page: string): string {
  const cells = (row: string): string => row.replaceAll(' | ', ' · ');
  return page
    .replace(/^\| (.*) \|\r?\n\|[-|]+$/gm, (_, head: string) => `### ${cells(head)}`)
    .replace(/^\| (.*) \|$/gm, (_, row: string) => `- ${cells(row)}`);
}
