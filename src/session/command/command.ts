import type * as z from 'zod/mini';
import type { Host } from '../../core/host.ts';
import type { Screen } from '../../core/screen/types.ts';
import type { Verbatim } from '../../core/text/pages.ts';
import type { Bilingual } from '../../core/words/language.ts';
import type { View } from '../../core/words/view.ts';
import type { Context } from '../context.ts';

export interface Help {
  summary: string;
  /** What each argument and option means. The shared options have a wording already. */
  fields?: Record<string, string>;
}

/** The whole output, or its pages in order. Pages are read only as far as the one asked for. */
export type Text = string | Iterable<string> | AsyncIterable<string> | Verbatim;

type Awaitable<T> = T | Promise<T>;

export interface Command<Input extends z.ZodMiniObject = z.ZodMiniObject, Data = unknown> {
  /** Without these, the command is in no help. */
  words?: Bilingual<Help>;
  examples?: string[];
  /** Built of the fields in `fields.ts`. The command's flags, help and MCP schema all come from it. */
  input: Input;
  mcp?: {
    /** Makes the command a tool of its own name. Without it, it is only reached through a tool in `mcp/tools.ts`. */
    description?: string;
    /** The only fields that MCP may set, each with its description or `true`. */
    fields: { [Name in keyof Input['shape']]?: string | true };
  };
  /**
   * The runner redacts every string of the data, and removes control characters.
   * `withoutBriefings` also drops our own pasted briefings; `exact` keeps all but the secrets.
   */
  quoting?: 'withoutBriefings' | 'exact';
  /**
   * Gives plain objects and arrays. Bulk that may not be printed goes behind a function without arguments.
   * Leave cutting to `text` and `json`, or `context.clean` the text first: a cut hides a secret's shape.
   */
  run(input: z.output<Input>, context: Context): Awaitable<Data>;
  text?(data: Data, view: View, call: { input: z.output<Input>; host: Host }): Awaitable<Text>;
  /**
   * What `text` is to a person at a terminal. By default it is a few sentences, which are wrapped and never paged.
   * `markdown` is laid out, and `verbatim` is there to be copied. Both are paged when long.
   */
  layout?: 'markdown' | 'verbatim';
  /** A layout of its own for a person at a terminal, such as columns. Without one, they get `text`, laid out. */
  onScreen?(data: Data, view: View, screen: Screen): Awaitable<string | undefined>;
  /** What `--json` prints, if not the data itself. */
  json?(data: Data): Awaitable<object>;
  exitCode?(data: Data): number;
}

export function command<Input extends z.ZodMiniObject, Data>(declaration: Command<Input, Data>): Command<Input, Data> {
  return declaration;
}
