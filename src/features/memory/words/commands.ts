import { bilingual } from '../../../core/words/language.ts';

export const memoryWords = bilingual(
  {
    summary: "read and write the project's memory",
  },
  {
    summary: 'プロジェクトのメモリを読み書きする',
  },
);

export const listWords = bilingual(
  {
    summary: "each document's size, age and gist",
  },
  {
    summary: '文書のサイズ、更新時期、概要を一覧表示する',
  },
);

export const readWords = bilingual(
  {
    summary: 'print a document, or "handoff" or "journal"',
    fields: {
      name: 'the document, such as context, spec, decisions or notes',
      view: 'how much to show',
      section: 'only the part under this heading',
    },
  },
  {
    summary: '文書を表示する（handoff は申し送り、journal は日誌）',
    fields: {
      name: '文書の名前（context、spec、decisions、notes など）',
      view: '表示の詳しさ',
      section: 'この見出しのセクションだけを対象にする',
    },
  },
);

export const writeWords = bilingual(
  {
    summary: 'replace a document or section with the given text',
    fields: {
      name: 'the document, such as context, spec, decisions or notes',
      section: 'only the part under this heading',
      text: 'the text itself, instead of stdin',
      file: 'a UTF-8 or UTF-16 file that holds the text, instead of stdin',
      confirmed: 'the user has agreed to these decisions',
      force: 'write a near-duplicate, or into spec what looks undecided',
      session: 'the session that the text comes from (default: the calling one)',
    },
  },
  {
    summary: '文書やセクションを、渡した本文で置き換える',
    fields: {
      name: '文書の名前（context、spec、decisions、notes など）',
      section: 'この見出しのセクションだけを対象にする',
      text: '本文を直接指定する（省略すると標準入力から読む）',
      file: '本文をファイルから読む（UTF-8 または UTF-16）',
      confirmed: 'ユーザーが同意済みの決定事項として書き込む',
      force: '似た名前の文書や見出しがあっても、spec に未確定の記述があっても書き込む',
      session: '本文の出典となるセッション（既定: 呼び出し元のセッション）',
    },
  },
);

export const appendWords = bilingual(
  { ...writeWords.en, summary: 'add the given text to a document or section' },
  { ...writeWords.ja, summary: '文書やセクションに、渡した本文を追記する' },
);

export const deleteWords = bilingual(
  {
    summary: 'remove a document or section; it can be restored',
    fields: {
      name: 'the document, such as context, spec, decisions or notes',
      section: 'only the part under this heading',
    },
  },
  {
    summary: '文書やセクションを削除する（あとで復元できる）',
    fields: {
      name: '文書の名前（context、spec、decisions、notes など）',
      section: 'この見出しのセクションだけを対象にする',
    },
  },
);

export const confirmWords = bilingual(
  {
    summary: 'mark a proposed decision as confirmed',
    fields: {
      name: 'the document, such as context, spec, decisions or notes',
      section: "the decision's heading",
    },
  },
  {
    summary: '提案中の決定事項を確定する',
    fields: {
      name: '文書の名前（context、spec、decisions、notes など）',
      section: '確定する決定事項の見出し',
    },
  },
);

export const historyWords = bilingual(
  {
    summary: 'list the overwritten and deleted versions',
    fields: {
      name: 'the document, such as context, spec, decisions or notes',
    },
  },
  {
    summary: '上書きや削除をする前の版を一覧表示する',
    fields: {
      name: '文書の名前（context、spec、decisions、notes など）',
    },
  },
);

export const restoreWords = bilingual(
  {
    summary: 'get a version back',
    fields: {
      name: 'the document, such as context, spec, decisions or notes',
      number: 'which one (default: the newest)',
    },
  },
  {
    summary: '過去の版に戻す',
    fields: {
      name: '文書の名前（context、spec、decisions、notes など）',
      number: '版の番号（既定: 最新の版）',
    },
  },
);

export const purgeWords = bilingual(
  {
    summary: 'destroy the earlier versions',
    fields: {
      name: 'the document, such as context, spec, decisions or notes',
    },
  },
  {
    summary: '過去の版を完全に削除する',
    fields: {
      name: '文書の名前（context、spec、decisions、notes など）',
    },
  },
);

export const handoffWords = bilingual(
  {
    summary: 'leave the given text as a note for the next session',
    fields: {
      text: 'the text itself, instead of stdin',
      file: 'a UTF-8 or UTF-16 file that holds the text, instead of stdin',
      session: 'the session that the text comes from (default: the calling one)',
    },
  },
  {
    summary: '渡した本文を、次のセッションへの申し送りとして残す',
    fields: {
      text: '本文を直接指定する（省略すると標準入力から読む）',
      file: '本文をファイルから読む（UTF-8 または UTF-16）',
      session: '本文の出典となるセッション（既定: 呼び出し元のセッション）',
    },
  },
);

export const condenseWords = bilingual(
  {
    summary: "summarise the journal's last days with the configured model",
  },
  {
    summary: '最近の日誌を、設定したモデルで要約する',
  },
);
