import { bilingual } from '../../../core/words/language.ts';

export const cloneWords = bilingual(
  {
    checkedAgainst: 'Git and files are checked against this checkout: ',
    offer: 'To check it against your own checkout, run there: ',
    unrelated: 'This looks like another repository, since it has few or none of the files that the session used: ',
    notCompared: '. Nothing was compared. Name the right checkout with --project.',
    missingBranch: "The session's branch is not in this repository: ",
    commits: {
      fetched: 'Its commits that are in this repository, but not checked out: ',
      pushed: 'Its commits that were pushed, but are not here: ',
      not_pushed: 'Its commits that are not here, and may still need a push: ',
    },
    runThere: 'If that work was never pushed, run where the session ran: ',
    runHere: 'To get it, run here: ',
    thenHere: '. Then here: ',
    lacks: 'This checkout lacks its edits to ',
    differs: 'Drift: not as the session left them: ',
    unchecked: 'Its edits that could not be compared with this checkout: ',
  },
  {
    checkedAgainst: 'git とファイルの照合先: ',
    offer: '手元のチェックアウトと照合するには、そのディレクトリで実行: ',
    unrelated: 'セッションが使ったファイルがほとんどないため、別のリポジトリのようです: ',
    notCompared: '。照合はしていません。--project で正しいチェックアウトを指定してください。',
    missingBranch: 'セッションのブランチがこのリポジトリにありません: ',
    commits: {
      fetched: 'このリポジトリにはあるものの、現在のブランチに含まれないコミット: ',
      pushed: 'プッシュ済みで、ここにはまだないコミット: ',
      not_pushed: 'ここになく、プッシュが必要かもしれないコミット: ',
    },
    runThere: '未プッシュなら、元のチェックアウトで実行: ',
    runHere: '取り込むには、ここで実行: ',
    thenHere: '。続いてここで実行: ',
    lacks: 'セッションの編集がこのチェックアウトに入っていないファイル: ',
    differs: 'セッション終了時と内容が違うファイル: ',
    unchecked: 'このチェックアウトと照合できなかったファイル: ',
  },
);
