// What a command's input is built of. Each field is a schema, with a note of how it is typed on the command line.
import * as z from 'zod/mini';
import { LEAST_BUDGET } from '../../core/config/types.ts';
import { CLIENT_NAMES } from '../../core/model/session.ts';
import { LANGUAGES, type Language } from '../../core/words/language.ts';
import { helpWords } from './words.ts';

export interface Spelling {
  /** An argument, and not an option. */
  isPositional?: boolean;
  /** A switch that turns its field off, as `--no-redact` does. */
  isNegated?: boolean;
  /** An option that may be given again, or an argument that takes all the rest. */
  isRepeated?: boolean;
  /** The value's name in the help, which also tells completion what to offer. A switch has none. */
  value?: string;
  choices?: readonly string[];
  /** The field that this one cannot be given with. */
  conflicts?: string;
  /** Reads the value as typed, or throws a `BadValue`. */
  parse?(typed: string, lang: Language): unknown;
}

export class BadValue extends Error {}

type Optional<Schema extends z.ZodMiniType> = z.ZodMiniOptional<Schema>;

const spellings = new WeakMap<z.core.$ZodType, Spelling>();

/** A schema that never passes through here is a field that the command line does not have. */
export function spelt<Schema extends z.ZodMiniType>(schema: Schema, spelling: Spelling): Schema {
  spellings.set(schema, spelling);
  return schema;
}

export function spellingOf(schema: z.core.$ZodType): Spelling | undefined {
  const { def } = schema._zod;
  return spellings.get(schema) ?? ('innerType' in def ? spellingOf(def.innerType as z.core.$ZodType) : undefined);
}

/** An argument: `argument(z.array(z.string()))` takes all the rest, and `argument(count(1))` may be left out. */
export function argument<Schema extends z.ZodMiniType>(schema: Schema): Schema {
  return spelt(schema, { ...spellingOf(schema), isPositional: true, isRepeated: schema.def.type === 'array' });
}

/** An argument that must be given. */
export function operand(value: string): z.ZodMiniString<string> {
  return argument(spelt(z.string(), { value }));
}

export function flag(): Optional<z.ZodMiniBoolean<boolean>> {
  return spelt(z.optional(z.boolean()), {});
}

export function text(value: string, more?: Spelling): Optional<z.ZodMiniString<string>> {
  return spelt(z.optional(z.string()), { value, ...more });
}

export function count(least: number, { most = Infinity, value = 'n' } = {}): Optional<z.ZodMiniNumber<number>> {
  const parse = (typed: string, lang: Language): number => wholeNumber(typed, lang, least, most);
  const isWithin = z.number().check(z.gte(least), z.multipleOf(1), ...(most < Infinity ? [z.lte(most)] : []));
  return spelt(z.optional(isWithin), { value, parse });
}

/** `3`, or `3-5` with any of the usual marks between. */
export function range(): Optional<z.ZodMiniType<number[], number[]>> {
  const parse = (typed: string, lang: Language): number[] => {
    const ends = typed.normalize('NFKC').split(/\.\.|[-–~〜ー]/);
    const [first = 0, last = first, ...extra] = ends.map((end) => wholeNumber(end, lang, 1));
    if (last < first || extra.length > 0) throw new BadValue(helpWords[lang].invalid.range);
    return [first, last];
  };
  return spelt(z.optional(z.array(z.number())), { value: 'n', parse });
}

/** One of a few words, typed in any letter case. */
export function choice<const Choice extends string>(
  value: string,
  choices: readonly Choice[],
): Optional<z.ZodMiniType<Choice, Choice>> {
  const parse = (typed: string, lang: Language): Choice => {
    const chosen = choices.find((word) => word === typed.normalize('NFKC').toLowerCase());
    if (!chosen) throw new BadValue(helpWords[lang].invalid.choice([...choices]));
    return chosen;
  };
  return spelt(z.optional(z.enum(choices)), { value, choices, parse });
}

function wholeNumber(typed: string, lang: Language, least: number, most = Infinity): number {
  const { invalid } = helpWords[lang];
  const digits = typed
    .normalize('NFKC')
    .trim()
    .replace(/[,_](?=\d{3})/g, '');
  if (!/^\d{1,12}$/.test(digits) || Number(digits) < least) throw new BadValue(invalid.tooSmall(least));
  if (Number(digits) > most) throw new BadValue(invalid.tooLarge(most));
  return Number(digits);
}

export const session = text('id');
export const query = text('words', { conflicts: 'session' });
export const exact = flag();
export const project = text('dir');
export const all = flag();
export const limit = count(1);
export const client = choice('name', CLIENT_NAMES);
export const projectsDir = text('dir');
export const budget = count(LEAST_BUDGET, { value: 'bytes' });
export const lang = choice('language', LANGUAGES);
export const json = flag();
export const redact = spelt(z.optional(z.boolean()), { isNegated: true });
export const exclude = spelt(z.optional(z.array(z.string())), { value: 'id', isRepeated: true });

/** Where transcripts are read from. */
export const SOURCES = { client, projectsDir };
/** Which sessions are looked at. */
export const SCOPE = { project, all, exclude, ...SOURCES };
/** For a command that prints a line or two of its own. */
export const NOTICE = { lang, json };
/** For a command that quotes sessions or memory. */
export const OUTPUT = { budget, ...NOTICE, redact };

/** Text to store, for `textOf`. With neither, it is read from stdin. */
export const GIVEN_TEXT = { text: text('text', { conflicts: 'file' }), file: text('path') };

/** The runner prints this page of the command's text. */
export function page(): z.ZodMiniDefault<ReturnType<typeof count>> {
  return z._default(count(1), 1);
}

export function depth(): Optional<z.ZodMiniType<Depth, Depth>> {
  return choice('view', DEPTHS);
}

const DEPTHS = ['meta', 'outline', 'section', 'full'] as const;
export type Depth = (typeof DEPTHS)[number];
