import { bilingual } from '../../core/words/language.ts';
import type { ShownResult } from './types.ts';

export const showWords = bilingual(
  {
    summary: 'read a message, a turn or a whole session',
    fields: {
      target: "a reference from a briefing or a search, such as 4d5611e5:gjj; a session's id; or ID@TIME",
      view: 'how much to show, from least to most',
      turn: 'show this turn, or a range such as 3-5',
      session: "the session's id or path, if the target alone does not find it",
    },
  },
  {
    summary: '発言やターン、セッション全体を読み返す',
    fields: {
      target: '引き継ぎメモや検索結果にある参照（例: 4d5611e5:gjj）、セッション ID、または「ID@日時」',
      view: '表示の詳しさ。後のものほど詳しい',
      turn: '表示するターン（3-5 のような範囲も可）',
      session: 'target だけでは見つからないときに、セッションの ID か記録ファイルのパスを指定する',
    },
  },
);

export const exchangeWords = bilingual(
  {
    resultOf: 'Result of ',
    noResult: 'No result is recorded for ',
    noOutput: 'no output',
    outcomes: {
      ok: '',
      failed: 'failed',
      refused: 'refused',
      stopped: 'stopped',
      lost: 'effect unknown',
      background: 'went on in the background',
    } satisfies Record<ShownResult['outcome'], string>,
  },
  {
    resultOf: '次の呼び出しの結果: ',
    noResult: '結果が記録されていない呼び出し: ',
    noOutput: '出力なし',
    outcomes: {
      ok: '',
      failed: '失敗',
      refused: '拒否',
      stopped: '途中で停止',
      lost: '実行されたか不明',
      background: 'バックグラウンドで続行',
    },
  },
);
