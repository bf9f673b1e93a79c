// Edits as operations on text.
import type { OnDisk } from '../../core/model/briefing.ts';
import type { Change, Replacement } from '../../core/model/event.ts';
import type { Writing } from './steps.ts';

/** Clients read a file without its BOM and with plain line feeds, and put both back when they edit. */
export function asRead(content: string): string {
  return content.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
}

/** Undefined if the change needs a content that is unknown, or does not fit the one given. */
export function applyChange(content: string | undefined, change: Change): string | undefined {
  if (change.type === 'opaque' || change.type === 'delete') return undefined;
  return change.type === 'write' ? change.content : change.replacements.reduce(replaced, content);
}

function replaced(
  content: string | undefined,
  { before, after, all, takesLineBreak }: Replacement,
): string | undefined {
  if (before === '') return content?.trim() ? undefined : after;
  const inFileStyle = (text: string): string => (content?.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text);
  const targets = [...(takesLineBreak ? [`${before}\n`] : []), before].flatMap((text) => [text, inFileStyle(text)]);
  const target = targets.find((text) => content?.includes(text));
  if (target === undefined) return undefined;
  return content?.[all ? 'replaceAll' : 'replace'](target, () => inFileStyle(after));
}

/** `disk` is null for a file that does not exist. `known` is the content before the change, if the record has it. */
export function judgeOnDisk(change: Change, disk: string | null, known: string | undefined): OnDisk {
  if (change.type === 'delete') return disk === null ? 'applied' : 'not_applied';
  const creates = change.type === 'write' || (change.type === 'replace' && change.replacements[0]?.before === '');
  if (disk === null) return creates ? 'not_applied' : 'unknown';
  const now = asRead(disk);
  const earlier = known === undefined ? undefined : asRead(known);
  const expected = applyChange(earlier, change);
  if (expected !== undefined && now === asRead(expected)) return 'applied';
  if (now === earlier) return 'not_applied';
  if (change.type !== 'replace' || creates) return 'unknown';
  const [first = 'unknown', ...rest] = change.replacements.map((replacement) => traceOf(replacement, now, earlier));
  return rest.every((verdict) => verdict === first) ? first : 'unknown';
}

/** Whether a text shows that the edit was made. */
export function holdsEdit(text: string, change: Writing | undefined): boolean {
  if (change?.type === 'append') return asRead(text).includes(asRead(change.content));
  return change !== undefined && judgeOnDisk(change, text, undefined) === 'applied';
}

/** Shorter text, such as a brace, is in any file. */
const TELLING_LENGTH = 4;

// Either text may hold the other, so each counts only where it is not part of the other.
function traceOf(replacement: Replacement, now: string, earlier: string | undefined): OnDisk {
  const [before, after] = [asRead(replacement.before), asRead(replacement.after)];
  const holds = (content: string, text: string, other: string): boolean =>
    (other.includes(text) ? content.split(other) : [content]).some((part) => part.includes(text));
  const isTelling = after.trim().length >= TELLING_LENGTH && !(earlier && holds(earlier, after, before));
  const hasOld = holds(now, before, after);
  const hasNew = isTelling && holds(now, after, before);
  if (hasOld === hasNew) return 'unknown';
  return hasNew ? 'applied' : 'not_applied';
}
