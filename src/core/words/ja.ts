import { LAST_LINES, PREAMBLES } from '../own-output.ts';
import type { Messages } from './en.ts';

const afterError = '完了済みの手順の次から最後の依頼を続ける。';

const timeProblems = {
  unreadable: '日時として読めません。2026-12-01、2026年12月1日 9:30、3d、昨日 のように書いてください',
  no_such_day: '存在しない日時です',
  day_or_month: 'どちらが月か決められません。2026/12/01 のように年から書いてください',
  minutes_or_months: '分か月か決められません。分なら min、月なら mo と書いてください',
  short_year: 'どれが年か決められません。2026/12/01 のように 4 桁の年から書いてください',
};

export const ja: Messages = {
  configProblem: (problem) => {
    const { file } = problem;
    if (problem.type === 'unreadable') return `${file} は読み込めないため無視します（${problem.reason}）`;
    if (problem.type === 'syntax')
      return `${file} は、${problem.line} 行目を JSON（UTF-8）として解釈できないため無視します`;
    if (problem.type === 'untrusted') return `${file}: "${problem.key}" はユーザー設定でしか指定できないため無視します`;
    return problem.type === 'key'
      ? `${file}: "${problem.key}" という設定項目はないため無視します（使える項目: ${problem.allowed}）`
      : `${file}: "${problem.key}" の値が正しくないため無視します（使える値: ${problem.allowed}）`;
  },
  ago: (count, unit) => (count === 0 ? 'たった今' : `${count} ${{ minute: '分', hour: '時間', day: '日' }[unit]}前`),
  comma: '、',
  stop: '。',
  space: '',
  preamble: PREAMBLES.ja,
  headings: {
    stopped: '止まったところ',
    standing: '引き続き守ること',
    thread: 'これまでの経緯',
    state: '現在の状態',
    agents: 'サブエージェント',
    memory: 'メモリ',
  },
  reasons: { completed: '完了', interrupted: '中断', error_cascade: 'エラーで停止', abandoned: '未応答' },
  ending: (reason, detail) => `${reason}（${detail}）`,
  details: {
    finished: '最後の返答まで終えている',
    unconfirmed: '返答で終わっているが、続きがあったかは記録から分からない',
    waiting_on_user: 'ユーザーの回答待ち',
    in_tool: 'ツールの実行中',
    between_steps: '次の手順に移る前',
    stopped_by_user: 'ユーザーが止めた',
    refused: 'ユーザーがツールの実行を拒否したか、止めた',
    question_pending: '質問への回答待ち',
    plan_pending: '計画の承認待ち',
    plan_closed: '計画がコメントなしで閉じられた。見送ったか、新しいセッションでの実行を承認した',
    agents_running: 'サブエージェントがまだ動いていた',
    results_unread: 'サブエージェントの結果をまだ読んでいない',
    turn_limit: 'ターン数の上限に達した',
    no_reply: '最後のメッセージに返答がない',
    running: '別のターミナルで実行中',
    maybe_running: 'まだ実行中の可能性あり（3 分以内に書き込みがあり、終了の記録がない）',
    continued: '別のセッションに引き継がれた',
    transcript_gone: '不明。記録が削除されているため、残っているのはユーザーの入力だけ',
    overloaded: 'API の過負荷',
    usage_limit: '利用上限かレート制限に達した',
    billing: '請求に関するエラー',
    prompt_too_long: 'プロンプトが長すぎる',
    output_limit: '出力の上限に達した',
    connection: '接続エラー',
    api_error: 'API エラー',
  },
  nextMoves: {
    finished: '最後の返答や下の「現在の状態」に残件があれば進め、見つからなければその旨を伝える。',
    unconfirmed: '最後の返答が次の手順を予告していれば実行する。そうでなければ残件を進める。',
    waiting_on_user: '最後の返答はユーザーへの質問。回答があればそれに従い、なければもう一度尋ねる。',
    in_tool: '中断された呼び出しが反映されたか確かめ、未反映ならやり直して、最後の依頼を仕上げる。',
    between_steps: '下の経緯にある最後の手順の次から、最後の依頼を続ける。済んだ手順は繰り返さない。',
    stopped_by_user: 'ユーザーが意図して止めている。最後の依頼は続けるが、止められた手順は今も必要な場合だけやり直す。',
    refused: 'ユーザーが改めて望まない限り、その呼び出しは繰り返さない。別の方法で依頼を仕上げるか、確認する。',
    question_pending: 'ユーザーの回答があればそれに従い、なければもう一度尋ねる。',
    plan_pending: '編集を始める前に、計画を示して承認を得る。',
    plan_closed: 'この計画を実行した後続のセッションを探す（tsuzuki --list）。なければ、編集の前に確認する。',
    agents_running: '完了済みの結果は使い、未完了のサブエージェントだけ再実行して、最後の依頼を仕上げる。',
    results_unread: 'サブエージェントの結果を読んでから、最後の依頼を仕上げる。',
    turn_limit: '下の経緯にある最後の手順の次から、最後の依頼を続ける。',
    no_reply: '記録はユーザーの最後のメッセージで終わっている。これを依頼として取りかかる。',
    maybe_running: '同じ手順をやり直したり同じファイルを変更したりする前に、止まっているかユーザーに確認する。',
    continued: '引き継いだセッションの引き継ぎメモを読む。ここから同じ手順をやり直さない。',
    running: 'この作業はまだ止まっていない。同じ作業はせずユーザーに伝え、同じファイルを変更する前に確認する。',
    transcript_gone: 'どの依頼も済んだとは見なさない。ファイルと git で一つずつ確かめ、足りないものを進める。',
    overloaded: `原因はサービス側にある。ファイルの状態を確かめ、${afterError}`,
    usage_limit: `制限が解除されたことを確かめ、${afterError}`,
    billing: `クレジット残高を確かめ、${afterError}`,
    prompt_too_long: `コンテキストを埋めた原因を調べ、同じものは読み込まずに、${afterError}`,
    output_limit: `出力を小さく分けることにして、${afterError}`,
    connection: `接続の回復を確かめ、${afterError}`,
    api_error: `再試行の前にエラーの原因を調べ、${afterError}`,
  },
  next: '次にやること: ',
  more: (count) => `ほか ${count} 件は省略`,
  andMore: (count) => ` ほか ${count} 件`,
  cut: '上限に収めるため一部を省略しました。',
  cutHow: '続きを見るには: ',
  showHow: LAST_LINES.ja,

  outcomes: {
    ok: '実行済み',
    failed: '失敗',
    refused: '拒否または中断',
    stopped: '中断',
    lost: '成否不明',
    unanswered: '結果なし',
    background: 'バックグラウンドで開始',
  },
  marks: {
    rewound: '（巻き戻し済み）',
    undelivered: '（エージェントには届いていない）',
    doubtful: '（プログラムが送った可能性あり）',
  },
  asked: '質問',
  approvedPlan: '（エージェントが作り、ユーザーが承認した計画）',
  agent: 'エージェント',
  subagent: 'サブエージェント',
  ranIn: ['（', ' で実行）'],
  parentheses: ['（', '）'],
  moreMessages: (count) => `… ユーザーの発言 ${count} 件を省略`,
  packet: {
    count: (count) =>
      count === 0 ? '再実行が必要なサブエージェントはありません' : `再実行するサブエージェント ${count} 件`,
    stopped: '止まった理由: ',
    launchedIn: '起動したセッション: ',
    inWorkflow: 'ワークフローの一部。ワークフローごとやり直すと完了済みの分も繰り返すので、単独で再実行する。',
    nested: '起動元も再実行の対象なので、そちらから再び起動されることがある: ',
    children: (count) => `配下のサブエージェント ${count} 件は完了済み。その結果を使う。`,
    changed: '変更したファイル: ',
    error: 'エラー:',
    lastOutput: '最後の出力:',
    prompt: '元のプロンプト:',
    followUp: '追加のメッセージ:',
    noPrompt: 'プロンプトは記録されていない。',
    tooLarge: (bytes) => `この指示書は ${bytes} バイトあり、上限を超えます。保存するには: `,
  },

  unresolved: '失敗',

  effects: { commit: 'コミット済み', push: 'プッシュ済み', pull_request: 'プルリクエスト作成済み' },
  running: '開いたまま',
  maybeWorking: '実行中の可能性あり',
  working: '実行中',
  dismissed: '対応不要',
  cutCommit: (hash) => `中断したコミットはリポジトリに反映済み（${hash}）`,
  openCounts: (calls, tasks, agents) =>
    [
      calls && `中断された呼び出し ${calls} 件`,
      tasks && `未完了タスク ${tasks} 件`,
      agents && `未完了のサブエージェント ${agents} 件`,
    ]
      .filter(Boolean)
      .join('、'),
  roles: {
    user: 'ユーザー',
    assistant: 'アシスタント',
    summary: 'コンパクト時の要約',
    call: '呼び出し',
    result: '結果',
    title: 'タイトル',
    client: 'クライアント',
  },
  unreadable: (reason) => `読み込めないファイルをスキップしました: ${reason}`,
  nextPage: '次のページ: ',
  turn: (number) => `ターン ${number}`,
  turnCount: (count) => `全 ${count} ターン`,
  callCount: (count) => `（ツール呼び出し ${count} 回）`,
  compacted: '（ここでコンパクト）',
  deeper: {
    sessions: 'プロジェクトのセッションを見るには: ',
    outline: 'ターンごとの一覧を見るには: ',
    turns: 'ターン（範囲なら N-M）を読むには: ',
    turn: 'ターン全体を読むには: ',
    full: '会話全体を読むには: ',
  },
  sessionCount: (count) => `セッション ${count} 件`,
  speakers: {
    user: 'ユーザー',
    assistant: 'アシスタント',
    subagent: 'サブエージェント',
    summary: '要約',
    tool: 'ツール',
    memory: 'メモリ',
  },
  search: {
    count: (count, hasMore) => (hasMore ? `上位 ${count} 件（増やすには --limit N）` : `${count} 件`),
    before: '前:',
    after: '後:',
  },

  unknownOpenCode: (path, evidence) =>
    `${path} は未対応のバージョンの OpenCode のデータベースです（${evidence}）。OpenCode のセッションは対象から外しました。tsuzuki を更新してください。`,

  systemHints: {
    ENOENT: '実行中に移動または削除された場合は、もう一度実行してください。',
    ENOSPC: 'ディスクに空きがありません。保存済みの内容はそのまま残っています。',
    EROFS: 'その場所は読み取り専用です。tsuzuki の保存先は TSUZUKI_HOME で変更できます。',
  },

  problems: {
    noDataDirectory: (path) => ({
      message: `会話記録のフォルダが見つかりません（探した場所: ${path}）`,
      hint: 'このマシンでコーディングエージェントを使うと、記録が作られます。保存先を変えている場合は、CLAUDE_CONFIG_DIR や CODEX_HOME などの環境変数か、--projects-dir で指定してください。',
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
      hint: '--list --all を試してください。Claude Code は cleanupPeriodDays（既定は 30 日）を過ぎた記録を削除します。別のマシンの記録は、ここにはありません。',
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
    badTime: (text, why) => ({ message: `「${text}」は${timeProblems[why]}` }),
    noHit: (query, project, path, hasPhrase) => ({
      message: `${project ? `${project} に` : ''}「${query}」を含む発言はありません（探した場所: ${path}）`,
      hint: `すべての語を含む発言を探します。${hasPhrase ? '引用符を外すか、' : ''}語を減らすか、--tools${project ? ' や --all' : ''} を試してください。`,
    }),
    noSuchTurn: (turns) => ({ message: `そのターンはありません（全 ${turns} ターン）` }),
    unknownRef: (text) => ({
      message: `${text} にレコードがありません。参照は 4d5611e5:1k3f のように省略せずコピーしてください`,
    }),
    deletedTranscript: (ref, shortId) => ({
      message: `${ref} を含むセッションの記録は削除されています`,
      hint: `ユーザーが入力した内容は、クライアントの入力履歴に残っています: tsuzuki show ${shortId}`,
    }),
    missingTranscript: (ref, path) => ({
      message: `${ref} を含むセッションの記録は、削除されたか、別のマシンにあります（探した場所: ${path}）`,
      hint: 'Claude Code は cleanupPeriodDays（既定は 30 日）を過ぎた記録を削除します。tsuzuki archive でコピーを残せます。',
    }),
    noSuchPage: (page, pages) => ({ message: `${page} ページ目はありません（全 ${pages} ページ）` }),
    badSettings: (path) => ({
      message: `${path} を設定ファイル（JSON）として読み込めません`,
      hint: '修正してから、もう一度実行してください。何も変更していません。',
    }),
    notAnId: (name) => ({ message: `「${name}」はパスです`, hint: 'セッション ID か参照を指定してください。' }),
    unknownProject: (path) => ({
      message: `${path} は既知のプロジェクトではありません`,
      hint: 'プロジェクトの一覧かメモリの一覧にあるとおりのパスを指定してください。',
    }),
    foreignSkill: (path) => ({
      message: `${path} はすでにあり、tsuzuki が置いたものではありません`,
      hint: '移動するか名前を変えてから、もう一度インストールしてください。何も変更していません。',
    }),
  },
};
