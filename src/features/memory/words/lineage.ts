import { bilingual } from '../../../core/words/language.ts';

export const lineageWords = bilingual(
  {
    summary: 'find the conversations that a note in the memory came from',
    fields: {
      note: "the note's name, such as decisions",
      deep: 'quote what was said then',
    },
  },
  {
    summary: 'メモリの文書の元になった会話をたどる',
    fields: {
      note: '文書の名前（decisions など）',
      deep: '当時の会話も引用する',
    },
  },
);
