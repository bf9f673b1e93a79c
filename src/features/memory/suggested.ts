import { headBytes, oneLine } from '../../core/text/text.ts';
import { type Context, shellWord } from '../../session/context.ts';
import type { Document, Section } from './store/document.ts';
import { sectionsCalled } from './store/edits.ts';

/** Each try goes through the whole document. */
const MOST_TRIED = 20;
const HEADING_BYTES = 200;

/** The `--section` option for each of these sections that one can reach: not where a heading repeats, or is redacted. */
export function sectionOptions({ clean }: Context, document: Document, sections: Section[]): string[] {
  return sections.slice(0, MOST_TRIED).flatMap((section) => {
    const typed = headBytes(oneLine(clean(section.heading)), HEADING_BYTES);
    const [found, other] = sectionsCalled(document, typed);
    return found === section && !other ? [`--section ${shellWord(typed)}`] : [];
  });
}
