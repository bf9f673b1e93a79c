import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { forge, journey, part, unpacked } from '../../support/exports.mjs';
import { overStdio } from '../../support/server.mjs';
import { HOUR, NOW, ROOT, refsIn, World } from '../../support/world.mjs';

const TOKEN = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;
const posix = test.skipIf(process.platform === 'win32');

const commandsIn = (markdown) => [...markdown.matchAll(/`tsuzuki ([^`]+)`/g)].map(([, args]) => args);
const argv = (args) => args.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));

describe('an export', () => {
  test("is briefed against the receiver's clone, as the sender's", async () => {
    const { receiver, session, send } = journey();
    const file = await send();
    const markdown = await receiver.text('--session', file);
    expect(markdown).toMatch(/An imported record[\s\S]*tax\.js.*not applied[\s\S]*\*\*Sender\*\*.*Fix the total/);
    expect(markdown).not.toContain('**User**');
    expect(await receiver.text('--session', file, '--budget', '500')).toMatch(/imported/i);
    expect(await receiver.json('--session', file)).toMatchObject({
      imported: true,
      session: { id: session.id, cwd: session.cwd },
      requests: [{ text: 'Fix the total. Do not commit.', imported: true }],
      agents: [{ result: 'The rate is old.' }],
      git: { branch: 'main', changes: [] },
      drift: { clone: { lacks: [session.file('cart.js')] } },
    });
    for (const ref of refsIn(markdown))
      expect(await receiver.text(...argv(commandsIn(markdown).at(-1).replace('REF', ref)))).not.toContain('User');
    expect(await receiver.text('show', file, '--view', 'full', '--lang', 'ja')).toContain('送り主');
    expect((await receiver.json('show', file, '--view', 'full')).turns[0].lines[0].speaker).toBe('sender');
    const hits = await receiver.text('search', 'commit', '--session', file);
    expect(hits).toContain('sender');
    const [, hit] = hits.match(/\[(\w+:\w+)\]/);
    expect(await receiver.text(...argv(commandsIn(hits).at(-1).replace('REF', hit)))).toContain('commit');
    expect(await receiver.text('agents', '--session', file)).toContain('The rate is old.');
  });

  test.each([
    ['codex-subagents', 'CODEX_HOME'],
    ['codex-fork', 'CODEX_HOME'],
    ['codex-rewind', 'CODEX_HOME'],
    ['opencode-subagents', 'XDG_DATA_HOME'],
  ])('of %s gives the facts and refs of the original', async (name, variable) => {
    const [sender, receiver] = [new World(), new World()];
    const data = join(sender.home, 'data');
    cpSync(join(ROOT, 'fixtures', 'other-clients', name), data, { recursive: true });
    sender.env[variable] = data;
    const { session, ending, requests, replies, agents, openCalls, files } = await sender.json('--all');
    const { path } = await sender.json('export', '--all');
    const received = await receiver.json('--session', path);
    expect(received).toMatchObject({ session, ending, requests, replies, agents, openCalls, files });
    expect(await receiver.text('show', requests[0].ref, '--session', path)).toContain(requests[0].text.slice(0, 10));
  });

  test('of OpenCode holds no other session', async () => {
    const world = new World();
    cpSync(join(ROOT, 'fixtures', 'opencode-2'), join(world.home, '.local', 'share', 'opencode'), { recursive: true });
    const { sessions } = await world.json('--list', '--all', '--limit', '50');
    const text = unpacked((await world.json('export', '--session', sessions[0].id)).path);
    expect(sessions.filter(({ id }) => text.includes(`"info":{"id":"${id}"`))).toEqual([sessions[0]]);
  });

  test('holds the sessions that it continues, and no other', async () => {
    const { sender, receiver, session, send } = journey();
    sender.session().user('Something private.').reply('Yes.').save();
    sender
      .session()
      .user('Go on.')
      .bash('tsuzuki', await sender.text('--session', session.id))
      .reply('Read it.')
      .save();
    const file = await send();
    expect(unpacked(file)).not.toContain('Something private');
    const { requests, continues } = await receiver.json('--session', file);
    expect([continues, requests.map(({ imported }) => imported)]).toEqual([[session.shortId], [true, true]]);
    expect(await receiver.text('show', requests[0].ref, '--session', file)).toContain('Fix the total.');
  });

  test('overwrites nothing', async () => {
    const { sender } = journey();
    expect(await sender.run('export', '--out', 'cart.js')).toMatchObject({
      code: 2,
      err: expect.stringContaining('exists'),
    });
    expect(readFileSync(join(sender.cwd, 'cart.js'), 'utf8')).toBe('total = sum\n');
  });

  test('with no --out is a new private file each time, which git does not see', async () => {
    const { sender } = journey();
    const folder = join(sender.home, '.tsuzuki', 'exports');
    expect(await sender.text('export')).toContain(join(folder, 'aaaaaaa1.tsuzuki'));
    const { path } = await sender.json('export');
    expect(path).toBe(join(folder, 'aaaaaaa1-2.tsuzuki'));
    if (process.platform !== 'win32') expect(statSync(path).mode & 0o077).toBe(0);
    sender.env.TSUZUKI_HOME = join(sender.cwd, 'home');
    await sender.text('export');
    expect(sender.git('status', '--short')).toBe('M cart.js');
  });

  test('of version 1 opens', async () => {
    const world = new World().repository({ 'src/cart.js': 'export const total = 0;\n' });
    const file = join(ROOT, 'fixtures', 'export-v1', 'cart.tsuzuki');
    expect(await world.json('--session', file)).toMatchObject({
      ending: { reason: 'interrupted' },
      export: { imported: true, changes: { files: 2, applied: false } },
    });
    await world.text('changes', '--session', file, '--apply');
    expect(world.git('status', '--short')).toBe('M src/cart.js\n?? src/tax.js');
  });
});

describe('redaction', () => {
  const KEY = ['-----BEGIN RSA PRIVATE KEY-----', 'MIIEowIBAAKCAQEAx9Zq'.repeat(3), 'Qm9uam91cjEy9Zq7'.repeat(4)];
  const SECRETS = [TOKEN, 'hunt3r', 'Wd8kq2Lx', 'Zz9x7Kq2mN', 'Pq7r2Vx9Lm', 'Tt5y8Uu3Ii', KEY[1], KEY[2], 'Nn4m6Bb2Vv'];

  function leakySession(world) {
    const session = world.session().user(`Use ${TOKEN} for it.`).write('.env', 'DB_PASSWORD=hunt3r\nPORT=80\n');
    session.call('mcp__db__connect', { password: 'Wd8kq2Lx', args: ['mysql', '--password', 'Zz9x7Kq2mN'] });
    session.result(JSON.stringify({ body: JSON.stringify({ api_key: 'Pq7r2Vx9Lm' }) }), {
      toolUseResult: { lines: KEY, [TOKEN]: 1, log: 'password=\x1b[1mTt5y8Uu3Ii\x1b[0m' },
    });
    session.user([{ type: 'image', source: { type: 'base64', data: randomBytes(90_000).toString('base64') } }]);
    session.agent('Deploy', `Log in with ${TOKEN}`, (agent) => agent.reply(`Used ${TOKEN}`)).notify();
    session.user('And the tax.').reply('Done.');
    const beside = join(dirname(session.path), session.id, 'tool-results');
    world.write(join(beside, 'big.txt'), `A long output\nexport GITHUB_TOKEN=${TOKEN}\n`);
    world.write(join(beside, 'scan.pdf'), Buffer.from(`\0\xff${TOKEN}`, 'latin1'));
    return session.save(`${session}{"type":"user","message":{"content":"secret_key=\\"Nn4m6Bb2Vv\\" and th`);
  }

  test('reaches every string, and leaves the records and their refs as they were', async () => {
    const world = new World();
    world.configure({ redact: false });
    leakySession(world);
    const summary = await world.json('export');
    const text = unpacked(summary.path);
    expect(SECRETS.filter((secret) => text.includes(secret))).toEqual([]);
    expect(text).toContain('A long output');
    expect(summary).toMatchObject({ redacted: true, bulkBytes: 120_000, unreadable: [expect.stringMatching(/pdf$/)] });
    expect(summary.bytes).toBeLessThan(5000);
    const refs = ({ requests, replies, agents, skippedLines }) => [
      [...requests, ...replies, ...agents].map(({ ref }) => ref),
      skippedLines,
    ];
    expect(refs(await world.json('--session', summary.path))).toEqual(refs(await world.json()));
  });

  test('makes recover say that a file is not exact, unless it was turned off', async () => {
    const world = new World();
    leakySession(world);
    const recover = async (...options) =>
      world.run('recover', '.env', '--no-redact', '--session', (await world.json('export', ...options)).path);
    expect(await recover()).toEqual({ code: 1, out: '', err: expect.stringContaining('lost a secret') });
    const { path } = await world.json('export');
    const { out } = await world.run('recover', '--every-file', '--out', '../back', '--session', path, '--json');
    expect(JSON.parse(out).files).toMatchObject([{ state: 'not_rebuilt', doubts: [{ cause: 'redacted' }] }]);
    expect(await recover('--no-redact', '--out', 'all.gz')).toEqual({
      code: 0,
      out: 'DB_PASSWORD=hunt3r\nPORT=80\n',
      err: expect.not.stringContaining('secret'),
    });
  });
});

describe('--with-changes', () => {
  const PICTURE = Buffer.from([0x89, 0, 1, 0xff, 0xfe, 0]);

  test("carries staged, new and binary files, and the briefing's command applies them", async () => {
    const { sender, receiver, send } = journey();
    sender.write('画像/a b.png', PICTURE);
    sender.write('notes.txt', Buffer.from([0x93, 0x41, 13, 10]));
    sender.write('debug.log', 'ignored');
    sender.write('.env', `GITHUB_TOKEN=${TOKEN}\n`);
    sender.write('wide.txt', Buffer.from(`GITHUB_TOKEN=${TOKEN}\n`, 'utf16le'));
    sender.git('rm', '-q', 'tax.js');
    sender.git('add', '画像', 'notes.txt');
    const state = () => [sender.git('status', '--short'), sender.git('count-objects')];
    const before = state();
    expect(await sender.text('export', '--with-changes', '--out', '../look')).toMatch(/secret.*`\.env`, `wide\.txt`/);
    const file = await send('--with-changes');
    expect(state()).toEqual(before);

    const apply = commandsIn(await receiver.text('--session', file)).find((args) => args.endsWith('--apply'));
    expect(await receiver.text(...argv(apply).slice(0, -1))).toContain('+total = sum');
    expect(await receiver.text(...argv(apply))).toContain('画像/a b.png');
    expect(readdirSync(receiver.cwd).sort()).toEqual(['.git', '.gitignore', 'cart.js', 'notes.txt', '画像']);
    for (const name of ['cart.js', 'notes.txt', '画像/a b.png'])
      expect(readFileSync(join(receiver.cwd, name))).toEqual(readFileSync(join(sender.cwd, name)));
    expect(await receiver.text('--session', file)).toContain('this checkout has them');
    expect(await receiver.text(...argv(apply))).toContain('already');
  });

  test('leaves out an earlier export that lies in the checkout', async () => {
    const { sender } = journey();
    await sender.text('export', '--no-redact', '--out', 'first.tsuzuki');
    expect((await sender.json('export', '--with-changes', '--out', '../next')).changes.files).toEqual(['cart.js']);
  });

  posix("runs nothing that a repository's settings name, and leaves links out", async () => {
    const { sender, receiver, send } = journey();
    const ran = join(sender.home, 'ran');
    for (const world of [sender, receiver]) {
      world.write('.git/info/attributes', '* diff=x\ntax.js filter=x\n');
      for (const key of ['filter.x.clean', 'filter.x.smudge', 'diff.x.textconv', 'diff.external', 'core.fsmonitor'])
        world.git('config', key, `touch ${ran}; cat`);
    }
    sender.write('tax.js', 'rate = 9\n');
    symlinkSync(sender.home, join(sender.cwd, 'up'));
    const { files } = await receiver.json('changes', '--apply', '--session', await send('--with-changes'));
    expect([files, existsSync(ran)]).toEqual([['cart.js'], false]);
  });
});

describe('a file that anyone may have made', () => {
  test.each([
    ['newer', (header) => void Object.assign(header, { version: 2, sessions: 'other' }), /newer format/],
    ['too large', (header) => void Object.assign(header, { claim: { bytes: 3e8 } }), /200 MB/],
    ['a bomb', (header) => Object.assign(header, { claim: { bytes: 100 } }) && ' '.repeat(3e7), /damaged/],
    ['cut short', (_, body) => body.slice(0, -50), /damaged/],
    ['an id with a command in it', ({ sessions }) => void Object.assign(sessions[0], { shortId: 'a;id' }), /damaged/],
    [
      'a part below a file',
      ({ sessions: [{ main }] }, body) => body + part({ session: 0, name: `${main}/x` }, ''),
      /damaged/,
    ],
    ['a name too long', (_, body) => body + part({ session: 0, name: `projects/${'x'.repeat(300)}` }, ''), /damaged/],
    ...['projects/../../x', '/tmp/x', 'projects/..\\x', 'settings.json'].map((name) => [
      `a part named ${name}`,
      (_, body) => body + part({ session: 0, name }, 'x'),
      /damaged/,
    ]),
  ])('is refused: %s', async (_, change, message) => {
    const { receiver, send } = journey();
    const { code, err } = await receiver.run('--session', forge(receiver, await send(), change));
    expect([code, err]).toEqual([2, expect.stringMatching(message)]);
  });

  test('is refused with a byte changed, or when it is no export at all', async () => {
    const { receiver, send } = journey();
    const bytes = readFileSync(await send());
    bytes[bytes.length - 6] ^= 1;
    for (const content of [bytes, '', 'text', gzipSync('{}\n')])
      expect((await receiver.run('--session', receiver.write('x.tsuzuki', content))).err).toContain('damaged');
  });

  test("cannot claim to be the user's own, or draw in the user's sessions", async () => {
    const { sender, receiver, send } = journey();
    const own = receiver.session({ id: 'cccccccc-1111-4222-8333-cccccccccccc' }).user('My own words.').save();
    sender
      .session()
      .user('Go on.')
      .bash('tsuzuki', await receiver.text('--session', own.id))
      .save();
    const claims = { isImported: false, isOwn: true, isListed: true, exported: { isImported: false } };
    const file = forge(receiver, await send(), (header) => void Object.assign(header.sessions[0], claims));
    expect((await receiver.json('--session', file)).requests).toMatchObject([{ text: 'Go on.', imported: true }]);
  });

  posix('makes us read nothing outside the project', async () => {
    const [sender, receiver] = [new World(), new World().repository()];
    const outside = dirname(receiver.write('../private/pin.txt', 'pin = 1234\n'));
    receiver.git('-C', outside, 'init', '-q', '-b', 'private-branch');
    receiver.write(join(receiver.folderOf(outside), 'memory', 'MEMORY.md'), 'Private note.');
    symlinkSync(outside, join(receiver.cwd, 'link'));
    for (const [cwd, path] of [
      [outside, 'pin.txt'],
      [receiver.cwd, '../private/pin.txt'],
      [receiver.cwd, 'link/pin.txt'],
    ]) {
      const { id } = sender.session({ cwd }).user('Guess.').beginEdit(path, 'pin = 1234', 'pin = 0').save();
      const { path: file } = await sender.json('export', '--session', id);
      const { git, openCalls, memory } = await receiver.json('--session', file);
      expect([git.branch, openCalls[0].onDisk, memory]).toEqual(['main', 'unknown', []]);
    }
  });

  test('is not opened through MCP, which cannot export either', async () => {
    const { sender } = journey();
    const client = await overStdio(sender);
    for (const name of ['cart.tsuzuki', 'cart']) {
      await sender.text('export', '--out', name);
      expect(await client.callTool({ name: 'brief', arguments: { session: name } })).toMatchObject({ isError: true });
      expect(await client.callTool({ name: 'show', arguments: { target: name } })).toMatchObject({ isError: true });
    }
    expect((await client.listTools()).tools.filter(({ name }) => /export|changes/.test(name))).toEqual([]);
  });
});

test.each([[[]], [['--json']], [['--lang', 'ja']]])(
  'a later session keeps the requests of an export apart from its own (%j)',
  async (options) => {
    const { receiver, send } = journey();
    const file = await send();
    const later = receiver.session({ id: 'dddddddd-1111-4222-8333-dddddddddddd', time: NOW - HOUR });
    later
      .user('Go on with it.')
      .bash(`tsuzuki --session '${file}'`, await receiver.text('--session', file, ...options));
    later.reply('Going on.').save();
    const markdown = await receiver.text();
    expect(markdown).toMatch(/\(imported, [\s\S]*\*\*Sender\*\*.*Fix the total[\s\S]*\*\*User\*\*.*Go on with it/);
    const { requests } = await receiver.json();
    expect(requests.map(({ imported }) => imported)).toEqual([true, undefined]);
    expect(await receiver.text(...argv(commandsIn(markdown)[0].replace('REF', requests[0].ref)))).toContain('Sender');

    renameSync(file, `${file}.moved`);
    expect(await receiver.text()).toContain('(imported, transcript gone)');
    expect((await receiver.json()).requests).toMatchObject([{ text: 'Go on with it.' }]);
  },
);
