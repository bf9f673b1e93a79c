// The tool calls in a code-mode script, as far as its literals show them. Nothing is run.
import { isObject, type JsonObject } from '../../core/io/json-lines.ts';

export interface ToolCall {
  tool: string;
  /** A part that the script computes is undefined, or inside a template stays as it was written. */
  input: unknown;
}

/** A quote that is never closed ends with its line, so that one in a regular expression spoils little. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?|`[^`\\]*(?:\\[\s\S][^`\\]*)*`?|[\w$]+|=>|\S/g;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };
const OPENERS = new Set(['(', '[', '{']);
const CLOSERS = new Set([')', ']', '}']);
const MAX_DEPTH = 20;
/** Bounds on what loops and joined texts can make of a short script. */
const MAX_STEPS = 200_000;
const MAX_TEXT = 4_000_000;

export function toolCallsIn(source: string): ToolCall[] {
  const reader = new ScriptReader((source.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token)));
  return reader.read();
}

/** Follows constants, and loops over literal lists. A span of tokens is `from` up to but not including `to`. */
class ScriptReader {
  private readonly tokens: string[];
  /** Where each bracket is closed. */
  private readonly closers = new Map<number, number>();
  private readonly names = new Map<string, unknown>();
  private readonly calls: ToolCall[] = [];
  private steps = 0;
  private joined = 0;

  constructor(tokens: string[]) {
    this.tokens = tokens;
    const open: number[] = [];
    for (const [index, token] of tokens.entries()) {
      if (OPENERS.has(token)) open.push(index);
      else if (CLOSERS.has(token)) this.closers.set(open.pop() ?? -1, index);
    }
  }

  read(): ToolCall[] {
    this.walk(0, this.tokens.length, 0);
    return this.calls;
  }

  private walk(from: number, to: number, depth: number): void {
    for (let at = from; at < to && this.steps++ < MAX_STEPS; at++) {
      const token = this.tokens[at] ?? '';
      const second = this.tokens[at + 1] ?? '';
      const third = this.tokens[at + 2] ?? '';
      if (third === '=' && /^(?:const|let|var)$/.test(token)) this.names.set(second, this.value(at + 3, 0));
      else if (token === 'tools' && second === '.' && this.tokens[at + 3] === '(')
        this.calls.push({ tool: third, input: this.value(at + 4, 0) });
      const loop = depth < MAX_DEPTH ? this.loopAt(at) : undefined;
      if (!loop || !Array.isArray(loop.list)) continue;
      for (const element of loop.list) {
        if (this.steps++ > MAX_STEPS) return;
        this.bind(loop.variable, element);
        this.walk(loop.from, loop.to, depth + 1);
      }
      at = loop.to - 1;
    }
  }

  /** `for (const x of list) …`, `list.map(x => …)` or `list.forEach(…)`. */
  private loopAt(at: number): { list: unknown; variable: number; from: number; to: number } | undefined {
    const { tokens } = this;
    if (tokens[at] === 'for' && tokens[this.after(at + 3)] === 'of') {
      const from = this.after(at + 1);
      const to = tokens[from] === '{' ? this.after(from) : this.next(';', from, tokens.length);
      return { list: this.value(this.after(at + 3) + 1, 0), variable: at + 3, from, to };
    }
    const dot = this.after(at);
    if (tokens[dot] !== '.' || !/^(?:map|forEach)$/.test(tokens[dot + 1] ?? '') || tokens[dot + 2] !== '(')
      return undefined;
    const head = tokens[dot + 3] === 'async' ? dot + 4 : dot + 3;
    const variable = tokens[head] === '(' ? head + 1 : head;
    return { list: this.atom(at, 0), variable, from: head, to: this.after(dot + 2) };
  }

  private bind(at: number, value: unknown): void {
    const opener = this.tokens[at] ?? '';
    if (!OPENERS.has(opener)) this.names.set(opener, value);
    for (const [index, start] of this.parts(at).entries()) {
      const name = this.tokens[start] ?? '';
      this.names.set(name, member(value, opener === '[' ? String(index) : name));
    }
  }

  /** A literal or a name, with the members that are taken from it and the texts that are added to it. */
  private value(start: number, depth: number): unknown {
    if (depth > MAX_DEPTH || this.steps++ > MAX_STEPS) return undefined;
    const { tokens } = this;
    const isRaw = tokens[start] === 'String' && tokens[start + 2] === 'raw';
    let value = isRaw ? tokens[start + 3]?.slice(1, -1) : this.atom(start, depth);
    let at = isRaw ? start + 4 : this.after(start);
    while (tokens[at] === '.') {
      const key = tokens[at + 1] ?? '';
      const isJoin = key === 'join' && Array.isArray(value) && value.every((part) => typeof part === 'string');
      const separator = isJoin ? this.atom(at + 3, depth) : undefined;
      value = Array.isArray(value) && typeof separator === 'string' ? this.join(value, separator) : member(value, key);
      at = tokens[at + 2] === '(' ? this.after(at + 2) : at + 2;
    }
    if (tokens[at] !== '+' || typeof value !== 'string') return value;
    const added = this.value(at + 1, depth + 1);
    return this.join([value, isScalar(added) ? String(added) : '…'], '');
  }

  private atom(at: number, depth: number): unknown {
    const token = this.tokens[at] ?? '';
    if (token === '[') return this.parts(at).map((start) => this.value(start, depth + 1));
    if (token === '{') return this.object(at, depth);
    if (token.startsWith('`')) return this.template(token.slice(1, -1));
    if (isText(token)) return decoded(token.slice(1, -1));
    return /^\d/.test(token) ? Number(token.replaceAll('_', '')) : this.names.get(token);
  }

  private object(at: number, depth: number): JsonObject {
    const entries = this.parts(at).flatMap((start): [string, unknown][] => {
      const key = this.tokens[start] ?? '';
      const spread = key === '.' ? this.value(start + 3, depth + 1) : undefined;
      if (isObject(spread)) return Object.entries(spread);
      const value = this.value(this.tokens[start + 1] === ':' ? start + 2 : start, depth + 1);
      return [[isText(key) ? key.slice(1, -1) : key, value]];
    });
    this.steps += entries.length;
    return Object.fromEntries(entries);
  }

  private template(body: string): string {
    return body.replace(/\\u[0-9a-fA-F]{4}|\\[\s\S]|\$\{([^${}]{1,200})\}/g, (whole, expression?: string) => {
      if (expression === undefined) return decoded(whole);
      const [name = '', ...keys] = expression.trim().split('.');
      const value = keys.reduce(member, this.names.get(name));
      return (isScalar(value) ? this.join([String(value)], '') : undefined) ?? whole;
    });
  }

  private join(texts: string[], separator: string): string | undefined {
    this.joined += texts.reduce((length, text) => length + text.length + separator.length, 0);
    return this.joined < MAX_TEXT ? texts.join(separator) : undefined;
  }

  /** Where each of the comma-separated parts inside a bracket begins. */
  private parts(opener: number): number[] {
    const end = this.closers.get(opener) ?? opener;
    const starts: number[] = [];
    for (let at = opener + 1; at < end; at = this.next(',', at, end) + 1) starts.push(at);
    return starts;
  }

  /** The next such token outside any bracket. */
  private next(token: string, from: number, to: number): number {
    let at = from;
    while (at < to && this.tokens[at] !== token && this.steps++ < MAX_STEPS) at = this.after(at);
    return at;
  }

  /** Past a token, or past all that it opens. */
  private after(at: number): number {
    return (this.closers.get(at) ?? at) + 1;
  }
}

function isText(token: string): boolean {
  return /^["'`]/.test(token);
}

function isScalar(value: unknown): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}

function member(value: unknown, key: string): unknown {
  return typeof value === 'object' && value && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined;
}

function decoded(body: string): string {
  return body.replace(/\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|([\s\S]))/g, (_, wide, narrow, letter) =>
    letter === undefined ? String.fromCharCode(Number.parseInt(wide ?? narrow, 16)) : (ESCAPES[letter] ?? letter),
  );
}
