// Finds the words of a question in a text, in any inflection and inside identifiers.
import { stem } from 'porter2';
import { fold } from '../text/fold.ts';
import { printable } from '../text/text.ts';
import { hasPhrase } from './match.ts';
import { parseTerms, type Span, type Term } from './terms.ts';
import { type Word, wordsOf } from './tokens.ts';

/** One form of a word, which is counted on its own. */
interface Clue {
  word: number;
  form: string;
  stem: string;
  /** How much of its word it is. */
  share: number;
}

interface Likeness {
  clue: number;
  strength: number;
}

export interface Place extends Span, Likeness {}

/** How often a text has each clue, and then each pair of neighbouring words. */
export type Counts = number[];

/** `authentication` is worth this much of an `auth`. A shorter word would begin too many others. */
const LONGER_WORD = { strength: 0.5, fromLength: 4 };
/** Words that are neighbours in the question count once more where they are this close in a text. */
const PAIR = { characters: 16, share: 0.3 };
const UNSPACED = /^[\u30a0-\u9fff々\uf900-\ufaff\ud840-\ud8bf]/;
const LETTER = /[a-z\d\xc0-\u1fff\uac00-\ud7a3]/;
const LETTERS = new RegExp(`${LETTER.source}+`, 'y');
const PART = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|\d+/y;
const PART_START = /(?<=[a-z\d])[A-Z]|(?<=[A-Z])[A-Z][a-z]{2}/y;

export class Topic {
  readonly words: Word[];
  /** What each of the counts weighs. */
  readonly shares: number[];
  private readonly clues: Clue[];
  private readonly phrases: Term[];
  private readonly beginnings: RegExp;
  private readonly known = new Map<string, Likeness[]>();

  constructor(query: string) {
    this.words = wordsOf(printable(query));
    this.clues = this.words.flatMap(({ forms }, word) =>
      forms.map((form, index) => ({ word, form, stem: stemOf(form), share: index === 0 ? 1 : 1 / (forms.length - 1) })),
    );
    this.shares = [...this.clues.map(({ share }) => share), ...this.words.slice(1).map(() => PAIR.share)];
    const terms = parseTerms(query.replace(/[\s?？。.!！]+$/, ''));
    const quoted = terms.filter((term) => term.length > 1);
    this.phrases = quoted.length > 0 ? quoted : [terms.flat()];
    // Forms hold only letters and digits, so none needs escaping.
    this.beginnings = new RegExp(this.clues.map(beginningOf).join('|') || '(?!)', 'g');
  }

  /** Undefined if the text has none of the words. */
  count(text: string): Counts | undefined {
    const places = this.placesIn(text);
    if (places.length === 0) return undefined;
    const counts = this.shares.map(() => 0);
    const add = (index: number, amount: number): void => {
      counts[index] = (counts[index] ?? 0) + amount;
    };
    let last = { word: 0, to: -Infinity };
    for (const { clue, strength, from, to } of places) {
      const word = this.clues[clue]?.word ?? 0;
      add(clue, strength);
      if (Math.abs(word - last.word) === 1 && from - last.to <= PAIR.characters)
        add(this.clues.length + Math.min(word, last.word), 1);
      last = { word, to };
    }
    return counts;
  }

  /** Whether the text has the question word for word, or else all that it quotes. */
  isSaidIn(text: string, counts: Counts): boolean {
    const isQuoted = this.phrases.flat().length < this.words.length;
    if (!isQuoted && !this.clues.every(({ share }, index) => share < 1 || counts[index])) return false;
    return this.phrases.every((phrase) => hasPhrase(text, phrase));
  }

  /** The words that these counts show, whole or in all their parts. */
  wordsIn(counts: Counts): Word[] {
    return this.words.filter((_, word) => {
      const [whole, ...parts] = this.clues.flatMap((clue, index) => (clue.word === word ? [counts[index]] : []));
      return whole || (parts.length > 0 && parts.every(Boolean));
    });
  }

  /** Where a whole word stands in the counts. */
  clueOf({ forms: [whole] }: Word): number {
    return this.clues.findIndex(({ form, share }) => form === whole && share === 1);
  }

  /** In order. Offsets are into the text's fold. */
  placesIn(text: string): Place[] {
    const folded = fold(text);
    const cased = folded.length === text.length ? text : folded;
    const places: Place[] = [];
    const { beginnings } = this;
    beginnings.lastIndex = 0;
    for (let found = beginnings.exec(folded); found; found = beginnings.exec(folded)) {
      const from = found.index;
      beginnings.lastIndex = from + 1;
      if (UNSPACED.test(found[0])) places.push(...this.unspacedAt(folded, from));
      else if (!LETTER.test(folded.charAt(from - 1)) || endOf(PART_START, cased, from) > from)
        places.push(...this.spacedAt(folded, cased, from));
    }
    return places;
  }

  private unspacedAt(folded: string, from: number): Place[] {
    return this.clues.flatMap(({ form }, clue) =>
      folded.startsWith(form, from) ? [{ clue, strength: 1, from, to: from + form.length }] : [],
    );
  }

  /** Tries the first part of an identifier, and the rest of it as one word. */
  private spacedAt(folded: string, cased: string, from: number): Place[] {
    const end = endOf(LETTERS, folded, from);
    const partEnd = endOf(PART, cased, from);
    const at = (to: number): Place[] =>
      this.likenessesOf(folded.slice(from, to)).map(({ clue, strength }) => ({ clue, strength, from, to }));
    const hasPart = partEnd > from && partEnd < end && folded.charCodeAt(partEnd) < 0x80;
    if (!hasPart) return at(end);
    const part = at(partEnd);
    return [...part, ...at(end).filter(({ clue }) => !part.some((place) => place.clue === clue))];
  }

  private likenessesOf(word: string): Likeness[] {
    let likenesses = this.known.get(word);
    if (!likenesses) {
      const own = stemOf(word);
      likenesses = this.clues.flatMap(({ form, stem }, clue) => {
        if (stem === own) return [{ clue, strength: 1 }];
        const root = stem.length > LONGER_WORD.fromLength ? stem : form;
        const isLonger = root.length >= LONGER_WORD.fromLength && word.startsWith(root);
        return isLonger ? [{ clue, strength: LONGER_WORD.strength }] : [];
      });
      // A slice would keep its whole message alive.
      this.known.set(Buffer.from(word).toString(), likenesses);
    }
    return likenesses;
  }
}

/** The stemmer knows only the American -ize. */
function stemOf(word: string): string {
  return stem(word.replace(/(?<=.{3})is(?=(?:e[drs]?|ing|ations?)$)/, 'iz'));
}

/** What every inflection of a clue begins with: `tr` for try, tries and tried. */
function beginningOf({ form, stem }: Clue): string {
  let length = 1;
  while (length < stem.length && stem[length] === form[length]) length++;
  return form.slice(0, length).replace(/(?<=..)(?:[ie]|i[sz])$/, '');
}

function endOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : from;
}
