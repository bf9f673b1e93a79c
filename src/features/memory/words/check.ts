import { bilingual } from '../../../core/words/language.ts';

export const checkWords = bilingual(
  {
    summary: 'find broken links and untraceable sources in the memory',
  },
  {
    summary: 'メモリのリンク切れや、たどれない出典を見つける',
  },
);
