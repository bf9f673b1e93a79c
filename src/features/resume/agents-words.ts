import { bilingual } from '../../core/words/language.ts';

export const agentsWords = bilingual(
  {
    summary: "list a session's subagents, with their results and changed files",
    fields: {
      retry: 'print a prompt to restart each unfinished or failed one',
      out: 'save each result and each prompt to a file of its own',
    },
  },
  {
    summary: 'サブエージェントの結果と、変更したファイルを一覧表示する',
    fields: {
      retry: '未完了のものや失敗したものについて、再実行用の指示書を出力する',
      out: '結果と指示書を、1 件ずつファイルに保存する',
    },
  },
);
