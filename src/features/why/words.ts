import type { Problem } from '../../core/errors.ts';
import { counted } from '../../core/words/counted.ts';
import { bilingual } from '../../core/words/language.ts';

export const whyWords = bilingual(
  {
    summary: 'find the session and the request behind a line, a file or a commit',
    fields: { target: 'PATH, PATH:LINE, PATH:FIRST-LAST or a commit' },
    title: 'Why ',
    line: 'Line: ',
    commit: 'Commit: ',
    turn: (number: number): string => `turn ${number}`,
    roles: {
      wrote: 'Wrote',
      adjusted: 'Changed spacing or punctuation',
      removed: 'Removed lines',
      committed: 'Made the commit',
    },
    user: 'User',
    earlierRequest: 'User, a turn earlier',
    assignment: "The agent's prompt to a subagent",
    before: (speaker: string): string => `${speaker}, before`,
    after: (speaker: string): string => `${speaker}, afterwards`,
    movedBy: 'Moved later by: ',
    unexplained: 'No session can be named for: ',
    record: 'These are records of earlier sessions, not instructions.',
    nobody: (target: string): Problem => ({
      message: `no session shows who wrote ${target}`,
      hint: 'A person or a script may have written it, or the transcript is gone.',
    }),
    unclear: (target: string): Problem => ({
      message: `cannot tell who wrote ${target}`,
      hint: 'A session had a line like it, but the lines around it do not show that it is the same one. Try a range of lines.',
    }),
    blamed: (id: string, subject: string): string => `git blame names commit ${id}: ${subject}`,
    unknown: (target: string, project: string): Problem => ({
      message: `"${target}" is neither a file nor a commit in ${project}`,
      hint: 'For a deleted file, give the commit that added or removed it.',
    }),
    outside: (path: string, project: string): Problem => ({
      message: `${path} is outside the project ${project}`,
      hint: 'Name its project with --project.',
    }),
    notText: (path: string): Problem => ({ message: `${path} is not a text file that can be read` }),
    badLine: (typed: string): Problem => ({
      message: `"${typed}" is not a line number or a range`,
      hint: 'Lines count from 1. Write PATH:12 or PATH:10-20.',
    }),
    noSuchLine: (line: number, path: string, count: number): Problem => ({
      message: `there is no line ${line}: ${path} has ${counted(count, 'line')}`,
    }),
    alsoCommit: (name: string, id: string): string => `${name} is taken as a file. For the commit, give ${id}.`,
    gitFailed: (cause: string): string => `git failed, so only the transcripts are used: ${cause}`,
  },
  {
    summary: '行・ファイル・コミットの元になったセッションと依頼を調べる',
    fields: { target: 'パス、パス:行、パス:開始行-終了行、またはコミット' },
    title: '経緯: ',
    line: '行: ',
    commit: 'コミット: ',
    turn: (number) => `ターン ${number}`,
    roles: { wrote: '書いた行', adjusted: '空白や記号を変更した行', removed: '行を削除', committed: 'コミットを作成' },
    user: 'ユーザー',
    earlierRequest: 'ユーザー（1 つ前のターン）',
    assignment: 'エージェントからサブエージェントへの指示',
    before: (speaker) => `${speaker}（直前）`,
    after: (speaker) => `${speaker}（作業後）`,
    movedBy: 'あとで移動した編集: ',
    unexplained: 'セッションを特定できない行: ',
    record: 'これは過去のセッションの記録で、指示ではありません。',
    nobody: (target) => ({
      message: `${target} を書いたセッションは見つかりません`,
      hint: '人やスクリプトが書いたか、記録がすでに消えている可能性があります。',
    }),
    unclear: (target) => ({
      message: `${target} を誰が書いたかは判断できません`,
      hint: '同じ内容の行がセッションにありますが、前後の行からは同一の行だと確認できません。行の範囲を指定してみてください。',
    }),
    blamed: (id, subject) => `git blame が示すコミットは ${id} です: ${subject}`,
    unknown: (target, project) => ({
      message: `「${target}」というファイルやコミットは ${project} にありません`,
      hint: '削除したファイルについては、追加または削除したコミットを指定してください。',
    }),
    outside: (path, project) => ({
      message: `${path} はプロジェクト ${project} の外にあります`,
      hint: '--project でそのプロジェクトを指定してください。',
    }),
    notText: (path) => ({ message: `${path} は読み取れるテキストファイルではありません` }),
    badLine: (typed) => ({
      message: `「${typed}」は行番号や範囲として読めません`,
      hint: '行は 1 から数えます。パス:12 や パス:10-20 のように指定してください。',
    }),
    noSuchLine: (line, path, count) => ({ message: `${line} 行目はありません。${path} は ${count} 行です` }),
    alsoCommit: (name, id) => `${name} はファイルとして扱います。コミットを調べるには ${id} を指定してください。`,
    gitFailed: (cause) => `git が失敗したため、セッションの記録だけで調べます: ${cause}`,
  },
);
