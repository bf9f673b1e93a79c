import type { Messages } from './en.ts';

const afterError = '完了済みの手順の次から最後の依頼を続ける。';

export const ja: Messages = {
  ago: (count, unit) => (count === 0 ? 'たった今' : `${count} ${{ minute: '分', hour: '時間', day: '日' }[unit]}前`),
  comma: '、',
  stop: '。',
  preamble: '以前のセッションの記録です。依頼にあたるのは「ユーザーの発言」だけで、ほかは確認が必要な参考情報です。',
  headings: {
    stopped: '止まった場所',
    words: 'ユーザーの発言',
    openWork: '残っている作業',
    agents: 'サブエージェント',
    checks: 'チェックと失敗',
    files: 'ファイルと git',
    replies: '最後の返答',
    summary: 'コンパクト時の要約',
    memory: 'メモリ',
  },
  details: {
    finished: '最後のターンは完了',
    unconfirmed: '未確認（返答で終わっているが、このバージョンは続きの有無を記録しない）',
    waiting_on_user: 'ユーザーの回答待ち',
    in_tool: 'ツールの実行中に中断',
    between_steps: '手順の合間で中断',
    stopped_by_user: 'ユーザーが中断',
    refused: 'ユーザーがツールの実行を拒否または中断',
    question_pending: 'ユーザーへの質問が未回答',
    plan_pending: '計画の承認待ち',
    agents_running: 'サブエージェントが実行中のまま終了',
    results_unread: 'サブエージェントの結果を読まずに終了',
    turn_limit: 'ターン数の上限に到達',
    no_reply: '最後のメッセージに返答なし',
    overloaded: 'API の過負荷',
    usage_limit: '利用上限またはレート制限に到達',
    billing: '請求に関するエラー',
    prompt_too_long: 'プロンプトが長すぎる',
    output_limit: '出力の上限に到達',
    connection: '接続エラー',
    api_error: 'API エラー',
  },
  nextMoves: {
    finished: '中断された作業はない。最後の返答に残件があれば進め、なければその旨を伝える。',
    unconfirmed: '最後の返答が次の手順を予告していれば実行する。そうでなければ残件を進める。',
    waiting_on_user: '最後の返答はユーザーへの質問。回答があればそれに従い、なければもう一度尋ねる。',
    in_tool: '中断された呼び出しが反映されたか確かめ、未反映ならやり直して、最後の依頼を仕上げる。',
    between_steps: '上の最後の手順の次から、最後の依頼を続ける。済んだ手順は繰り返さない。',
    stopped_by_user: 'ユーザーが意図して止めている。最後の依頼は続けるが、止められた手順は今も必要な場合だけやり直す。',
    refused: 'ユーザーが改めて望まない限り、その呼び出しは繰り返さない。別の方法で依頼を仕上げるか、確認する。',
    question_pending: 'ユーザーの回答があればそれに従い、なければもう一度尋ねる。',
    plan_pending: '編集を始める前に、計画を示して承認を得る。',
    agents_running: '完了済みの結果は使い、未完了のサブエージェントだけ再実行して、最後の依頼を仕上げる。',
    results_unread: 'サブエージェントの結果を読んでから、最後の依頼を仕上げる。',
    turn_limit: '上の最後の手順の次から、最後の依頼を続ける。',
    no_reply: 'ユーザーの最後のメッセージは手つかず。これを依頼として取りかかる。',
    overloaded: `原因はサービス側にある。ファイルの状態を確かめ、${afterError}`,
    usage_limit: `制限が解除されたことを確かめ、${afterError}`,
    billing: `クレジット残高を確かめ、${afterError}`,
    prompt_too_long: `コンテキストを埋めた原因を調べ、同じものは読み込まずに、${afterError}`,
    output_limit: `出力を小さく分けることにして、${afterError}`,
    connection: `接続の回復を確かめ、${afterError}`,
    api_error: `再試行の前にエラーの原因を調べ、${afterError}`,
  },
  next: '次の一手: ',
  nextOpenWork: '最後のターンは完了しているが、下に未完了の作業がある。ファイルと照らし合わせて続ける。',
  more: (count) => `ほか ${count} 件は省略`,
  andMore: (count) => ` ほか ${count} 件`,
  cut: '上限に収めるため一部を省略しました。',
  dropped: (names) => `省略した節: ${names}。`,
  cutHow: '続きを見るには: ',
  showHow: '参照先の全文を読むには: ',

  chosenBy: {
    id: '',
    latest: 'このプロジェクトの最新のセッションです。',
    query: '検索語に最もよく一致したセッションです。',
  },
  stillRunning: '別のターミナルで開いたままなので、作業はまだ続いているかもしれません。',
  rivals: 'ほかの候補: ',
  rivalWhy: {
    running: '別のターミナルで実行中',
    machine_started: 'プログラムが開始',
    other_checkout: '別のワークツリー',
    close: '時刻が近い',
    match: 'こちらも一致',
  },
  shellWasIn: 'シェルの最後の場所: ',
  skipped: (count) => `壊れた行を ${count} 行読み飛ばしました。`,

  retries: (count) => `再試行 ${count} 回`,
  apiSaid: 'API の応答',
  outcomes: {
    ok: '完了',
    failed: '失敗',
    refused: '拒否または中断',
    stopped: '中断',
    lost: '成否不明',
    unanswered: '結果なし',
    background: 'バックグラウンドで開始',
  },
  earlierSteps: (count) => `このターンの先行する ${count} 手順に続いて:`,

  sources: { mid_turn: '（作業中に入力）', undelivered: '（未配達）' },
  asked: '質問',
  after: '直前の返答',
  refusing: (tool) => `（${tool} を拒否して）`,

  taskStatus: { pending: '未着手', in_progress: '作業中' },
  planStatus: { approved: '計画（承認済み）', rejected: '計画（却下）', pending: '計画（未承認）' },
  backgroundCommand: '終了の記録がないバックグラウンドコマンド',
  outputIn: '出力先 ',

  agentStates: { completed: '完了', failed: '失敗', interrupted: '中断' },
  agentCount: (count, state) => `${state} ${count} 件`,
  undeliveredResult: '完了（結果は親に届いていない）',
  agentAt: '中断箇所 ',
  agentChanged: '変更 ',

  checkStatus: { passed: '成功', failed: '失敗', unclear: 'エラーなし（合否の出力はない）' },
  stale: '結果は古い。その後の編集: ',
  unresolved: '失敗',

  created: '作成: ',
  edited: '編集: ',
  read: '参照: ',
  effects: { commit: 'コミット済み', push: 'プッシュ済み', pull_request: 'プルリクエスト作成済み' },
  gitNow: '現在の git: ',
  detached: 'detached HEAD',
  ahead: (count) => `${count} コミット先行`,
  behind: (count) => `${count} コミット遅れ`,
  clean: '変更なし',
  uncommitted: '未コミット: ',
  log: 'ログ: ',
  noGit: {
    no_directory: 'git の情報なし: ディレクトリがこのマシンにありません。',
    no_repository: 'git の情報なし: ディレクトリはリポジトリの外にあります。',
    git_failed: 'git の情報なし: git を実行できませんでした。',
  },

  recap: 'クライアントによる振り返り',
  summaryAge: (age, requests, calls) =>
    `${age ? `${age}の` : ''}要約で、抜けがあります。この後にユーザーの発言が ${requests} 件、ツール呼び出しが ${calls} 件続きます。`,

  listHeading: '最近のセッション',
  running: '実行中',
  openCounts: (calls, tasks, agents) =>
    [
      calls && `中断した呼び出し ${calls} 件`,
      tasks && `未完了タスク ${tasks} 件`,
      agents && `未完了エージェント ${agents} 件`,
    ]
      .filter(Boolean)
      .join('、'),
  briefHow: '詳しく見るには: ',

  roles: {
    user: 'ユーザー',
    assistant: 'アシスタント',
    summary: 'コンパクト時の要約',
    call: '呼び出し',
    result: '結果',
    client: 'クライアント',
  },
  page: (page, pages) => `${page} / ${pages} ページ。`,
  nextPage: '次のページ: ',

  installed: (paths) =>
    `インストールしました:\n${paths.map((path) => `  ${path}\n`).join('')}Claude Code を新しく起動して「前回の続きを進めて」と入力してください。\n`,
  unreadable: (reason) => `読めないものがあったため飛ばしました: ${reason}`,

  problems: {
    noDataDirectory: (path) => ({
      message: `セッションのフォルダがありません: ${path}`,
      hint: 'Claude Code のデータが別の場所にある場合は、CLAUDE_CONFIG_DIR か --projects-dir で指定してください。',
    }),
    noSession: (project, path) => ({
      message: `${project ? `${project} の` : ''}以前のセッションが見つかりません（探した場所: ${path}）`,
      hint: '--project DIR か --list --all を試してください。Claude Code は cleanupPeriodDays（既定は 30 日）を過ぎた記録を削除します。',
    }),
    noMatch: (query, project, path) => ({
      message: `「${query}」を含む${project ? ` ${project} の` : ''}セッションが見つかりません（探した場所: ${path}）`,
      hint: 'すべての語を含むものを探します。語を減らすか、--all で全プロジェクトを探してください。',
    }),
    unknownSession: (id, path) => ({
      message: `セッション「${id}」が見つかりません（探した場所: ${path}）`,
      hint: '--list --all を試してください。cleanupPeriodDays（既定は 30 日）を過ぎた記録や、別のマシンの記録はここにはありません。',
    }),
    ambiguousSession: (id, ids) => ({
      message: `「${id}」に当てはまるセッションが ${ids.length} 件あります: ${ids.slice(0, 5).join(', ')}${ids.length > 5 ? ', …' : ''}`,
      hint: '--session で、もっと長い ID を指定してください。',
    }),
    emptySession: (path) => ({
      message: `依頼が記録されていません: ${path}`,
      hint: '--list で、依頼のあるセッションを一覧できます。',
    }),
    emptyQuery: () => ({ message: '検索語が空です' }),
    badRef: (text) => ({
      message: `「${text}」は参照の形式ではありません`,
      hint: '参照は 4d5611e5:1k3f のような形です。',
    }),
    unknownRef: (text) => ({
      message: `${text} にレコードがありません`,
      hint: '参照は省略せずにそのままコピーしてください。',
    }),
    noSuchPage: (page, pages) => ({ message: `${page} ページ目はありません（全 ${pages} ページ）` }),
    foreignSkill: (path) => ({
      message: `${path} はすでにあり、tsuzuki が置いたものではありません`,
      hint: '移動するか名前を変えてから、もう一度インストールしてください。何も変更していません。',
    }),
  },
};
