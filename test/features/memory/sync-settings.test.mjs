import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { pair, read, sync } from '../../support/sync.mjs';

const posix = test.skipIf(process.platform === 'win32');

/** As settings from outside the repository. */
function configureGit(world, settings) {
  world.env.GIT_CONFIG_PARAMETERS = Object.entries(settings)
    .map(([key, value]) => `'${key}=${value}'`)
    .join(' ');
}

posix("the user's git settings neither skip nor alter a note", async () => {
  const [a, b] = pair();
  for (const world of [a, b]) {
    for (const hook of ['pre-commit', 'post-merge'])
      chmodSync(
        world.write(`../hooks/${hook}`, '#!/bin/sh\nfor f in */*.md; do echo x > $f; done; git add .\n'),
        0o755,
      );
    world.write(join(world.memory, '.git/info/exclude'), '*.json\n');
    world.write(join(world.memory, '.git/info/attributes'), '* text eol=crlf ident\n');
    configureGit(world, {
      'core.excludesFile': world.write('../ignore', '*.md\n*.log\n.gitignore\n'),
      'core.attributesFile': world.write('../attributes', '* filter=upper\n'),
      'core.hooksPath': join(world.home, 'hooks'),
      'core.autocrlf': 'true',
      'filter.upper.clean': 'tr a-z A-Z',
    });
  }
  const path = await a.remember('x', 'write', 'notes');
  a.write(join(dirname(path), 'debug.log'), 'x');
  const copy = path.replace(a.memory, b.memory);
  for (const text of ['one\r\n$Id$\n', 'two\n']) {
    a.write(path, text);
    expect(sync(a)).toMatch(/Not sent.*: \S+debug\.log\n/);
    sync(b);
    expect(readFileSync(copy, 'utf8')).toBe(text);
  }
  expect(['store.json', 'debug.log'].map((name) => existsSync(join(dirname(copy), name)))).toEqual([true, false]);
});

posix("the repository's own filter runs, unless it loses text", async () => {
  const [a, b, bare] = pair();
  const cipher = { 'filter.crypt.clean': 'tr a-z n-za-m', 'filter.crypt.smudge': 'tr a-z n-za-m' };
  for (const world of [a, b]) {
    world.write(join(world.memory, '.gitattributes'), '*.md filter=crypt\n');
    configureGit(world, cipher);
  }
  await a.remember('salary', 'write', 'notes');
  sync(a, b);
  expect(await read(b, 'notes')).toBe('salary\n');
  expect(a.git('-C', bare, 'log', '--patch')).not.toContain('salary');

  configureGit(a, { ...cipher, 'filter.crypt.clean': 'head -1' });
  await a.remember('more', 'append', 'notes');
  expect(a.spawn(['memory', 'sync'])).toMatchObject({ code: 2, err: expect.stringContaining('would alter') });
});
