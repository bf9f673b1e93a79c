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

/** Without a redactor, texts are only made printable. */
export function cleanerOf(redactor: Redactor | undefined): Cleaner {
  const clean: Cleaner['clean'] = (data, filter) => {
    const known = redactor?.size;
    // Names and paths recur, and a request is also in the thread.
    const done = new Map<string, { field: string; safe: string }>();
    const copy = mapStrings(data, (raw, field) => {
      const earlier = done.get(raw);
      if (earlier?.field === field) return earlier.safe;
      const text = printable(filter ? filter(raw) : raw);
      const safe = !redactor ? text : field === ECHO_FIELD ? redact(text) : redactor.redact(text, field);
      done.set(raw, { field, safe });
      return safe;
    });
    // A value may stand bare before the text that labels it.
    return redactor?.size === known ? copy : clean(data, filter);
  };
  const shown: Cleaner['shown'] = async (data, filter, render) => {
    const copy = clean(data, filter);
    const known = redactor?.size;
    const output = await render(copy);
    // So may it before bulk that labels it, and only rendering shows which bulk is read.
    return redactor?.size === known ? output : shown(data, filter, render);
  };
  return { clean, shown };
}
