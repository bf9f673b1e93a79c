// What `install`, `uninstall` and the doctor report.

import type { NameKind } from '../../../clients/client-setup.ts';
import { counted } from '../../../core/words/counted.ts';
import { bilingual } from '../../../core/words/language.ts';
import type { Finding } from '../doctor/types.ts';

type Trouble = Required<Pick<Finding, 'message' | 'fix'>>;
type Problem = { message: string; hint: string };

const INSTALL = 'Run tsuzuki install, or install the plugin.';
const UPDATE = 'Update tsuzuki. Until then, check a briefing against what you remember, and report a wrong one.';

const INSTALL_JA = 'tsuzuki install を実行するか、プラグインをインストールしてください。';
const UPDATE_JA =
  'tsuzuki を更新してください。それまでは引き継ぎメモが不正確な場合があります。誤りに気づいたら報告してください。';

function namesByKind(lists: [NameKind, string[]][], labels: Record<NameKind, string>): string {
  return lists.map(([kind, names]) => `${labels[kind]}: ${names.join(', ')}`).join('; ');
}

export const reportWords = bilingual(
  {
    setup: {
      changes: { write: 'write   ', remove: 'remove  ', addHooks: 'add hooks to ', removeHooks: 'remove hooks from ' },
      backedUp: (skill: string, backup: string): string => `save    your edited ${skill} as ${backup}`,
      editsKept: (path: string): string => `keep    ${path}, which you have edited`,
      filesKept: (folder: string): string => `keep    your own files in ${folder}`,
      stillUsed: (path: string, user: string): string => `keep    ${path}, which ${user} still uses`,
      notUtf8: (path: string): Problem => ({
        message: `${path} is not UTF-8 text`,
        hint: 'Save it as UTF-8, then run this again. Nothing was changed.',
      }),
      repeatedKey: (path: string): Problem => ({
        message: `${path} has the same key twice in its hooks`,
        hint: 'Merge the two, then run this again. Nothing was changed.',
      }),
      approval: {
        hook: (product: string): string =>
          `${product} runs a new or changed hook only once you have trusted it: start ${product}, and review it in /hooks.`,
        folder: (product: string): string => `${product} runs hooks only in folders that you have trusted there.`,
      },
      rules: {
        allow: (rules: string, path: string): string => `allow   ${rules} in ${path}`,
        disallow: (rules: string, path: string): string => `remove  ${rules} from ${path}`,
      },
      permission: {
        why: (product: string): string => `In each new folder, ${product} asks before it uses one of tsuzuki's skills.`,
        question: 'Allow them in every folder?',
        no: 'No, let it ask',
        yes: 'Yes, allow them',
        adds: (rules: string[], path: string): string => `Adds these to ${path}:\n${rules.join(', ')}`,
        keys: '↑↓ move · Enter choose · Ctrl+C cancel',
        notByAgent: {
          message: 'an agent cannot allow the skills for itself',
          hint: 'Run tsuzuki install --allow-skills in a terminal of your own. Nothing was changed.',
        },
        cancelled: 'Cancelled. Nothing was changed.',
        later: (product: string): string =>
          `${product} will ask before it uses a skill. To allow them: tsuzuki install --allow-skills`,
      },
      addToPath: (isPowerShell: boolean): string =>
        `To get the tsuzuki command, run this${isPowerShell ? ' in PowerShell' : ''} and open a new terminal:`,
      otherCommand: (path: string): string =>
        `${path} was installed another way, and is left as it is. If it is an old copy, run this and install again:`,
      noNode: 'The Node that it was installed with is gone. Run tsuzuki install with Node 20 or later.',
      nothing: 'Nothing to change.',
      dryRun: 'This was a dry run; nothing was changed.',
      installed: 'Installed. In a new session, say "continue where we left off".',
      uninstalled: (home: string): string => `Uninstalled. Your own files in ${home} were kept.`,
      pluginInstead: 'The tsuzuki plugin is enabled, and gives Claude Code the skills and hooks already.',
      pluginStays: 'The tsuzuki plugin is still enabled. To remove it: /plugin uninstall tsuzuki@tsuzuki',
    },
    doctor: {
      headings: { problems: 'Problems', fine: 'In order', paths: 'Paths', config: 'Settings in effect' },
      fix: 'Fix: ',
      count: (count: number): string => (count === 0 ? 'no problems.' : `${counted(count, 'problem')}.`),
      editConfig: 'Correct or remove it in that file.',
      readOnlyHome: (path: string): Trouble => ({
        message: `${path} cannot be written, so hooks leave no record.`,
        fix: 'Set TSUZUKI_HOME to a folder that you can write.',
      }),
      readOnlyCache: (path: string): Trouble => ({
        message: `${path} cannot be written, so lists, the log and searches read every session anew.`,
        fix: 'Delete it. It is made again when it is needed.',
      }),
      nodeGone: (path: string): Trouble => ({
        message: `The Node that the hooks and skills were installed with, ${path}, is gone.`,
        fix: 'Run tsuzuki install, which sets them to the Node that you use now.',
      }),
      noData: (path: string): string =>
        `There are no sessions in ${path} yet. If Claude Code keeps its data elsewhere, set CLAUDE_CONFIG_DIR.`,
      notChosen: (client: string): string =>
        `${client}: not set up. To add it, run tsuzuki install --client ${client}.`,
      folderFound: (computed: string, actual: string): string =>
        computed === actual
          ? `This project's folder is ${computed}, and it has sessions.`
          : `This project's folder is computed as ${computed}; its latest session is in ${actual}.`,
      folderNew: (computed: string): string =>
        `This project's folder ${computed} has no session yet. If you have worked here before, look for it with tsuzuki projects.`,
      folderMoved: (computed: string, exists: boolean, elsewhere: string): Trouble => ({
        message: `This project's folder ${computed} ${exists ? 'has no earlier session of it' : 'does not exist'}.`,
        fix: `There are sessions of ${elsewhere}. If the project was moved, pass that as --project.`,
      }),
      formatKnown: (product: string, count: number): string =>
        `${product}'s record types, tools and result fields are all known (recent transcripts: ${count}).`,
      unknownNames: (product: string, lists: [NameKind, string[]][]): Trouble => ({
        message: `${product} has written things that tsuzuki does not know, so a briefing may miss them. ${namesByKind(lists, { types: 'Record types', tools: 'Tools', fields: 'Result fields' })}.`,
        fix: UPDATE,
      }),
      doubtfulShapes: (shapes: string[]): string =>
        `Recent sessions have messages that a program may have sent. They are kept as the user's, with a mark. Their shapes: ${shapes.join(', ')}.`,
      unknownVersions: (product: string, versions: string[], known: string): Trouble => ({
        message: `${product} ${versions.join(', ')} is newer than the last version tried, ${known}.`,
        fix: UPDATE,
      }),
      brokenSettings: (path: string, product: string): Trouble => ({
        message: `${path} is not valid settings JSON.`,
        fix: `Correct it; ${product} does not load hooks from it either.`,
      }),
      skillsByPlugin: (client: string): string => `${client}: the plugin provides the skills.`,
      skillsIn: (folder: string): string => `The skills are installed in ${folder}.`,
      skillsMissing: (names: string[], folder: string): Trouble => ({
        message: `Skills not installed in ${folder}: ${names.join(', ')}.`,
        fix: INSTALL,
      }),
      storeFound: (client: string, path: string, count: number): string => `${client}: sessions in ${path}: ${count}.`,
      storeUnreadable: (client: string, why: string): Trouble => ({
        message: `${client}: ${why}`,
        fix: 'Check that the client itself opens its sessions, then update tsuzuki.',
      }),
      hooksDisabled: (setting: string, path: string, product: string): Trouble => ({
        message: `${setting} is set in ${path}.`,
        fix: `Remove it, and restart ${product}.`,
      }),
      hookMissing: (event: string): Trouble => ({ message: `${event} hook: not registered.`, fix: INSTALL }),
      hookTwice: (event: string): Trouble => ({
        message: `${event} hook: registered more than once.`,
        fix: 'Run tsuzuki install, which leaves one.',
      }),
      hookNeverRan: (event: string, product: string): Trouble => ({
        message: `${event} hook: installed but never ran, though a session has begun since.`,
        fix: `Restart ${product}. If that does not help, run tsuzuki install; with the plugin, check that Node 20 or later is on its PATH.`,
      }),
      hookFailed: (event: string, time: string, message: string): Trouble => ({
        message: `${event} hook: failed at ${time}: ${message}`,
        fix: 'Mend that cause. The next run that succeeds clears this.',
      }),
      hookNotYet: (event: string): string => `${event} hook: registered; it has had no occasion to run yet.`,
      hookRan: (event: string, time: string, failure: string | undefined): string =>
        `${event} hook: last ran at ${time}.${failure ? ` It last failed at ${failure}` : ''}`,
      cleanup: (days: number, desktopDays: number | undefined): string =>
        `Claude Code deletes transcripts after ${counted(days, 'day')} (cleanupPeriodDays). ${
          desktopDays
            ? `The desktop app's sessions are deleted after ${counted(desktopDays, 'day')} (desktopSessionCleanupPeriodDays).`
            : "From version 2.1.248, it spares the desktop app's sessions."
        }`,
      cleanupMistyped: {
        message: "cleanupPeriodDays in Claude Code's settings.json is not a number.",
        fix: 'Write the days without quotes, such as 90.',
      },
      keepLonger: "Raise it in Claude Code's settings.json.",
    },
  },
  {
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
      approval: {
        hook: (product) =>
          `${product} は、追加・変更されたフックを承認されるまで実行しません。${product} を起動し、/hooks で内容を確認して承認してください。`,
        folder: (product) => `${product} は、信頼済みのフォルダでのみフックを実行します。`,
      },
      rules: {
        allow: (rules, path) => `許可を追加: ${path}（${rules}）`,
        disallow: (rules, path) => `許可を削除: ${path}（${rules}）`,
      },
      permission: {
        why: (product) => `${product} は、tsuzuki のスキルを使う前にフォルダごとに確認を求めます。`,
        question: 'すべてのフォルダで使用を許可しますか？',
        no: 'いいえ、そのつど確認する',
        yes: 'はい、許可する',
        adds: (rules, path) => `${path} に次の設定を追加します:\n${rules.join(', ')}`,
        keys: '↑↓ 移動 · Enter 決定 · Ctrl+C 中止',
        notByAgent: {
          message: 'エージェントが自分でスキルを許可することはできません',
          hint: 'ご自身のターミナルで tsuzuki install --allow-skills を実行してください。何も変更していません。',
        },
        cancelled: '中止しました。何も変更していません。',
        later: (product) =>
          `${product} はスキルを使う前に確認を求めます。確認を省くには: tsuzuki install --allow-skills`,
      },
      addToPath: (isPowerShell) =>
        `tsuzuki コマンドを使うには、${isPowerShell ? 'PowerShell で' : ''}次を実行してからターミナルを開き直してください:`,
      otherCommand: (path) =>
        `${path} は別の方法でインストールされたものなので、そのまま残しました。古いものであれば、次を実行してからインストールし直してください:`,
      noNode: 'インストールに使った Node が見つかりません。Node 20 以降で tsuzuki install を実行してください。',
      nothing: '変更はありません。',
      dryRun: '--dry-run のため、実際には何も変更していません。',
      installed: 'インストールしました。新しいセッションで「前回の続きを進めて」と入力してください。',
      uninstalled: (home) => `アンインストールしました。${home} のメモリや設定は残してあります。`,
      pluginInstead: 'Claude Code では tsuzuki プラグインが有効なため、スキルとフックはプラグインのものを使います。',
      pluginStays: 'tsuzuki プラグインは有効なままです。削除するには: /plugin uninstall tsuzuki@tsuzuki',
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
      readOnlyCache: (path) => ({
        message: `${path} に書き込めないため、一覧・ログ・検索のたびにセッションを読み直します。`,
        fix: '削除してください。必要になったときに作り直されます。',
      }),
      nodeGone: (path) => ({
        message: `フックとスキルのインストールに使った Node（${path}）が見つかりません。`,
        fix: 'tsuzuki install を実行すると、現在の Node を使うようになります。',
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
      formatKnown: (product, count) =>
        count > 0
          ? `${product} の最近の記録 ${count} 件に、未対応の形式はありません。`
          : `${product} には、形式を確認できる記録がまだありません。`,
      unknownNames: (product, lists) => ({
        message: `${product} の最近の記録に未対応の形式があり、内容を読み落とす可能性があります。${namesByKind(lists, { types: 'レコードの種類', tools: 'ツール', fields: '結果のフィールド' })}`,
        fix: UPDATE_JA,
      }),
      doubtfulShapes: (shapes) =>
        `最近のセッションに、プログラムが送った可能性のあるメッセージがあります。印を付けたうえでユーザーの発言として扱っています。形式: ${shapes.join(', ')}`,
      unknownVersions: (product, versions, known) => ({
        message: `${product} ${versions.join(', ')} は、動作確認済みの ${known} より新しいバージョンです。`,
        fix: UPDATE_JA,
      }),
      brokenSettings: (path, product) => ({
        message: `${path} を設定ファイル（JSON）として読み込めません。`,
        fix: `修正してください。このままでは ${product} もフックを読み込みません。`,
      }),
      skillsByPlugin: (client) => `${client}: スキルはプラグインのものを使っています。`,
      skillsIn: (folder) => `スキルは ${folder} にインストールされています。`,
      skillsMissing: (names, folder) => ({
        message: `次のスキルが ${folder} にインストールされていません: ${names.join(', ')}`,
        fix: INSTALL_JA,
      }),
      storeFound: (client, path, count) => `${client}: ${path} にセッションが ${count} 件あります。`,
      storeUnreadable: (client, why) => ({
        message: `${client}: ${why}`,
        fix: 'そのクライアントでセッションを開けることを確かめてから、tsuzuki を更新してください。',
      }),
      hooksDisabled: (setting, path, product) => ({
        message: `${path} で ${setting} が設定されています。`,
        fix: `その設定を外して、${product} を再起動してください。`,
      }),
      hookMissing: (event) => ({ message: `${event} フック: 登録されていません。`, fix: INSTALL_JA }),
      hookTwice: (event) => ({
        message: `${event} フック: 重複して登録されています。`,
        fix: 'tsuzuki install を実行すると、重複が解消されます。',
      }),
      hookNeverRan: (event, product) => ({
        message: `${event} フック: 登録後にセッションが始まっていますが、一度も実行されていません。`,
        fix: `${product} を再起動してください。直らない場合は、tsuzuki install を実行してください。プラグインの場合は、Node 20 以降に PATH が通っているか確かめてください。`,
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
  },
);
