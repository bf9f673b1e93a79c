import { once } from '../once.ts';

/** `field` is the name that the text has in its object. */
export type TextChange = (text: string, field: string) => string;

/**
 * A copy of plain data in which each string has been through `change`. A function in the data stands for bulk that is
 * read on demand. It takes no arguments, and its copy changes what it gives, on the first call.
 */
export function mapStrings<T>(value: T, change: TextChange, field = ''): T {
  if (typeof value === 'string') return change(value, field) as T;
  if (typeof value === 'function') return once(() => mapStrings(value(), change, field)) as T;
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, field)) as T;
  if (value instanceof Promise) return value.then((result) => mapStrings(result, change, field)) as T;
  const copy = { ...value };
  for (const key in copy) copy[key] = mapStrings(copy[key], change, key);
  return copy;
}
