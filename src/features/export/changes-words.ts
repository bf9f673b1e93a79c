import type { Problem } from '../../core/errors.ts';
import { bilingual } from '../../core/words/language.ts';
import type { MisfitCause } from './apply/misfit.ts';

export const changesWords = bilingual(
  {
    summary: 'print or apply the uncommitted changes that came with an export',
    fields: {
      session: 'the exported file, or the id of a synced session',
      apply: 'apply them here: all of them, or none',
    },
    none: (id: string): Problem => ({
      message: `no uncommitted changes came with ${id}`,
      hint: 'They are in an export that was made with --with-changes. Give its path to --session.',
    }),
    noRepository: (path: string): Problem => ({
      message: `${path} is not a git checkout`,
      hint: 'Run this in your clone, or name it with --project.',
    }),
    notPlain: { message: 'these changes make a link, a submodule or a copy of another file, so nothing was applied' },
    allLeftOut: 'There is nothing to apply, as every change was left out of the export.',
    misfit: (path: string, reason: string): string =>
      `the changes do not apply here, so nothing was changed\n${path}: ${reason}`,
    misfits: {
      differs: 'it has changed here too, and the changes have no certain place in it',
      noBase: 'this clone lacks the version that the changes were made on',
      missing: 'there is no such file here',
      inTheWay: 'something else is there already',
      forbidden: 'it is outside the checkout, in .git, in another repository, or reached by a link',
      filtered: 'it holds something that a git filter keeps from git, which would be lost',
      badName: 'its name is not UTF-8',
      damaged: 'the diff is damaged',
    } satisfies Record<MisfitCause, string>,
    madeOn: (base: string): string =>
      `They were made on commit ${base}. Fetch it and check it out, and stash your own changes first.`,
    changedMeanwhile: 'another program changed it meanwhile',
    failed: (reason: string): Problem => ({
      message: `the changes could not be applied, so nothing was changed\n${reason}`,
      hint: 'Mend the cause, and run this again.',
    }),
    stuck: (reason: string, paths: string[]): Problem => ({
      message: `only some of the changes were applied, as these could not be put back: ${paths.join(', ')}\n${reason}`,
      hint: 'Mend the cause, and run this again to apply the rest. The old files are in .changes.*.tsuzuki-draft folders beside them.',
    }),
    applied: 'Applied, and not committed:',
    had: 'These had their changes already:',
    already: 'This checkout already has these changes:',
  },
  {
    summary: 'export したファイルに含まれる未コミットの変更を表示・適用する',
    fields: {
      session: 'export したファイル、または同期されたセッションの ID',
      apply: 'この作業ツリーに適用する（一部だけ適用されることはない）',
    },
    none: (id) => ({
      message: `${id} に未コミットの変更は含まれていません`,
      hint: '--with-changes を付けて書き出したファイルのパスを --session に指定してください。',
    }),
    noRepository: (path) => ({
      message: `${path} は git リポジトリではありません`,
      hint: 'クローンの中で実行するか、--project で指定してください。',
    }),
    notPlain: {
      message: 'リンク、サブモジュール、ほかのファイルのコピーを作る変更が含まれるため、何も適用していません',
    },
    allLeftOut: '変更はすべてエクスポートから省かれているため、適用できるものはありません。',
    misfit: (path, reason) => `変更をここには適用できないため、何も変えていません\n${path}: ${reason}`,
    misfits: {
      differs: '手元でも変更されていて、適用する位置を特定できません',
      noBase: '変更の元になった版が、このクローンにありません',
      missing: '手元にこのファイルがありません',
      inTheWay: '同じ場所に別のものがすでにあります',
      forbidden: '作業ツリーの外、.git や別のリポジトリの中、またはリンクの先にあります',
      filtered: 'git のフィルターが取り除く内容を含んでいて、適用すると失われます',
      badName: 'ファイル名が UTF-8 ではありません',
      damaged: '差分が壊れています',
    },
    madeOn: (base) =>
      `コミット ${base} に対する変更です。手元の変更を退避し、そのコミットを取得して切り替えてください。`,
    changedMeanwhile: '適用中に別のプログラムが変更しました',
    failed: (reason) => ({
      message: `変更の適用に失敗したため、何も変えていません\n${reason}`,
      hint: '原因を取り除いてから、もう一度実行してください。',
    }),
    stuck: (reason, paths) => ({
      message: `次のものを元に戻せなかったため、変更の一部だけが適用されています: ${paths.join('、')}\n${reason}`,
      hint: '原因を取り除いてもう一度実行すると、残りが適用されます。元のファイルは、同じ場所の .changes.*.tsuzuki-draft フォルダーにあります。',
    }),
    applied: '次のファイルに適用しました（コミットはしていません）:',
    had: '次のファイルは適用済みでした:',
    already: 'これらの変更はすでに適用されています:',
  },
);
