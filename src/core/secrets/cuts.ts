// For text that is cut before it is cleaned. A cut must neither halve a secret nor part it from what gives it away.
// Nothing is marked here, so the same cut serves when redaction is off.

import { printable } from '../text/text.ts';
import { redact, secretsIn } from './redact.ts';

/** How far on each side of a cut a secret and its label are looked for. */
const REACH_CHARS = 4000;

/** `index`, or the end of the secret that it falls in. */
export function cutPoint(text: string, index: number): number {
  if (index >= text.length) return index;
  const start = Math.max(0, index - REACH_CHARS);
  const secrets = secretsIn(text.slice(start, index + REACH_CHARS));
  const halved = secrets.find(({ from, to }) => start + from < index && index < start + to);
  return halved ? start + halved.to : index;
}

/** Lines quoted from `source`, without any secret that could be known only by what was left behind. */
export function safeQuote(quote: string, source: string): string {
  const text = printable(source);
  const secrets = new Set(secretsIn(text).flatMap(({ from, to }) => text.slice(from, to).split('\n')));
  if (secrets.size === 0) return quote;
  const [redactedQuote, redactedSource] = [redact(quote), redact(text)];
  const exposed = [...secrets]
    .map((secret) => secret.trim())
    .filter((secret) => secret && redactedQuote.includes(secret));
  return quote
    .split('\n')
    .map((line) =>
      // A password may also be an ordinary word of another line.
      redactedSource.includes(line) ? line : exposed.reduce((rest, secret) => rest.replaceAll(secret, '…'), line),
    )
    .join('\n');
}
