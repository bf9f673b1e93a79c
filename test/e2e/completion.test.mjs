// Tab, pressed in real shells.
import { spawn, spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import xterm from '@xterm/headless';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { LAUNCHER, World } from '../support/world.mjs';
import { screenOf } from './rig/terminal.mjs';

const SIZE = { cols: 140, rows: 40 };
const WAIT = { timeout: 20_000 };
const [TAB, CLEAR] = ['\t', '\x05\x15\x0c'];
const TITLE = 'Run $(touch ran) `touch ran` (touch ran) %F{red} C:\\new *';

/** `saved` is where the script may lie instead, and what the start-up file then needs. */
const SHELLS = {
  bash: {
    file: '.bashrc',
    prompt: "PS1='> '; bind 'set show-all-if-ambiguous on'",
    sourced: 'eval "$(tsuzuki completion bash)"',
    // This is all that the bash-completion package does with it.
    saved: ['completions/tsuzuki', '. ~/completions/tsuzuki'],
  },
  zsh: {
    file: '.zshrc',
    prompt: "PS1='> '; bindkey -e",
    sourced: 'eval "$(tsuzuki completion zsh)"',
    saved: ['completions/_tsuzuki', 'fpath=(~/completions $fpath); autoload -Uz compinit; compinit -i'],
  },
  fish: {
    file: '.config/fish/config.fish',
    prompt: "function fish_prompt; echo '> '; end; set fish_autosuggestion_enabled 0; set fish_greeting",
    sourced: 'tsuzuki completion fish | source',
    saved: ['.config/fish/completions/tsuzuki.fish', ''],
  },
};

/** Gives the function that types on a cleared screen, and waits until the screen shows each of some texts. */
async function start(world, shell) {
  const bin = dirname(world.write('../bin/tsuzuki', `#!/bin/sh\nexec "${process.execPath}" "${LAUNCHER}" "$@"\n`));
  chmodSync(join(bin, 'tsuzuki'), 0o755);
  // Without this folder, fish starts to index the manual pages in the background.
  world.write('../.local/share/fish/generated_completions/.keep', '');
  const env = { ...world.processEnv(), PATH: `${bin}:${process.env.PATH}`, TERM: 'xterm', LANG: 'C.UTF-8' };
  const command = `stty cols ${SIZE.cols} rows ${SIZE.rows}; exec ${shell} -i`;
  const child = spawn('script', ['--quiet', '--command', command, '/dev/null'], {
    cwd: world.cwd,
    env: { ...env, skip_global_compinit: '1' },
  });
  onTestFinished(() => child.kill('SIGKILL'));
  const terminal = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  child.stdout.on('data', (bytes) => terminal.write(bytes));
  terminal.onData((answer) => child.stdin.write(answer));
  const screen = () => screenOf(terminal);
  await expect.poll(screen, WAIT).toMatch(/^>/m);
  return async (keys, ...texts) => {
    child.stdin.write(CLEAR);
    await expect.poll(() => screen().trim(), WAIT).toBe('>');
    child.stdin.write(`tsuzuki ${keys}`);
    for (const text of texts) await expect.poll(screen, WAIT).toContain(text);
  };
}

describe.each(Object.entries(SHELLS))('%s', (shell, { file, prompt, sourced, saved }) => {
  beforeEach(({ skip }) =>
    skip(process.platform !== 'linux' || Boolean(spawnSync(shell, ['--version']).error), `needs Linux and ${shell}`),
  );

  test.each(['sourced', 'saved'])('Tab completes, with the script %s', async (how) => {
    const world = new World();
    world.write(join(world.home, file), `${prompt}\n${how === 'sourced' ? sourced : saved[1]}\n`);
    if (how === 'saved') world.write(join(world.home, saved[0]), await world.text('completion', shell));
    world.session({ id: '7c6c3177-0000-4000-8000-000000000001' }).user('消費税を直して').save();
    world.session({ id: 'b793a86f-0000-4000-8000-000000000002' }).user(TITLE).save();
    const blog = dirname(world.write('../my blog/README.md', ''));
    world.session({ id: 'e4d5611e-0000-4000-8000-000000000003', cwd: blog }).user('Write a post.').save();
    for (const path of ['log/today.txt', 'old notes.md', 'site/index.html', 'sitemap.xml']) world.write(path, '');

    const type = await start(world, shell);
    await type(`lo${TAB}X`, 'tsuzuki log X');
    await type(`memory app${TAB}dec${TAB}--conf${TAB}`, 'tsuzuki memory append decisions --confirmed');
    await type(`--client=cod${TAB}--lang j${TAB}`, 'tsuzuki --client=codex --lang ja');
    await type(`--session=7${TAB}`, 'tsuzuki --session=7c6c3177');
    await type(`--project ~/my\\ blog show ${TAB}`, 'show e4d5611e');
    await type(`recover old${TAB}`, 'tsuzuki recover old\\ notes.md');
    await type(`memory write notes < old${TAB}`, '< old\\ notes.md');
    await type(`--project sit${TAB}`, 'tsuzuki --project site/');
    await type(`search old${TAB}X`, 'tsuzuki search oldX');
    await type(`show ${TAB}`, '7c6c3177', 'b793a86f', ...(shell === 'bash' ? [] : ['消費税を直して', TITLE]));
    expect(existsSync(join(world.cwd, 'ran'))).toBe(false);
  });
});
