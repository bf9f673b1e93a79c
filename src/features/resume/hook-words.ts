// What the hooks say at start-up and after a compaction.
import { counted } from '../../core/words/counted.ts';
import { bilingual } from '../../core/words/language.ts';

export const noticeWords = bilingual(
  {
    unfinished: "This project's last session left work unfinished: ",
    forPerson: (work: string, age: string): string => `unfinished work (${age}): "${work}" `,
    sayContinue: (id: string | undefined): string =>
      `To go on, say "continue ${id ? `session ${id}` : 'where we left off'}".`,
    lastRequest: 'Its last request: ',
    continueHow: 'If the user asks to continue it, the continue-work skill gives the full briefing.',
    compactionTitle: 'Before the compaction',
    refsHow: 'The history-recall skill reads any ref in full.',
    confirmed: 'Decisions that the user confirmed for this project. Keep to them unless the user says otherwise:',
    proposed: 'Proposed only. The user has not confirmed these, so they are not rules:',
    proposedMark: '(proposed) ',
    restOfDecisions: (unnamed: number): string =>
      `${unnamed > 0 ? `${counted(unnamed, 'more decision')} did not fit` : 'Some of the text did not fit'}. The remember skill reads it all: `,
    unfinishedEarlier: 'An earlier session of this project left work unfinished: ',
    continueEarlier: 'If the user asks to continue it, the continue-work skill gives the full briefing with ',
  },
  {
    unfinished: 'このプロジェクトには、前回のセッションでやりかけの作業があります: ',
    forPerson: (work, age) => `やりかけの作業があります（${age}）:「${work}」 `,
    sayContinue: (id) => `続けるには「${id ? `セッション ${id} ` : '前回'}の続きを進めて」と入力してください。`,
    lastRequest: '最後の依頼: ',
    continueHow: 'ユーザーに続きを頼まれたら、continue-work スキルで詳しい引き継ぎメモを読めます。',
    compactionTitle: 'コンパクト前の内容',
    refsHow: '参照先の全文は history-recall スキルで読めます。',
    confirmed: 'このプロジェクトでユーザーが確定した決定事項です。別の指示がないかぎり従ってください:',
    proposed: '以下はまだ提案の段階です。ユーザーは同意していないので、ルールとして扱わないでください:',
    proposedMark: '（提案中）',
    restOfDecisions: (unnamed) =>
      `${unnamed > 0 ? `ほかに ${unnamed} 件あります` : '本文の一部を省きました'}。全文は remember スキルで読めます: `,
    unfinishedEarlier: 'このプロジェクトには、以前のセッションでやりかけた作業が残っています: ',
    continueEarlier: 'ユーザーに続きを頼まれたら、continue-work スキルに次の指定を付けて引き継ぎメモを読んでください: ',
  },
);
