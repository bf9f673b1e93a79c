import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { intercepting } from '../../support/faults.mjs';
import { World } from '../../support/world.mjs';

const onPosix = test.skipIf(process.platform === 'win32');
const lockOf = ({ home }) => join(home, '.tsuzuki', 'state', 'memory.lock');
const pathsUnder = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const archiveOf = ({ home }) => pathsUnder(join(home, '.tsuzuki', 'archive'));
const copiesOf = (world) =>
  archiveOf(world)
    .filter((path) => path.endsWith('.gz'))
    .map((path) => String(gunzipSync(readFileSync(path))));

test.each([['append'], ['write'], ['delete']])(
  'a %s that wakes at its last step, after its lock went stale, changes nothing',
  async (mode) => {
    const world = new World();
    const path = await world.remember('Old.', 'write', 'notes');
    world.input = 'Sleeper.';
    const result = await intercepting(
      (name, args, real) => {
        if (name === 'renameSync' && args.includes(path)) {
          for (const holder of pathsUnder(lockOf(world))) utimesSync(holder, 1, 1);
          expect(world.spawn(['memory', 'append', 'notes'], { input: 'Other.' }).code).toBe(0);
        }
        return real(...args);
      },
      () => world.run('memory', mode, 'notes'),
    );
    expect(result).toMatchObject({ code: 2, err: expect.stringContaining('Nothing was written') });
    expect(readFileSync(path, 'utf8')).toBe('Old.\n\nOther.\n');
  },
);

test('a hook saves its entry once while another process holds the lock, and leaves the lock alone', async () => {
  const world = new World();
  const holder = world.write(join(lockOf(world), 'holder-1'), '');
  const session = world.session().user('Fix the total.').reply('Fixed.').save();
  const end = () => world.hook('SessionEnd', { session_id: session.id, transcript_path: session.path });
  await end();
  expect(existsSync(holder)).toBe(true);
  rmSync(lockOf(world), { recursive: true });
  session.user('Now the tax.').reply('Done.').save();
  await end();
  const journal = await world.text('memory', 'read', 'journal', '--section', '2026-06');
  expect(journal.match(/Asked: .*/g)).toEqual(['Asked: Fix the total.', 'Asked: Now the tax.']);
});

onPosix('a document keeps its mode', async () => {
  const world = new World();
  const path = await world.remember('Old.', 'write', 'notes');
  expect(statSync(path).mode & 0o777).toBe(0o600);
  chmodSync(path, 0o664);
  await world.remember('New.', 'write', 'notes');
  expect(statSync(path).mode & 0o777).toBe(0o664);
});

onPosix.each(['.history', '.history/notes'])('purge and restore do not follow a link at %s', async (name) => {
  const world = new World();
  await world.remember('Old.', 'write', 'notes');
  const store = dirname(await world.remember('New.', 'write', 'notes'));
  renameSync(join(store, name), join(world.home, 'mine'));
  symlinkSync(join(world.home, 'mine'), join(store, name));
  for (const command of ['purge', 'restore'])
    expect(await world.run('memory', command, 'notes')).toMatchObject({
      code: 2,
      err: expect.stringContaining('link'),
    });
  expect(readFileSync(join(store, '.history', 'notes', '1.md'), 'utf8')).toBe('Old.\n');
});

onPosix('neither --forget nor the clearing of old marks follows a link', async () => {
  const world = new World();
  const { id } = world.session().user('Hello.').save();
  await world.text('archive');
  const [folder] = archiveOf(world).sort();
  renameSync(folder, join(world.home, 'mine'));
  symlinkSync(join(world.home, 'mine'), folder);
  expect((await world.run('archive', '--forget', id)).code).toBe(2);
  expect([lstatSync(folder).isSymbolicLink(), readdirSync(folder).length]).toEqual([true, 1]);
  const old = world.write('../papers/old.txt', 'Mine.', 1000);
  symlinkSync(dirname(old), join(world.home, '.tsuzuki', 'state', 'journal'));
  await world.hook('SessionEnd');
  expect(existsSync(old)).toBe(true);
});

test.each(['', 'cache', 'cache\r\n', 'memory/\n!memory/\n'])(
  'memory in a project is ignored, though .gitignore held %j and the folder was there',
  async (rules) => {
    const world = new World().repository();
    await world.remember('From home.', 'write', 'spec');
    const ignore = world.write('.tsuzuki/.gitignore', rules);
    mkdirSync(join(world.cwd, '.tsuzuki', 'memory'));
    world.configure({ memory: { location: 'project' } });
    await world.remember('Private.', 'write', 'notes');
    expect(world.git('status', '--porcelain', '-uall')).toBe('?? .tsuzuki/.gitignore');
    expect(readFileSync(ignore, 'utf8').startsWith(rules)).toBe(true);
    expect(await world.text('memory', 'read', 'spec')).toBe('From home.\n');
  },
);

test.each([
  ['Shift_JIS', Buffer.from([0x93, 0xfa, 0x96, 0x7b])],
  ['UTF-16', Buffer.from('Notes', 'utf16le')],
  ['ISO-2022-JP', Buffer.from('\x1b$BF|K\\\x1b(B')],
])('%s on stdin is refused', (_, input) => {
  expect(new World().spawn(['memory', 'write', 'notes'], { input })).toMatchObject({
    code: 2,
    err: expect.stringContaining('stdin is not UTF-8'),
  });
});

test.each([
  ['longer', 'Something else, and much more of it.', false],
  ['of the same size', 'Prices are whole won.', false],
  ['shorter', 'Hi.', false],
  ['shorter, beside a damaged manifest', 'Hi.', true],
])('a transcript that began anew and is %s costs neither version', async (_, words, isDamaged) => {
  const world = new World();
  const { id, path } = world.session().user('Prices are whole yen.').save();
  const old = readFileSync(path, 'utf8');
  await world.text('archive');
  if (isDamaged)
    world.write(
      archiveOf(world).find((name) => name.endsWith('session.json')),
      '',
    );
  world.session({ id }).user(words).save();
  const versions = [old, readFileSync(path, 'utf8')].sort();
  expect(await world.run('archive')).toMatchObject({ code: 0, err: expect.stringContaining('both are kept') });
  expect(await world.text('archive')).toContain('copied: 0');
  expect(copiesOf(world).sort()).toEqual(versions);
  rmSync(path);
  expect((await world.json()).requests[0].text).toBe(words === 'Hi.' ? 'Prices are whole yen.' : words);
});

test('a side file that is rewritten or cut short keeps its copy', async () => {
  const world = new World();
  const { id } = world.session().user('Hello.').save();
  for (const text of ['first text', 'other text', 'other', '']) {
    world.write(join(world.config, 'file-history', id, 'backup@v1'), text);
    expect((await world.run('archive')).code).toBe(0);
  }
  expect(
    copiesOf(world)
      .filter((text) => !text.includes('Hello.'))
      .sort(),
  ).toEqual(['first text', 'other text']);
});
