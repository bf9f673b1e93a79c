// The ways in which one value is written in JSON, URLs, shell lines and pages.
import { unescape as percentDecoded } from 'node:querystring';
import { unescaped } from './readings.ts';

const QUOTE_IN_SHELL = /'(?:"'"|\\')'/g;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** The value may itself have been found escaped or encoded. */
export function spellingsOf(value: string): Set<string> {
  const readings = new Set([
    value,
    unescaped(value)?.text ?? value,
    percentDecoded(value),
    value.replace(QUOTE_IN_SHELL, "'"),
  ]);
  return new Set([...readings].flatMap((reading) => written(reading.toWellFormed())));
}

function written(value: string): string[] {
  const base64 = Buffer.from(value).toString('base64');
  if (/^[\w.-]+$/.test(value)) return [value, base64];
  const json = inJson(value);
  const url = encodeURIComponent(value);
  const strictUrl = url.replace(/[!'()*]/g, (sign) => `%${hex(sign, 2).toUpperCase()}`);
  return [
    value,
    base64,
    json,
    inJson(json),
    json.replaceAll('/', '\\/'),
    json.replace(/[^ -~]/g, (letter) => `\\u${hex(letter, 4)}`),
    json.replace(/[<>&]/g, (sign) => `\\u${hex(sign, 4)}`),
    encodeURI(value),
    url,
    encodeURIComponent(url),
    strictUrl,
    strictUrl.replaceAll('%2F', '/'),
    strictUrl.replaceAll('%20', '+'),
    strictUrl.replace(/%../g, (code) => code.toLowerCase()),
    new URLSearchParams({ '': value }).toString().slice(1),
    value.replace(/[^\w@%+=:,./-]/g, '\\$&'),
    value.replace(/["$`\\]/g, '\\$&'),
    value.replace(/["$`\\!]/g, '\\$&'),
    value.replaceAll("'", "'\\''"),
    value.replaceAll("'", "''"),
    value.replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign),
  ];
}

function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function hex(character: string, digits: number): string {
  return character.charCodeAt(0).toString(16).padStart(digits, '0');
}
