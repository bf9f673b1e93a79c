import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Server } from '../../support/server.mjs';
import { HOUR, NOW, World } from '../../support/world.mjs';

const cut = (world, command = 'make', options = {}) =>
  world.session(options).user('Add the tax.').edit('tax.js', 'a', 'b').call('Bash', { command }).save();
const startup = (world) => world.hook('SessionStart', { source: 'startup' });

/** Whether the list, the log and the hook each call the session unfinished. */
async function shownBy(world, { id }) {
  const { sessions } = await world.json('log', '--since', '30d');
  return [
    (await world.run('--list', '--unfinished')).out.includes(id.slice(0, 8)),
    sessions.some((one) => one.id === id && one.open),
    (await startup(world)).includes(id.slice(0, 8)),
  ];
}

test('dismissed work stays away until it gets a new turn, whatever becomes of the cache', async () => {
  const world = new World();
  const session = cut(world);
  expect(await shownBy(world, session)).toEqual([true, true, true]);
  await world.text('dismiss', session.id.slice(0, 8));
  rmSync(join(world.home, '.tsuzuki', 'cache'), { recursive: true });
  session.user('<command-name>/exit</command-name>').save();
  expect(await shownBy(world, session)).toEqual([false, false, false]);
  expect(await world.text('--list')).toContain('interrupted · dismissed');
  expect((await world.json('--list')).sessions[0].dismissed).toBe(true);
  expect((await world.json()).ending.reason).toBe('interrupted');

  session.user('Round it down.').call('Bash', { command: 'make' }).save();
  expect(await shownBy(world, session)).toEqual([true, true, true]);
});

test('--undo puts it back, and says so if there was nothing to undo', async () => {
  const world = new World();
  const session = cut(world);
  await world.text('dismiss', session.id);
  expect(await world.json('dismiss', session.id, '--undo')).toMatchObject({ dismissed: false, changed: true });
  expect(await shownBy(world, session)).toEqual([true, true, true]);
  expect(await world.text('dismiss', session.id, '--undo')).toContain('was not dismissed');
  expect((await world.run('dismiss', 'ffffffff')).code).toBe(1);
});

test('a damaged record dismisses nothing', async () => {
  const world = new World();
  const session = cut(world);
  world.write(join(world.home, '.tsuzuki', 'state', 'dismissed', `claude-code.${session.id}.json`), '{"lastStep');
  expect(await shownBy(world, session)).toEqual([true, true, true]);
});

test("it leaves a briefing's rivals and the viewer's unfinished work", async () => {
  const world = new World().repository();
  const worktree = join(world.home, 'shop-docs');
  world.git('worktree', 'add', '-q', worktree);
  const { id } = cut(world, 'make', { cwd: worktree });
  world.session().user('Fix the typo.').edit('a.md', 'a', 'b').reply('Fixed.').save();
  const server = await Server.start(world);
  const shown = async () => [
    (await world.json()).rivals.length,
    (await server.open('/sessions', { unfinished: 1 })).body.includes(id),
    (await server.open('/sessions')).body.includes('data-copy='),
    (await server.open('/')).body.includes('data-copy='),
  ];
  expect((await shown()).slice(0, 3)).toEqual([1, true, true]);
  await world.text('dismiss', id);
  expect(await shown()).toEqual([0, false, false, false]);
});

test('a cut-off commit is shown once the repository has it, and an older namesake does not count', async () => {
  const world = new World().repository();
  world.git('commit', '--allow-empty', '-qm', 'Add the tax');
  cut(world, 'git add . && git commit -m "Add the tax"');
  world.gitTime = NOW - HOUR;
  world.git('commit', '--allow-empty', '-qm', 'Add the tax table');
  expect(await world.text('--list')).not.toContain('in the repository');

  world.git('commit', '--allow-empty', '-qm', 'Add the tax');
  const hash = world.git('rev-parse', '--short=7', 'HEAD');
  const texts = [await world.text('--list', '--unfinished'), await world.text('log', '--since', '30d')];
  for (const text of [...texts, await startup(world)])
    expect(text).toContain(`the cut-off commit is in the repository (${hash})`);
  expect((await world.json('--list')).sessions[0].cutCommit).toBe(hash);
});
