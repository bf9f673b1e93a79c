import { bilingual } from '../../core/words/language.ts';

export const briefWords = bilingual(
  {
    summary: 'Print a briefing of an earlier coding-agent session, by default the latest of this project.',
    fields: {
      query: 'brief the session that best matches this topic or question',
      exact: 'with --query, every word must be there as it is written',
    },
  },
  {
    summary:
      'コーディングエージェントの過去のセッションを、引き継ぎメモにまとめて表示します。指定がなければ、このプロジェクトの最新のセッションが対象です。',
    fields: {
      query: '話題や質問に最もよく合うセッションの引き継ぎメモを表示する',
      exact: '--query のすべての語を、そのままの形で含むセッションだけを探す',
    },
  },
);

export const memoryOnlyWords = bilingual(
  {
    title: 'No transcript of this project on this machine',
    lead: 'Only its memory is here, so how the last session ended is not known. Check the branch and the files before you go on.',
  },
  {
    title: 'このマシンには、このプロジェクトの会話記録がありません',
    lead: '残っているのはメモリだけのため、前回のセッションがどう終わったかは分かりません。ブランチとファイルを確認してから作業を続けてください。',
  },
);
