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
    labels: { title: 'Title', branch: 'Branch', file: 'Changed file', month: 'Month' },
    tryLoose: 'With --loose (`loose` in MCP), other forms of the words and some of them are enough.',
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
    tryLoose: '--loose（MCP では `loose`）を付けると、語形が違う発言や、一部の語だけを含む発言も探せます。',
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
