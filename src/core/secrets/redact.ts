import { COMMANDS } from './commands.ts';
import { FORMATS } from './formats.ts';
import { LABELLED } from './labelled.ts';
import { PRIVATE_KEY } from './private-key.ts';
import { PROSE } from './prose.ts';
import { inOriginal, narrowed, unescaped } from './readings.ts';
import { hidden, merged, type Rule, type Span } from './rule.ts';
import { STORED } from './stored.ts';
import { KNOWN_TOKEN } from './tokens.ts';
import { WEB } from './web.ts';

export const MARK = '[redacted]';

export const RULES: Rule[] = [
  PRIVATE_KEY,
  KNOWN_TOKEN,
  ...WEB,
  ...COMMANDS,
  ...STORED,
  ...LABELLED,
  ...FORMATS,
  ...PROSE,
];

/** Several rules share a cue, which is looked for once. */
const BY_CUE = [...new Set(RULES.map(({ cue }) => cue))].map((cue) => {
  return { cue, rules: RULES.filter((rule) => rule.cue === cue) };
});
/** Most text has no rule's cue, and is spared them all by this one pass. */
const ANY_CUE = new RegExp(BY_CUE.map(({ cue }) => cue.source).join('|'), 'i');

const READINGS = 4;

export function redact(text: string): string {
  return hidden(text, secretsIn(text), MARK);
}

/** In order, and with no overlap. Every rule reads the text as given, so none hides a label from another. */
export function secretsIn(text: string): Span[] {
  return merged(foundIn(text, READINGS));
}

function foundIn(text: string, layers: number): Span[] {
  const cued = ANY_CUE.test(text) ? BY_CUE.filter(({ cue }) => cue.test(text)) : [];
  const found = cued.flatMap(({ rules }) => rules.flatMap(({ find }) => find(text)));
  const inner = layers > 0 ? (unescaped(text) ?? narrowed(text)) : undefined;
  return inner ? found.concat(inOriginal(inner, foundIn(inner.text, layers - 1))) : found;
}
