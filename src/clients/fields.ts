// The clients' formats are undocumented, so a field of an unexpected type counts as absent and never costs the rest of its record.
import * as z from 'zod/mini';
import { isObject, type JsonObject } from '../core/io/json-lines.ts';

export const text = z.string();
export const flag = z.boolean();
export const count = z.number();
export const anything = z.unknown();

type Fields<Shape> = { [Key in keyof Shape]?: z.output<Shape[Key]> };

/**
 * Declares a record's shape, and gives the function that reads it. Each field is checked by itself, so that a wrong one
 * costs no other, and only if it is present: most are absent from most records.
 */
export function reader<Shape extends Record<string, z.ZodMiniType>>(shape: Shape): (value: unknown) => Fields<Shape> {
  const schemas = Object.entries(shape).map(([key, schema]) => ({ key, schema }));
  return (value) => {
    const fields: JsonObject = {};
    if (!isObject(value)) return {};
    for (const { key, schema } of schemas) {
      const field = value[key];
      if (field !== undefined && field !== null && z.validate(schema, field)) fields[key] = field;
    }
    return fields as Fields<Shape>;
  };
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A field of any type as text. Parsing takes any depth of nesting, and writing does not. */
export function asText(value: unknown, indent?: number): string {
  try {
    return typeof value === 'string' ? value : (JSON.stringify(value, null, indent) ?? '');
  } catch {
    return '[nested too deeply]';
  }
}

/** The text between the first opening tag and the last closing one, as the text may quote the tag. */
export function tagged(whole: string, tag: string): string {
  const start = whole.indexOf(`<${tag}>`);
  const end = whole.lastIndexOf(`</${tag}>`);
  return start < 0 || end < start ? '' : whole.slice(start + tag.length + 2, end).trim();
}
