import type { ApiCause } from '../core/model/event.ts';

const CAUSES: [ApiCause, RegExp][] = [
  ['prompt_too_long', /prompt is too long|prompt_too_long|input is too long|context.?(?:window|length|overflow)/i],
  ['output_limit', /max_output_tokens|output token maximum|OutputLength/],
  ['billing', /billing_error|credit balance|\b402\b|insufficient_quota/i],
  ['usage_limit', /rate_limit|\b429\b|usage.limit|limit reached|hit your .{0,40}limit|out of extra usage/i],
  ['overloaded', /\b529\b|overloaded|high demand/i],
  ['connection', /connection|timed out|ECONN/i],
];

export function causeOf(text: string): ApiCause {
  return CAUSES.find(([, pattern]) => pattern.test(text))?.[0] ?? 'api_error';
}
