import { bilingual } from '../../../core/words/language.ts';

export const checkWords = bilingual(
  {
    summary: "check the memory's links, index and anchors",
  },
  {
    summary: 'メモリのリンク、索引、出典を検査する',
  },
);
