import { bilingual } from '../../core/words/language.ts';
import type { Evidence, Hole } from '../../work/files/rebuild.ts';

export const oneFileWords = bilingual(
  {
    holes: {
      clipped: 'the record may lack long lines, or the end of the file',
      altered: 'the user changed an edit before it was applied, and the record has only the proposal',
      misfit: 'an edit does not fit the known content and is left out',
      differs: 'a later read differs from the known content, so something else changed the file',
      cut_off: 'an edit was cut off and is left out',
      command: 'a later shell command may have changed the file',
    } satisfies Record<Hole['cause'], string>,
    recoveredOther: (path: string): string => `no file at that very path is recorded; this is ${path}`,
    wasRedacted: 'secrets were redacted; pass --no-redact for the exact content',
    wasMadePrintable: 'control characters were removed for the terminal; redirect to a file for the exact content',
    editsHeading: 'What the record has, oldest first',
    evidence: {
      content: 'A part was read',
      edit: 'Edit',
      cut_off: 'Edit, cut off',
      command: 'Shell command',
    } satisfies Record<Evidence['type'], string>,
  },
  {
    holes: {
      clipped: '長い行やファイルの末尾が記録から欠けている可能性があります',
      altered: '適用前にユーザーが手直しした編集があり、記録には手直し前の内容しかありません',
      misfit: '分かっている内容に当てはまらない編集があり、反映していません',
      differs: '後の読み取り結果と食い違います。記録の外でファイルが変更されています',
      cut_off: '中断された編集があり、反映していません',
      command: 'その後のシェルコマンドがファイルを変更した可能性があります',
    },
    recoveredOther: (path) => `指定どおりのパスの記録がないため、${path} の内容を出力します`,
    wasRedacted: '秘密情報を伏せました。そのままの内容が必要なら --no-redact を付けてください',
    wasMadePrintable: '端末に表示するため制御文字を除きました。そのままの内容はファイルにリダイレクトすると得られます',
    editsHeading: '記録に残っているもの（古い順）',
    evidence: { content: '一部の読み取り', edit: '編集', cut_off: '中断された編集', command: 'シェルコマンド' },
  },
);
