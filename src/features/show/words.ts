import { bilingual } from '../../core/words/language.ts';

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
