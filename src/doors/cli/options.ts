// A command's fields as the parser's options and arguments.
import { parseArgs } from 'node:util';
import { Argument, InvalidArgumentError, Option, type Command as Parser } from 'commander';
import type * as z from 'zod/mini';
import type { Language } from '../../core/words/language.ts';
import {
  BadValue,
  exact,
  flag,
  limit,
  OUTPUT,
  page,
  query,
  SCOPE,
  type Spelling,
  session,
  spellingOf,
  spelt,
} from '../../session/command/fields.ts';

/** These may stand before or after the name of a command that takes them. */
export const SHARED = {
  session,
  query,
  exact,
  list: spelt(flag(), { conflicts: 'session' }),
  limit,
  ...SCOPE,
  page: page(),
  ...OUTPUT,
};

export type Token = NonNullable<ReturnType<typeof parseArgs>['tokens']>[number];

export interface Wording {
  lang: Language;
  /** What each field means. It is given only where the help may be printed. */
  meanings?: Record<string, string>;
}

export function addFields(parser: Parser, shape: z.core.$ZodShape, { lang, meanings }: Wording): void {
  for (const [name, schema] of Object.entries(shape)) {
    const spelling = spellingOf(schema);
    if (!spelling) continue;
    const { isPositional, isRepeated, choices, conflicts, parse } = spelling;
    const { def } = schema._zod;
    const field = isPositional
      ? new Argument(argumentTerm(name, isRepeated ? 'array' : def.type), meanings?.[name])
      : new Option(optionTerm(name, spelling), meanings?.[name]).conflicts(conflicts ?? []);
    if (choices) field.choices(choices);
    if (parse) field.argParser((typed) => refusing(() => parse(typed, lang)));
    if (isRepeated) field.argParser((typed, earlier: string[] = []) => [...earlier, typed]);
    // The runner fills in defaults, so they are only for the help to show.
    if (meanings && 'defaultValue' in def) field.default(def.defaultValue);
    if (field instanceof Argument) parser.addArgument(field);
    else parser.addOption(field);
  }
}

/** The fields that were typed, once the parser has run. */
export function fieldsOf(parser: Parser): Record<string, unknown> {
  const args = parser.registeredArguments.map((argument, index) => [argument.name(), parser.processedArgs[index]]);
  return { ...parser.optsWithGlobals(), ...Object.fromEntries(args) };
}

/** The options among these fields, each under the name that follows its dashes. */
export function optionsIn(shape: z.core.$ZodShape): Map<string, Spelling & { field: string }> {
  return new Map(
    Object.entries(shape).flatMap(([field, schema]) => {
      const spelling = spellingOf(schema);
      return spelling && !spelling.isPositional ? [[longName(field, spelling), { ...spelling, field }]] : [];
    }),
  );
}

/** Tells options and their values from operands, and refuses nothing. An unknown option is taken for a switch. */
export function tokensOf(args: string[], known: Map<string, Spelling>): Token[] {
  const options = Object.fromEntries(
    [...known].map(([name, { value }]) => [name, { type: value ? 'string' : 'boolean' } as const]),
  );
  return parseArgs({ args, options, strict: false, tokens: true }).tokens;
}

function argumentTerm(name: string, type: string): string {
  if (type === 'array') return `[${name}...]`;
  return type === 'optional' || type === 'default' ? `[${name}]` : `<${name}>`;
}

function optionTerm(name: string, spelling: Spelling): string {
  return `--${longName(name, spelling)}${spelling.value ? ` <${spelling.value}>` : ''}`;
}

function longName(name: string, { isNegated }: Spelling): string {
  return `${isNegated ? 'no-' : ''}${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

function refusing(parse: () => unknown): unknown {
  try {
    return parse();
  } catch (error) {
    throw error instanceof BadValue ? new InvalidArgumentError(error.message) : error;
  }
}
