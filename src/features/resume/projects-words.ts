import { bilingual } from '../../core/words/language.ts';

export const projectsWords = bilingual(
  {
    summary: 'list the projects that have sessions',
    fields: {
      limit: 'how many projects to list (default: all)',
    },
  },
  {
    summary: 'セッションのあるプロジェクトを一覧表示する',
    fields: {
      limit: '表示するプロジェクトの数（既定: すべて）',
    },
  },
);
