import type { Problem } from '../../../core/errors.ts';
import type { Bilingual } from '../../../core/words/language.ts';

interface WritingWords {
  setAside(path: string): string;
  rulesAtRisk: Problem;
}

export const writingWords: Bilingual<WritingWords> = {
  en: {
    setAside: (path) => `a file no longer goes on from its archived copy, so both are kept; the other one is ${path}`,
    rulesAtRisk: {
      message: 'this text would change or hide a decision that the user confirmed',
      hint: 'Look for a code fence or comment that is never closed, in the text or in the document. Nothing was written.',
    },
  },
  ja: {
    setAside: (path) =>
      `アーカイブ済みの内容とつながらないファイルがあったため、両方を残しました。もう一方の保存先: ${path}`,
    rulesAtRisk: {
      message: 'この内容を書き込むと、確定済みの決定が変わるか、読めなくなります',
      hint: '入力や文書に、閉じていないコードブロックやコメントがないか確認してください。書き込みは中止しました。',
    },
  },
};
