import { bilingual } from '../../core/words/language.ts';

export const archiveWords = bilingual(
  {
    summary: "keep a compressed copy of the project's sessions, secrets and all",
    fields: {
      forget: "remove one session's copy",
    },
  },
  {
    summary: 'プロジェクトの記録を圧縮して保存する（秘密情報は伏せない）',
    fields: {
      forget: '指定したセッションのコピーを削除する',
    },
  },
);
