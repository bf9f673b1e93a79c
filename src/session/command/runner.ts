// The one way to run a command, whichever door the call came through.
import type * as z from 'zod/mini';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import type { Screen } from '../../core/screen/types.ts';
import { Redactor } from '../../core/secrets/redactor.ts';
import { mapStrings } from '../../core/text/map-strings.ts';
import type { Verbatim } from '../../core/text/pages.ts';
import type { Context } from '../context.ts';
import type { Command, Text } from './command.ts';
import { helpWords } from './words.ts';

const SCHEMA_VERSION = 1;

export interface Output {
  text: string;
  code: number;
}

/** What `render` makes of a command's cleaned data. It may be called more than once. */
export async function rendered<Input extends z.ZodMiniObject, Data, Out>(
  command: Command<Input, Data>,
  context: Context,
  given: z.input<Input>,
  render: (data: Data, input: z.output<Input>) => Out | Promise<Out>,
): Promise<Out> {
  const input = parsed(command, context, given);
  const data = await rawRun(command, context, input);
  return command.quoting === 'exact'
    ? render(exactly(data, context), input)
    : context.shown(data, command.quoting && withoutBriefings, (fit) => render(fit, input));
}

/** A command's data, fit to be shown. To show its bulk too, use `rendered`. */
export function dataOf<Input extends z.ZodMiniObject, Data>(
  command: Command<Input, Data>,
  context: Context,
  given: z.input<Input>,
): Promise<Data> {
  return rendered(command, context, given, (data) => data);
}

/** What a command prints: JSON if it has that and is asked for it, or else a page of its text, laid out for `screen`. */
export function outputOf(
  command: Command,
  context: Context,
  given: Record<string, unknown>,
  screen?: Screen,
): Promise<Output> {
  return rendered(command, context, given, (data, input) => printed(command, context, input, data, screen));
}

/** Text that may be written back loses only what it gives away itself, since only that can be put in again. */
function exactly<Data>(data: Data, { settings }: Context): Data {
  return settings.redact ? mapStrings(data, (text) => new Redactor().redact(text)) : data;
}

async function printed(
  command: Command,
  context: Context,
  input: Record<string, unknown>,
  data: unknown,
  screen: Screen | undefined,
): Promise<Output> {
  const { host, view } = context;
  const code = command.exitCode?.(data) ?? EXIT.done;
  if (input.json) {
    const shaped = command.json ? await command.json(data) : (data as object);
    const whole = { schemaVersion: SCHEMA_VERSION, ...shaped };
    const json = view.isImported ? JSON.stringify({ ...whole, imported: true }, asSender) : JSON.stringify(whole);
    return { code, text: `${json}\n` };
  }
  const number = Number(input.page ?? 1);
  const own = screen && number === 1 ? await command.onScreen?.(data, view, screen) : undefined;
  if (own !== undefined) return { code, text: own };
  const text = (await command.text?.(data, view, { input, host })) ?? '';
  const isVerbatim = typeof text === 'object' && 'verbatim' in text;
  const page = await pageOf(context, isVerbatim ? text.verbatim : text, number);
  if (!screen || isVerbatim || command.layout === 'verbatim') return { code, text: page };
  return { code, text: command.layout === 'markdown' ? screen.markdown(page) : screen.lines(page) };
}

/** The one who typed in an imported session is not this user. */
function asSender(key: string, value: unknown): unknown {
  return value === 'user' && /^(?:speaker|role|source)$/.test(key) ? 'sender' : value;
}

function parsed<Input extends z.ZodMiniObject>(
  { input }: { input: Input },
  { view }: Context,
  given: unknown,
): z.output<Input> {
  const result = input.safeParse(given);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join('.') ?? '';
  throw new TsuzukiError(EXIT.wrongCall, { message: helpWords[view.lang].badInput(field) });
}

async function rawRun<Input extends z.ZodMiniObject, Data>(
  { run }: Command<Input, Data>,
  context: Context,
  input: z.output<Input>,
): Promise<Data> {
  const { clean } = context;
  try {
    return await run(input, context);
  } catch (error) {
    if (!(error instanceof TsuzukiError)) throw error;
    throw new TsuzukiError(error.exitCode, { message: clean(error.message), hint: clean(error.hint) });
  }
}

async function pageOf({ view }: Context, text: Exclude<Text, Verbatim>, number: number): Promise<string> {
  if (typeof text === 'string') return text;
  let count = 0;
  for await (const page of text) if (++count === number) return page;
  throw new TsuzukiError(EXIT.notFound, view.say.problems.noSuchPage(number, count));
}
