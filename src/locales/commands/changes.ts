import type { Problem } from '../../model/errors.ts';
import { bilingual } from '../language.ts';

export const changesWords = bilingual(
  {
    summary: 'print or apply the uncommitted changes that came with an export',
    fields: { apply: 'apply them to this checkout: all of them, or none' },
    none: (id: string): Problem => ({
      message: `no uncommitted changes came with ${id}`,
      hint: 'They are in an export that was made with --with-changes. Give its path to --session.',
    }),
    noRepository: (path: string): Problem => ({
      message: `${path} is not a git checkout`,
      hint: 'Run this in your clone, or name it with --project.',
    }),
    notPlain: { message: 'these changes make a link, a submodule or a copy of another file, so nothing was applied' },
    failed: (reason: string, base: string | undefined): Problem => ({
      message: `the changes do not apply here, so nothing was changed\n${reason}`,
      hint: base && `They were made on commit ${base}. Fetch it and check it out, and stash your own changes first.`,
    }),
    applied: 'Applied, and not committed:',
    already: 'This checkout already has these changes:',
  },
  {
    summary: 'エクスポートに含まれる未コミットの変更を表示、または適用する',
    fields: { apply: 'この作業ツリーに適用する（一部だけ適用されることはない）' },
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
    failed: (reason, base) => ({
      message: `変更をここには適用できないため、何も変えていません\n${reason}`,
      hint: base && `コミット ${base} に対する変更です。手元の変更を退避し、そのコミットを取得して切り替えてください。`,
    }),
    applied: '次のファイルに適用しました（コミットはしていません）:',
    already: 'これらの変更はすでに適用されています:',
  },
);
