import type { CheckFinding, Flaw } from '../../core/model/memory.ts';
import type { Message } from '../../core/model/search.ts';
import { entry, sizes, withinBudget } from '../../core/text/budget.ts';
import { bullet, code, heading, paragraph, ref, verbatim, words } from '../../core/text/markdown.ts';
import { clipMiddle, joinLines } from '../../core/text/text.ts';
import { speakerLabel, type View } from '../../core/words/view.ts';
import { storeWords } from './words/store.ts';

export interface Traced {
  file: string;
  line: number;
  anchor: string;
  ref: string | null;
  problem: string | null;
  isElsewhere: boolean;
  quotes: Message[];
}

/** `deeper` is the command that would quote the conversation, if this does not. */
export function renderLineage(files: string[], anchors: Traced[], deeper: string | undefined, view: View): string {
  const { say, budget, command } = view;
  const sections = files.map((file) => {
    const entries = anchors
      .filter((traced) => traced.file === file)
      .flatMap(({ line, anchor, ref: at, problem, isElsewhere, quotes }) => [
        entry(0, () =>
          (deeper ? bullet : paragraph)([
            storeWords[view.lang].line(line),
            words(anchor, 200),
            ' → ',
            isElsewhere && `${storeWords[view.lang].flaws.elsewhere}: `,
            at ? ref(at) : words(problem ?? '', 300),
          ]),
        ),
        ...quotes.map(({ text, ref: quoteRef, ...who }) =>
          sizes(
            [
              [1, 300],
              [2, 3000],
            ],
            (bytes) => verbatim([ref(quoteRef), ' ', speakerLabel(who, { say }), ':'], clipMiddle(text, bytes)),
          ),
        ),
      ]);
    return {
      heading: heading(1, words(file, 400)),
      entries: entries.length > 0 ? entries : [entry(0, () => paragraph(storeWords[view.lang].noAnchors))],
    };
  });
  const footer = deeper
    ? paragraph(storeWords[view.lang].deepHow, code(command(deeper)))
    : paragraph(say.deeper.turn, code(command('show REF --view section')));
  return withinBudget(sections, budget, { more: say.more, footer: () => (anchors.length > 0 ? footer : undefined) });
}

/** Plain lines that an editor can jump from. The counts come last, and always fit. */
export function renderCheck(
  findings: CheckFinding[],
  counts: Partial<Record<Flaw, number>>,
  { say, lang, budget }: View,
): string {
  const total = `${Object.entries(counts)
    .map(([kind, count]) => `${kind}=${count}`)
    .join(' ')}\n`;
  let text = '';
  for (const [index, { kind, file, line, detail }] of findings.entries()) {
    const next = joinLines(`${file}:${line}: ${kind}: ${storeWords[lang].flaws[kind]}${detail && `: ${detail}`}`);
    const rest = `${say.more(findings.length - index)}\n`;
    if (Buffer.byteLength(`${text}${next}\n${rest}${total}`) > budget) return text + rest + total;
    text += `${next}\n`;
  }
  return text + total;
}
