// Cuts a question into the words that are worth looking for.
import { fold } from '../text/fold.ts';
import { ASKING, GRAMMAR } from './stop-words.ts';

export interface Word {
  /** As it was typed. */
  text: string;
  /** Folded. The whole word comes first, then the parts of a compound such as `cartTotal`. */
  forms: [string, ...string[]];
  /** Whether a session that lacks it is any less likely to be the one. */
  isTelling: boolean;
}

const KANJI = String.raw`\p{sc=Han}`;
const KATAKANA = String.raw`\p{sc=Katakana}`;
const RUN = new RegExp(
  String.raw`(${KANJI}+)|(${KATAKANA}[${KATAKANA}ー]*)|(?:(?![${KANJI}${KATAKANA}\p{sc=Hiragana}ー])[\p{L}\p{N}\p{M}])+`,
  'gu',
);
const ASCII_RUN = /[a-z\d]+/gi;
const CASE_CHANGE = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
/** Hiragana other than a particle, which makes the kanji before it the stem of a verb or an adjective. */
const INFLECTION = /^(?![のをがはにとでもへや])[ぁ-ん]/;
/** Bounds the work when a whole document is pasted as the question. */
const MAX_WORDS = 64;

export function wordsOf(query: string): Word[] {
  const text = query.replace(/[\uff01-\uffee]+/g, (run) => run.normalize('NFKC')).normalize('NFC');
  // Patterns of scripts take milliseconds to compile.
  const runs = [...text.matchAll(/[\x80-\uffff]/.test(text) ? RUN : ASCII_RUN)];
  const words = runs.flatMap(({ 0: run, 1: kanji, 2: katakana, index }) => {
    if (kanji) return kanjiWords(run, text.slice(index + run.length));
    return [wordOf(run, katakana ? katakanaParts(run) : run.split(CASE_CHANGE))];
  });
  const distinct = new Map(words.map((word) => [word.forms[0], word]));
  const kept = [...distinct.values()]
    .filter(({ text, forms }) => text === 'May' || !GRAMMAR.has(forms[0]))
    .slice(0, MAX_WORDS);
  return kept.some(({ isTelling }) => isTelling) ? kept : kept.map((word) => ({ ...word, isTelling: true }));
}

function wordOf(text: string, parts: string[] = []): Word {
  const forms: Word['forms'] = [formOf(text), ...(parts.length > 1 ? parts.map(formOf) : [])];
  return { text, forms, isTelling: !ASKING.has(forms[0]) };
}

/** サーバー is also written サーバ. */
function formOf(text: string): string {
  return fold(text).replace(/(?<=...)ー$/, '');
}

function kanjiWords(run: string, following: string): Word[] {
  const words = (run.length > 2 ? segmentsOf(run) : [run]).map((text) => wordOf(text));
  // A lone kanji tells little unless it is a noun of its own.
  const isNoun = words.length === 1 && !INFLECTION.test(following);
  return words.map((word) => (word.text.length > 1 || isNoun ? word : { ...word, isTelling: false }));
}

/** The dictionary cuts a word that it does not know into scraps, which would match anything. */
function katakanaParts(run: string): string[] {
  const parts = run.length > 4 ? segmentsOf(run) : [];
  return parts.every((part) => part.length > 1) ? parts : [];
}

let segmenter: Intl.Segmenter | undefined;

function segmentsOf(run: string): string[] {
  segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
  return [...segmenter.segment(run)].map(({ segment }) => segment);
}
