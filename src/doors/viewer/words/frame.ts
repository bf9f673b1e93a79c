// The viewer's header, and what it says in place of a page.
import { bilingual } from '../../../core/words/language.ts';

export const frameWords = bilingual(
  {
    log: 'Log',
    loading: 'Loading…',
    searchAll: 'Search all sessions',
    failures: { 400: 'That did not work', 404: 'Not found', 500: 'Something went wrong' },
    checkAddress: 'Check the address, or start again from one of these.',
    unexpected: 'Reload the page. If it happens again, run this in a terminal to look for the cause:',
    toLog: 'Work log',
    toSessions: 'All sessions',
    noSessions: 'No sessions yet',
    lookedIn: 'tsuzuki reads the sessions that coding agents save on this computer. It looked in:',
    noFolder: 'no such folder',
    emptyFolder: 'no sessions in it',
    whatToDo: 'What to do',
    workFirst: 'Start a session in one of these clients, then reload this page.',
    elsewhere:
      'If your sessions are somewhere else, set CLAUDE_CONFIG_DIR, CODEX_HOME or XDG_DATA_HOME and start the viewer again. Or name the folder of Claude Code’s projects:',
    diagnose: 'If you expected sessions here, this looks for the cause:',
  },
  {
    log: 'ログ',
    loading: '読み込み中…',
    searchAll: '履歴を検索',
    failures: { 400: '処理できませんでした', 404: '見つかりません', 500: 'エラーが発生しました' },
    checkAddress: 'アドレスを確認するか、次のページから探してください。',
    unexpected: 'ページを再読み込みしてください。繰り返し起きる場合は、ターミナルで次を実行すると原因を調べられます。',
    toLog: '作業ログ',
    toSessions: 'すべてのセッション',
    noSessions: 'セッションはまだありません',
    lookedIn:
      'tsuzuki は、コーディングエージェントがこのコンピューターに保存したセッションを読み取ります。次の場所を探しました。',
    noFolder: 'フォルダなし',
    emptyFolder: 'セッションなし',
    whatToDo: '次にできること',
    workFirst: 'いずれかのクライアントで何か依頼してから、このページを再読み込みしてください。',
    elsewhere:
      'セッションが別の場所にある場合は、CLAUDE_CONFIG_DIR、CODEX_HOME、XDG_DATA_HOME のいずれかを設定して、ビューアを起動し直してください。Claude Code の projects フォルダは直接指定することもできます。',
    diagnose: 'あるはずのセッションが見つからない場合は、次のコマンドで原因を調べられます。',
  },
);
