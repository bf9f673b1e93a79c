// What a response cost: by the user's own prices, or else by those of the genai-prices package.
import type { MatchLogic } from '@pydantic/genai-prices';
import { type Price, TOKEN_KINDS, type Usage } from '../../core/model/usage.ts';

/** The package does not hold its own date. A test ties this version to the one in package.json. */
export const PRICE_LIST = { name: 'genai-prices', version: '0.1.13', date: '2026-10-15' };

/** Models that are newer than that list, from their makers' pages in December 2026. A longer prompt costs more than this. */
const NEWER = new Map<string, Price & { longestPrompt: number }>([
  // https://platform.claude.com/docs/en/models/opus-5-6/overview
  [
    'claude-opus-5-6',
    { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5, cacheWrite1h: 8, longestPrompt: Infinity },
  ],
  // https://developers.openai.com/api/docs/models/gpt-6.3-astra
  ['gpt-6.3-astra', { input: 8, output: 40, cacheRead: 0.4, cacheWrite: 10, longestPrompt: 272_000 }],
]);

/** What a price of the user's that leaves them out charges for the cache, as a share of its input price. */
const CACHE_SHARES = { cacheRead: 0.1, cacheWrite: 1.25, cacheWrite1h: 2 };

/** Gives US dollars, or undefined for a model with no price. */
export async function pricer(configured: Record<string, Price>): Promise<(usage: Usage) => number | undefined> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  const own = new Map(Object.entries(configured));
  // The package also matches a name by its beginning, and would price claude-opus-4-10 as claude-opus-4-1.
  const isListed = (name: string): boolean => {
    const model = calcPrice({}, name)?.model;
    return model !== undefined && [model.id, ...namesIn(model.match)].includes(name.toLowerCase());
  };
  const listedNames = new Map<string, string | undefined>();

  return (usage) => {
    const { model, time, input, output, cacheRead, cacheWrite, cacheWrite1h } = usage;
    const names = [model, bareName(model)];
    const price = names.map((name) => own.get(name)).find(Boolean);
    if (price) return costAt(price, usage);
    if (!listedNames.has(model)) listedNames.set(model, names.find(isListed));
    const name = listedNames.get(model);
    if (TOKEN_KINDS.some((kind) => usage[kind] < 0)) return undefined;
    const prompt = input + cacheRead + cacheWrite + cacheWrite1h;
    if (name === undefined) {
      const newer = NEWER.get(bareName(model));
      return newer && prompt <= newer.longestPrompt ? costAt(newer, usage) : undefined;
    }
    // Each of the package's counts includes the narrower ones.
    const tokens = {
      input_tokens: prompt,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite + cacheWrite1h,
      cache_write_1h_tokens: cacheWrite1h,
      output_tokens: output,
    };
    return calcPrice(tokens, name, { timestamp: new Date(time) })?.total_price;
  };
}

/** Without its date, and without what a cloud puts around a Claude model's name, as in `us.anthropic.claude-…-v1:0`. */
function bareName(model: string): string {
  return model
    .replace(/\[\w+\]$/, '')
    .replace(/^(?:.*[./])?(claude-.*?)(?:-v\d(?::\d)?)?$/, '$1')
    .replace(/[-@]\d{4}-?\d\d-?\d\d$/, '');
}

/** The names that a rule spells out. */
function namesIn(rule: MatchLogic): string[] {
  if ('or' in rule) return rule.or.flatMap(namesIn);
  if ('equals' in rule) return [rule.equals];
  return 'starts_with' in rule ? [rule.starts_with] : [];
}

function costAt(price: Price, usage: Usage): number {
  const rateOf = (kind: keyof Price): number =>
    kind === 'input' || kind === 'output' ? price[kind] : (price[kind] ?? price.input * CACHE_SHARES[kind]);
  return TOKEN_KINDS.reduce((sum, kind) => sum + (usage[kind] * rateOf(kind)) / 1e6, 0);
}
