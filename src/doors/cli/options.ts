// A command's fields as the parser's options and arguments.
import { Argument, InvalidArgumentError, Option, type Command as Parser } from 'commander';
import type * as z from 'zod/mini';
import type { Language } from '../../core/words/language.ts';
import { BadValue, type Spelling, spellingOf } from '../../session/command/fields.ts';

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

function argumentTerm(name: string, type: string): string {
  if (type === 'array') return `[${name}...]`;
  return type === 'optional' || type === 'default' ? `[${name}]` : `<${name}>`;
}

function optionTerm(name: string, { isNegated, value }: Spelling): string {
  const dashed = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return `--${isNegated ? 'no-' : ''}${dashed}${value ? ` <${value}>` : ''}`;
}

function refusing(parse: () => unknown): unknown {
  try {
    return parse();
  } catch (error) {
    throw error instanceof BadValue ? new InvalidArgumentError(error.message) : error;
  }
}
