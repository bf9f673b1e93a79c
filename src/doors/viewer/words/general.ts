import type { Agent, Reason } from '../../../core/model/briefing.ts';
import type { Language } from '../../../core/words/language.ts';

const en = {
  lang: 'en' as Language,
  otherLanguage: '日本語',
  skip: 'Skip to the content',
  sessions: 'Sessions',
  search: 'Search',
  usage: 'Usage',
  memory: 'Memory',
  connections: 'Connections',
  nothing: 'Nothing here yet.',
  states: {
    completed: 'completed',
    interrupted: 'interrupted',
    error_cascade: 'API error',
    abandoned: 'no reply',
    failed: 'failed',
  } satisfies Record<Reason | Agent['state'], string>,
  previous: '← Previous',
  next: 'Next →',
  last: 'Last',
  allProjects: 'All projects',
  show: 'Show',
  noSuchPage: 'There is no such page.',
};

export type Words = typeof en;

const ja: Words = {
  lang: 'ja',
  otherLanguage: 'English',
  skip: '本文へ移動',
  sessions: 'セッション',
  search: '検索',
  usage: '使用量',
  memory: 'メモリ',
  connections: '接続',
  nothing: 'まだ何もありません。',
  states: {
    completed: '完了',
    interrupted: '中断',
    error_cascade: 'API エラー',
    abandoned: '返答なし',
    failed: '失敗',
  },
  previous: '← 前へ',
  next: '次へ →',
  last: '最後へ',
  allProjects: 'すべてのプロジェクト',
  show: '表示',
  noSuchPage: 'ページが見つかりません。',
};

export function wordsFor(language: string | undefined): Words {
  return /^ja/i.test(language ?? '') ? ja : en;
}
