import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awkwardText, SEEDED } from '../../support/arbitrary.mjs';
import { recording, World } from '../../support/world.mjs';

const begun = (world) => world.session().user('Fix the total.');

test('it equals applying the edits in order, wherever they were made', async () => {
  const world = new World();
  const fragment = fc
    .oneof(awkwardText, fc.constantFrom("$&$1$'", 'x', '\n'))
    .map((text) => text.replaceAll('\r', '').toWellFormed().replaceAll('\ufffd', '?'));
  const step = fc.record({
    kind: fc.constantFrom('edit', 'edit', 'editAll', 'write', 'read', 'failed', 'other'),
    byAgent: fc.boolean(),
    from: fc.nat(),
    length: fc.integer({ min: 1, max: 9 }),
    text: fragment,
  });
  const property = fc.asyncProperty(fragment, fc.array(step, { maxLength: 12 }), async (first, steps) => {
    const session = begun(world).write('src/税.js', first);
    let content = first;
    for (const { kind, byAgent, from, length, text } of steps) {
      const characters = [...content];
      const old = characters
        .slice(from % characters.length)
        .slice(0, length)
        .join('');
      const act = (thread) => {
        if (kind === 'read') thread.read('src/税.js', content);
        else if (kind === 'write') thread.write('src/税.js', text);
        else if (kind === 'other') thread.write('lib/税.js', text);
        else if (kind === 'failed') thread.beginEdit('src/税.js', old, text).result('No.', { failed: true });
        else thread.edit('src/税.js', old, text, kind === 'editAll');
        return thread;
      };
      if (byAgent)
        session
          .agent('Help', 'Help.', (agent) => act(agent).reply('Done.'))
          .notify()
          .notify()
          .notify();
      else act(session);
      const at = content.indexOf(old);
      if (kind === 'write') content = text;
      if (kind === 'edit') content = content.slice(0, at) + text + content.slice(at + old.length);
      if (kind === 'editAll') content = content.split(old).join(text);
    }
    session.save();
    expect(await world.run('recover', 'src/税.js', '--session', session.id)).toMatchObject({ code: 0, out: content });
  });
  await fc.assert(property, SEEDED);
  expect(readdirSync(world.cwd)).toEqual([]);
});

test('it rebuilds a file from a recording', async () => {
  expect((await new World().run('recover', 'cart.js', ...recording('completed-exit@2.1.29'))).out).toBe(
    'export function total(items) {\n  return items.reduce((sum, i) => sum + i.price * i.qty, 0);\n}\n',
  );
});

test('the base may be an older session, the calling one, or a read that only numbers its lines', async () => {
  const world = new World();
  const older = begun(world);
  older
    .call('Read', { file_path: older.file('a.js') })
    .result('     1→one\n     2→two\n     3→')
    .save();
  world.env.CLAUDE_CODE_SESSION_ID = begun(world).edit('a.js', 'two', '2').save().id;
  expect(await world.text('recover', join(world.cwd, 'a.js'))).toBe('one\n2\n');
});

test("the client's backup is a base, and keeps its CRLF", async () => {
  const world = new World();
  const session = begun(world);
  const backup = { backupFileName: 'f00@v1', backupTime: new Date(session.time).toISOString() };
  session
    .raw({ type: 'file-history-delta', trackingPath: 'a.js', backup })
    .edit('a.js', 'one\ntwo', '1\n2')
    .edit('a.js', 'three', '')
    .save();
  world.write(join(world.config, 'file-history', session.id, 'f00@v1'), 'one\r\ntwo\r\nthree\r\n');
  expect(await world.text('recover', 'a.js')).toBe('1\r\n2\r\n');
});

test.each([
  ['does not fit', (session) => session.edit('a.js', 'three', '3')],
  ['cut off', (session) => session.beginEdit('a.js', 'one', '1')],
  ['shell command', (session) => session.bash("sed -i 's/one/1/' a.js", '')],
  ['read differs', (session) => session.read('a.js', 'one\n2\n', 2)],
])('a hole is told on stderr: %s', async (wording, spoil) => {
  const world = new World();
  spoil(begun(world).write('a.js', 'one\ntwo\n').bash('cat a.js 2>&1', 'one')).save();
  expect(await world.run('recover', 'a.js')).toEqual({
    code: 0,
    out: 'one\ntwo\n',
    err: expect.stringMatching(`^tsuzuki: .*${wording}.*\n$`),
  });
});

test('content is never printed altered, and --out saves its true bytes in a new file', async () => {
  const world = new World();
  const content = 'DB_PASSWORD=hunter2hunter2\n\x1b[2J';
  begun(world).write('.env', content).save();
  const refusal = { code: 2, out: '', err: expect.stringContaining('--out') };
  expect(await world.run('recover', '.env')).toEqual(refusal);
  expect(await world.json('recover', '.env')).toMatchObject({ redacted: true });
  expect(await world.text('recover', '.env', '--no-redact')).toBe(content);
  world.terminal = { columns: 80 };
  expect(await world.run('recover', '.env', '--no-redact')).toEqual(refusal);

  expect(await world.text('recover', '.env', '--out', 'saved.env')).not.toContain('hunter2');
  expect(readFileSync(join(world.cwd, 'saved.env'), 'utf8')).toBe(content);
  world.write('mine.env', 'mine');
  expect(await world.run('recover', '.env', '--out', 'mine.env')).toEqual(refusal);
  expect(readFileSync(join(world.cwd, 'mine.env'), 'utf8')).toBe('mine');
});

test('a relative path starts from the current directory, whichever session is newer', async () => {
  const world = new World().repository({ 'web/index.js': 'web', 'web/other.js': 'other' });
  begun(world).write('web/index.js', 'web').save();
  begun(world).write('index.js', 'top').write('other.js', 'top').save();
  world.cwd = join(world.cwd, 'web');
  expect(await world.text('recover', 'index.js')).toBe('web');
  expect(await world.text('recover', '../index.js')).toBe('top');
  expect(await world.run('recover', 'other.js')).toMatchObject({ code: 1, out: '' });
});

test('with no base it offers the edits; an unknown or ambiguous name is an error', async () => {
  const world = new World();
  begun(world).read('src/a.js', 'one\ntwo\n', 2).edit('src/a.js', 'two', '2').write('lib/a.js', '').save();
  expect(await world.run('recover', 'src/a.js')).toEqual({
    code: 1,
    out: '',
    err: expect.stringMatching(/-two\n\s+\+2/),
  });
  expect(await world.run('recover', 'b.js')).toMatchObject({ code: 1, out: '' });
  expect(await world.run('recover', 'a.js')).toMatchObject({ code: 2, err: expect.stringContaining('fits 2 files') });
});

test('a path is never taken for another with the same end, whichever session wrote last', async () => {
  const world = new World();
  for (const path of ['src/index.js', 'admin/src/index.js', 'api/config.js', 'web/config.js'])
    world.session().user('Write it.').write(path, path).save();
  world
    .session({ cwd: `${world.cwd}/docs` })
    .user('Write it.')
    .write('src/index.js', 'docs')
    .write('lib/tax.js', 'tax')
    .save();
  expect(await world.text('recover', 'src/index.js')).toBe('src/index.js');
  expect(await world.run('recover', 'config.js')).toMatchObject({
    code: 2,
    err: expect.stringMatching(/web.config.*api.config/),
  });
  expect(await world.run('recover', 'lib/tax.js')).toMatchObject({
    out: 'tax',
    err: expect.stringMatching(/this is .*docs.lib.tax/),
  });
});
