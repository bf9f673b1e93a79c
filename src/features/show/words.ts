import { bilingual } from '../../core/words/language.ts';
import type { ShownResult } from './types.ts';

export const showWords = bilingual(
  {
    summary: 'read back a record, a turn or a session',
    fields: {
      target: 'a ref, a session id, or SESSION@TIME',
      view: 'how much to show',
      turn: 'the turn, or the range N-M, that a section shows',
      session: "the session's id or path, if the target alone does not find it",
    },
  },
  {
    summary: 'レコード、ターン、セッションを読み返す',
    fields: {
      target: '参照、セッション ID、または「セッション ID@日時」',
      view: '表示の詳しさ',
      turn: '表示するターン（範囲は N-M）',
      session: '対象だけでは見つからないときの、セッション ID か記録ファイルのパス',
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
