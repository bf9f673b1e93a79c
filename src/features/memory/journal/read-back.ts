// Takes apart an entry that `renderEntry` wrote, for a page that renders Markdown.
import { storeWords } from '../words/store.ts';

/** The code span, at the end of a line, that keeps somebody's words verbatim. */
const QUOTED = /^([^`]*)(`+)(?!`)(.*[^`])\2$/;
const LEADS = Object.values(storeWords).flatMap(({ journal }) => [`- ${journal.asked}`, `- ${journal.reply}`]);

/** `ending` is whatever follows the topic: in an entry typed by hand, any words. */
export function readBack(label: string, lines: string[]): { topic: string; ending: string; text: string } {
  const [topic = '', ...rest] = label.split(' · ');
  const shown = lines.map((line) => (LEADS.some((lead) => line.startsWith(lead)) ? unquoted(line) : line));
  return { topic: unquoted(topic), ending: rest.join(' · '), text: shown.join('\n') };
}

function unquoted(line: string): string {
  const [, lead, fence = '', words = ''] = QUOTED.exec(line) ?? [];
  return lead === undefined || words.match(/`+/g)?.includes(fence) ? line : lead + words.trim();
}
