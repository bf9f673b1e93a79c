// What the start-up hook says of decisions and earlier work, and what `show` says of a call's other half.
import type { ShownResult } from '../../features/show/types.ts';
import { counted } from './counted.ts';

export const enContinuity = {
  confirmed: 'Decisions that the user confirmed for this project. Keep to them unless the user says otherwise:',
  proposed: 'Proposed only. The user has not confirmed these, so they are not rules:',
  proposedMark: '(proposed) ',
  restOfDecisions: (unnamed: number): string =>
    `${unnamed > 0 ? `${counted(unnamed, 'more decision')} did not fit` : 'Some of the text did not fit'}. The remember skill reads it all: `,
  unfinishedEarlier: 'An earlier session of this project left work unfinished: ',
  continueEarlier: 'If the user asks to continue it, the continue-work skill gives the full briefing with ',
  resultOf: 'Result of ',
  noResult: 'No result is recorded for ',
  noOutput: 'no output',
  outcomes: {
    ok: '',
    failed: 'failed',
    refused: 'refused',
    stopped: 'stopped',
    lost: 'effect unknown',
    background: 'went on in the background',
  } satisfies Record<ShownResult['outcome'], string>,
};

export const jaContinuity: typeof enContinuity = {
  confirmed: 'このプロジェクトでユーザーが確定した決定事項です。別の指示がないかぎり従ってください:',
  proposed: '以下はまだ提案の段階です。ユーザーは同意していないので、ルールとして扱わないでください:',
  proposedMark: '（提案中）',
  restOfDecisions: (unnamed) =>
    `${unnamed > 0 ? `ほかに ${unnamed} 件あります` : '本文の一部を省きました'}。全文は remember スキルで読めます: `,
  unfinishedEarlier: 'このプロジェクトには、以前のセッションでやりかけた作業が残っています: ',
  continueEarlier: 'ユーザーに続きを頼まれたら、continue-work スキルに次の指定を付けて引き継ぎメモを読んでください: ',
  resultOf: '次の呼び出しの結果: ',
  noResult: '結果が記録されていない呼び出し: ',
  noOutput: '出力なし',
  outcomes: {
    ok: '',
    failed: '失敗',
    refused: '拒否',
    stopped: '途中で停止',
    lost: '実行されたか不明',
    background: 'バックグラウンドで続行',
  },
};
