import { bilingual } from '../../../core/words/language.ts';

export const connectionWords = bilingual(
  {
    unnamed: 'Unnamed app',
    asks: (app: string): string => `“${app}” asks to connect to tsuzuki`,
    approveThere:
      'Open “Connections” in your tsuzuki viewer, and approve the request with this number. This page then goes on by itself.',
    approveNote: 'Approve only a request that you started just now, and whose number the app’s window shows.',
    returnsTo: (place: string): string => `The app chose its own name. The access goes to ${place}.`,
    ifApproved: 'If you approve:',
    grants: {
      memory:
        'It can read and write the memory of every project: read documents, handoff notes and the journal, change or delete documents and notes, and confirm decisions. The journal quotes your requests and the agent’s replies.',
      transcripts:
        'It can read and search all your session transcripts, because the server runs with --share-transcripts.',
      noTranscripts: 'It cannot read your session transcripts, because the server runs without --share-transcripts.',
      redacted: 'Secrets that tsuzuki recognises are hidden from it.',
    },
    approve: 'Approve',
    deny: 'Deny',
    disconnect: 'Disconnect',
    expired: 'This request has expired or was already used. Connect again from the app.',
    outcomes: {
      approved: (app: string): string => `You approved “${app}”. You can go back to the app.`,
      denied: (app: string): string => `You denied the request from “${app}”. It gave the app no access.`,
      disconnected: (app: string): string =>
        `You disconnected “${app}”. It has no access now, and needs your approval to connect again.`,
    },
    apps: 'Approved apps',
    noApps: 'No app is connected.',
    standings: {
      connected: 'Connected, until you disconnect it or the server stops.',
      finishing: 'Approved. Waiting for the app to finish signing in.',
      signedOut: 'No access now. Connect again from the app, and approve it here.',
    },
    access: 'What a connected app can do',
    howTo: 'To connect an app',
    addConnector: 'In the app, add a connector for',
    thenReload: 'When its window shows a six-digit number, reload this page.',
    damaged: (path: string): string =>
      `${path} cannot be read as a registration; delete it, and add that connector again`,
    notStored: (path: string): string =>
      `${path} cannot be written; that connector must be added again after a restart`,
  },
  {
    unnamed: '名前のないアプリ',
    asks: (app) => `「${app}」が tsuzuki への接続を求めています`,
    approveThere:
      'tsuzuki のビューアで「接続」を開き、この番号のリクエストを承認してください。承認すると、自動的に次の画面に進みます。',
    approveNote: 'いま自分で行った接続で、番号がアプリの画面と一致する場合にだけ承認してください。',
    returnsTo: (place) => `名前はアプリの自己申告です。アクセス権は ${place} に渡されます。`,
    ifApproved: '承認した場合:',
    grants: {
      memory:
        'すべてのプロジェクトのメモリを読み書きできます（文書・申し送り・日誌の閲覧、文書と申し送りの変更・削除、決定の確定）。日誌には、あなたの依頼とエージェントの返答の一部が含まれます。',
      transcripts:
        'サーバーが --share-transcripts 付きで動いているため、すべてのセッションの記録を閲覧・検索できます。',
      noTranscripts: 'サーバーが --share-transcripts なしで動いているため、セッションの記録は閲覧できません。',
      redacted: 'tsuzuki が検出した秘密情報は伏せて渡されます。',
    },
    approve: '承認',
    deny: '拒否',
    disconnect: '接続を解除',
    expired: 'このリクエストは有効期限が切れたか、すでに使われています。アプリからもう一度接続してください。',
    outcomes: {
      approved: (app) => `「${app}」を承認しました。アプリに戻って続けてください。`,
      denied: (app) => `「${app}」のリクエストを拒否しました。アクセス権は渡していません。`,
      disconnected: (app) => `「${app}」の接続を解除しました。もう一度接続するには、あなたの承認が必要です。`,
    },
    apps: '承認したアプリ',
    noApps: '接続中のアプリはありません。',
    standings: {
      connected: '接続中です。解除するか、サーバーを止めるまで有効です。',
      finishing: '承認済みです。アプリのサインインが終わるのを待っています。',
      signedOut: '現在はアクセスできません。アプリから接続し直して、ここで承認してください。',
    },
    access: '接続したアプリにできること',
    howTo: 'アプリを接続するには',
    addConnector: 'アプリで次の URL をコネクタとして追加します:',
    thenReload: 'アプリの画面に 6 桁の番号が出たら、このページを再読み込みしてください。',
    damaged: (path) => `${path} を登録情報として読めません。削除してから、そのコネクタを追加し直してください`,
    notStored: (path) => `${path} に書き込めません。再起動後は、そのコネクタを追加し直す必要があります`,
  },
);
