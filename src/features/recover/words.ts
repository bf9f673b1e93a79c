import type { Problem } from '../../core/errors.ts';
import { bilingual } from '../../core/words/language.ts';

export const recoverWords = bilingual(
  {
    summary: 'get back a lost file, or every file that a session edited',
    fields: {
      file: 'the file to print, by its path or the end of its path',
      everyFile: 'rebuild every file that the session edited, discarded edits included',
      out: 'save to this new file, or with --every-file this folder; secrets are left in',
    },
  },
  {
    summary: '失われたファイルを、セッションの記録から復元する',
    fields: {
      file: '内容を表示するファイルのパス（末尾だけでも可）',
      everyFile: 'セッションが編集したすべてのファイルを、破棄された編集も含めて復元する',
      out: '保存先の新しいファイル（--every-file ではフォルダ）。秘密情報は伏せない',
    },
  },
);

export const everyFileWords = bilingual(
  {
    usage: {
      message: 'recover takes either one file, or --every-file with --out',
      hint: 'For example: tsuzuki recover src/cart.js, or tsuzuki recover --every-file --out ../recovered',
    },
    noEdits: (session: string | undefined): Problem => ({
      message: session === undefined ? 'no session of this project edited a file' : `session ${session} edited no file`,
      hint: 'tsuzuki --list --all shows the sessions. Name one with --session.',
    }),
    counts: (id: string, { exact, doubtful, missing }: Record<'exact' | 'doubtful' | 'missing', number>): string =>
      `Files of session ${id}: ${exact} rebuilt, ${doubtful} more that may be off, ${missing} not rebuilt.`,
    savedIn: 'They are not redacted, and are in ',
    replacesOther: 'Changed in the tree since: compare before you copy over them',
    notRebuilt: 'Could not be rebuilt',
    doubtful: 'May be off',
    fromGit: "Rebuilt on git's version, so without changes that were uncommitted before the session",
    earlier: 'Versions that the session deleted or started over from (not copied back)',
    outside: 'Outside the project (not copied back)',
    exact: 'Rebuilt',
    untouched: 'No existing file was changed.',
    cut: 'No existing file was changed. The lists were cut to fit; --json has them whole.',
    copyBack: "To copy them back, over the tree's own versions:",
    wereIn: 'These were in ',
    copyElsewhere: ', which is not here. To copy them into this checkout, once it is on the right branch:',
    causes: {
      clipped: 'the record may lack long lines, or the end of the file',
      altered: 'the user changed an edit before it was applied, and the record has only the proposal',
      misfit: 'an edit does not fit the known content and is left out',
      differs: 'a later read differs from the known content, so something else changed the file',
      cut_off: 'an edit was cut off and is left out',
      command: 'a shell command, a tool or a subagent may have changed the file',
      ambiguous: 'an edit fits in several places, and the first was taken',
      opaque: 'an edit is not recorded in a form that can be replayed',
      encoding: 'it may not be UTF-8, and the record has lost some characters',
      redacted: 'the export has lost a secret of it; run this where the session ran',
      no_base: 'the record has no whole version, and git here has none that its edits fit',
      shell_only: 'only shell commands changed it',
      unwritable: 'no file of that name can be made here',
    },
    offer:
      'Some of its edits are gone from the tree. If they are wanted, this rebuilds them in a directory of your choice: ',
  },
  {
    usage: {
      message: 'recover には、ファイルを 1 つ指定するか、--every-file と --out を指定してください',
      hint: '例: tsuzuki recover src/cart.js、tsuzuki recover --every-file --out ../recovered',
    },
    noEdits: (session) => ({
      message:
        session === undefined
          ? 'このプロジェクトには、ファイルを編集したセッションがありません'
          : `セッション ${session} はファイルを編集していません`,
      hint: 'tsuzuki --list --all でセッションを確認し、--session で指定してください。',
    }),
    counts: (id, { exact, doubtful, missing }) =>
      `セッション ${id} のファイル: 復元 ${exact} 件、要確認 ${doubtful} 件、復元不可 ${missing} 件。`,
    savedIn: '保存先（秘密情報は伏せていません）: ',
    replacesOther: '作業ツリー側でその後変更されています（上書きする前に比較してください）',
    notRebuilt: '復元できなかったファイル',
    doubtful: '内容が正確でない可能性があるファイル',
    fromGit: 'git の版をもとに復元したファイル（セッション前の未コミットの変更は含みません）',
    earlier: 'セッション中に削除、またはやり直す前の版（書き戻しの対象外）',
    outside: 'プロジェクト外のファイル（書き戻しの対象外）',
    exact: '復元したファイル',
    untouched: '既存のファイルは変更していません。',
    cut: '既存のファイルは変更していません。一覧は一部を省略しました。すべて見るには --json を付けてください。',
    copyBack: '作業ツリーに上書きで書き戻すには:',
    wereIn: '元の場所 ',
    copyElsewhere: ' はここにありません。ブランチを確認したうえで、このチェックアウトに書き戻すには:',
    causes: {
      clipped: '長い行やファイルの末尾が記録から欠けている可能性があります',
      altered: '適用前にユーザーが手直しした編集があり、記録には手直し前の内容しかありません',
      misfit: '分かっている内容に当てはまらない編集があり、反映していません',
      differs: '後の読み取り結果と食い違います。記録の外でファイルが変更されています',
      cut_off: '中断された編集があり、反映していません',
      command: 'シェルコマンド、ツール、またはサブエージェントがファイルを変更した可能性があります',
      ambiguous: '当てはまる箇所が複数ある編集を、最初の箇所に適用しました',
      opaque: '再現できる形で記録されていない編集があります',
      encoding: 'UTF-8 以外のファイルの可能性があり、記録では一部の文字が失われています',
      redacted: 'エクスポート時に秘密情報が伏せられています。セッションを実行したマシンで復元してください',
      no_base: '記録にファイル全体の内容がなく、git のどの版にも編集が当てはまりません',
      shell_only: 'シェルコマンドでしか変更されていません',
      unwritable: 'この名前のファイルはここでは作成できません',
    },
    offer:
      'このセッションの編集の一部が作業ツリーから消えています。必要なら、次のコマンドで任意のディレクトリに復元できます: ',
  },
);
