import { appendFileSync, chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const filtered = (name, key) => (world, program) => {
  world.write('.git/info/attributes', `* filter=${name}\n`);
  world.git('config', `filter.${name}.${key}`, program);
  world.git('config', `filter.${name}.required`, 'true');
};

const TRAPS = {
  fsmonitor: (world, program) => world.git('config', 'core.fsmonitor', program),
  'a clean filter': filtered('a.B', 'clean'),
  'a process filter': filtered('a', 'process'),
  'a filter with = in its name': filtered('a=b', 'clean'),
  'a filter in an included file'(world, program) {
    world.write('.git/info/attributes', '* filter=a\n');
    world.write('.git/more', `[filter "a"]\nclean = ${program}\n`);
    world.git('config', 'include.path', 'more');
  },
  'a hook'(world, program) {
    world.write('old.js', 'One line.\n', 1000);
    chmodSync(world.write('.git/hooks/post-index-change', `#!/bin/sh\n${program}\n`), 0o755);
  },
  'a signature'(world, program) {
    const signature = '\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n';
    const commit = world.write('../commit', `${world.git('cat-file', 'commit', 'HEAD').replace('\n\n', signature)}\n`);
    world.git('update-ref', 'HEAD', world.git('hash-object', '-w', '-t', 'commit', commit));
    appendFileSync(join(world.cwd, '.git/config'), `[log]\nshowSignature\n[gpg]\nprogram = ${program}\n`);
  },
  "a submodule's filter"(world, program) {
    world.write('sub/a', 'a', 1000);
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Begin']]) world.git('-C', 'sub', ...args);
    world.git('add', 'sub');
    world.write('sub/.git/info/attributes', '* filter=a\n');
    world.git('-C', 'sub', 'config', 'filter.a.clean', program);
    world.write('sub/a', 'b');
  },
  "a partial clone's fetch"(world, program) {
    const id = world.git('rev-parse', 'HEAD:old.js');
    world.git('mv', 'old.js', 'new.js');
    world.write('new.js', 'One line.\nAnd more.\n');
    world.git('add', 'new.js');
    rmSync(join(world.cwd, '.git/objects', id.slice(0, 2), id.slice(2)));
    const remote = `[remote "origin"]\nurl = ${world.home}\npromisor\nuploadpack = ${program}\n`;
    appendFileSync(join(world.cwd, '.git/config'), remote);
  },
};

test.skipIf(process.platform === 'win32').each(Object.keys(TRAPS))('a briefing does not run %s', (name) => {
  const world = new World().repository({ 'cart.js': 'a', 'old.js': 'One line.\n' });
  world.session().user('Look at this download.').save();
  const marker = join(world.home, 'ran');
  const program = world.write('../program', `#!/bin/sh\ntouch ${marker}\nexit 1\n`);
  chmodSync(program, 0o755);
  TRAPS[name](world, program);
  world.write('cart.js', 'b');
  const { git } = JSON.parse(world.spawn(['--json']).out);
  expect(existsSync(marker)).toBe(false);
  expect(git).toMatchObject({ branch: 'main', log: [{ subject: 'Open the shop' }] });
  expect(git.changes).toContainEqual({ status: 'M', path: 'cart.js' });

  // Plain git does run it.
  for (const command of ['status', 'log']) {
    try {
      world.git(command);
    } catch {}
  }
  expect(existsSync(marker)).toBe(true);
});

test.each([
  [{ GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.abbrev', GIT_CONFIG_VALUE_0: '12' }],
  [{ GIT_CONFIG_PARAMETERS: "'core.abbrev=12'" }],
])('settings in %j reach the briefing, and GIT_DIR does not', (env) => {
  const world = new World().repository();
  world.session().user('Fix the total.').save();
  world.git('config', 'filter.a=b.clean', 'cat');
  const { out, err } = world.spawn(['--json'], { env: { ...env, GIT_DIR: world.home, EDITOR: 'vi' } });
  expect([JSON.parse(out).git.log[0].hash.length, err]).toEqual([12, '']);
});
