import { generateKeyPairSync } from 'node:crypto';
import { renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { journey, unpacked } from '../../support/exports.mjs';
import { HOUR, World } from '../../support/world.mjs';

const TOKEN = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;

/** The files that travel, and why each other one does not. */
async function exported(world, ...options) {
  const { changes, path } = await world.json('export', '--with-changes', ...options);
  return { path, files: changes.files, why: Object.fromEntries(changes.leftOut.map(({ path, why }) => [path, why])) };
}

function withSession(files) {
  const world = new World().repository(files);
  world.session().user('Tidy up.').reply('Done.').save();
  return world;
}

describe('a new file', () => {
  test('travels if it is staged, or the session, its agent or a session before it wrote it', async () => {
    const world = new World().repository();
    const first = world.session().user('Begin.').write('earlier.js', '1\n').save();
    const session = world.session().user('Go on.');
    session.bash('tsuzuki', await world.text('--session', first.id)).write('own.js', '1\n');
    session.bash('echo 1 > shell.js', '').read('diary.txt', 'Dear diary\n');
    session.agent('Help', 'Help.', (agent) => agent.write('agent.js', '1\n').reply('Done.')).notify();
    session.beginWrite('cut.js', '1\n').save();
    const own = ['agent.js', 'cut.js', 'earlier.js', 'own.js', 'shell.js', 'staged.js'];
    for (const name of own) world.write(name, '1\n');
    world.write('diary.txt', 'Dear diary, unread\n');
    world.git('add', 'staged.js');
    const { files, why, path } = await exported(world);
    expect([files, why]).toEqual([own, { 'diary.txt': 'untracked' }]);
    expect(unpacked(path)).not.toContain('unread');
    expect(await world.text('export', '--with-changes')).toMatch(/git add.*`diary\.txt`/);
  });

  test("travels if it appeared while the session's or an agent's command ran", async () => {
    const world = new World().repository();
    const session = world.session().user('Generate.');
    const during = (transcript, name) => world.write(name, `${name}\n`, transcript.time + 500);
    during(session, 'before.txt');
    during(session.call('Bash', { command: 'npm run generate' }), 'made.js');
    during(session.result(''), 'between.txt');
    session.agent('Help', 'Help.', (agent) => {
      agent.time += HOUR / 4;
      during(agent.call('Bash', { command: 'npm install' }), 'lock.json');
      return agent.result('').reply('Done.');
    });
    session.time += HOUR / 2;
    during(session.call('Bash', { command: 'npm run scaffold' }), 'cut.js');
    world.write('later.txt', 'later\n', session.time + HOUR);
    session.save();
    expect((await exported(world)).files).toEqual(['cut.js', 'lock.json', 'made.js']);
  });

  test('stays if it was there before, and was only saved while a command ran', async ({ skip }) => {
    const world = new World().repository();
    const born = statSync(world.write('diary.txt', 'Dear diary\n')).birthtimeMs;
    if (!born) skip();
    const session = world.session({ time: Math.round(born) + HOUR }).user('Test.');
    world.write('diary.txt', 'More\n', session.call('Bash', { command: 'npm test' }).time + 500);
    session.result('').save();
    expect((await exported(world)).why).toEqual({ 'diary.txt': 'untracked' });
  });

  test('that came in an export travels on with the session that continued it', async () => {
    const { sender, receiver, send } = journey();
    sender.write('new.js', 'new\n');
    sender.git('add', 'new.js');
    const file = await send('--with-changes');
    await receiver.text('changes', '--apply', '--session', file);
    const later = receiver.session({ id: 'dddddddd-1111-4222-8333-dddddddddddd' }).user('Go on.');
    later.bash(`tsuzuki --session '${file}'`, await receiver.text('--session', file)).save();
    expect((await exported(receiver)).files).toEqual(['cart.js', 'new.js']);
  });
});

describe('a key file', () => {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const KEYS = {
    'config/Master.KEY': '0123abcd\n',
    'config/master.key.bak': '4567abcd\n',
    id_ed25519: 'x\n',
    'plain-pem': pem,
    'wide-pem': Buffer.from(`\ufeff${pem.replaceAll('\n', '\r\n')}`, 'utf16le'),
    pkcs8: privateKey.export({ type: 'pkcs8', format: 'der' }),
    sec1: privateKey.export({ type: 'sec1', format: 'der' }),
    locked: privateKey.export({ type: 'pkcs8', format: 'der', cipher: 'aes-256-cbc', passphrase: 'x' }),
    'web.json': JSON.stringify(privateKey.export({ format: 'jwk' })),
    'account.json': JSON.stringify({ private_key: pem }),
  };
  const allKeys = Object.fromEntries(Object.keys(KEYS).map((name) => [name, 'key']));

  test('stays though it is staged and nothing is redacted, and its likes travel', async () => {
    const world = withSession();
    const others = {
      'README.md': 'Save your own key as follows, and never commit it:\n\n-----BEGIN PRIVATE KEY-----\n...\n',
      'api-key.ts': 'export {};\n',
      'id_ed25519.pub': 'ssh-ed25519 AAAA\n',
      'public.der': publicKey.export({ type: 'spki', format: 'der' }),
      'public.pem': publicKey.export({ type: 'spki', format: 'pem' }),
    };
    for (const [name, content] of Object.entries({ ...KEYS, ...others })) world.write(name, content);
    world.git('add', '.');
    const { files, why } = await exported(world, '--no-redact');
    expect([files, why]).toEqual([Object.keys(others), allKeys]);
  });

  test('does not travel in the patch that deletes it, or under a new name', async () => {
    const world = withSession(KEYS);
    world.git('mv', 'config/Master.KEY', 'harmless');
    for (const name of Object.keys(KEYS)) rmSync(join(world.cwd, name), { force: true });
    const { files, why } = await exported(world, '--no-redact');
    expect([files, why]).toEqual([[], { ...allKeys, harmless: 'key' }]);
  });
});

test.skipIf(process.platform === 'win32')('a name that git quotes is judged like any other', async () => {
  const world = withSession({ '.gitattributes': '*.csv filter=crypt\n' });
  const expected = { 'my "diary".txt': 'untracked', '鍵\\1.key': 'key', 'pay\t\x01.csv': 'filtered' };
  for (const name of Object.keys(expected)) world.write(name, 'text\n');
  world.git('add', '*.key', '*.csv');
  const { files, why } = await exported(world);
  expect([files, Object.values(why).sort()]).toEqual([[], Object.values(expected).sort()]);
});

test('a file under a filter stays, also if the changes take the filter away', async () => {
  const world = withSession({ '.gitattributes': 'old/* filter=crypt\n', 'old/pay.csv': 'ann,1\n' });
  world.write('.gitattributes', '給与/* filter=crypt\n');
  world.write('old/pay.csv', 'ann,9000\n');
  world.write('給与/pay.csv', 'bob,9000\n');
  world.git('add', '.');
  const { files, why, path } = await exported(world, '--no-redact');
  expect([files, why]).toEqual([['.gitattributes'], { 'old/pay.csv': 'filtered', '給与/pay.csv': 'filtered' }]);
  expect(unpacked(path)).not.toContain(',9000');
});

test('a rename whose new half stays is no deletion, but a plain deletion is one', async () => {
  const large = 'a line of data\n'.repeat(340_000);
  const world = withSession({
    'a.js': 'one();\n',
    'b.js': 'two();\n',
    'c.js': 'three();\n',
    'd.csv': large,
    'gone.js': 'four();\n',
  });
  renameSync(join(world.cwd, 'a.js'), join(world.cwd, 'by-hand.js'));
  renameSync(join(world.cwd, 'd.csv'), join(world.cwd, 'large.csv'));
  world.git('mv', 'b.js', 'rewritten.js');
  world.write('rewritten.js', `logIn('${TOKEN}');\n`);
  world.write('grown.js', `three();\nlogIn('${TOKEN}');\n`);
  for (const name of ['c.js', 'gone.js']) rmSync(join(world.cwd, name));
  const { files, why } = await exported(world);
  expect(files).toEqual(['gone.js']);
  expect(
    Object.keys(why)
      .filter((name) => why[name] === 'renamed')
      .sort(),
  ).toEqual(['a.js', 'b.js', 'c.js', 'd.csv']);
});

test('a rename is no deletion if its new half holds a secret that only the transcript shows', async () => {
  const world = new World().repository({ 'old.js': 'connect();\nquery();\n' });
  world.session().user('Connect.').bash('cat .env', 'DB_PASSWORD=Wd8kq2LxZz9x').save();
  world.git('mv', 'old.js', 'new.js');
  world.write('new.js', "connect();\nquery();\nuse('Wd8kq2LxZz9x');\n");
  expect((await exported(world)).why).toEqual({ 'new.js': 'secret', 'old.js': 'renamed' });
});

test("the client's backups of key files and filtered files stay, and a key that was read is redacted", async () => {
  const key = '9f3c1a7e5b2d48c6a0e1f7b3d5c9a284';
  const world = new World().repository({ '.gitattributes': 'pay.csv filter=crypt\n', '.gitignore': '*.key\n' });
  world.write('master.key', `${key}\n`);
  const session = world.session().user('Edit them.').bash('head -n1 master.key', key);
  for (const [number, name] of ['pay.csv', 'old.key', 'cart.js'].entries()) {
    const backupFileName = `${number}@v1`;
    world.write(join(world.config, 'file-history', session.id, backupFileName), `all of ${name}\n`);
    session.raw({ type: 'file-history-snapshot', snapshot: { trackedFileBackups: { [name]: { backupFileName } } } });
    session.edit(name, 'a', 'b');
  }
  session.save();
  const text = unpacked((await world.json('export')).path);
  expect(text.match(/all of \S+/g)).toEqual(['all of cart.js']);
  expect(text).not.toContain(key);
});

describe("the receiver's briefing", () => {
  test('names what was left out, also if that is everything', async () => {
    const { sender, receiver, send } = journey();
    sender.write('cart.js', `token = '${TOKEN}'\n`);
    const file = await send('--with-changes');
    expect(await receiver.text('--session', file)).toMatch(/did not come.*`cart\.js` \(seems to hold a secret\)/);
    expect(await receiver.text('--session', file, '--lang', 'ja')).toMatch(/届いていません.*`cart\.js`/);
    const { changes } = (await receiver.json('--session', file)).export;
    expect(changes).toMatchObject({ files: 0, leftOut: [{ path: 'cart.js', why: 'secret' }] });
  });

  test('counts the files that it does not name, the weightiest being named first', async () => {
    const { sender, receiver, send } = journey();
    for (let number = 0; number < 150; number++) sender.write(`notes/${number}.txt`, `${number}\n`);
    sender.write('z.key', 'key\n');
    expect(await receiver.text('--session', await send('--with-changes'))).toMatch(/`z\.key` \(key file\).*143 more/);
  });
});
