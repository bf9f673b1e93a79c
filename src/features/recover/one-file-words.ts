import type { Problem } from '../../core/errors.ts';
import { bilingual } from '../../core/words/language.ts';

export const oneFileWords = bilingual(
  {
    notRecorded: (file: string, path: string): Problem => ({
      message: `no read or edit of ${file} is recorded in ${path}`,
      hint: 'Try --all for every project. What a script or a formatter wrote is usually not recorded.',
    }),
    ambiguous: (file: string, paths: string[]): Problem => ({
      message: `"${file}" fits ${paths.length} files: ${paths.slice(0, 5).join(', ')}`,
      hint: 'Give more of the path.',
    }),
    noBase: (path: string): string => `${path} was never written or read whole, so there is nothing to start from`,
    holdsSecret: (path: string): Problem => ({
      message: `${path} holds a secret, and a redacted copy would not be the file`,
      hint: 'Save it with --out FILE, or print it with --no-redact.',
    }),
    holdsControls: (path: string): Problem => ({
      message: `${path} holds control characters, which a terminal would act on`,
      hint: 'Save it with --out FILE, or redirect the output.',
    }),
    lostSecret: (path: string): Problem => ({
      message: `the export has lost a secret of ${path}, so the exact content is not in it`,
      hint: 'Run this where the session ran. --json gives the redacted text.',
    }),
    exists: (path: string): Problem => ({ message: `${path} already exists`, hint: 'Give --out a new name.' }),
    saved: (path: string): string => `Saved, not redacted: ${path}`,
    otherPath: (path: string): string => `no file at that very path is recorded; this is ${path}`,
    undone: 'git may have put back another version since; this is the content from before that',
    editsHeading: 'What the record has, oldest first',
    records: { content: 'A part was read', edit: 'Edit', cut_off: 'Edit, cut off', command: 'Command' },
  },
  {
    notRecorded: (file, path) => ({
      message: `${file} の読み取りや編集の記録が見つかりません（探した場所: ${path}）`,
      hint: '--all で全プロジェクトを探せます。スクリプトやフォーマッターが書いた内容は、通常は記録されません。',
    }),
    ambiguous: (file, paths) => ({
      message: `「${file}」に当てはまるファイルが ${paths.length} 件あります: ${paths.slice(0, 5).join(', ')}`,
      hint: 'もっと長いパスを指定してください。',
    }),
    noBase: (path) => `${path} は全体の書き込みも読み取りも記録されていないため、復元できません`,
    holdsSecret: (path) => ({
      message: `${path} には秘密情報が含まれており、伏せると元のファイルと違う内容になります`,
      hint: '--out FILE で保存するか、--no-redact を付けて出力してください。',
    }),
    holdsControls: (path) => ({
      message: `${path} には制御文字が含まれているため、端末には表示できません`,
      hint: '--out FILE で保存するか、出力をリダイレクトしてください。',
    }),
    lostSecret: (path) => ({
      message: `${path} の秘密情報はエクスポート時に伏せられているため、正確には復元できません`,
      hint: 'セッションを実行したマシンで復元してください。伏せたままの内容は --json で得られます。',
    }),
    exists: (path) => ({ message: `${path} はすでに存在します`, hint: '--out には新しい名前を指定してください。' }),
    saved: (path) => `保存しました（秘密情報は伏せていません）: ${path}`,
    otherPath: (path) => `指定どおりのパスの記録がないため、${path} の内容を出力します`,
    undone: 'その後 git で別の版に戻された可能性があります。これは戻す前の内容です',
    editsHeading: '記録に残っているもの（古い順）',
    records: { content: '一部の読み取り', edit: '編集', cut_off: '中断された編集', command: 'コマンド' },
  },
);
