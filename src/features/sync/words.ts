// What `memory sync` says of conflicts, failures and what stays on this machine.

import type { Problem } from '../../core/errors.ts';
import type { SyncFailure } from '../../core/model/memory.ts';
import { bilingual } from '../../core/words/language.ts';

export const syncMessages = bilingual(
  {
    conflicts: (paths: string[]): string =>
      `Conflict in ${paths.join(', ')}. Both versions are kept, an edit wins over a deletion, and a decision that the merge reworded is proposed again. Read them and remove what is out of date.`,
    leftOut: (path: string): string => `${path} is a link, so the files behind it were not synced.`,
    redacted: (paths: string[]): string =>
      `Secrets in ${paths.join(', ')} stay on this machine. Other machines get the rest, with [redacted] in their place.`,
    held: (paths: string[]): string =>
      `Not sent, for a secret in the name or in a file that is not UTF-8 text, or as an export that sync did not make: ${paths.join(', ')}`,
    ignored: (paths: string[]): string =>
      `Not sent, as an ignore file names it or it is a repository of its own: ${paths.join(', ')}`,
    setAside: (ref: string): string =>
      `Commits that were not pushed yet held a secret. They stay on this machine as ${ref}, and the memory was committed again without it.`,
    failure(why: SyncFailure): Problem {
      switch (why.type) {
        case 'altered':
          return {
            message: `sync stopped, as a git filter would alter ${why.path}`,
            hint: "Take the filter off this file in the memory's .gitattributes or .git/info/attributes, and sync again.",
          };
        case 'git':
          return {
            message: `sync stopped, as git ${why.command} failed in ${why.path}: ${why.cause}`,
            hint: "This machine's memory is intact. Mend the cause, and run tsuzuki memory sync again.",
          };
        case 'merging':
          return { message: `a merge is under way in ${why.path}`, hint: 'Finish it, or run git merge --abort there.' };
        case 'unmergeable':
          return {
            message: `${why.path} cannot be merged: a name in it is a file on one side and a folder on the other, or git refuses it`,
            hint: 'Rename it, and sync again.',
          };
        case 'linked':
          return {
            message: `another machine changed ${why.path}, which is a link here`,
            hint: 'Put the folder itself in place of the link, and sync again.',
          };
      }
    },
  },
  {
    conflicts: (paths) =>
      `${paths.join(', ')} で変更が競合しました。両方の内容を残し、削除と編集が重なった箇所は編集を優先しています。マージで文面が変わった決定事項は提案中に戻しました。内容を確認し、不要なほうを削除してください。`,
    leftOut: (path) => `${path} はリンクのため、リンク先のファイルは同期していません。`,
    redacted: (paths) =>
      `${paths.join(', ')} の秘密情報はこのマシンだけに残します。別のマシンには、その部分を [redacted] に置き換えた内容が届きます。`,
    held: (paths) =>
      `名前、または UTF-8 のテキストではない内容に秘密情報があるか、同期が作ったものではないエクスポートのため、送っていません: ${paths.join(', ')}`,
    ignored: (paths) => `git の除外設定に該当するか、独立したリポジトリのため、送っていません: ${paths.join(', ')}`,
    setAside: (ref) =>
      `未プッシュのコミットに秘密情報がありました。そのコミットは ${ref} としてこのマシンに残し、秘密情報を除いてコミットし直しました。`,
    failure(why) {
      switch (why.type) {
        case 'altered':
          return {
            message: `git のフィルターが ${why.path} の内容を変えてしまうため、同期を中止しました`,
            hint: 'メモリの .gitattributes または .git/info/attributes でこのファイルのフィルターを外してから、もう一度同期してください。',
          };
        case 'git':
          return {
            message: `${why.path} で git ${why.command} が失敗したため、同期を中止しました: ${why.cause}`,
            hint: 'このマシンのメモリは失われていません。原因を解消してから、tsuzuki memory sync をもう一度実行してください。',
          };
        case 'merging':
          return {
            message: `${why.path} はマージの途中です`,
            hint: 'マージを完了するか、そのフォルダーで git merge --abort を実行してください。',
          };
        case 'unmergeable':
          return {
            message: `${why.path} をマージできません。同じ名前が一方ではファイル、もう一方ではフォルダーになっているか、git が扱えない名前です`,
            hint: '名前を変更してから、もう一度同期してください。',
          };
        case 'linked':
          return {
            message: `${why.path} は別のマシンで変更されましたが、このマシンではリンクになっています`,
            hint: 'リンクを実際のフォルダーに置き換えてから、もう一度同期してください。',
          };
      }
    },
  },
);

export const syncWords = bilingual(
  {
    summary: 'share the memory between your machines, through git',
  },
  {
    summary: 'メモリを git で同期する（コミット、プル、プッシュ）',
  },
);
