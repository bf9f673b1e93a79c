// Redaction with a memory: what the rules find in one text of a call is hidden in all its texts.

import { printable } from '../text/text.ts';
import { isDistinctive, KnownValues } from './known-values.ts';
import { isRandom } from './likeness.ts';
import { MARK, secretsIn } from './redact.ts';
import { hidden, merged, type Span } from './rule.ts';

export { hidden };

/** Fields that hold what a tool printed. A lone word in any other may be a role or a status. */
const OUTPUT_FIELD = /^(?:text|content|stdout|toolUseResult|\w*output)?$/;
/** A line of one word or phrase, also in a JSON string and after a line number. */
const LINE = /(?<=^(?: *\d+[\t→]|\d+[|:] )?|\\n|"output": ?")[^\n\r\t\\→]{1,80}?(?=$|\\[nr]|"[,}])/gm;

/** A shorter answer is a count or an exit status. */
const LEAST_PLAIN_CHARS = 4;
const REMEMBERED_CHARS = 3_000_000;
/** What remembering a text takes beside its characters. */
const ENTRY_CHARS = 50;

export class Redactor {
  readonly #known = new KnownValues();
  /** Fetched values that are too short or plain to hide everywhere. They are hidden where they make a whole line. */
  readonly #plain = new Set<string>();

  readonly #spared = new Set<string>();

  readonly #searched = new Set<string>();
  /** What the rules found in recent texts. A request is learnt from and then cleaned, and data may be cleaned twice. */
  readonly #found = new Map<string, Span[]>();
  #foundChars = 0;

  /** Grows whenever more would be hidden. */
  get size(): number {
    return this.#known.size + this.#plain.size;
  }

  /** All that it has learnt, for another to `relearn`. */
  get lessons(): { known: string[]; plain: string[] } {
    return { known: this.#known.values, plain: [...this.#plain] };
  }

  relearn({ known, plain }: Redactor['lessons']): void {
    for (const value of known) if (!this.#spared.has(value)) this.#known.add(value);
    for (const value of plain) this.#plain.add(value);
  }

  /** Never hides this value apart from a label. A session's id may look like a secret, but refs and paths need it. */
  spare(value: string): void {
    this.#spared.add(value);
  }

  /** The rules have already found nothing in this text, and need not read it again. Known values are still hidden in it. */
  markSearched(text: string): void {
    this.#searched.add(text);
  }

  /** Learns the secrets in every string of plain data. */
  learn(data: unknown): void {
    if (typeof data === 'string') {
      const text = printable(data);
      this.#learnSpans(text, this.#byRules(text));
    } else if (data && typeof data === 'object') for (const field of Object.values(data)) this.learn(field);
  }

  /** Learns a value that is a secret by what stands around it. */
  learnValue(secret: string): void {
    for (const line of secret.split(/\n|(?<=[\w+/=-]{40})\\+n/)) {
      const value = line.trim();
      if (this.#spared.has(value) || value.includes(MARK) || value.includes('-----')) continue;
      this.#known.add(value);
      // A list of keys, or of cookies, is used one by one.
      for (const item of value.split(/[\s,;]+(?:[\w.-]+=(?=[^=]))?|^[\w.-]+=(?=[^=])/))
        if (item !== value && isRandom(item, 12)) this.#known.add(item);
    }
  }

  /** Learns what a command printed when it was asked for one secret. */
  learnFetched(value: string): void {
    if (isDistinctive(value)) this.learnValue(value);
    else if (value.length >= LEAST_PLAIN_CHARS) this.#plain.add(value);
  }

  /** The secrets that the rules have `found` in a text, which are learnt, and the known ones. In order, with no overlap. */
  secretsIn(text: string, field = '', found = this.#searched.has(text) ? [] : this.#byRules(text)): Span[] {
    this.#learnSpans(text, found);
    if (this.size === 0) return found;
    const known = [...this.#known.spansIn(text), ...this.#plainLines(text, field)].filter(
      ({ from, to }) => !this.#spared.has(text.slice(from, to)),
    );
    return known.length === 0 ? found : merged([...found, ...known]);
  }

  redact(text: string, field?: string): string {
    return hidden(text, this.secretsIn(text, field), MARK);
  }

  #byRules(text: string): Span[] {
    const known = this.#found.get(text);
    if (known) return known;
    const found = secretsIn(text);
    this.#found.set(text, found);
    this.#foundChars += text.length + ENTRY_CHARS;
    if (this.#foundChars > REMEMBERED_CHARS) {
      this.#found.clear();
      this.#foundChars = 0;
    }
    return found;
  }

  #learnSpans(text: string, spans: Span[]): void {
    for (const { from, to } of spans) this.learnValue(text.slice(from, to));
  }

  #plainLines(text: string, field: string): Span[] {
    if (this.#plain.size === 0 || !OUTPUT_FIELD.test(field)) return [];
    return [...text.matchAll(LINE)].flatMap(({ 0: line, index }) => {
      const value = line.replace(/^\d+[|:] /, '').replace(/^"(.*)"$/, '$1');
      const from = index + line.lastIndexOf(value);
      return this.#plain.has(value) ? [{ from, to: from + value.length }] : [];
    });
  }
}
