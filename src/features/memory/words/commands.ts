import { bilingual } from '../../../core/words/language.ts';

export const memoryWords = bilingual(
  {
    summary: "read and write the project's notes, decisions and journal",
  },
  {
    summary: 'プロジェクトのメモリ（ノート、決定事項、日誌）を読み書きする',
  },
);

export const listWords = bilingual(
  {
    summary: 'list the documents, with their size, age and opening words',
  },
  {
    summary: '文書のサイズ、更新時期、概要を一覧表示する',
  },
);

export const readWords = bilingual(
  {
    summary: 'print a document, the handoff note or the journal',
    fields: {
      name: 'the document, such as context, spec, decisions or notes; or handoff, or journal',
      view: 'how much to show, from least to most',
      section: 'only the part under this heading',
    },
  },
  {
    summary: '文書、申し送り、日誌を表示する',
    fields: {
      name: '文書の名前（context、spec、decisions、notes など）、または handoff（申し送り）か journal（日誌）',
      view: '表示の詳しさ。後のものほど詳しい',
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
      text: 'the text (default: read it from standard input)',
      file: 'read the text from this UTF-8 or UTF-16 file',
      confirmed: 'the user has agreed to these decisions',
      force: 'write even if a similar name or heading exists, or if text for spec looks undecided',
      session: 'the session that the text comes from (default: that of the agent that runs this)',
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
    summary: "list a document's earlier versions",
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
    summary: 'bring back an earlier version of a document',
    fields: {
      name: 'the document, such as context, spec, decisions or notes',
      number: 'its number in memory history (default: the newest)',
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
    summary: "delete a document's earlier versions for good",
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
      text: 'the text (default: read it from standard input)',
      file: 'read the text from this UTF-8 or UTF-16 file',
      session: 'the session that the text comes from (default: that of the agent that runs this)',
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
    summary: "summarise the journal's recent days with a model that you choose",
  },
  {
    summary: '最近の日誌を、設定したモデルで要約する',
  },
);
