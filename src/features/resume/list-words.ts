import { bilingual } from '../../core/words/language.ts';

interface Sought {
  project: string | undefined;
  period: string | undefined;
  query: string | undefined;
  unfinished: boolean | undefined;
}

export const listWords = bilingual(
  {
    summary: 'list recent sessions, and how each one ended',
    fields: {
      query: 'only sessions that fit a topic or question, best first',
      since: 'only sessions active since then, such as 3d, monday or 2026-12-01',
      until: 'only sessions active by then',
      unfinished: 'only unfinished work that no later session took up',
    },
    unfinishedHeading: 'Unfinished sessions',
    matchesHeading: 'Matching sessions, best first',
    noneLeft: ({ project, period, query, unfinished }: Sought): string =>
      `no ${unfinished ? 'unfinished ' : ''}session${project ? ` of ${project}` : ''}${query ? ` about "${query}"` : ''}${period ? ` for ${period}` : ''}`,
  },
  {
    summary: '最近のセッションと、その終わり方を一覧表示する',
    fields: {
      query: '話題や質問に合うセッションを、関連の高い順に表示する',
      since: 'この日時以降に作業したセッションに絞る（例: 3d、月曜、2026-12-01）',
      until: 'この日時までに作業したセッションに絞る',
      unfinished: '未完了のまま引き継がれていないセッションに絞る',
    },
    unfinishedHeading: '未完了のセッション',
    matchesHeading: '該当するセッション（関連の高い順）',
    noneLeft: ({ project, period, query, unfinished }) =>
      `${project ? `${project} に` : ''}${query ? `「${query}」に関する` : ''}${unfinished ? '未完了の' : ''}セッションはありません${period ? `（${period}）` : ''}`,
  },
);
