import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { pair, read, sync } from '../../support/sync.mjs';
import { World } from '../../support/world.mjs';

const TOKEN = `gh${'p'}_${'a1b2c3'.repeat(6)}`;
const pushed = (world, bare) => world.git('-C', bare, 'log', '--all', '--patch', '--text').replaceAll('\0', '');

test('the writer is told', async () => {
  const world = new World().repository();
  for (const command of [['write', 'notes'], ['append', 'notes'], ['handoff']]) {
    expect(await world.text('memory', ...command, '--text', 'Deploy on Mondays.')).not.toContain('secret');
    expect(await world.text('memory', ...command, '--text', `Use ${TOKEN}`)).toContain('never send');
  }
  expect(await world.json('memory', 'append', 'spec', '--text', TOKEN)).toMatchObject({ hasSecret: true });
});

test('a secret stays in its file through every merge, and the rest of the file travels', async () => {
  const [a, b, bare] = pair();
  const path = await a.remember(`- one\n- use ${TOKEN}`, 'write', 'notes');
  expect(sync(a)).toMatch(/Secrets in \S+notes\.md stay/);
  sync(b);
  const copy = await b.remember('- two', 'append', 'notes');
  expect(readFileSync(copy, 'utf8')).toBe('- one\n- use [redacted]\n- two\n');
  expect(sync(b, a)).not.toContain('Conflict');
  expect(readFileSync(path, 'utf8')).toBe(`- one\n- use ${TOKEN}\n- two\n`);
  expect(sync(a)).toContain('Pushed: 0');

  b.write(copy, '- one\n- ask for it\n- two\n');
  expect(sync(b, a)).toContain('Conflict');
  sync(b);
  await b.text('memory', 'delete', 'notes');
  expect(sync(b, a)).toContain('Conflict');
  expect(readFileSync(path, 'utf8')).toBe(`- one\n- use ${TOKEN}\n- ask for it\n- two\n`);
  expect(pushed(a, bare)).not.toContain(TOKEN);
});

test('a labelled value is kept back where it stands bare, and no merge takes its label away', async () => {
  const [a, b, bare] = pair();
  const password = 'Wd8kq2Lx9zz';
  const path = await a.remember(`{"password":\n  "${password}"}`, 'write', 'notes');
  await a.remember(`Log in with ${password}`, 'write', 'context');
  sync(a, b);
  expect(await read(b, 'context')).toBe('Log in with [redacted]\n');
  b.write(path.replace(a.memory, b.memory), (await read(b, 'notes')).replace('password', 'colour'));
  expect(sync(b, a)).toContain('Conflict');
  sync(a);
  expect(readFileSync(path, 'utf8')).toContain(password);
  expect(pushed(a, bare)).not.toContain(password);
});

test('a secret in a name, in UTF-16 or in an old version is not sent', async () => {
  const [a, b, bare] = pair();
  const store = dirname(await a.remember(TOKEN, 'write', 'notes'));
  await a.remember('Clean.', 'write', 'notes');
  const files = [
    a.write(join(store, `${TOKEN}.md`), 'x'),
    a.write(join(store, 'wide.md'), Buffer.from(TOKEN, 'utf16le')),
  ];
  a.write(join(store, '.gitignore'), '!.history/\n');
  expect(sync(a)).toMatch(/Not sent.*wide\.md/);
  sync(b);
  expect([await read(b, 'notes'), files.every(existsSync)]).toEqual(['Clean.\n', true]);
  expect(pushed(a, bare)).not.toContain(TOKEN);
});

test.each([
  ['a file, before the first sync', TOKEN, 'Notes', false],
  ['a file', TOKEN, 'Notes', true],
  ['its message', 'Draft.', `Use ${TOKEN}`, true],
])('a commit by hand with a secret in %s is set aside', async (_, text, message, hasSynced) => {
  const [a, b, bare] = pair();
  if (hasSynced) sync(a);
  await a.remember(text, 'write', 'notes');
  a.git('-C', a.memory, 'add', '.');
  a.git('-C', a.memory, 'commit', '-m', message);
  await a.remember('Clean.', 'write', 'notes');
  await b.remember('Yen.', 'write', 'spec');
  const [ref] = /refs\/tsuzuki\/unsent\/\w+/.exec(sync(b, a));
  expect(a.git('-C', a.memory, 'log', '--patch', ref)).toContain(TOKEN);
  sync(b);
  expect([await read(a, 'spec'), await read(b, 'notes')]).toEqual(['Yen.\n', 'Clean.\n']);
  expect(pushed(a, bare)).not.toContain(TOKEN);
});
