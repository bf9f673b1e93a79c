// What every command's help shares, and why a value was refused.
import { DEFAULTS } from '../../core/config/types.ts';
import { bilingual } from '../../core/words/language.ts';

export const helpWords = bilingual(
  {
    version: 'print the version',
    help: 'print this help',
    fields: {
      session: "take this session: its id (the start or end will do), its name, or its transcript's path",
      project: "the project's folder (default: the current one)",
      all: 'look in every project',
      limit: 'how many to list',
      exclude: 'leave out a session; may be repeated',
      client: "only this coding agent's sessions",
      projectsDir: 'read this folder instead of ~/.claude/projects',
      budget: `print at most this many bytes (default: ${DEFAULTS.budget})`,
      lang: 'the language of messages',
      json: 'print JSON, in full whatever --budget says',
      redact: 'do not hide passwords, keys and other secrets',
      page: 'which page of a long output',
      query: 'take the session that best fits a topic or question',
      exact: 'with --query, match every word as it is written',
      list: 'the same as tsuzuki list',
    },
    invalid: {
      tooSmall: (least: number): string => `Give a whole number of ${least} or more.`,
      tooLarge: (most: number): string => `Give a number up to ${most}.`,
      range: 'Give a number, or a rising range such as 3-5.',
      choice: (choices: string[]): string => `Allowed choices are ${choices.join(', ')}.`,
    },
    badInput: (field: string): string => `the value of ${field} is missing or not allowed`,
  },
  {
    version: 'バージョンを表示する',
    help: 'ヘルプを表示する',
    fields: {
      session: '対象のセッション。ID（先頭や末尾だけでも可）、名前、または記録ファイルのパス',
      project: 'プロジェクトのフォルダ（既定: 現在のフォルダ）',
      all: 'すべてのプロジェクトを対象にする',
      limit: '表示する件数',
      exclude: '除外するセッション（複数回指定できる）',
      client: 'このエージェントのセッションだけを対象にする',
      projectsDir: '~/.claude/projects の代わりに読むフォルダ',
      budget: `出力の上限バイト数（既定: ${DEFAULTS.budget}）`,
      lang: '表示言語',
      json: 'JSON で出力する（--budget による省略なし）',
      redact: 'パスワードなどの秘密情報を伏せずに出力する',
      page: '長い出力の何ページ目を表示するか',
      query: '話題や質問に最もよく合うセッションを対象にする',
      exact: '--query のすべての語を、表記どおりに照合する',
      list: 'tsuzuki list と同じ',
    },
    invalid: {
      tooSmall: (least) => `${least} 以上の整数を指定してください。`,
      tooLarge: (most) => `${most} 以下の数を指定してください。`,
      range: '番号を 1 つ、または 3-5 のように小さい順の範囲を指定してください。',
      choice: (choices) => `${choices.join('、')} のいずれかを指定してください。`,
    },
    badInput: (field) => `${field} の値がないか、正しくありません`,
  },
);
