import { bilingual } from '../../core/words/language.ts';

export const searchWords = bilingual(
  {
    summary: 'search what was said in this project, or with --all in every project',
    fields: {
      terms: 'words that must all be there; put a phrase in quotes',
      loose: 'take a topic or a question, and rank the messages that have some of its words',
      tools: 'search tool calls and their output too',
      since: 'only since then, such as 2026-12-01, 3d or yesterday',
      until: 'only until then; a day is included whole',
      role: 'only this speaker',
      branch: 'only what was said on this git branch',
      context: 'show this many messages before and after each hit',
      session: 'only this session',
    },
  },
  {
    summary: 'このプロジェクトの会話を検索する（--all で全プロジェクト）',
    fields: {
      terms: '検索語。すべてを含む発言を探す（引用符で囲むとフレーズ検索）',
      loose: '話題や質問で探す。一部の語だけを含む発言も、関連の高い順に表示する',
      tools: 'ツールの呼び出しと出力も検索する',
      since: 'この日時以降に絞る（例: 2026-12-01、2026年12月1日、3d、昨日）',
      until: 'この日時までに絞る（日付だけなら、その日の終わりまで）',
      role: '発言者で絞る',
      branch: 'git のブランチで絞る',
      context: '検索結果の前後に表示するメッセージの数',
      session: 'このセッションだけを検索する',
    },
  },
);
