import type { JsonObject } from '../../core/io/json-lines.ts';
import type { Link } from '../../core/model/event.ts';
import { anything, reader, text } from '../fields.ts';
import { PLAN_LEAD } from './user-text.ts';

const readOwner = reader({ sessionId: text, forkedFrom: anything });

/** The sessions that a transcript's first message shows it to be copied or started from. */
export function openingLinks(record: JsonObject, text: string, at: number): Link[] {
  // `/branch` names its source. Up to 2.1.29, copied records keep their old id.
  const { sessionId, forkedFrom } = readOwner(record);
  const copiedFrom = readOwner(forkedFrom).sessionId ?? sessionId;
  // A summary, and a plan that was approved with "clear context", name the transcript that they were written in.
  const source = /read the full transcript at: [^\n]{0,1000}[\\/]([\w-]+)\.jsonl/.exec(text)?.[1];
  const links: Link[] = copiedFrom ? [{ kind: 'link', at, id: copiedFrom, via: 'fork' }] : [];
  if (source && record.isCompactSummary === true) links.push({ kind: 'link', at, id: source, via: 'fork' });
  if (source && text.startsWith(PLAN_LEAD)) links.push({ kind: 'link', at, id: source, via: 'plan' });
  return links;
}
