import type { Evidence, TimeReading } from '../../core/model/search.ts';
import { type Inline, joined, quoted, ref, words } from '../../core/text/markdown.ts';
import { speakerLabel, type View } from '../../core/words/view.ts';
import { lookupWords } from './lookup-words.ts';

/** The passage for which a session was chosen, and who said it. */
export function passageLine({ passage, time }: Evidence, view: View, bytes?: number): Inline {
  const { source, mark, text } = passage;
  const { matched, labels } = lookupWords[view.lang];
  const [open, close] = view.say.parentheses;
  const isLabel = source === 'title' || source === 'branch' || source === 'file' || source === 'month';
  const who = isLabel ? labels[source] : speakerLabel({ speaker: source, mark }, view);
  return [
    time && [timeLine(time, view), view.say.space],
    matched,
    open,
    joined([who, passage.ref && ref(passage.ref)], ' '),
    close,
    ': ',
    quoted(text, bytes),
  ];
}

export function timeLine({ phrase, period, use }: TimeReading, { lang }: View): string {
  return lookupWords[lang].time[use](phrase, period);
}

/** For a list: what the session lacks, then the passage. */
export function evidenceLine(evidence: Evidence, view: View): Inline {
  const weak = evidence.isWeak && lookupWords[view.lang].weakShort;
  return joined([weak, missingWords(evidence.missing, view), passageLine(evidence, view)], view.say.space);
}

export function missingWords(missing: string[] | undefined, { lang, say }: View): Inline {
  return !!missing?.length && [lookupWords[lang].missing, words(missing.join(say.comma), 200), say.stop];
}
