import { chmodSync, existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, World } from '../../support/world.mjs';

const STACK = /^\s+at /m;

function meddling(world, meddle, argv, input) {
  const NODE_OPTIONS = `--require ${JSON.stringify(join(ROOT, 'test', 'support', 'meddle.cjs'))}`;
  return world.spawn(argv, { input, env: { NODE_OPTIONS, MEDDLE: JSON.stringify(meddle) } });
}

function cutSession(world) {
  const session = world
    .session()
    .user('Fix the total.')
    .bash('npm test', '41 passed, and nothing else to say')
    .reply('Fixed.');
  return session.user('Add tax.').bulk(100_000).call('Bash', { command: 'sleep 9' });
}

test('a transcript that grows during a read gives the same facts', () => {
  const world = new World();
  const session = cutSession(world);
  for (const nth of [1, 2, 3, 4, 5]) {
    const { code, out, err } = meddling(world, ['grow', session.save().path, nth], []);
    expect(readFileSync(session.path, 'utf8')).toContain('"progress"');
    expect([code, err]).toEqual([0, '']);
    expect(out).toMatch(/interrupted, during a tool call[\s\S]*Add tax[\s\S]*41 passed/);
  }
});

test('a transcript that moves away during a read gives a plain message, and no briefing', () => {
  const world = new World();
  const session = cutSession(world);
  for (const nth of [1, 2, 3, 4, 5]) {
    const { code, out, err } = meddling(world, ['move', session.save().path, nth], []);
    expect([existsSync(session.path), code > 0, out]).toEqual([false, true, '']);
    expect(err).toMatch(/no earlier session|run this again/);
    expect(err).not.toMatch(STACK);
  }
});

test('a full disk keeps the old text, and leaves no lock or draft', async () => {
  const world = new World();
  const path = await world.remember('Kept.', 'write', 'notes');
  const { code, err } = meddling(world, ['fill', dirname(path), 1], ['memory', 'append', 'notes'], 'More.');
  expect([code, err]).toEqual([2, expect.stringContaining('The disk is full')]);
  expect(readFileSync(path, 'utf8')).toBe('Kept.\n');
  expect([readdirSync(dirname(path)), readdirSync(join(world.home, '.tsuzuki', 'state'))]).toEqual([
    ['notes.md', 'store.json'],
    [],
  ]);
});

test.skipIf(process.platform === 'win32')('a git that hangs, with a child of its own, costs only the git state', () => {
  const world = new World().repository();
  world.session().user('Fix the total.').save();
  const git = world.write('../bin/git', '#!/bin/sh\n(while [ -d "$HOME" ]; do sleep 1; done) &\nwait\n');
  chmodSync(git, 0o755);
  const env = { PATH: `${dirname(git)}:${process.env.PATH}` };
  const { code, out, err } = world.spawn([], { env, timeout: 50_000 });
  expect([code, err]).toEqual([0, '']);
  expect(out).toMatch(/Fix the total[\s\S]*git did not run/);
});

test("git's state is read while an agent holds the index lock, and the index is left alone", async () => {
  const world = new World().repository();
  world.session().user('Fix the total.').save();
  // The same text at a later time is what makes git want to refresh the index.
  world.write('README.md', 'Shop\n');
  const index = () => readFileSync(join(world.cwd, '.git', 'index'), 'hex');
  const before = index();
  await world.json();
  expect(index()).toBe(before);
  world.write('.git/index.lock', '');
  expect((await world.json()).git).toMatchObject({ branch: 'main', changes: [] });
});

test.each(['MEMORY.md', 'settings.json'])('a %s too large to read is named, and costs no briefing', async (name) => {
  const world = new World();
  const session = cutSession(world).save();
  const path = join(name === 'MEMORY.md' ? join(dirname(session.path), 'memory') : world.config, name);
  world.write(path, '');
  truncateSync(path, 101e6);
  const { code, out, err } = await world.run();
  expect([code, out, err]).toEqual([
    0,
    expect.stringContaining('Add tax.'),
    expect.stringContaining(`${name} is over 100 MB`),
  ]);
});
