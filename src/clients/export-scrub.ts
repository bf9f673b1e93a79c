// Takes secrets and unread bulk out of a client's files. Each record keeps its length, so that refs and byte offsets stay true.
import { isUtf8 } from 'node:buffer';
import { parseJson } from '../core/io/files.ts';
import { isObject, type JsonObject } from '../core/io/json-lines.ts';
import { SHORT_MARK } from '../core/model/export.ts';
import { MARK, RULES, secretsIn } from '../core/secrets/redact.ts';
import type { Redactor } from '../core/secrets/redactor.ts';
import { hidden, type Span } from '../core/secrets/rule.ts';
import { printable } from '../core/text/text.ts';

/** Fields in which the clients keep pictures, and reasoning that only their vendor can open. */
const SEALED_FIELD =
  /^(?:signature|(?:thought|thinking)Signature|encrypted_content|reasoningEncryptedContent|reasoningOpaque|encryptedContent|data|base64|image_url|url|uri)$/;
const SEALED_TEXT = /^(?:data:[\w/+.-]+;base64,)?[\w+/=-]+$/;
const LEAST_SEALED = 200;
/** A longer value has its own labels. */
const MAX_LABELLED = 4000;
/** Every record has several of these. Alone, one is no secret. */
const ID_OR_TIME = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$|^\d{4}-\d\d-\d\dT[\d:.]+Z$/;
/** These hold the records together, even if one was also used as a secret. */
const STRUCTURE_FIELD = /^(?:type|role|timestamp|(?:uu)?id)$|(?:_id|Id|ID|Uuid|UUID)$/;
/** Fields by which a record says which file or call it is about. */
const HANDLE_FIELDS = [
  'file_path',
  'filePath',
  'filepath',
  'filename',
  'notebook_path',
  'tool_use_id',
  'call_id',
  'callID',
  'toolCallId',
  'id',
  'path',
];
/** Fields of such a record, at any depth, that hold the file's text. */
const CONTENT_FIELD =
  /^(?:content|text|output|preview|snippet|lines|diff|patch|before|after|original_?file|(?:original|new)Content|fileDiff|(?:old|new)_?(?:string|str|source|text)|file_text|detailedContent)$/i;
const NEWLINE = 0x0a;
const SPACE = 0x20;

export interface Tally {
  secrets: number;
  /** Pictures, the model's reasoning and its signatures. */
  bulkBytes: number;
}

/** Files whose text must not travel. */
export interface Withheld {
  /** Their paths, and the ids of the calls that read them. */
  handles: Set<string>;
  /** What they hold or held. Learning from a part adds what its records show. */
  texts: string[];
}

/** From now on, each of their lines is hidden wherever it is quoted. */
export function learnWithheld({ texts }: Withheld, redactor: Redactor): void {
  for (const text of new Set(texts)) for (const line of text.split('\n')) redactor.learnFetched(line.trim());
}

/** Every part is learnt from before any is scrubbed, since a value may stand bare before it is labelled. */
export function learnFromPart(name: string, content: Buffer, redactor: Redactor, withheld: Withheld): void {
  scrubPart(name, content, redactor, { secrets: 0, bulkBytes: 0 }, withheld);
}

/** Undefined for a file that is no text, and so cannot be redacted. With no redactor, only bulk is taken out. */
export function scrubPart(
  name: string,
  content: Buffer,
  redactor: Redactor | undefined,
  tally: Tally,
  withheld: Withheld,
): Buffer | undefined {
  const scrubberWith = (mark: string): Scrubber => new Scrubber(redactor, mark, withheld);
  if (name.endsWith('.jsonl')) return scrubLines(content, scrubberWith, tally);
  const value = name.endsWith('.json') ? parseJson(content.toString()) : undefined;
  const scrubber = scrubberWith(MARK);
  let scrubbed: string;
  if (value !== undefined) scrubbed = JSON.stringify(scrubber.value(value, ''));
  else if (!redactor) return content;
  else if (isUtf8(content) && !content.includes(0)) scrubbed = scrubber.text(content.toString());
  else return undefined;
  scrubber.addTo(tally);
  return Buffer.from(scrubbed);
}

function scrubLines(content: Buffer, scrubberWith: (mark: string) => Scrubber, tally: Tally): Buffer {
  const scrubbed = Buffer.from(content);
  for (let start = 0; start < content.length; ) {
    const found = content.indexOf(NEWLINE, start);
    const end = found < 0 ? content.length : found;
    scrubLine(scrubbed.subarray(start, end), scrubberWith, tally);
    start = end + 1;
  }
  return scrubbed;
}

/** In place. */
function scrubLine(line: Buffer, scrubberWith: (mark: string) => Scrubber, tally: Tally): void {
  const text = line.toString();
  const record = parseJson(text.trim());
  for (const mark of [MARK, SHORT_MARK, '']) {
    const scrubber = scrubberWith(mark);
    const value = record === undefined ? scrubber.damaged(text) : scrubber.value(record, '');
    if (scrubber.secrets + scrubber.bulkBytes === 0) return;
    const bytes = Buffer.from(record === undefined ? String(value) : JSON.stringify(value));
    if (bytes.length > line.length && mark) continue;
    scrubber.addTo(tally);
    // The padding goes inside the last brace, since the skim knows a whole record by its ends.
    const brace = isObject(record) ? 1 : 0;
    bytes.copy(line.fill(SPACE), 0, 0, bytes.length - brace);
    if (brace) line.write('}', line.length - 1);
    return;
  }
}

/** Field names repeat in every record, and a tool's output is often recorded twice. */
function remembering<T>(judge: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (known.size > 2000) known.clear();
    const verdict = known.get(text) ?? judge(text);
    if (text.length < 16_000) known.set(text, verdict);
    return verdict;
  };
}

const spansIn = remembering(secretsIn);
const mayBeLabel = remembering((key) => RULES.some(({ cue }) => cue.test(`"${key}": "`)));

class Scrubber implements Tally {
  secrets = 0;
  bulkBytes = 0;
  readonly #redactor: Redactor | undefined;
  readonly #mark: string;
  readonly #withheld: Withheld;

  constructor(redactor: Redactor | undefined, mark: string, withheld: Withheld) {
    this.#withheld = withheld;
    this.#redactor = redactor;
    this.#mark = mark;
  }

  addTo(tally: Tally): void {
    tally.secrets += this.secrets;
    tally.bulkBytes += this.bulkBytes;
  }

  value(value: unknown, key: string): unknown {
    if (Array.isArray(value)) return this.#list(value, key);
    if (isObject(value)) return this.#object(value);
    if (typeof value === 'number') return this.#isNamedSecret(key, value) ? 0 : value;
    if (typeof value !== 'string') return value;
    if (value.length >= LEAST_SEALED && SEALED_FIELD.test(key) && SEALED_TEXT.test(value)) return this.#drop(value);
    const text = this.text(value, key);
    if (text !== value || !this.#isNamedSecret(key, value)) return text;
    this.#redactor?.learnValue(value.replace(/^(?:Bearer|Basic|Token) /i, ''));
    return this.#mark;
  }

  text(text: string, field = ''): string {
    if (!this.#redactor) return text;
    const found = ID_OR_TIME.test(text) ? [] : spansIn(text);
    const once = this.#hide(text, STRUCTURE_FIELD.test(field) ? found : this.#redactor.secretsIn(text, field, found));
    // A colour code can stand between a label and its value.
    const plain = printable(once);
    const more =
      plain === once
        ? []
        : this.#redactor.secretsIn(plain, field).filter(({ from, to }) => plain.slice(from, to) !== this.#mark);
    return more.length > 0 ? this.#hide(plain, more) : once;
  }

  /** Records are salvaged from a torn or joined line, so each string in it is read as it would be then. */
  damaged(line: string): string {
    const inStrings = line.replace(/"((?:[^"\\]|\\.){1,100000})"/g, (literal) => {
      const value = parseJson(literal);
      const text = typeof value === 'string' ? this.text(value, 'key') : value;
      return text === value ? literal : JSON.stringify(text);
    });
    return this.text(inStrings);
  }

  /** Puts the mark in place of a file's text, and leaves the record's shape. */
  #withoutContent(value: unknown, key: string): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#withoutContent(item, key));
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([name, field]) => [name, this.#withoutContent(field, name)]),
      );
    if (typeof value !== 'string' || !value || value === this.#mark || !CONTENT_FIELD.test(key)) return value;
    this.#withheld.texts.push(value);
    this.secrets++;
    return this.#mark;
  }

  #isWithheld(object: JsonObject): boolean {
    const { handles } = this.#withheld;
    const names = (one: unknown): boolean =>
      isObject(one) && HANDLE_FIELDS.some((field) => handles.has(String(one[field])));
    // OpenCode keeps a call's input and all that came of it side by side.
    return handles.size > 0 && (names(object) || names(object.input));
  }

  #object(record: JsonObject): JsonObject {
    const object = this.#isWithheld(record) ? (this.#withoutContent(record, '') as JsonObject) : record;
    const isReasoning = object.type === 'thinking' && typeof object.thinking === 'string';
    // pi marks a command that the user kept from the model.
    const isPrivate = object.excludeFromContext === true;
    // A list of settings or headers has each label in a field beside its value.
    const label = [object.name, object.key].find((name) => typeof name === 'string');
    return Object.fromEntries(
      Object.entries(object).map(([key, field]) => {
        if ((isReasoning && key === 'thinking') || key === 'reasoningText') return [key, this.#drop(String(field))];
        if (isPrivate && (key === 'command' || key === 'output')) return [key, this.#drop(String(field))];
        return [this.text(key, 'key'), this.value(field, key === 'value' && typeof label === 'string' ? label : key)];
      }),
    );
  }

  /** A secret may be told only by its neighbours: the lines of a patch, or the words of a command. */
  #list(items: unknown[], key: string): unknown[] {
    const isTexts = items.length > 1 && items.every((item) => typeof item === 'string');
    if (!isTexts || !this.#redactor) return items.map((item) => this.value(item, key));
    const isCommand = items.every((item) => !/\s/.test(item));
    const spans = this.#redactor.secretsIn(items.join(isCommand ? ' ' : '\n'), key);
    let start = 0;
    return items.map((item) => {
      const own = spans
        .map(({ from, to }) => ({ from: Math.max(0, from - start), to: Math.min(item.length, to - start) }))
        .filter(({ from, to }) => from < to);
      start += item.length + 1;
      return own.length > 0 ? this.#hide(item, own) : this.value(item, key);
    });
  }

  #isNamedSecret(key: string, value: string | number): boolean {
    if (!this.#redactor || !mayBeLabel(key) || String(value).length > MAX_LABELLED) return false;
    const label = `${JSON.stringify(key)}: `;
    const isSecret = spansIn(label + JSON.stringify(value)).some(
      ({ from }) => from >= label.length && from <= label.length + 'Bearer '.length + 1,
    );
    if (isSecret) this.secrets++;
    return isSecret;
  }

  #hide(text: string, spans: Span[]): string {
    this.secrets += spans.length;
    return hidden(text, spans, this.#mark);
  }

  #drop(text: string): string {
    this.bulkBytes += Buffer.byteLength(text);
    return '';
  }
}
