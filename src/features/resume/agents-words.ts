import { bilingual } from '../../core/words/language.ts';

export const agentsWords = bilingual(
  {
    summary: "list a session's subagents, with their results and changed files",
    fields: {
      retry: 'print a packet to relaunch each unfinished or failed one',
      out: 'save each result and each packet to a file of its own',
      exact: 'with --query, every word must be there as it is written',
    },
  },
  {
    summary: 'サブエージェントを、結果や変更したファイルとともに一覧表示する',
    fields: {
      retry: '未完了のものや失敗したものについて、再実行用の指示書を出力する',
      out: '結果と指示書を、1 件ずつファイルに保存する',
      exact: '--query のすべての語を、そのままの形で含むセッションだけを探す',
    },
  },
);
