// What the clients do around their transcripts: the clean-up, bookkeeping records, and Codex's sandbox.
import fs, { cpSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { HOUR, ROOT, World } from '../support/world.mjs';

const DAY = 24 * HOUR;
const onLinux = process.platform === 'linux';

test.each([
  [['cli'], {}, 30],
  [['claude-desktop'], {}, undefined],
  [['claude-desktop', 'cli'], {}, undefined],
  [['cli', 'local-agent'], {}, undefined],
  [['cli', 'claude-desktop', 'cli'], {}, 30],
  [['claude-desktop'], { desktopSessionCleanupPeriodDays: 0 }, undefined],
  [['claude-desktop'], { desktopSessionCleanupPeriodDays: 7 }, 30],
  [['claude-desktop'], { desktopSessionCleanupPeriodDays: 31 }, 31],
])('a session held in %j with the settings %j expires after %s days', async (entrypoints, settings, days) => {
  const world = new World();
  world.write(join(world.config, 'settings.json'), JSON.stringify(settings));
  const session = world.session();
  for (const entrypoint of entrypoints)
    Object.assign(session, { entrypoint }).user('Fix it. '.repeat(9000)).reply('Fixed. '.repeat(9000));
  world.now = session.save().time + 29 * DAY;
  expect((await world.json()).expires).toBe(days ? new Date(session.time + days * DAY).toISOString() : null);
});

test("the doctor names a new record type, and none of the client's bookkeeping", async () => {
  const world = new World();
  const session = world.session().user('Fix it.').reply('Fixed.');
  for (const type of ['agent-color', 'bridge-session', 'frame-link', 'hologram']) session.raw({ type });
  session.save();
  const { out } = await world.run('doctor');
  expect(out).toContain('hologram');
  expect(out).not.toMatch(/agent-color|bridge-session|frame-link/);
});

describe.runIf(onLinux)('a session whose process is out of sight', () => {
  const NO_SUCH_PID = 2 ** 30;
  async function isRunning(record, quietMs, env = {}) {
    const world = new World();
    const session = world.session().user('Run the suite.').call('Bash', { command: 'npm test' }).save();
    const text = JSON.stringify({ pid: NO_SUCH_PID, sessionId: session.id, ...record });
    world.write(join(world.config, 'sessions', '1.json'), text, session.time - HOUR);
    Object.assign(world.env, env);
    world.now = session.time + quietMs;
    return (await world.json('--session', session.id)).session.running;
  }

  test.each([
    ['in another namespace', { pidDomain: 'linux:abc:pid:[1]' }, {}],
    ['on another system', { pidDomain: 'win32:desk', pid: process.pid }, {}],
    ["outside Codex's sandbox", {}, { CODEX_SANDBOX_NETWORK_DISABLED: '1' }],
  ])('%s runs for as long as it writes', async (_, record, env) => {
    expect(await isRunning(record, 90_000, env)).toBe(true);
    expect(await isRunning(record, HOUR, env)).toBe(false);
  });

  test('is not one that was just killed in plain sight', async () => {
    const pidDomain = `linux:abc:${readlinkSync('/proc/self/ns/pid')}`;
    expect(await isRunning({ pidDomain }, 1000, { CODEX_SANDBOX_NETWORK_DISABLED: '1' })).toBe(false);
  });
});

describe('with no temporary folder', () => {
  const without = (world) => {
    const absent = join(world.home, 'absent');
    return { env: { TMPDIR: absent, TEMP: absent, TMP: absent } };
  };

  test("OpenCode's database is read, and its folder stays as it was", () => {
    const world = new World();
    const data = join(world.home, '.local', 'share', 'opencode');
    cpSync(join(ROOT, 'fixtures', 'opencode-2'), data, { recursive: true });
    const files = () => readdirSync(data).map((name) => [name, readFileSync(join(data, name), 'base64')]);
    const before = files();
    const { out, err } = world.spawn(['--list', '--all', '--json'], without(world));
    expect(err).toBe('');
    expect(out).toContain('"opencode"');
    expect(files()).toEqual(before);
  });

  test.runIf(onLinux)('an archived session is read', async () => {
    const world = new World();
    const session = world.session().user('Round the tax down.').reply('Done.').save();
    await world.text('archive');
    rmSync(session.path);
    expect(world.spawn([], without(world))).toMatchObject({ err: '', out: expect.stringContaining('Round the tax') });
  });
});

test.each([2, 3, 4, 5])('a database is read whole if its writer moves the log into it at look %i', async (nth) => {
  const world = new World();
  const path = join(world.home, '.local', 'share', 'opencode', 'opencode.db');
  mkdirSync(join(path, '..'), { recursive: true });
  const writer = new sqlite.Database(path);
  onTestFinished(() => writer.close());
  writer.exec(`PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; CREATE TABLE other (x);
    CREATE TABLE session_v2 (id, parent_id, directory, title, revert, time_created, time_updated, version);
    CREATE TABLE session_message (id, session_id, type, seq, time_created, data);
    INSERT INTO session_v2 VALUES ('s', NULL, '/srv/shop', NULL, NULL, 1, 2, '2.2.5')`);
  const texts = Array.from({ length: 50 }, (_, row) => `${row} ${'b'.repeat(3000)}`);
  for (const [row, text] of texts.entries())
    writer.run("INSERT INTO session_message VALUES (?, 's', 'user', ?, 2, ?)", [
      `m${row}`,
      row,
      JSON.stringify({ text }),
    ]);
  // The reader looks at the file around each query, which is where the writer gets its turn.
  const { statSync } = fs;
  let looks = 0;
  const spy = vi.spyOn(fs, 'statSync').mockImplementation((file, options) => {
    if (file === path && ++looks === nth) {
      writer.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      for (const _ of texts) writer.run('INSERT INTO other VALUES (?)', 'a'.repeat(3000));
    }
    return statSync(file, options);
  });
  onTestFinished(() => spy.mockRestore());
  const { turns } = await world.json('show', 's', '--view', 'full');
  expect(turns.map(({ lines }) => lines[0].text)).toEqual(texts);
  expect(looks).toBeGreaterThanOrEqual(nth);
});
