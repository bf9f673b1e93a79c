// Makes data fit to leave the program. Texts are cleaned whole, before a renderer sees them,
// so no cut can halve a secret and no escaping can hide one from the rules.
import { mapStrings } from '../text/map-strings.ts';
import { printable } from '../text/text.ts';
import { redact } from './redact.ts';
import type { Redactor } from './redactor.ts';

/** It repeats words of the user's query. Hiding one because a session holds it would confirm a guess. */
const ECHO_FIELD = 'missing';

/** Changes each text before it is cleaned, as by dropping pasted briefings. */
type Filter = (text: string) => string;

export interface Cleaner {
  /** A copy in which every text is printable and redacted. What a function in it gives is cleaned when it is called. */
  clean<T>(data: T, filter?: Filter): T;
  /** What `render` makes of the cleaned data. It may be called more than once. */
  shown<T, Out>(data: T, filter: Filter | undefined, render: (data: T) => Out | Promise<Out>): Promise<Out>;
}

interface Cleaned {
  text: string;
  field: string;
  safe: string;
}

/** Without a redactor, texts are only made printable. */
export function cleanerOf(redactor: Redactor | undefined): Cleaner {
  const safeOf = (text: string, field: string): string =>
    !redactor ? text : field === ECHO_FIELD ? redact(text) : redactor.redact(text, field);
  /** For each `clean` or `shown` that is under way, the texts that were cleaned during it. */
  const logs = new Set<Cleaned[]>();

  /** Starts to log. What it returns ends that, and tells whether a secret learnt since stands in a text cleaned before. */
  const watch = (): (() => boolean) => {
    const known = redactor?.size;
    const log: Cleaned[] = [];
    logs.add(log);
    return () => {
      logs.delete(log);
      return redactor?.size !== known && log.some(({ text, field, safe }) => safeOf(text, field) !== safe);
    };
  };

  const clean: Cleaner['clean'] = (data, filter) => {
    const isStale = watch();
    // Names and paths recur, and a request is also in the thread.
    const done = new Map<string, Cleaned>();
    const copy = mapStrings(data, (raw, field) => {
      const earlier = done.get(raw);
      if (earlier?.field === field) return earlier.safe;
      const text = printable(filter ? filter(raw) : raw);
      const cleaned = { text, field, safe: safeOf(text, field) };
      done.set(raw, cleaned);
      for (const log of logs) log.push(cleaned);
      return cleaned.safe;
    });
    // A value may stand bare before the text that labels it.
    return isStale() ? clean(data, filter) : copy;
  };
  const shown: Cleaner['shown'] = async (data, filter, render) => {
    const isStale = watch();
    const output = await render(clean(data, filter));
    // So may it before bulk that labels it, and only rendering shows which bulk is read.
    return isStale() ? shown(data, filter, render) : output;
  };
  return { clean, shown };
}
