// What a ranked lookup says of its matches.
import { bilingual } from '../../core/words/language.ts';

interface Shortfall {
  /** The words that nothing has. */
  missing: string[];
  closest: { id: string; words: string[] }[];
  isOneProject: boolean;
}

export const lookupWords = bilingual(
  {
    matched: 'Matched',
    missing: 'Words not found: ',
    weak: 'A weak match: it has at most half of the words, so check that it is the session meant.',
    weakShort: 'A weak match.',
    labels: { title: 'Title', branch: 'Branch', file: 'Changed file', month: 'Date' },
    time: {
      latest: (phrase: string, period: string): string => `Read "${phrase}" as ${period}.`,
      during: (phrase: string, period: string): string =>
        `Read "${phrase}" as ${period}; this session was active then.`,
      outside: (phrase: string, period: string): string =>
        `Read "${phrase}" as ${period}. This session is from another time: none from then fits as well.`,
      idle: (phrase: string, period: string): string => `Read "${phrase}" as ${period}. No session was active then.`,
      words: (phrase: string, _period: string): string => `Read "${phrase}" as part of the topic, not as a time.`,
      noneFits: (phrase: string, period: string, ids: string[]): string =>
        `Read "${phrase}" as ${period}. No session fits the other words. The latest then: ${ids.join(', ')}.`,
      hint: 'Try --list for recent sessions, --all for every project, or --exact to take the words as they are.',
    },
    tryLoose: 'With --loose (loose in MCP), other forms of the words and some of them are enough.',
    tooWeak: ({ missing, closest, isOneProject }: Shortfall): string =>
      [
        missing.length > 0 && `Words not found: ${missing.join(', ')}.`,
        closest.length > 0 &&
          `Closest: ${closest.map(({ id, words }) => `${id} (only ${words.join(', ')})`).join('; ')}.`,
        `Try other words, or the language that the work was done in${isOneProject ? ', or --all for every project' : ''}.`,
      ]
        .filter(Boolean)
        .join(' '),
  },
  {
    matched: '一致した箇所',
    missing: '見つからなかった語: ',
    weak: '検索語の半分以下しか一致していません。目的のセッションかどうか確認してください。',
    weakShort: '一致する語はわずかです。',
    labels: { title: 'タイトル', branch: 'ブランチ', file: '変更したファイル', month: '時期' },
    time: {
      latest: (phrase, period) => `「${phrase}」は ${period} と解釈しました。`,
      during: (phrase, period) => `「${phrase}」は ${period} と解釈しました。この期間に動いていたセッションです。`,
      outside: (phrase, period) =>
        `「${phrase}」は ${period} と解釈しましたが、別の時期のこのセッションのほうがよく一致します。`,
      idle: (phrase, period) =>
        `「${phrase}」は ${period} と解釈しました。この期間に動いていたセッションはありません。`,
      words: (phrase) => `「${phrase}」は日時ではなく、話題の一部と解釈しました。`,
      noneFits: (phrase, period, ids) =>
        `「${phrase}」は ${period} と解釈しました。ほかの語に一致するセッションはありません。この期間の最新のセッション: ${ids.join('、')}。`,
      hint: '--list で最近のセッションを、--all で全プロジェクトを確認できます。--exact を付けると語をそのまま探します。',
    },
    tryLoose: '--loose（MCP では loose）を付けると、語形が違う発言や、一部の語だけを含む発言も探せます。',
    tooWeak: ({ missing, closest, isOneProject }) =>
      [
        missing.length > 0 && `見つからなかった語: ${missing.join('、')}。`,
        closest.length > 0 &&
          `近い候補: ${closest.map(({ id, words }) => `${id}（${words.join('、')} のみ一致）`).join('、')}。`,
        `別の語や、作業したときの言語で試してください。${isOneProject ? '--all で全プロジェクトを探せます。' : ''}`,
      ]
        .filter(Boolean)
        .join(''),
  },
);
