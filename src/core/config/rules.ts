// What each setting may be, and who may set it.
import { type ParseError, parse } from 'jsonc-parser';
import * as z from 'zod/mini';
import { isObject, type JsonObject } from '../io/json-lines.ts';
import { type Config, type ConfigProblem, LEAST_BUDGET } from './types.ts';

class Rule {
  readonly schema: z.ZodMiniType;
  readonly allowed: string;
  /** A repository's file may not set it. */
  userOnly = false;

  constructor(schema: z.ZodMiniType, allowed: string) {
    this.schema = schema;
    this.allowed = allowed;
  }
}

type Rules<Shape> = { [Key in keyof Shape]: Shape[Key] extends object ? Rules<Shape[Key]> | Rule : Rule };

/** Claude Code turns longer hook output into a file and a preview. */
const CLIENT_HOOK_LIMIT = 10_000;

const flag = (): Rule => new Rule(z.boolean(), 'true, false');
const whole = (least: number, most: number): Rule =>
  new Rule(z.int().check(z.gte(least), z.lte(most)), `${least}–${most}`);
const choice = (...values: string[]): Rule =>
  new Rule(
    z.pipe(z.string().check(z.normalize('NFKC'), z.toLowerCase()), z.enum(values)),
    values.map((value) => `"${value}"`).join(', '),
  );
const userOnly = (rule: Rule): Rule => Object.assign(rule, { userOnly: true });

const dollars = z.number().check(z.gte(0));
const price = z.strictObject({
  input: dollars,
  output: dollars,
  cacheRead: z.optional(dollars),
  cacheWrite: z.optional(dollars),
  cacheWrite1h: z.optional(dollars),
});

const RULES: Rules<Config> = {
  budget: whole(LEAST_BUDGET, 1_000_000),
  lang: choice('auto', 'en', 'ja'),
  redact: userOnly(flag()),
  hooks: {
    maxBytes: whole(LEAST_BUDGET, CLIENT_HOOK_LIMIT),
    compact: { enabled: flag(), messages: whole(0, 100), characters: whole(20, CLIENT_HOOK_LIMIT) },
    startup: { enabled: flag() },
    prompt: { enabled: flag() },
  },
  memory: {
    location: userOnly(choice('home', 'project')),
    autoSync: userOnly(flag()),
    syncSessions: userOnly(
      new Rule(z.union([z.boolean(), choice('with-changes').schema]), 'true, false, "with-changes"'),
    ),
  },
  journal: {
    enabled: userOnly(flag()),
    cooldownMinutes: whole(0, 1440),
    minMessages: whole(1, 1000),
    summarizer: userOnly(choice('off', 'claude', 'codex')),
    model: userOnly(new Rule(z.string().check(z.regex(/^(?:\w[\w.:/@[\]-]{0,200})?$/)), '"haiku", …')),
  },
  archive: { auto: userOnly(flag()) },
  prices: userOnly(
    new Rule(z.record(z.string(), price), '{ "MODEL": { input, output, cacheRead?, cacheWrite?, cacheWrite1h? } }'),
  ),
};

/** Merges a file's valid settings into `config`, and returns what was wrong with the others. */
export function mergeLayer(config: Config, text: string, file: string, isTrusted: boolean): ConfigProblem[] {
  const errors: ParseError[] = [];
  const layer: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) return [{ file, type: 'syntax', line: text.slice(0, errors[0].offset).split('\n').length }];
  const problems: ConfigProblem[] = [];
  const merge = (into: JsonObject, rules: JsonObject, values: unknown, path: string[]): void => {
    if (!isObject(values)) {
      problems.push({
        file,
        type: 'value',
        key: path.join('.') || '{}',
        allowed: `{ ${Object.keys(rules).join(', ')} }`,
      });
      return;
    }
    for (const [name, value] of Object.entries(values)) {
      const key = [...path, name].join('.');
      const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
      if (!rule) problems.push({ file, type: 'key', key, allowed: Object.keys(rules).join(', ') });
      else if (!(rule instanceof Rule)) merge(into[name] as JsonObject, rule as JsonObject, value, [...path, name]);
      else if (rule.userOnly && !isTrusted) problems.push({ file, type: 'untrusted', key });
      else {
        const { success, data } = rule.schema.safeParse(value);
        if (success) into[name] = data;
        else problems.push({ file, type: 'value', key, allowed: rule.allowed });
      }
    }
  };
  merge(config as unknown as JsonObject, RULES, layer === undefined ? {} : layer, []);
  return problems;
}
