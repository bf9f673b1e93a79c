// The archive's copies, and every client behind one face.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { idOf, rollout, turn } from '../../support/rollout.mjs';
import { dialogueOf, listed, passagesAt, recovered, searched } from '../../support/story.mjs';
import { NOW, World } from '../../support/world.mjs';
import { exported, user } from '../opencode/support.mjs';

const archiveOf = ({ home }) => join(home, '.tsuzuki', 'archive');
const keptIn = (world, ending) =>
  readdirSync(archiveOf(world), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => join(archiveOf(world), name));
const unpacked = (path) => String(gunzipSync(readFileSync(path)));
const archive = async (world) => JSON.parse((await world.run('archive', '--all', '--json')).out).archived.copied;

describe('packing', () => {
  /** Archives each version of a transcript's last line, or of a file beside it. Gives what the archive then holds. */
  async function packed(name, versions) {
    const world = new World();
    const session = world.session({ id: 'a' }).user('Go.').save();
    const isTranscript = name === 'a.jsonl';
    const start = isTranscript ? String(session) : '';
    const path = isTranscript ? session.path : join(dirname(session.path), 'a', 'tool-results', name);
    let copied;
    for (const [index, content] of versions.entries()) {
      world.write(session.path, String(session), NOW + 1000 * index);
      world.write(path, start + content, NOW + 1000 * index);
      copied = await archive(world);
    }
    const [manifest] = keptIn(world, 'session.json');
    const { stats, sizes } = JSON.parse(readFileSync(manifest, 'utf8'));
    // The copy that is read comes first, and then those that were set aside.
    const copies = keptIn(world, `${name}.gz`);
    const isCurrent = (copy) => copy.startsWith(join(dirname(manifest), 'projects'));
    const held = [...copies.filter(isCurrent), ...copies.filter((copy) => !isCurrent(copy))].map(unpacked);
    expect(Object.values(sizes).at(-1)).toBe(held[0].length);
    return {
      held: held.map((text) => text.slice(start.length)),
      described: (stats.modified - NOW) / 1000,
      isNew: copied > 0,
    };
  }

  const LONG = 'x'.repeat(100_000);
  test.each([
    ['a.jsonl', [''], [''], 0, true],
    ['a.jsonl', ['ab', 'ab'], ['ab'], 1, false],
    ['a.jsonl', ['ab', 'abc'], ['abc'], 1, true],
    ['a.jsonl', [LONG, `${LONG}${LONG}`], [`${LONG}${LONG}`], 1, true],
    ['a.jsonl', ['abc', 'ab'], ['abc'], 0, false],
    ['a.jsonl', ['ab', 'xy'], ['xy', 'ab'], 1, true],
    ['a.jsonl', ['abc', 'x'], ['abc', 'x'], 0, true],
    ['a.jsonl', ['abc', 'x', 'x'], ['abc', 'x'], 0, false],
    ['a.jsonl', ['abc', 'x', 'xy'], ['abc', 'xy'], 0, true],
    ['a.jsonl', ['abc', 'x', 'y'], ['abc', 'x', 'y'], 0, true],
    ['a.txt', ['abc', 'x'], ['x', 'abc'], 1, true],
  ])('the versions %# of %s lose nothing', async (name, versions, held, described, isNew) => {
    expect(await packed(name, versions)).toEqual({ held, described, isNew });
  });

  test.each([
    [['a', 'b'], ['b', 'c', 'a'], 1],
    [['a', 'b'], ['b', 'c'], 2],
  ])('an export of the messages %j, then of %j, leaves %i copies', async (first, second, copies) => {
    const world = new World();
    for (const [index, ids] of [first, second].entries())
      await archive(exported(world, { updated: 9 + index, messages: ids.map((id) => ({ ...user(id), id })) }));
    const held = keptIn(world, '.gz').map((path) => JSON.parse(unpacked(path))[0].messages.map(({ id }) => id));
    expect(held).toEqual([second, first].slice(0, copies));
  });

  test('a part that is gone stays, a copy that is gone is made again, and a newer manifest is left alone', async () => {
    const world = new World();
    const { path } = world.session({ id: 'a' }).user('Go.').save();
    const part = (name) => world.write(join(dirname(path), 'a', 'tool-results', name), 'B');
    const gone = part('b.txt');
    const copied = [await archive(world)];
    rmSync(gone);
    copied.push(await archive(world));
    part('c.txt');
    copied.push(await archive(world));
    rmSync(keptIn(world, 'a.jsonl.gz')[0]);
    expect([...copied, await archive(world)]).toEqual([1, 0, 1, 1]);
    expect(keptIn(world, '.gz')).toHaveLength(3);
    const manifest = world.write(keptIn(world, 'session.json')[0], '{"version":2}');
    expect((await world.run('archive')).err).not.toBe('');
    expect(readFileSync(manifest, 'utf8')).toBe('{"version":2}');
  });

  test('a session that moved keeps the copy that it has', async () => {
    const world = new World();
    mkdirSync(join(archiveOf(world), '.hidden', 'claude-code.b'), { recursive: true });
    for (const [id, cwd, movedTo] of [
      ['a', '/srv/Shop'],
      ['a', '/srv/Shop', '/srv/blog'],
      ['b', `/${'a'.repeat(99)}`],
    ]) {
      const session = world.session({ id, cwd }).user('Go.').reply('Done.');
      if (movedTo) Object.assign(session, { cwd: movedTo }).user('Go on here.');
      const { path } = session.save();
      await archive(world);
      rmSync(path);
    }
    const entries = readdirSync(archiveOf(world))
      .sort()
      .map((name) => [name, ...readdirSync(join(archiveOf(world), name))]);
    expect(entries).toEqual([
      [`-${'a'.repeat(79)}`, 'claude-code.b'],
      ['-srv-shop-', 'claude-code.a'],
      ['.hidden', 'claude-code.b'],
    ]);
  });
});

describe('an archived session', () => {
  async function archived(bytes = 0) {
    const world = new World();
    const session = world
      .session()
      .user('zebra')
      .agent('Audit', 'Look.', (agent) => agent)
      .bulk(bytes)
      .save();
    world.write(
      join(session.path, '..', 'sessions-index.json'),
      JSON.stringify({ entries: [{ sessionId: session.id, summary: 'Tax' }] }),
    );
    await world.text('archive');
    rmSync(join(world.config, 'projects'), { recursive: true });
    return { world, session, manifest: keptIn(world, 'session.json')[0] };
  }

  test('is read like a live one, from a copy that does not outlast the reading', async () => {
    const {
      world,
      session: { id, shortId, lastAgentId },
    } = await archived();
    world.write(join(world.config, 'history.jsonl'), JSON.stringify({ sessionId: id, display: 'zebra' }));
    const scratch = dirname(world.write('../scratch/mine', ''));
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, scratch);
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await dialogueOf(world, `${shortId}.${lastAgentId}`)).toEqual(['prompt: Look.']);
    expect(await passagesAt(world, `${shortId}.${lastAgentId}`, 0)).toEqual(['user: Look.']);
    expect([await searched(world, 'zebra'), await searched(world, 'Look')]).toEqual([
      ['user: zebra'],
      ['subagent: Look.'],
    ]);
    expect(await world.json()).toMatchObject({ session: { title: 'Tax' }, expires: null, partial: false });
    expect(readdirSync(scratch)).toEqual(['mine']);
  });

  test('keeps the backups of its files', async () => {
    const world = new World();
    const file = join(world.cwd, 'a.js');
    const { id, path } = world
      .session()
      .user('Go.')
      .raw({ trackingPath: file, backup: { backupFileName: 'v1' } })
      .edit(file, 'a', 'b')
      .save();
    world.write(join(world.config, 'file-history', id, 'v1'), 'Old a');
    await world.text('archive');
    for (const gone of [path, join(world.config, 'file-history')]) rmSync(gone, { recursive: true });
    expect(await recovered(world, id, file)).toBe('Old b');
  });

  test('is listed for its project and its client', async () => {
    const { world, session } = await archived();
    expect(await listed(world)).toEqual([session.id]);
    expect(await listed(world, '--project', '/srv/blog')).toEqual([]);
    expect(await listed(world, '--client', 'codex')).toEqual([]);
  });

  test.each([
    ['a stub', 0, (text) => text.slice(0, 99), true],
    ['the same file', 0, (text) => text, false],
    ['a long file', 40_000, (text) => text.slice(0, 17_000), false],
  ])('beside %s', async (_, bytes, cut, isCopyRead) => {
    const { world, session } = await archived(bytes);
    session.save(cut(session.toString()));
    // Only the copy still has the title.
    expect((await world.json('--list')).sessions).toMatchObject([{ title: isCopyRead ? 'Tax' : null }]);
  });

  test.each([{ version: 2 }, { session: 1 }, { stats: null }])(
    'is left alone if its manifest has %j',
    async (fields) => {
      const { world, manifest } = await archived();
      world.write(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, 'utf8')), ...fields }));
      expect(await listed(world)).toEqual([]);
    },
  );
});

test.each([
  [{}, ['c', idOf(2), idOf(1), 'ses_main']],
  [{ CLAUDE_CODE_SESSION_ID: 'c', CODEX_THREAD_ID: idOf(1), OPENCODE_SESSION_ID: '' }, [idOf(2), 'ses_main']],
  [{ CODEX_SESSION_ID: idOf(2), CODEX_THREAD_ID: idOf(1), OPENCODE_SESSION_ID: 'ses_main' }, ['c', idOf(1)]],
])('the environment %j names its callers, which are left out', async (env, others) => {
  const world = exported(Object.assign(new World(), { env }), { messages: [user('Go.')] });
  world.session({ id: 'c', time: NOW }).user('Go.').save();
  for (const number of [1, 2]) rollout(world, turn('Go.'), { number });
  expect(await listed(world, '--all')).toEqual(others);
});

test('the clients that are looked at are those that are there and wanted', async () => {
  const world = new World();
  rollout(world, turn('Go.'));
  /** The folders that the error for a ref of no session names. */
  const looks = async (...argv) => {
    const { err } = await world.run('show', 'ffffffff:0', ...argv);
    const folders = err
      .split(world.home)
      .slice(1)
      .map((rest) => /^[\w.\\/]*\w/.exec(rest)[0].slice(1).replaceAll('\\', '/'));
    const { out } = await world.run('--list', '--all', ...argv);
    return [folders, Number(out.includes('Go.'))];
  };
  expect(await looks()).toEqual([['.claude/projects', '.codex'], 1]);
  expect(await looks('--client', 'opencode')).toEqual([['.local/share/opencode'], 0]);
  expect(await looks('--client', 'claude-code', '--projects-dir', '.')).toEqual([['shop'], 0]);
  Object.assign(world.env, { CLAUDE_CONFIG_DIR: 'a', CODEX_HOME: 'b', XDG_DATA_HOME: 'c' });
  expect(await looks()).toEqual([
    ['shop/a/projects', 'shop/b', 'shop/c/opencode', '.copilot', '.pi/agent', '.gemini'],
    0,
  ]);
});
