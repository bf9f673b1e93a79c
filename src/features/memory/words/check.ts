import { bilingual } from '../../../core/words/language.ts';

export const checkWords = bilingual(
  {
    summary: 'find broken links and untraceable sources in the memory',
    allWell: 'The memory has no broken link and no untraceable source.',
  },
  {
    summary: 'メモリのリンク切れや、たどれない出典を見つける',
    allWell: 'メモリにリンク切れや、たどれない出典はありません。',
  },
);
