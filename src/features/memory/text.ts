import type { DocumentMeta, Handoff, JournalLayer } from '../../core/model/memory.ts';
import { entry, type Section, sizes, withinBudget } from '../../core/text/budget.ts';
import { bullet, code, fence, heading, type Inline, joined, paragraph, words } from '../../core/text/markdown.ts';
import { clipEnd } from '../../core/text/text.ts';
import { localTime } from '../../core/time.ts';
import { byteSize } from '../../core/words/counted.ts';
import { age, type View } from '../../core/words/view.ts';
import { projectOption, shellWord } from '../../session/context.ts';
import { handoffLabel } from './handoff-label.ts';
import { storeWords } from './words/store.ts';

function fitted(sections: Section[], lead: string, next: string, { say, budget, command }: View): string {
  return withinBudget(sections, budget, { more: say.more, footer: () => paragraph(lead, code(command(next))) });
}

function metaLine({ name, bytes, modified, sections, proposed, gist }: DocumentMeta, view: View): Inline {
  const memory = storeWords[view.lang];
  return joined(
    [words(name), byteSize(bytes), age(modified, view), memory.sectionCount(sections, proposed), words(gist)],
    ' · ',
  );
}

/** `directory` is absent for a list across projects. `others` are the handoff and the journal, if there are any. */
export function renderDocumentList(
  documents: DocumentMeta[],
  others: string[],
  directory: string | undefined,
  option: string,
  view: View,
): string {
  const memory = storeWords[view.lang];
  const title = (place: string | undefined): Section['heading'] =>
    heading(1, joined([view.say.headings.memory, place && words(place, 300)], ' · '));
  const sections = [...new Set(documents.map(({ project }) => project))].map((project) => ({
    heading: title(directory ?? project),
    entries: documents
      .filter((meta) => meta.project === project)
      .map((meta, index) => entry(index, () => bullet(metaLine(meta, view)))),
  }));
  const [first = { heading: title(directory), entries: [] }, ...rest] = sections;
  first.entries.push(...others.map((name) => entry(0, () => bullet(name))));
  if (first.entries.length === 0)
    return fitted(
      [{ ...first, entries: [entry(0, () => paragraph(memory.none))] }],
      memory.writeHow,
      `memory write context${option}`,
      view,
    );
  const [document] = documents;
  const read = document ? `${shellWord(document.name)} --view outline` : others[0];
  const where = directory ? option : projectOption({ project: document?.project });
  return fitted([first, ...rest], memory.documentHow, `memory read ${read}${where}`, view);
}

export interface OutlineItem {
  heading: string;
  depth: number;
  bytes: number;
  status: string | null;
}

/** With no `items`, only the meta. `example` is the option that names one of the sections. */
export function renderOutline(
  meta: DocumentMeta,
  items: OutlineItem[] | undefined,
  { again, example }: { again: string; example?: string | undefined },
  view: View,
): string {
  const memory = storeWords[view.lang];
  const lines = (items ?? []).map(({ heading, depth, bytes, status }, index) =>
    entry(1 + depth + index / 1e6, () =>
      bullet([
        code('#'.repeat(depth)),
        ' ',
        joined([words(heading, 200), byteSize(bytes), status && (memory.statuses[status] ?? status)], ' · '),
      ]),
    ),
  );
  const section = {
    heading: heading(1, words(meta.name)),
    entries: [entry(0, () => paragraph(metaLine(meta, view))), ...lines],
  };
  if (!items) return fitted([section], memory.outlineHow, `${again} --view outline`, view);
  return example
    ? fitted([section], memory.sectionHow, `${again} ${example}`, view)
    : fitted([section], memory.readHow, again, view);
}

export function renderHandoffs(handoffs: Handoff[], view: View): string {
  const sections = handoffs.map((handoff, index) => ({
    heading: heading(2, handoffLabel(handoff, view)),
    entries: [
      sizes(
        [
          [index, 200],
          [index + 0.1, view.budget / 2],
          [index + 5, Infinity],
        ],
        (bytes) => fence(clipEnd(handoff.text, bytes)),
      ),
    ],
  }));
  return fitted(sections, storeWords[view.lang].retireHow, 'memory delete handoff', view);
}

export function renderJournal(layers: JournalLayer[], lastDay: string, view: View): string {
  const sections = layers.map(({ layer, lines }, index) => {
    const text = lines.join('\n');
    return {
      heading: heading(2, storeWords[view.lang].layers[layer]),
      entries: [
        sizes(
          [
            [index, 300],
            [index + 4, 2000],
            [index + 8, Infinity],
          ],
          (bytes) => fence(clipEnd(text, bytes)),
        ),
      ],
    };
  });
  return fitted(sections, storeWords[view.lang].dayHow, lastDay, view);
}

export function renderVersions(
  versions: { number: number; bytes: number; modified: number }[],
  restore: string,
  view: View,
): string {
  const memory = storeWords[view.lang];
  const entries = versions
    .toReversed()
    .map(({ number, bytes, modified }, index) =>
      entry(index, () => bullet(`${memory.version(number)} · ${localTime(modified)} · ${byteSize(bytes)}`)),
    );
  return fitted([{ heading: heading(1, memory.versions), entries }], memory.restoreHow, restore, view);
}

export function renderChanged({ path }: { path: string }, { lang }: View): string {
  return `${storeWords[lang].changed}${path}\n`;
}
