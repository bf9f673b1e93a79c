import { bilingual } from '../../core/words/language.ts';

export const briefWords = bilingual(
  {
    summary: "print a short briefing of a coding agent's earlier session, from which a new agent can carry on",
  },
  {
    summary:
      'コーディングエージェントの過去のセッションを短い引き継ぎメモにまとめ、新しいエージェントが続きから作業できるようにします。',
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
