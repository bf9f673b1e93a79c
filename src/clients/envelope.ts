// Programs wrap what they tell the model, and people seldom do. So a text's structure is evidence of who wrote it.
import { parseJson } from '../core/io/files.ts';
import { isObject } from '../core/io/json-lines.ts';

const OPENING_TAG = /^<([A-Za-z][\w:-]{0,60})(?:\s[^<>]{0,2000})?>/;
const NAMED_KEYS = 3;

/** The closed tag that a text begins with, and the text after it. */
export function leadingTag(text: string): { name: string; body: string; rest: string } | undefined {
  const [opening = '', name] = OPENING_TAG.exec(text) ?? [];
  if (!name) return undefined;
  if (opening.endsWith('/>')) return { name, body: '', rest: text.slice(opening.length).trim() };
  const end = text.indexOf(`</${name}>`);
  if (end < 0) return undefined;
  return { name, body: text.slice(opening.length, end).trim(), rest: text.slice(end + name.length + 3).trim() };
}

/**
 * The shape of a text that is wholly one JSON object or closed tags: `{task_id, status}` or `<heartbeat>`.
 * Undefined for any other text. The shape holds names only, so the doctor may print it.
 */
export function envelopeOf(whole: string): string | undefined {
  const text = whole.trim();
  if (text.startsWith('{') && text.endsWith('}')) {
    const value = parseJson(text);
    if (!isObject(value)) return undefined;
    const names = Object.keys(value).filter((key) => /^[A-Za-z_]{1,30}$/.test(key));
    return `{${names.slice(0, NAMED_KEYS).join(', ')}}`;
  }
  const first = leadingTag(text);
  let tag = first;
  while (tag?.rest) tag = leadingTag(tag.rest);
  // A tag may hold another of its own name.
  return first && (tag || text.endsWith(`</${first.name}>`)) ? `<${first.name}>` : undefined;
}
