import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

test('a word stands for the option that people mean by it', async () => {
  const world = new World();
  const id = '7c6c3177-0000-4000-8000-000000000001';
  world.session({ id }).user('Fix the cart.').save();
  world.session().user('Add coupons.').save();
  for (const [typed, meant] of [
    ['list --limit 1', '--list --limit 1'],
    ['help', '--help'],
    ['help list', '--help'],
    ['help search', 'search --help'],
    ['help memory append', 'memory append --help'],
    ['7c6c3177 --json', `--session ${id} --json`],
    [id, `--session ${id}`],
  ])
    expect(await world.text(...typed.split(' ')), typed).toBe(await world.text(...meant.split(' ')));
});

test.each(['serch x', 'serch x --tools', '--all serch'])('"%s" suggests search', async (typed) => {
  const { code, err } = await new World().run(...typed.split(' '));
  expect([code, err]).toEqual([2, expect.stringMatching(/unknown command 'serch'\n\(Did you mean search\?\)/)]);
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
