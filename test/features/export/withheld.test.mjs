import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { unpacked } from '../../support/exports.mjs';
import { World } from '../../support/world.mjs';

const PAY = 'name,pay\nann,9000000\nbo,7\n';
const VALUE = 'Mock7Tulip42Vx9q';

function checkout(filter) {
  const files = { '.gitattributes': `private/* filter=${filter}\n`, 'private/pay.csv': PAY, 'cart.js': 'total = 0\n' };
  return new World().repository(files);
}

const exportOf = async (world) => unpacked((await world.json('export')).path);

test.each([
  ['read', (session) => session.read('private/pay.csv', PAY)],
  ['printed', (session) => session.bash('cat private/*', PAY)],
  ['searched', (session) => session.bash('grep -rn ann .', './private/pay.csv:2:ann,9000000')],
  ['quoted', (session) => session.reply('The first row is `ann,9000000`.')],
  ['wrote and removed', (session) => session.write('private/old.csv', 'cy,9000000,retired\n')],
  [
    'edited',
    (session) => {
      const toolUseResult = { filePath: session.file('private/pay.csv'), originalFile: `${PAY}di,9000000\n` };
      return session.beginEdit('private/pay.csv', 'bo,7', 'bo,8').result('Updated.', { toolUseResult });
    },
  ],
])('what the agent %s of an encrypted file stays behind', async (_, work) => {
  const [crypt, lfs] = [checkout('git-crypt'), checkout('lfs')];
  for (const world of [crypt, lfs]) work(world.session().user('Raise the pay.').read('cart.js', 'total = 0\n')).save();
  const { path } = await crypt.json('export');
  expect(unpacked(path)).not.toMatch(/9000000|bo,7/);
  expect(unpacked(path)).toContain('total = 0');
  expect(await crypt.text('--session', path)).toContain('Raise the pay.');
  expect(await exportOf(lfs)).toContain('9000000');
});

test('a change that shares a line with an encrypted file still travels', async () => {
  const world = checkout('git-crypt');
  world.session().user('Add the header.').read('private/pay.csv', PAY).save();
  world.write('cart.js', 'name,pay\n');
  expect((await world.json('export', '--with-changes')).changes.files).toEqual(['cart.js']);
});

test.each([
  ['its file', (session) => session.read('/tmp/tasks/b1.output', `${VALUE}\n`)],
  [
    'a report',
    (session) =>
      session.call('TaskOutput', { task_id: 'b1' }).result(`<output>\n${VALUE}\n</output>`, {
        toolUseResult: { task: { task_id: 'b1', status: 'completed', output: `${VALUE}\n` } },
      }),
  ],
])('a secret that a background command fetched is hidden when it comes in %s', async (_, collect) => {
  const world = new World();
  const session = world.session().user('Log in.').call('Bash', { command: 'gh auth token', run_in_background: true });
  session.result('Command running in background with ID: b1. Output is being written to: /tmp/tasks/b1.output', {
    toolUseResult: { backgroundTaskId: 'b1' },
  });
  collect(session).reply(`Got ${VALUE}.`).save();
  expect(await exportOf(world)).not.toContain(VALUE);
  expect(await world.text()).toContain('Got [redacted]');
});

test('sync keeps back an export that was put into the memory by hand', async () => {
  const world = new World().repository();
  const [bare, memory] = [join(world.home, 'memory.git'), join(world.home, '.tsuzuki', 'memory')];
  world.git('init', '-q', '--bare', '-b', 'main', bare);
  world.git('clone', '-q', bare, memory);
  world.session().user(`Use DB_PASSWORD=${VALUE}`).reply('Done.').save();
  const store = dirname(await world.remember('Worth keeping.', 'write', 'notes'));
  const content = readFileSync((await world.json('export', '--no-redact')).path);
  for (const name of ['exports/cart.tsuzuki', 'copy.tsuzuki']) world.write(join(store, name), content);
  const { out, err } = await world.run('memory', 'sync');
  expect(out + err).toMatch(/Not sent.*cart\.tsuzuki/);
  const sent = world.git('-C', bare, 'ls-tree', '-r', '--name-only', 'main');
  expect(sent).toContain('notes.md');
  expect(sent).not.toContain('.tsuzuki');
});
