import type { Problem } from '../../core/errors.ts';
import type { ExportProblem } from '../../core/model/export.ts';
import { counted } from '../../core/words/counted.ts';
import { bilingual } from '../../core/words/language.ts';

interface Held {
  requests: number;
  agents: number;
  hasPlan: boolean;
}

export const exportWords = bilingual(
  {
    summary: 'save a session as one file to hand over, with its secrets hidden',
    fields: {
      out: 'the file to write; it must not exist (default: ~/.tsuzuki/exports/ID.tsuzuki)',
      withChanges: "add the project's uncommitted changes",
    },
    refused(name: string, problem: ExportProblem): Problem {
      if (problem.type === 'newer')
        return { message: `${name} is an export of a newer format (${problem.version})`, hint: 'Update tsuzuki.' };
      if (problem.type === 'size')
        return {
          message: `${name} is too large for an export: over 200 MB unpacked`,
          hint: 'Copy the transcript itself, and give its path to --session.',
        };
      return { message: `${name} is damaged, or is not a tsuzuki export`, hint: 'Copy or export it again.' };
    },
    gone: (id: string): Problem => ({ message: `the transcript of ${id} is gone, so there is nothing to export` }),
    exists: (path: string): Problem => ({ message: `${path} exists`, hint: 'Give --out a name that is not in use.' }),
    noRepository: (path: string): Problem => ({
      message: `--with-changes needs a git checkout, and ${path} is not one`,
      hint: 'Leave the option out to export the session alone.',
    }),
    lacksUnanswered: (ids: string): string =>
      `this is the unfinished work. The later messages that got no answer (${ids}) are not in the file: pass them on if they matter.`,
    tooLargeToSync: (id: string): string =>
      `${id} is too large to sync: its export is over 20 MB. Use tsuzuki export, and copy the file.`,
    sent: (ids: string[]): string => `Unfinished sessions sent with it: ${ids.join(', ')}.`,
    wrote: ['Wrote ', (size: string): string => ` (${size}).`] as [string, (size: string) => string],
    session: 'Session: ',
    earlier: 'The sessions that it continues, whole: ',
    holds: ({ requests, agents, hasPlan }: Held): string =>
      `It holds ${counted(requests, 'request')}, ${agents > 0 ? `${counted(agents, 'subagent')}, ` : ''}${hasPlan ? 'the plan, ' : ''}the replies, and every tool call with its output, such as the files that were read.`,
    redacted: (count: number): string =>
      `Redacted in ${counted(count, 'place')}. This goes by pattern, so a secret with no label or known shape may remain.`,
    notRedacted: 'Not redacted: any secret that the session saw is in the file.',
    bulk: (size: string): string => `Left out, as no command shows them: images and the model's reasoning (${size}).`,
    unreadable: 'Left out, as they are not text and cannot be redacted: ',
    withoutChanges: 'Uncommitted changes are not included; --with-changes adds them.',
    noChanges: 'The checkout has no uncommitted changes.',
    changes: (base: string | undefined): string => `Uncommitted changes${base ? ` on commit ${base}` : ''}: `,
    leftOut: {
      secret: 'Changes left out, as they seem to hold a secret (take it out, or export with --no-redact): ',
      key: 'Left out, as key files never travel (hand them over another way): ',
      filtered: 'Left out, as git filters them, perhaps to encrypt them (commit and push them): ',
      renamed: 'Deletions left out, as the files seem to be renamed to ones that stay behind (they go when those do): ',
      untracked: 'New files left out, as nothing shows that the session made them (git add those that should go): ',
      large: 'Changes left out, as the files are too large (commit and push them): ',
      link: 'Changes left out, as they are links or other repositories (commit and push them): ',
    },
    look: 'To look before you send it: ',
    receive: 'The receiver runs, in their clone: ',
  },
  {
    summary: '人や別のマシンに渡せるよう、秘密情報を伏せてファイルに書き出す',
    fields: {
      out: '書き出すファイル。既存のファイルは上書きしない（既定: ~/.tsuzuki/exports/ID.tsuzuki）',
      withChanges: '未コミットの変更も含める',
    },
    refused(name, problem) {
      if (problem.type === 'newer')
        return {
          message: `${name} は新しい形式（${problem.version}）のエクスポートです`,
          hint: 'tsuzuki を更新してください。',
        };
      if (problem.type === 'size')
        return {
          message: `${name} は展開後に 200 MB を超えるため、エクスポートとして扱えません`,
          hint: '記録ファイルそのものをコピーして、そのパスを --session に指定してください。',
        };
      return {
        message: `${name} は壊れているか、tsuzuki のエクスポートではありません`,
        hint: 'コピーか書き出しをやり直してください。',
      };
    },
    gone: (id) => ({ message: `${id} の記録は削除されているため、書き出せません` }),
    exists: (path) => ({ message: `${path} はすでにあります`, hint: '--out に別の名前を指定してください。' }),
    noRepository: (path) => ({
      message: `--with-changes には git リポジトリが必要ですが、${path} はリポジトリではありません`,
      hint: 'このオプションを外すと、セッションだけを書き出せます。',
    }),
    lacksUnanswered: (ids) =>
      `やりかけの作業を書き出しました。その後の応答がなかったメッセージ（${ids}）は含まれないので、必要なら別に伝えてください。`,
    tooLargeToSync: (id) =>
      `${id} はエクスポートが 20 MB を超えるため同期しません。tsuzuki export で書き出して、ファイルをコピーしてください。`,
    sent: (ids) => `未完了のセッションも送りました: ${ids.join('、')}`,
    wrote: ['', (size) => `（${size}）に書き出しました。`],
    session: 'セッション: ',
    earlier: '引き継ぎ元のセッション（全体）: ',
    holds: ({ requests, agents, hasPlan }) =>
      `依頼 ${requests} 件、${agents > 0 ? `サブエージェント ${agents} 件、` : ''}${hasPlan ? '計画、' : ''}返答、すべてのツール呼び出しとその出力（読んだファイルの内容など）が入っています。`,
    redacted: (count) =>
      `${count} か所を伏せました。パターンで判定するため、ラベルも特徴もない秘密情報は残ることがあります。`,
    notRedacted: '秘密情報を伏せていません。セッションに現れた秘密情報はそのまま入っています。',
    bulk: (size) => `画像とモデルの思考（${size}）は、どのコマンドでも表示しないため省きました。`,
    unreadable: 'テキストではなく秘密情報を伏せられないため省いたもの: ',
    withoutChanges: '未コミットの変更は入っていません。含めるには --with-changes を付けます。',
    noChanges: '未コミットの変更はありません。',
    changes: (base) => `未コミットの変更${base ? `（コミット ${base} からの差分）` : ''}: `,
    leftOut: {
      secret: '秘密情報らしきものがあるため省いた変更（含めるには、取り除くか --no-redact で書き出してください）: ',
      key: '鍵ファイルのため省いたもの（別の方法で渡してください）: ',
      filtered: 'git のフィルター（暗号化など）の対象のため省いたもの（コミットして push してください）: ',
      renamed: '名前を変えた先のファイルを省いたため、あわせて省いた削除（そのファイルを含めると一緒に入ります）: ',
      untracked: 'セッションが作ったと確認できないため省いた新規ファイル（含めるには git add してください）: ',
      large: 'ファイルが大きすぎるため省いた変更（コミットして push してください）: ',
      link: 'リンクか別のリポジトリのため省いた変更（コミットして push してください）: ',
    },
    look: '送る前に中身を確認するには: ',
    receive: '受け取った側は、自分のクローンで次を実行します: ',
  },
);
