// The grammar of a shell line, in one pass. Any text is accepted: what is left open runs to the end.

export interface Word {
  /** Without its quotes. A variable or a substitution stays as it was written. */
  text: string;
  quoted: boolean;
  /** It holds a variable, a substitution or a brace list, so its value is not known. */
  expands: boolean;
  /** It holds a wildcard outside quotes. */
  glob: boolean;
}

export interface Redirection {
  /** With its descriptor, if it has one: `>`, `2>>`, `2>&`, `<<`. */
  operator: string;
  target: Word;
  /** The text of a here-document. */
  body?: string;
  /** The program got that text as it stands: the shell had nothing to expand or strip. */
  isVerbatim?: boolean;
}

/** A line break and the end of the line are `;`. */
export type Operator = '|' | '&&' | '||' | ';' | '&';

/** A simple command, or with `group` a list in brackets. */
export interface Statement {
  words: Word[];
  redirections: Redirection[];
  /** The lists in its `$(…)` and `<(…)`. */
  substitutions: Statement[][];
  group?: { type: 'subshell' | 'braces' | 'function'; statements: Statement[] };
  next: Operator;
}

const MAX_DEPTH = 12;
const BLANKS = /(?:[ \t\r]|\\\r?\n)+|#[^\n]*/y;
const OPERATOR = /&&|\|\||\|&?|;;?&?|&(?!>)|\n/y;
const REDIRECTION = /(?:\d{0,2}|[&*])(?:<<<|<<-?|>>|>[&|]|<[&>]|[<>](?!\())/y;
const PLAIN = /[^ \t\r\n|&;()<>'"`$\\]+/y;
const PLAIN_IN_QUOTES = /[^"`$\\]+/y;
const ESCAPE_OR_QUOTE = /\\[\s\S]|'/g;
const OPERATORS: Record<string, Operator> = { '&&': '&&', '||': '||', '|': '|', '|&': '|', '&': '&' };
/** Words after which a command begins. */
export const LEADING_KEYWORD = /^(?:if|then|elif|else|while|until|do|!|time)$/;

export function parseShell(line: string): Statement[] {
  return new Parser(line).list(undefined, 0);
}

function emptyStatement(): Statement {
  return { words: [], redirections: [], substitutions: [], next: ';' };
}

class Parser {
  private readonly line: string;
  private at = 0;
  /** Here-documents whose text begins after the next line break. */
  private awaited: { redirection: Redirection; isQuoted: boolean }[] = [];

  constructor(line: string) {
    this.line = line;
  }

  list(closer: ')' | '}' | undefined, depth: number): Statement[] {
    if (depth > MAX_DEPTH) this.at = this.line.length;
    const statements: Statement[] = [];
    let current = emptyStatement();
    let atStart = true;
    let openCases = 0;
    const end = (next: Operator): void => {
      if (current.words.length + current.redirections.length > 0 || current.group) {
        current.next = next;
        statements.push(current);
        current = emptyStatement();
      }
      atStart = true;
    };
    while (this.at < this.line.length) {
      if (this.match(BLANKS)) continue;
      const operator = this.match(OPERATOR);
      if (operator) {
        end(OPERATORS[operator] ?? ';');
        if (operator === '\n') this.hereDocuments();
      } else if (this.skip(')')) {
        if (closer === ')' && openCases === 0) break;
        // What stood before was the pattern of a `case` branch.
        if (current.words[0]?.text !== 'case') current = emptyStatement();
        end(';');
      } else if (this.skip('((')) current.words.push({ ...bare(`((${this.through('))')}))`), expands: true });
      else if (this.skip('()')) current.words = [bare('function')];
      else if (this.skip('(')) current.group = { type: 'subshell', statements: this.list(')', depth + 1) };
      else if (!this.redirection(current, depth)) {
        const word = this.word(current, depth);
        const keyword = word.quoted ? '' : word.text;
        const isFunction = current.words[0]?.text === 'function';
        if (keyword === '}' && atStart && closer === '}') break;
        if (keyword === '{' && (atStart || isFunction)) {
          current.group = { type: isFunction ? 'function' : 'braces', statements: this.list('}', depth + 1) };
          continue;
        }
        current.words.push(word);
        if (!atStart) continue;
        if (keyword === '[[') this.through(']]');
        else if (keyword === 'case') openCases++;
        else if (keyword === 'esac' && openCases > 0) openCases--;
        atStart = LEADING_KEYWORD.test(keyword);
      }
    }
    end(';');
    return statements;
  }

  private redirection(statement: Statement, depth: number): boolean {
    const operator = this.match(REDIRECTION);
    if (!operator) return false;
    this.match(BLANKS);
    const start = this.at;
    const redirection: Redirection = { operator, target: this.word(statement, depth) };
    statement.redirections.push(redirection);
    if (/^\d*<<-?$/.test(operator))
      this.awaited.push({ redirection, isQuoted: /['"\\]/.test(this.line.slice(start, this.at)) });
    return true;
  }

  private hereDocuments(): void {
    for (const { redirection, isQuoted } of this.awaited) {
      const { operator, target } = redirection;
      // An indented delimiter is text, as in a script that holds a here-document of its own.
      const margin = operator.endsWith('-') ? /^\t+|\r$/g : /\r$/;
      const start = this.at;
      let end = start;
      while (this.at < this.line.length && this.through('\n').replace(margin, '') !== target.text) end = this.at;
      const body = this.line.slice(start, end);
      const isClosed = end < this.at;
      redirection.body = body;
      redirection.isVerbatim = operator === '<<' && isClosed && (isQuoted || !/[$`\\]/.test(body));
    }
    this.awaited = [];
  }

  private word(statement: Statement, depth: number): Word {
    const word = bare('');
    if (this.line[this.at + 1] === '(' && /[<>]/.test(this.line[this.at] ?? '')) this.expansion(word, statement, depth);
    for (;;) {
      const plain = this.match(PLAIN);
      if (plain) {
        word.text += plain;
        word.glob ||= /[*?[]/.test(plain);
        word.expands ||= plain.includes('{') && /,|\.\./.test(plain);
      }
      const char = this.line[this.at];
      if (char === '(' && plain?.endsWith('=')) word.text += `${this.through(')')})`;
      else if (plain === '@' && this.opensHereString()) this.hereString(word);
      else if (char === "'") {
        this.at++;
        word.text += this.through("'");
        word.quoted = true;
      } else if (char === '"') this.doubleQuoted(word, statement, depth);
      else if (char === '\\') this.escape(word);
      else if (char === '$' && this.skip("$'")) this.escapedString(word);
      else if (char === '$' || char === '`') this.expansion(word, statement, depth);
      else return word;
    }
  }

  // Nobody escapes a letter in mid-word, so such a backslash belongs to a Windows path.
  private escape(word: Word): void {
    const char = this.line[this.at + 1] ?? '';
    this.at += 2;
    if (word.text && /[\w.\x80-\uffff]/.test(char)) word.text += `\\${char}`;
    else if (char !== '\n') word.text += char;
  }

  private doubleQuoted(word: Word, statement: Statement, depth: number): void {
    word.quoted = true;
    this.at++;
    while (this.at < this.line.length && !this.skip('"')) {
      const plain = this.match(PLAIN_IN_QUOTES);
      if (plain) word.text += plain;
      else if (this.skip('\\')) {
        const char = this.line[this.at++] ?? '';
        if (char !== '\n') word.text += '"`$\\'.includes(char) ? char : `\\${char}`;
      } else this.expansion(word, statement, depth);
    }
  }

  /** `$'…'`, in which a backslash escapes a quote. */
  private escapedString(word: Word): void {
    ESCAPE_OR_QUOTE.lastIndex = this.at;
    let found = ESCAPE_OR_QUOTE.exec(this.line);
    while (found && found[0] !== "'") found = ESCAPE_OR_QUOTE.exec(this.line);
    const end = found?.index ?? this.line.length;
    word.text += this.line.slice(this.at, end).replace(/\\([n'"\\])/g, (_, char) => (char === 'n' ? '\n' : char));
    word.quoted = true;
    this.at = end + 1;
  }

  /** PowerShell's here-document: `@'`, lines of text, and `'@`. */
  private opensHereString(): boolean {
    return /^['"]\r?\n/.test(this.line.slice(this.at, this.at + 3));
  }

  private hereString(word: Word): void {
    const quote = this.line[this.at++];
    word.text = this.through(`\n${quote}@`).trim();
    word.quoted = true;
  }

  private expansion(word: Word, statement: Statement, depth: number): void {
    word.expands = true;
    const start = this.at;
    if (this.skip('$((')) this.through('))');
    else if (this.skip('${')) this.through('}');
    else if (this.skip('`')) this.through('`');
    else if (this.skip('$(') || this.skip('<(') || this.skip('>('))
      statement.substitutions.push(this.list(')', depth + 1));
    else this.at++;
    word.text += this.line.slice(start, this.at);
  }

  private match(pattern: RegExp): string | undefined {
    const start = this.at;
    pattern.lastIndex = start;
    if (!pattern.test(this.line)) return undefined;
    this.at = pattern.lastIndex;
    return this.line.slice(start, this.at);
  }

  private skip(text: string): boolean {
    const isNext = this.line.startsWith(text, this.at);
    if (isNext) this.at += text.length;
    return isNext;
  }

  /** Moves past `closer`, and returns what stood before it. */
  private through(closer: string): string {
    const start = this.at;
    const found = this.line.indexOf(closer, start);
    this.at = found < 0 ? this.line.length : found + closer.length;
    return this.line.slice(start, found < 0 ? undefined : found);
  }
}

function bare(text: string): Word {
  return { text, quoted: false, expands: false, glob: false };
}
