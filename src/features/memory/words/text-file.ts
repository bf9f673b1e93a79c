// Why the file given to `--file` was refused.

import type { Problem } from '../../../core/errors.ts';
import { bilingual } from '../../../core/words/language.ts';

export const textFileWords = bilingual(
  {
    tooLarge: (path: string, megabytes: number): Problem => ({ message: `${path} is over ${megabytes} MB` }),
    unreadable: (path: string, code: string): Problem => ({
      message: `${path} cannot be read (${code})`,
      hint: 'Give --file the path of a text file, or give the text itself with --text.',
    }),
    encodings: {
      utf32: 'UTF-32',
      unmarked: 'UTF-16 with no byte order mark, or not text',
      damaged: 'damaged UTF-16',
      legacy: 'not UTF-8; it may be Shift_JIS or another ANSI code page',
    },
    wrongEncoding: (path: string, encoding: string): Problem => ({
      message: `${path} is ${encoding}, so nothing was written`,
      hint: 'Save it as UTF-8. In PowerShell: Set-Content -Encoding utf8',
    }),
  },
  {
    tooLarge: (path, megabytes) => ({ message: `${path} は ${megabytes} MB を超えています` }),
    unreadable: (path, code) => ({
      message: `${path} を読み込めません（${code}）`,
      hint: '--file にテキストファイルのパスを指定するか、--text で本文を直接渡してください。',
    }),
    encodings: {
      utf32: 'UTF-32',
      unmarked: 'BOM のない UTF-16、またはバイナリ',
      damaged: '壊れた UTF-16',
      legacy: 'Shift_JIS など、UTF-8 以外',
    },
    wrongEncoding: (path, encoding) => ({
      message: `${path} の文字コード（${encoding}）は読めないため、何も書き込んでいません`,
      hint: 'UTF-8 で保存し直してください。PowerShell では Set-Content -Encoding utf8 を使います。',
    }),
  },
);
