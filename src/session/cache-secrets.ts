// The cache holds no secret. In its place stands a gap, which is filled from the transcript's own bytes.

import { readFileSync, statSync } from 'node:fs';
import { ifReadable, readBytes, withFile } from '../core/io/files.ts';
import type { Redactor } from '../core/secrets/redactor.ts';
import type { Span } from '../core/secrets/rule.ts';
import { printable } from '../core/text/text.ts';

/** Each secret costs a pass over the session's files, which are read whole. */
const MAX_SECRETS = 500;
const MAX_FILE_BYTES = 200e6;
/** JSON never holds it unescaped. A gap is a place's number between two of them. */
const GAP = '\0';

interface Place {
  path: string;
  at: number;
  bytes: number;
}

export interface Gapped {
  json: string;
  places: Place[];
}

/**
 * `own` has read this session alone, and `others` knows the secrets of the rest of the call.
 * Undefined if a secret does not stand in the files as it is, as in a compressed one. Then nothing may be kept.
 */
export function withoutSecrets(value: object, own: Redactor, others: Redactor, files: string[]): Gapped | undefined {
  const texts = new Map<string, string>();
  const json = JSON.stringify(value, (field, item) => {
    if (typeof item === 'string') texts.set(item, field);
    return item;
  });
  const secrets = new Set(Object.values(own.lessons).flat());
  let isVerbatim = true;
  const collect = (find: (text: string, field: string) => Span[]): void => {
    for (const [raw, field] of texts) {
      const text = printable(raw);
      for (const { from, to } of find(text, field)) {
        const secret = text.slice(from, to);
        secrets.add(secret);
        isVerbatim &&= raw === text || raw.split(secret).length === text.split(secret).length;
      }
    }
  };
  collect((text, field) => own.secretsIn(text, field));
  // A value may stand bare before the text that labels it.
  for (const knower of [own, others]) if (knower.size > 0) collect((text, field) => knower.secretsIn(text, field, []));
  if (secrets.size === 0) return { json, places: [] };
  if (!isVerbatim || secrets.size > MAX_SECRETS) return undefined;

  const spellings = [...secrets].map((secret) => JSON.stringify(secret).slice(1, -1));
  spellings.sort((a, b) => b.length - a.length);
  const places = placesOf(spellings, files);
  if (!places) return undefined;
  const anyOne = new RegExp(spellings.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), 'g');
  return { json: json.replace(anyOne, (text) => `${GAP}${spellings.indexOf(text)}${GAP}`), places };
}

/** Undefined if a file can no longer be read. `redactor` is told which texts had no gap, to spare it a second search. */
export function withSecrets<Value>({ json, places }: Gapped, redactor?: Redactor): Value | undefined {
  try {
    const secrets = places.map(({ path, at, bytes }) => withFile(path, (fd) => readBytes(fd, at, bytes).toString()));
    const parts = json.split(GAP).map((part, index) => (index % 2 === 0 ? part : secrets[Number(part)]));
    const values: string[] = secrets.map((spelling) => JSON.parse(`"${spelling}"`));
    const mark = (_: string, item: unknown): unknown => {
      if (typeof item === 'string' && !values.some((value) => item.includes(value))) redactor?.markSearched(item);
      return item;
    };
    return JSON.parse(parts.join(''), redactor && mark);
  } catch {
    return undefined;
  }
}

function placesOf(spellings: string[], files: string[]): Place[] | undefined {
  const places = new Map<string, Place>();
  for (const path of files) {
    const content = ifReadable(() => (statSync(path).size <= MAX_FILE_BYTES ? readFileSync(path) : undefined));
    for (const text of spellings.filter((text) => !places.has(text))) {
      const at = content?.indexOf(text) ?? -1;
      if (at >= 0) places.set(text, { path, at, bytes: Buffer.byteLength(text) });
    }
    if (places.size === spellings.length) return spellings.flatMap((text) => places.get(text) ?? []);
  }
  return undefined;
}
