import { bilingual } from '../../../core/words/language.ts';

export const lineageWords = bilingual(
  {
    summary: "list a note's anchors",
    fields: {
      note: "the note's name",
      deep: 'quote what was said then',
    },
  },
  {
    summary: 'ノートの出典（lineage 行）を一覧表示する',
    fields: {
      note: 'ノートの名前',
      deep: '当時の会話も引用する',
    },
  },
);
