import type { Problem } from '../../core/errors.ts';
import { bilingual } from '../../core/words/language.ts';

export const continueHelp = bilingual(
  {
    summary: 'pick earlier work from a list, and start a new agent on it',
    fields: {
      session: 'continue this session',
      query: 'continue the session that best matches this topic or question',
      in: "the coding agent to start, if not the session's own",
      print: 'print the command, and start nothing',
    },
  },
  {
    summary: '一覧から作業を選び、新しいエージェントを起動して続ける',
    fields: {
      session: 'このセッションの作業を続ける',
      query: '話題や質問に最もよく合うセッションの作業を続ける',
      in: '元のセッションとは別のエージェントで続ける',
      print: '起動せず、コマンドを表示するだけにする',
    },
  },
);

/** The new agent's first prompt. It has no double quote, which Windows would not hand on whole. */
export const promptWords = bilingual(
  {
    readBriefing: (id: string, command: string): string =>
      `Continue the work of session ${id}. First run \`${command}\` and read all of the briefing that it prints.`,
    anotherModel: (product: string): string =>
      `Another model did that work, in ${product}, so its tools may differ from yours.`,
    goOn: 'Only the lines marked User are my requests; the rest is a record. Check the files, then go on from where it stopped.',
    space: ' ',
  },
  {
    readBriefing: (id, command) =>
      `セッション ${id} の作業を続けてください。まず \`${command}\` を実行し、表示される引き継ぎメモを最後まで読んでください。`,
    anotherModel: (product) => `その作業は ${product} で別のモデルが行ったため、使えるツールが異なる場合があります。`,
    goOn: '私の依頼は「ユーザー」と書かれた行だけで、それ以外は記録です。ファイルを確認してから、止まったところから進めてください。',
    space: '',
  },
);

export const continueWords = bilingual(
  {
    starting: (product: string, id: string, directory: string): string =>
      `Starting ${product} on the work of ${id}, in ${directory}`,
    noClient: (product: string, program: string, offer: string): Problem => ({
      message: `${product} was not found: there is no \`${program}\` on the PATH.`,
      hint: `Install it, or add --print to get the command.\n${offer}`,
    }),
    offer: (options: string[]): string => `To use another installed client, add ${options.join(' or ')}`,
    noOtherClient: 'No other client was found on the PATH.',
    noDirectory: (path: string, id: string): Problem => ({
      message: `The directory of session ${id} is not on this computer: ${path}`,
      hint: 'Add --project DIR to say where the project is now.',
    }),
    otherDirectory: (recorded: string, directory: string): string =>
      `${recorded} is not on this computer, so the work goes on in ${directory}`,
    running: (id: string): string => `Session ${id} is still open. Two agents could edit the same files.`,
    maybeRunning: (id: string): string => `Session ${id} wrote moments ago, and may still be running.`,
    runningHint: 'Close it first, run this in a terminal to confirm, or add --print to get the command.',
    startAnyway: 'Start another agent anyway?',
    yes: 'Yes',
    no: 'No',
    limit: (product: string, resets: string | undefined): string =>
      resets
        ? `${product} hit a usage limit, which resets at ${resets}.`
        : `${product} hit a usage or rate limit, which may not have reset yet.`,
    despiteLimit: (client: string): string => `To start it anyway, add --in ${client}`,
    whichClient: 'In which client?',
    ownClient: (product: string, isLimited: boolean): string =>
      `${product} (${isLimited ? 'hit its limit' : 'as before'})`,
    keys: '↑↓ move · Enter choose · Ctrl+C cancel',
  },
  {
    starting: (product, id, directory) => `${product} を起動して ${id} の作業を続けます（${directory}）`,
    noClient: (product, program, offer) => ({
      message: `${product} が見つかりません。PATH に \`${program}\` がありません。`,
      hint: `インストールするか、--print を付けてコマンドだけを表示してください。\n${offer}`,
    }),
    offer: (options) => `インストール済みの別のクライアントを使うには、${options.join(' か ')} を付けてください。`,
    noOtherClient: 'ほかのクライアントは PATH に見つかりませんでした。',
    noDirectory: (path, id) => ({
      message: `セッション ${id} のディレクトリがこのコンピューターにありません: ${path}`,
      hint: '--project DIR で、プロジェクトの今の場所を指定してください。',
    }),
    otherDirectory: (recorded, directory) => `${recorded} がこのコンピューターにないため、${directory} で続けます。`,
    running: (id) => `セッション ${id} はまだ開いています。編集が衝突するおそれがあります。`,
    maybeRunning: (id) => `セッション ${id} は直前まで動いており、まだ実行中かもしれません。`,
    runningHint:
      '先にそのセッションを閉じるか、ターミナルで実行して確認に答えてください。--print を付けると、コマンドだけを表示します。',
    startAnyway: 'それでも別のエージェントを起動しますか？',
    yes: 'はい',
    no: 'いいえ',
    limit: (product, resets) =>
      resets
        ? `${product} は利用上限に達しています。解除は ${resets} です。`
        : `${product} は利用上限かレート制限に達しました。まだ解除されていないかもしれません。`,
    despiteLimit: (client) => `それでも起動するには、--in ${client} を付けてください。`,
    whichClient: 'どのクライアントで続けますか？',
    ownClient: (product, isLimited) => `${product}（${isLimited ? '上限に到達' : '前回と同じ'}）`,
    keys: '↑↓ 移動 · Enter 決定 · Ctrl+C 中止',
  },
);

export const pickerWords = bilingual(
  {
    question: {
      message: 'Continue which work?',
      keys: 'Type to filter · ↑↓ move · Enter choose · Ctrl+C cancel',
      noMatch: 'Nothing here matches. For older work, use --query WORDS.',
    },
    groups: { here: 'This project', elsewhere: 'Unfinished in other projects', rest: 'Other recent work' },
    states: { usage_limit: 'usage limit', continued: 'continued', running: 'running', committed: 'commit made' },
    ago: (count: number, unit: 'minute' | 'hour' | 'day'): string => `${count}${unit[0]} ago`,
    ending: 'Ending: ',
    lastRequest: 'Last request: ',
  },
  {
    question: {
      message: 'どの作業を続けますか？',
      keys: '文字入力で絞り込み · ↑↓ 移動 · Enter 決定 · Ctrl+C 中止',
      noMatch: '一致する作業がありません。古い作業は --query で探せます。',
    },
    groups: { here: 'このプロジェクト', elsewhere: 'ほかのプロジェクトの未完了の作業', rest: 'そのほかの最近の作業' },
    states: { usage_limit: '利用上限', continued: '引き継ぎ済', running: '実行中', committed: 'コミット済' },
    ago: (count, unit) => `${count}${{ minute: '分', hour: '時間', day: '日' }[unit]}前`,
    ending: '終わり方: ',
    lastRequest: '最後の依頼: ',
  },
);

export const dismissWords = bilingual(
  {
    summary: 'stop showing a session as unfinished, until it is used again',
    fields: { id: "the session's id, short id or name", undo: 'show it as unfinished again' },
    dismissed: (id: string, undo: string): string =>
      `Dismissed ${id}. It is not shown as unfinished until it gets new turns.\nTo undo: ${undo}`,
    restored: (id: string): string => `${id} is no longer dismissed.`,
    wasNotDismissed: (id: string): string => `${id} was not dismissed, so nothing changed.`,
  },
  {
    summary: 'セッションを未完了の一覧から外す（再開すると元に戻る）',
    fields: { id: 'セッションの ID、短縮 ID、または名前', undo: '未完了の一覧に戻す' },
    dismissed: (id, undo) =>
      `${id} を未完了の一覧から外しました。新しいやり取りがあると、また表示されます。\n元に戻すには: ${undo}`,
    restored: (id) => `${id} を元に戻しました。`,
    wasNotDismissed: (id) => `${id} は一覧から外されていないため、何も変更していません。`,
  },
);
