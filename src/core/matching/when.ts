// Finds the time that a question names. What it means is left to the time parser.
import { type Period, parseSpan } from '../time.ts';
import { ASKING } from './stop-words.ts';
import { wordsOf } from './tokens.ts';

export interface When {
  phrase: string;
  period: Period;
  /** The question without the time. Absent if only filler is left. */
  topic: string | undefined;
  /** The phrase with the word after it, which together may be a name: `Monday report`, `今日の一言`. */
  name: string | undefined;
  /** It stands directly before that word, as part of a name does. */
  isModifier: boolean;
}

const WEEKDAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const ORDINAL = String.raw`\d\d?(?:st|nd|rd|th)?`;
const ENGLISH_DAY = [
  '(?:the )?day before yesterday|yesterday|today',
  `(?:last |this )?${WEEKDAY}(?: (?:last|this) week)?`,
  String.raw`(?:${MONTH}\.? ${ORDINAL}|${ORDINAL} ${MONTH})(?:,? \d{4})?`,
  String.raw`\d{4}-\d\d?-\d\d?|\d{4}/\d\d?/\d\d?`,
].join('|');
const ENGLISH = [
  `(?:${ENGLISH_DAY})(?: (?:morning|afternoon|evening|night))?`,
  'this (?:morning|afternoon|evening|week|month)|last (?:night|weekend|week|month)|the weekend|tonight',
  String.raw`(?:\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten) (?:hour|day|week|month)s? ago`,
].join('|');
const JAPANESE_DAY = [
  '一昨日|おととい|おとつい|昨日|きのう(?!ち)|今日|本日|きょう(?=[のはや]|$)',
  '(?:(?:今|先[々先]?)週の?)?[月火水木金土日]曜日?',
  String.raw`(?:\d{4}年)?\d\d?月\d\d?日`,
].join('|');
const JAPANESE = [
  `(?:${JAPANESE_DAY})(?:の?(?:朝|午前中?|午後|夕方|夜|晩)(?![一-龠]))?`,
  '今朝|けさ(?=[のはや]|$)|今夜|今晩|昨夜|昨晩|ゆうべ|先?週末|(?:今|先[々先]?)[週月]',
  String.raw`(?:\d{1,3}|[一二三四五六七八九十])(?:時間|日|週間?|[かヶケカヵ]月)前`,
  String.raw`(?:\d{4}年)?\d\d?月(?=[のに]|$)`,
].join('|');
/** A word inside an identifier, a path, a call or a version number is no time. */
const PHRASE = new RegExp(
  String.raw`(?<![\w./\\@#$-])(?:${ENGLISH})(?![\w(/\\]|[.-]\w)|(?<![\d毎一二三四五六七八九十])(?:${JAPANESE})`,
  'gi',
);
/** As in "node 20 may crash". */
const VERB = /^(?:\d+ (?:may|march)|(?:may|march) \d+)$/;
const TODAY = /^(?:today|今日|本日|きょう)$/i;
/** People remember the day better than the hour, so the hour is passed over. */
const TIME_OF_DAY = /^ ?(?:(?:at|around) \d\d?(?::\d\d)? ?(?:[ap]m)?\b|\d\d?時(?!間)(?:\d\d?分|半)?)/i;
const QUOTED = /"[^"]*"|“[^“”]*”|`[^`]*`|「[^「」]*」|『[^『』]*』/g;
const NEXT_WORD = /^(?:['’]s |の| )?(?:[a-z]+|[一-龠々]+|[ァ-ー]+)/i;
/** These make a time the edge of a period, or one that comes round. */
const NOT_THEN = { before: /\b(?:every|each|next|before|until|after) $/i, after: /^(?:まで|以前|より前)/ };
const SINCE = { before: /\bsince $/i, after: /^(?:以降|以来|から)/ };
/** Beside a time, these only ask for the work of that time. */
const FILLER = new Set(
  `back carry doing finish go going happened keep latest left let lets one pick recap resume rest show start started stopped task tasks tell today unfinished remaining recent summary summarize resuming continuing progress
  今日 本日 引 継 引継 途中 再開 続行 内容 最後 最新 仕事 状況 確認 残 進 教 見 願 分 頃 中 タスク`.split(/\s+/),
);

export function whenIn(query: string, now: number): When | undefined {
  const text = query.replace(/[\uff01-\uffee]+/g, (run) => run.normalize('NFKC')).replace(/\s+/g, ' ');
  const unquoted = text.replace(QUOTED, (quote) => '"'.repeat(quote.length));
  // In 「今日は昨日の続き」 and "today, go on with Monday's work", today is when the user asks.
  const found = [...unquoted.matchAll(PHRASE)].filter(([phrase]) => !VERB.test(phrase));
  const past = found.filter(([phrase]) => !TODAY.test(phrase));
  for (const { 0: phrase, index } of past.length > 0 ? past : found) {
    const [before, after] = [text.slice(0, index), text.slice(index + phrase.length)];
    const span = parseSpan(phrase, now);
    if (!span || NOT_THEN.before.test(before) || NOT_THEN.after.test(after)) continue;
    const isOpen = SINCE.before.test(before) || SINCE.after.test(after);
    const following = after
      .replace(SINCE.after, '')
      .replace(/^(?:['’]s\b|の)/, '')
      .replace(TIME_OF_DAY, '');
    const topic = `${before.replace(SINCE.before, '')} ${following}`.trim();
    const [next = ''] = NEXT_WORD.exec(after) ?? [];
    return {
      phrase: `${SINCE.before.exec(before)?.[0] ?? ''}${phrase}${SINCE.after.exec(after)?.[0] ?? ''}`,
      period: isOpen ? { from: span.from, to: Infinity } : span,
      topic: hasTopic(topic) ? topic : undefined,
      name: hasTopic(next) ? phrase + next : undefined,
      isModifier: !/^['’の]/.test(next) && !/(?:ago|前)$/i.test(phrase),
    };
  }
  return undefined;
}

function hasTopic(text: string): boolean {
  return wordsOf(text).some(({ forms: [form] }) => !ASKING.has(form) && !FILLER.has(form));
}
