import { bilingual } from '../../../core/words/language.ts';

export const installWords = bilingual(
  {
    summary: 'install the skills, the hooks and this command',
    fields: {
      allowSkills: 'let Claude Code use the skills without asking',
      dryRun: 'only show what would change',
      client: 'only for this client',
    },
  },
  {
    summary: 'スキル、フック、このコマンドをインストールする',
    fields: {
      allowSkills: 'Claude Code が確認なしでスキルを使えるようにする',
      dryRun: '実際には変更せず、変更する内容だけを表示する',
      client: 'このクライアントだけを対象にする',
    },
  },
);

export const uninstallWords = bilingual(
  {
    summary: 'remove what install added; memory and settings stay',
    fields: {
      dryRun: 'only show what would change',
      client: 'only for this client',
    },
  },
  {
    summary: 'インストールしたものを削除する（メモリと設定は残る）',
    fields: {
      dryRun: '実際には変更せず、変更する内容だけを表示する',
      client: 'このクライアントだけを対象にする',
    },
  },
);

export const doctorWords = bilingual(
  {
    summary: 'check the installation, the hooks and the settings',
  },
  {
    summary: 'インストールの状態、フック、設定を診断する',
  },
);

export const referenceWords = bilingual(
  {
    summary: "print a technical page, such as a client's file format",
    fields: { name: 'the page; without it, the pages are listed' },
  },
  {
    summary: 'ファイル形式などの技術資料を表示する',
    fields: { name: '資料の名前。省くと一覧を表示する' },
  },
);
