import * as z from 'zod/mini';
import { type DocumentMeta, type Handoff, type JournalLayer, MemoryError } from '../../../core/model/memory.ts';
import { textPages } from '../../../core/text/pages.ts';
import { localTime } from '../../../core/time.ts';
import { command } from '../../../session/command/command.ts';
import { depth, OUTPUT, operand, page, project, text } from '../../../session/command/fields.ts';
import { type Context, projectOption, shellWord } from '../../../session/context.ts';
import { periodOf } from '../../../session/period.ts';
import { metaOf, openDocument } from '../documents.ts';
import { saveUnhooked } from '../journal/save.ts';
import { requireSection } from '../store/edits.ts';
import { currentHandoffs, HANDOFF } from '../store/handoff.ts';
import { dayText, JOURNAL, journalDays, journalLayers } from '../store/journal.ts';
import { documentName, type Store } from '../store/store.ts';
import { placeOf, storeOf } from '../stores.ts';
import { sectionOptions } from '../suggested.ts';
import { type OutlineItem, renderHandoffs, renderJournal, renderOutline } from '../text.ts';
import { readableOnly, warner } from '../unreadable.ts';
import { readWords } from '../words/commands.ts';

type Reading = { again: string } & (
  | { name: string; text: string }
  | { documents: [DocumentMeta]; sections: (OutlineItem & { line: number })[] | undefined; example: string | undefined }
  | { handoffs: Handoff[] }
  | { layers: JournalLayer[] }
);

export default command({
  words: readWords,
  examples: [
    'tsuzuki memory read decisions --view outline',
    "tsuzuki memory read decisions --section 'Tax'",
    'tsuzuki memory read journal --section yesterday',
  ],
  input: z.object({
    name: operand('document'),
    view: depth(),
    section: text('heading'),
    page: page(),
    project,
    ...OUTPUT,
  }),
  mcp: { fields: { name: true, view: true, section: 'A heading', page: true, project: true } },
  async run({ name: typed, view, section }, context): Promise<Reading> {
    const store = storeOf(context);
    const name = documentName(typed);
    const again = `memory read ${shellWord(name)}${projectOption(context.settings)}`;
    const passage = (text: string): Reading => ({
      name,
      text,
      again: section === undefined ? again : `${again} --section ${shellWord(section)}`,
    });
    if (name === HANDOFF)
      return { again, handoffs: atLeastOne(name, currentHandoffs(store, placeOf(context), readableOnly(context))) };
    if (name === JOURNAL) {
      await saveUnhooked(context);
      if (section !== undefined) return passage(journalDay(context, store, section));
      const days = journalDays(store);
      const layers = atLeastOne(name, journalLayers(days, context.host.now, { report: warner(context) }));
      return { again: `${again} --section ${days[0]?.date}`, layers };
    }

    const document = openDocument(store, name);
    if (view === 'meta' || view === 'outline') {
      const sections = document.sections.map(({ heading, depth, line, start, end, status }) => {
        const bytes = Buffer.byteLength(document.text.slice(start, end));
        return { heading, depth, line, bytes, status: status?.value ?? null };
      });
      // A title's section is the whole document.
      const [example] = sectionOptions(
        context,
        document,
        document.sections.filter(({ depth }, index) => depth > 1 || index > 0),
      );
      return {
        again,
        example,
        documents: [metaOf(context, store, document)],
        sections: view === 'outline' ? sections : undefined,
      };
    }
    if (section === undefined && view === 'section') throw new MemoryError({ type: 'needs_section' });
    const { start, end } = section === undefined ? { start: 0, end: undefined } : requireSection(document, section);
    return passage(document.text.slice(start, end));
  },
  layout: 'markdown',
  text(reading, view) {
    if ('text' in reading) return textPages(reading.text.replace(/^\ufeff/, ''), reading.again, view);
    if ('handoffs' in reading) return renderHandoffs(reading.handoffs, view);
    if ('layers' in reading) return renderJournal(reading.layers, reading.again, view);
    return renderOutline(reading.documents[0], reading.sections, reading, view);
  },
  json: async (reading) => (await import('../json.ts')).memoryJson(reading),
});

function atLeastOne<T>(name: string, items: T[]): T[] {
  if (items.length === 0) throw new MemoryError({ type: 'missing', name });
  return items;
}

/** The entries of a day or a month, in full. */
function journalDay(context: Context, store: Store, typed: string): string {
  const { from, to } = periodOf(context, typed);
  const days = journalDays(store).filter(
    ({ date }) => date >= localTime(from).slice(0, 10) && date <= localTime(to - 1).slice(0, 10),
  );
  if (days.length === 0) throw new MemoryError({ type: 'missing', name: `${JOURNAL} ${typed}` });
  return days
    .reverse()
    .map((day) => dayText(day, warner(context)))
    .join('\n');
}
