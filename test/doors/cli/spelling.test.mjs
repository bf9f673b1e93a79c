import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

test('a word stands for the option that people mean by it', async () => {
  const world = new World();
  const id = '7c6c3177-0000-4000-8000-000000000001';
  const { path } = world.session({ id }).user('Fix the cart.').save();
  world.session({ id: 'deadbeef-0000-4000-8000-000000000002' }).user('List the coupons.').save();
  for (const [typed, meant] of [
    ['list --limit 1', '--list --limit 1'],
    ['help', '--help'],
    ['--lang ja list', '--list --lang ja'],
    ['--since 2026-01-01 --list', 'list --since 2026-01-01'],
    ['LIST', 'list'],
    ['ｍｅｍｏｒｙ ｌｉｓｔ', 'memory list'],
    ['search　cart', 'search cart'],
    ['－－ｈｅｌｐ', '--help'],
    ['help help', '--help'],
    ['help list', 'list --help'],
    ['--lang ja help list', 'list --help --lang ja'],
    ['--help search', 'search --help'],
    ['help memory', 'memory --help'],
    ['help memory append notes --text x', 'memory append --help'],
    ['help search -- cart', 'search --help'],
    ['help search', 'search --help'],
    ['help memory append', 'memory append --help'],
    ['7c6c3177 --json', `--session ${id} --json`],
    [id, `--session ${id}`],
    ['--page 1 ７ｃ６ｃ３１７７', `--session ${id} --page 1`],
    ['　 list', 'list'],
    ['7c6c3177:0', 'show 7c6c3177:0'],
    ['deadbeef', '--session deadbeef'],
    [relative(world.cwd, path), `--session ${path}`],
    ['--query list list', '--list --query list'],
  ])
    expect(await world.text(...typed.split(' ')), typed).toBe(await world.text(...meant.split(' ')));
});

test.each(['k3Xq9ZbT', 'kAXqzZbT', 'ses_abcXYZ', '0c1d', 'cart.tsuzuki'])(
  '%s is looked for as a session',
  async (id) => {
    const world = new World();
    expect(await world.run(id)).toEqual(await world.run('--session', id));
  },
);

test.each([
  ['serch x', 'serch', 'search'],
  ['serch x --tools', 'serch', 'search'],
  ['--all serch', 'serch', 'search'],
  ['help serch', 'serch', 'search'],
  ['serch --help', 'serch', 'search'],
  ['lst', 'lst', 'list'],
  ['hlep', 'hlep', 'help'],
  ['help memory apend', 'apend', 'append'],
])('"%s" suggests a command', async (typed, wrong, right) => {
  const { code, err } = await new World().run(...typed.split(' '));
  expect([code, err]).toEqual([2, expect.stringContaining(`unknown command '${wrong}'\n(Did you mean ${right}?)`)]);
});

test('words that are no command are offered as a topic', async () => {
  const world = new World();
  expect(await world.run('前回の続き', '--lang', 'ja')).toEqual({
    code: 2,
    out: '',
    err: expect.stringMatching(/前回の続きを始めるには: +tsuzuki\n.*tsuzuki --query '前回の続き'\n/),
  });
  expect((await world.run('tax', 'rounding', '--all')).err).toContain("tsuzuki --query 'tax rounding'\n");
});

test.each([
  ['We keep a TODO list widget.', 0],
  ['画面に TODO リストを表示する。', 0],
  ['TODOリストは日付順に並べる。', 0],
  ['TODO: choose a limit', 2],
  ['- [ ] TODO choose a limit', 2],
  ['The limit is TODO.', 2],
  ['The limit (TODO) applies.', 2],
  ['The limit is TBD for now.', 2],
])('the spec answers "%s" with exit code %i', async (text, code) => {
  expect((await new World().run('memory', 'append', 'spec', '--text', text)).code).toBe(code);
});
