import { bilingual } from '../../core/words/language.ts';

export const hookWords = bilingual(
  {
    clock: (time: string, gap: string | undefined, tokens: number | undefined): string =>
      `It is ${time}.${gap ? ` The last message was ${gap}.` : ''}${tokens ? ` About ${tokens} tokens of context are in use.` : ''}`,
  },
  {
    clock: (time, gap, tokens) =>
      `現在時刻は ${time} です。${gap ? `前回のメッセージは${/^\d/.test(gap) ? ' ' : ''}${gap}です。` : ''}${tokens ? `コンテキストの使用量は約 ${tokens} トークンです。` : ''}`,
  },
);
