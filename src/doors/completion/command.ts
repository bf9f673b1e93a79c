import * as z from 'zod/mini';
import { bilingual } from '../../core/words/language.ts';
import { command } from '../../session/command/command.ts';
import { argument, choice, lang } from '../../session/command/fields.ts';
import { SCRIPTS, SHELLS } from './scripts.ts';

export default command({
  words: bilingual(
    {
      summary: 'print the script that lets Tab complete commands and session ids',
      fields: { shell: 'your shell; put its line below in the file named beside it' },
    },
    {
      summary: 'コマンドやセッション ID を Tab で補完するスクリプトを出力する',
      fields: { shell: 'お使いのシェル。下の例の 1 行を、右に示したファイルに追加する' },
    },
  ),
  examples: [
    'eval "$(tsuzuki completion bash)"  # ~/.bashrc',
    'eval "$(tsuzuki completion zsh)"   # ~/.zshrc',
    'tsuzuki completion fish | source   # ~/.config/fish/config.fish',
  ],
  input: z.object({ shell: argument(z.nonoptional(choice('shell', SHELLS))), lang }),
  run: ({ shell }) => shell,
  layout: 'verbatim',
  text: (shell) => SCRIPTS[shell],
});
