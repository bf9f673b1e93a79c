import type { enSetup } from './en.ts';

const INSTALL = 'tsuzuki install を実行するか、プラグインをインストールしてください。';
const UPDATE =
  'tsuzuki を更新してください。それまでは引き継ぎメモが不正確な場合があります。誤りに気づいたら報告してください。';

export const jaSetup: typeof enSetup = {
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
  setup: {
    changes: { write: '書き込み: ', remove: '削除: ', addHooks: 'フックを追加: ', removeHooks: 'フックを削除: ' },
    backedUp: (skill, backup) => `退避: 編集されていた ${skill} を ${backup} に保存`,
    editsKept: (path) => `保持: ${path}（編集されているため）`,
    filesKept: (folder) => `保持: ${folder} に追加されたファイル`,
    stillUsed: (path, user) => `保持: ${path}（${user} が使用中のため）`,
    notUtf8: (path) => ({
      message: `${path} の文字コードが UTF-8 ではありません`,
      hint: 'UTF-8 で保存し直してから、もう一度実行してください。何も変更していません。',
    }),
    repeatedKey: (path) => ({
      message: `${path} のフックの設定で、同じキーが重複しています`,
      hint: '1 つにまとめてから、もう一度実行してください。何も変更していません。',
    }),
    nothing: '変更はありません。',
    dryRun: '--dry-run のため、実際には何も変更していません。',
    installed: 'インストールしました。新しいセッションで「前回の続きを進めて」と入力してください。',
    uninstalled: (home) => `アンインストールしました。${home} のメモリや設定は残してあります。`,
    pluginInstead: 'Claude Code では tsuzuki プラグインが有効なため、スキルとフックはプラグインのものを使います。',
    pluginStays: 'tsuzuki プラグインは有効なままです。削除するには: /plugin uninstall tsuzuki@tsuzuki',
  },
  hook: {
    unfinished: 'このプロジェクトには、前回のセッションでやりかけの作業があります: ',
    lastRequest: '最後の依頼: ',
    continueHow: 'ユーザーに続きを頼まれたら、continue-work スキルで詳しい引き継ぎメモを読めます。',
    compactionTitle: 'コンパクト前の内容',
    refsHow: '参照先の全文は history-recall スキルで読めます。',
    clock: (time, gap, tokens) =>
      `現在時刻は ${time} です。${gap ? `前回のメッセージは${/^\d/.test(gap) ? ' ' : ''}${gap}です。` : ''}${tokens ? `コンテキストの使用量は約 ${tokens} トークンです。` : ''}`,
  },
  doctor: {
    headings: { problems: '問題', fine: '正常', paths: 'パス', config: '現在の設定' },
    fix: '対処: ',
    count: (count) => (count === 0 ? '問題はありません。' : `問題が ${count} 件あります。`),
    editConfig: '該当箇所を修正するか、削除してください。',
    readOnlyHome: (path) => ({
      message: `${path} に書き込めないため、フックの記録が残りません。`,
      fix: 'TSUZUKI_HOME に書き込めるフォルダを指定してください。',
    }),
    noData: (path) =>
      `${path} には、まだセッションがありません。Claude Code のデータが別の場所にある場合は、CLAUDE_CONFIG_DIR で指定してください。`,
    notChosen: (client) =>
      `${client}: 未設定です。追加するには tsuzuki install --client ${client} を実行してください。`,
    folderFound: (computed, actual) =>
      computed === actual
        ? `このプロジェクトのセッションは、フォルダ ${computed} にあります。`
        : `このプロジェクトに対応するフォルダは ${computed} ですが、最新のセッションは ${actual} にあります。`,
    folderNew: (computed) =>
      `このプロジェクトの記録用フォルダ ${computed} には、まだセッションがありません。以前ここで作業したはずなら、tsuzuki projects で探してください。`,
    folderMoved: (computed, exists, elsewhere) => ({
      message: `このプロジェクトの記録用フォルダ ${computed} ${exists ? 'に、過去のセッションがありません' : 'がありません'}。`,
      fix: `${elsewhere} のセッションは見つかりました。プロジェクトを移動した場合は、そのパスを --project に指定してください。`,
    }),
    formatKnown: (count) =>
      count > 0
        ? `最近の記録 ${count} 件に、未対応の形式やバージョンはありません。`
        : '形式を確認できる記録は、まだありません。',
    unknownTypes: (types) => ({
      message: `最近の記録に未対応の種類のレコードがあり、読み飛ばしています: ${types.join(', ')}`,
      fix: UPDATE,
    }),
    doubtfulShapes: (shapes) =>
      `最近のセッションに、プログラムが送った可能性のあるメッセージがあります。印を付けたうえでユーザーの発言として扱っています。形式: ${shapes.join(', ')}`,
    unknownVersions: (versions, known) => ({
      message: `Claude Code ${versions.join(', ')} は、動作確認済みの ${known} より新しいバージョンです。`,
      fix: UPDATE,
    }),
    brokenSettings: (path) => ({
      message: `${path} を設定ファイル（JSON）として読み込めません。`,
      fix: '修正してください。このままでは Claude Code もフックを読み込みません。',
    }),
    skillsByPlugin: (client) => `${client}: スキルはプラグインのものを使っています。`,
    skillsIn: (folder) => `スキルは ${folder} にインストールされています。`,
    skillsMissing: (names, folder) => ({
      message: `次のスキルが ${folder} にインストールされていません: ${names.join(', ')}`,
      fix: INSTALL,
    }),
    storeFound: (client, path, count) => `${client}: ${path} にセッションが ${count} 件あります。`,
    storeUnreadable: (client, why) => ({
      message: `${client}: ${why}`,
      fix: 'そのクライアントでセッションを開けることを確かめてから、tsuzuki を更新してください。',
    }),
    hooksDisabled: (path) => ({
      message: `${path} で disableAllHooks が設定されています。`,
      fix: 'その設定を外して、Claude Code を再起動してください。',
    }),
    hookMissing: (event) => ({ message: `${event} フック: 登録されていません。`, fix: INSTALL }),
    hookTwice: (event) => ({
      message: `${event} フック: 重複して登録されています。`,
      fix: 'tsuzuki install を実行すると、重複が解消されます。',
    }),
    hookNeverRan: (event) => ({
      message: `${event} フック: 登録後にセッションが始まっていますが、一度も実行されていません。`,
      fix: 'Claude Code を再起動してください。直らない場合は、node に PATH が通っているか確かめてください。',
    }),
    hookFailed: (event, time, message) => ({
      message: `${event} フック: 実行に失敗しました（${time}）: ${message}`,
      fix: '原因を取り除いてください。次に成功すればこの表示は消えます。',
    }),
    hookNotYet: (event) => `${event} フック: 登録済みです（実行される場面がまだありません）。`,
    hookRan: (event, time, failure) =>
      `${event} フック: 最後の実行は ${time} です。${failure ? `最後の失敗: ${failure}` : ''}`,
    cleanup: (days, desktopDays) =>
      `Claude Code は ${days} 日を過ぎた記録を削除します（cleanupPeriodDays）。${
        desktopDays
          ? `デスクトップアプリのセッションは ${desktopDays} 日を過ぎると削除されます（desktopSessionCleanupPeriodDays）。`
          : 'バージョン 2.1.248 以降、デスクトップアプリのセッションは削除されません。'
      }`,
    cleanupMistyped: {
      message: 'Claude Code の settings.json の cleanupPeriodDays が数値ではありません。',
      fix: '90 のように、引用符を付けずに日数を書いてください。',
    },
    keepLonger: 'Claude Code の settings.json で日数を増やしてください。',
  },
};
