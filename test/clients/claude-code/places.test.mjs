// Which transcripts are listed, and what their two ends tell.
import { mkdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isPassedOver, listed } from '../../support/story.mjs';
import { HOUR, NOW, World } from '../../support/world.mjs';
import { blocks, played, queue } from './support.mjs';

const [SHOP, API, BLOG] = ['/srv/shop', '/srv/shop/api', '/srv/blog'];
const at = (session, cwd) => Object.assign(session, { cwd });
const asked = (session) => session.user('Go.').reply('Done.');
const MOVED = '<local-command-stdout>Moved to there</local-command-stdout>';
const relocated = (relocatedCwd) => ({ type: 'relocated', relocatedCwd });
const entered = (worktreePath) => ({ type: 'worktree-state', worktreeSession: { worktreePath } });

/** Where the briefing puts a session and its shell. */
async function placeOf(world, ...argv) {
  const { session } = await world.json(...argv);
  const markdown = await world.text(...argv);
  const shell = /Its shell was last in `([^`]+)`/.exec(markdown)?.[1] ?? '.';
  const lastCwd = posix.isAbsolute(shell) ? shell : join(session.cwd, shell).replaceAll('\\', '/');
  return { ...session, lastCwd, renamedFrom: /its old place, `([^`]+)`/.exec(markdown)?.[1] };
}

async function metaOf(play) {
  const { world, session } = played(play);
  return (await world.json('show', session.shortId, '--view', 'meta')).session;
}

const iso = (time) => new Date(time).toISOString();

test.each([
  ['a prompt elsewhere', (s) => asked(at(s, BLOG)), BLOG, BLOG],
  [
    'a prompt elsewhere, then the shell below it',
    (s) => at(at(s, BLOG).user('Go.').bash('cd a', ''), `${BLOG}/a`).reply('Done.'),
    BLOG,
    `${BLOG}/a`,
  ],
  ['a prompt above the start', (s) => asked(at(s, '/srv')), '/srv', '/srv'],
  ['long work after a move', (s) => asked(at(s.bulk(60_000).reply('So.'), BLOG)).bulk(60_000), BLOG, BLOG],
  [
    'a shell that left within a turn',
    (s) =>
      at(s.user('Go.').call('Bash', { command: 'z' }), BLOG)
        .result('')
        .reply('Done.'),
    SHOP,
    BLOG,
  ],
  [
    'a prompt after a call that never returned',
    (s) => asked(at(s.user('Go.').call('Bash', { command: 'z' }), BLOG)),
    SHOP,
    BLOG,
  ],
  ['a prompt after a cd to that place', (s) => asked(at(s.bash('cd ../blog', '').reply('So.'), BLOG)), SHOP, BLOG],
  [
    'a prompt after a pushd to that place',
    (s) => asked(at(s.bash('pushd ../blog', '').reply('So.'), BLOG)),
    SHOP,
    BLOG,
  ],
  ['a prompt after a cd to another place', (s) => asked(at(s.bash('cd /tmp', '').reply('So.'), BLOG)), BLOG, BLOG],
  ['a prompt after a mere mention', (s) => asked(at(s.bash('ls abcd blog', '').reply('So.'), BLOG)), BLOG, BLOG],
  [
    'a prompt long after a cd',
    (s) => asked(at(asked(asked(asked(asked(s.bash('cd ../blog', ''))))), BLOG)),
    BLOG,
    BLOG,
  ],
  ['a worktree that was entered', (s) => at(s.call('EnterWorktree', {}), BLOG).result('').reply('Done.'), BLOG, BLOG],
  ['a move in mid-turn', (s) => at(s.call('LS', {}), BLOG).user(MOVED).reply('Done.'), BLOG, BLOG],
  ['a move, then a visit', (s) => at(at(s, BLOG).user('Go.').call('LS', {}), '/tmp').result(''), BLOG, '/tmp'],
  [
    "a subagent's record elsewhere, then a visit",
    (s) => at(s.call('LS', {}).raw({ isSidechain: true, cwd: '/tmp' }).raw({ type: 'mode' }), BLOG).result(''),
    SHOP,
    BLOG,
  ],
  ['two moves with no work since', (s) => s.raw(relocated('/tmp')).raw(relocated(BLOG)), BLOG, BLOG],
  ['the output of /cd', (s) => at(at(s, '/tmp').user(MOVED), BLOG).user(MOVED), BLOG, BLOG],
  [
    'the output of another command',
    (s) => at(s, BLOG).user('<local-command-stdout>No</local-command-stdout>'),
    SHOP,
    SHOP,
  ],
  ['a move to above the shell', (s) => at(s, API).reply('So.').raw(relocated(SHOP)), SHOP, API],
  ['a worktree whose folder it is not in', (s) => s.raw(entered(BLOG)), SHOP, SHOP],
])('after %s the session and its shell are each in their place', async (_, play, cwd, lastCwd) => {
  const { world } = played((s) => play(asked(s)));
  // The project in which it began still leads to it.
  expect(await placeOf(world, '--project', SHOP)).toMatchObject({ cwd, lastCwd, renamedFrom: undefined });
});

test.each([
  [
    'a noted worktree',
    '-srv-blog',
    (s) => s.raw(entered('/tmp')).raw(entered(BLOG)),
    { cwd: BLOG, lastCwd: SHOP, branch: null },
  ],
  ['a noted move', '-srv-blog', (s) => s.raw(relocated(BLOG)), { cwd: BLOG, lastCwd: BLOG, branch: null }],
  ['where it ended', '-srv-blog', (s) => asked(at(s, `${BLOG}/a/b`)), { cwd: BLOG, renamedFrom: undefined }],
  ['above where it began', '-srv', (s) => s, { cwd: SHOP }],
  ['above where it began, and where it ended', '-srv', (s) => asked(at(s, '/srv')), { cwd: '/srv' }],
  ['nothing', 'work', (s) => s, { cwd: SHOP, renamedFrom: undefined }],
  ['nothing, with a worktree', 'work', (s) => s.raw(entered(BLOG)), { cwd: BLOG }],
  ['nothing, with a move', 'work', (s) => s.raw(entered('/tmp')).raw(relocated(BLOG)), { cwd: BLOG }],
  ['its start in the style of 1.0', '-SRV.shop', (s) => s.raw(entered(BLOG)), { cwd: SHOP }],
])('a transcript in a folder named after %s', async (_, folder, play, place) => {
  const world = new World();
  play(asked(world.session({ cwd: SHOP, folder: join(world.config, 'projects', folder) }))).save();
  expect(await placeOf(world, '--all')).toMatchObject(place);
});

describe('on the disk', () => {
  test.each([
    ['within its checkout is none', ['.git', 'api'], ''],
    ['into a checkout of its own counts', ['.git', 'api/.git'], 'api'],
    ['in no checkout counts', ['api'], 'api'],
    ['to a directory that is gone counts', ['.git'], 'api'],
  ])('a move %s', async (_, directories, below) => {
    const world = new World();
    for (const directory of directories) mkdirSync(join(world.cwd, directory), { recursive: true });
    asked(at(asked(world.session()), join(world.cwd, 'api'))).save();
    expect((await placeOf(world, '--all')).cwd).toBe(join(world.cwd, below));
  });

  test.each([
    ['new.shop/v2', API, 'api'],
    ['shop', undefined, ''],
  ])('a project that was renamed to %s is found by its folder, with its shell in %s', async (name, shell, below) => {
    const world = new World();
    const cwd = join(world.home, name);
    mkdirSync(cwd, { recursive: true });
    world.write(`${cwd}-x`, '');
    const folder = world.folderOf(cwd);
    at(world.session({ cwd: SHOP, folder }).user('Go.'), shell ?? cwd)
      .reply('Done.')
      .save();
    expect(await placeOf(world, '--all')).toMatchObject({
      cwd,
      renamedFrom: SHOP,
      lastCwd: join(cwd, below).replaceAll('\\', '/'),
    });
  });

  test('of two directories that give one name, the one that was asked about owns the folder', async () => {
    const world = new World();
    const [one, other] = ['a-b', 'a/b'].map((name) => join(world.home, name));
    for (const directory of [one, other]) mkdirSync(directory, { recursive: true });
    asked(world.session({ cwd: SHOP, folder: world.folderOf(one) })).save();
    for (const cwd of [one, other]) expect((await placeOf(world, '--project', cwd)).cwd).toBe(cwd);
    expect((await placeOf(world, '--all')).cwd).toBe(SHOP);
  });
});

test.each([
  ['a prompt', (s) => s.user('Go.'), true],
  ['a summary', (s) => s.compact('Tax.'), true],
  ['a queued message', (s) => s.raw(queue('enqueue', 'Go.')), true],
  ['a reply', (s) => s.reply('Hi.'), false],
  ["a subagent's prompt", (s) => Object.assign(s, { agentId: 'a1' }).user('Go.'), false],
])('whether %s is a request', async (_, play, hasRequest) => {
  const { world, session } = played(play);
  expect(await listed(world, '--all')).toEqual(hasRequest ? [session.id] : []);
});

test('a session begins at its first record and was last active at its last work', async () => {
  const play = (s) =>
    asked(Object.assign(s, { time: NOW, branch: 'HEAD' }).raw({ type: 'mode' }).user('Note', { isMeta: true }))
      .user('<command-name>/exit</command-name>')
      .raw({ ...queue('enqueue', 'Go.'), timestamp: new Date(NOW + HOUR) });
  expect(await metaOf(play)).toMatchObject({
    started: iso(NOW + 1000),
    lastActive: iso(NOW + 3000),
    branch: null,
  });
});

test.each([
  [0, 0],
  [0, 100_000],
  [100_000, 0],
  [400_000, 20_000],
])('records of %i bytes that are written again after %i more hide no later work', async (early, late) => {
  let latest;
  const play = (s) => {
    const copies = [...asked(s).bulk(early).records];
    latest = Object.assign(s, { branch: 'tax' }).user('Tax.').bulk(late).reply('Added.').time;
    s.user('<command-name>/branch</command-name>').records.push(...copies);
  };
  expect(await metaOf(play)).toMatchObject({ lastActive: iso(latest), branch: 'tax' });
});

test.each([
  ['sdk-cli', 'two requests', (s) => asked(asked(s)), true],
  ['sdk-cli', "a person's mark", (s) => s.user('Go.', { promptSource: 'typed' }), false],
  ['sdk-cli', "an editor's context", (s) => s.user(blocks('<ide_selection>a</ide_selection>', 'Go.')), false],
  [
    'sdk-ts',
    'one answered request',
    (s) => s.user('Use <ide_x>.').bash('ls', 'a').user('Note', { isMeta: true }).reply('Done.'),
    true,
  ],
  ['sdk-ts', 'one request written twice', (s) => s.user('Go.').raw(s.records[0]).reply('Done.'), true],
  [
    'sdk-ts',
    "a subagent's request",
    (s) =>
      s
        .user('Go.')
        .user('Look.', { isSidechain: true })
        .raw({ ...queue('enqueue', 'user') })
        .reply('Done.'),
    true,
  ],
  ['sdk-ts', 'an open request', (s) => s.user('Go.').bash('ls', 'a'), false],
  ['sdk-ts', 'two requests', (s) => asked(asked(s)), false],
  ['sdk-ts', 'an interruption', (s) => s.user('Go.').user('[Request interrupted by user]').reply('Done.'), false],
  [
    'sdk-ts',
    'megabytes of work',
    (s) =>
      s
        .user('Go.')
        .raw({ type: 'tag', tag: 'x'.repeat(4_300_000) })
        .reply('Done.'),
    false,
  ],
  ['cli', 'one answered request', asked, false],
  [undefined, 'one answered request', asked, false],
])("a session of %s with %s is a script's or a person's", async (entrypoint, _, play, machineStarted) => {
  expect(await isPassedOver(played((s) => play(Object.assign(s, { entrypoint }))).world)).toBe(machineStarted);
});

describe('listing', () => {
  const listedFor = (world, directory) => listed(world, '--project', directory);
  /** Makes a transcript too old to be opened on the chance that it moved. */
  const bury = (world, { path }) => {
    for (let number = 0; number < 100; number++) world.write(join(path, '..', `0${number}.jsonl`), '', NOW);
  };
  const inFolder = (world, name, options) =>
    asked(world.session({ cwd: SHOP, folder: join(world.config, 'projects', name), ...options }));
  const LONG = `/srv/${'a'.repeat(250)}`;

  test.each([
    [SHOP, '-srv-shop', true],
    [SHOP, '-SRV-Shop-api', true],
    [SHOP, '-srv-shopping', false],
    [SHOP, '-old-srv-shop', false],
    [SHOP, '--wsl--Ubuntu-srv-shop', true],
    [SHOP, '--wsl-localhost-Ubuntu-srv-shop', true],
    [SHOP, '----UNC-wsl-localhost-Ubuntu-srv-shop', true],
    [SHOP, '--wsl--Ubuntu-srv-blog', false],
    [SHOP, `--wsl--${'u'.repeat(193)}`, true],
    [SHOP, '-old--wsl--Ubuntu-srv-shop', false],
    [SHOP, 'named', true],
    ['/srv/caf\u00e9s', '-srv-cafe-s', true],
    ['/srv/cafe\u0301s', '-srv-caf-s', true],
    [LONG, `-srv-${'a'.repeat(195)}-1x2y`, true],
  ])('%s may own the folder %s: %s', async (directory, folder, mayOwn) => {
    const world = new World();
    world.env.CLAUDE_CODE_PROJECT_DIR_NAME = 'named';
    const session = inFolder(world, folder, { cwd: directory }).save();
    bury(world, session);
    for (const name of ['agent-a1.jsonl', 'notes.txt']) world.write(join(session.path, '..', name), String(session));
    expect(await listedFor(world, directory)).toEqual(mayOwn ? [session.id] : []);
  });

  test("a long directory's folder is cut, and ends in the client's hash of it", async () => {
    const world = new World();
    inFolder(world, `-srv-${'a'.repeat(195)}-z5vs61`, { cwd: LONG })
      .raw(entered(BLOG))
      .save();
    expect((await placeOf(world, '--all')).cwd).toBe(LONG);
  });

  test.each([
    ['its last record', (s) => asked(at(s, `${BLOG}/"a"`)), true],
    ['a move', (s) => s.raw(relocated(BLOG)), true],
    [
      'a record before much bookkeeping',
      (s) => asked(at(s, BLOG)).raw({ type: 'tag', tag: 'x'.repeat(100_000) }),
      true,
    ],
    ['an earlier record only', (s) => asked(at(asked(at(s, BLOG)), SHOP)), false],
  ])('a transcript in the folder that it left is found by %s', async (_, play, isFound) => {
    const world = new World();
    const { id, path } = play(inFolder(world, '-srv-shop')).save();
    world.write(join(path, '..', 'empty.jsonl'), '');
    expect(await listedFor(world, BLOG)).toEqual(isFound ? [id] : []);
  });

  test('among older transcripts, only those in which /cd was typed are looked at', async () => {
    const world = new World();
    const [first, last, unlogged] = [1, 2, 3].map(() => asked(at(inFolder(world, '-srv-shop'), BLOG)).save());
    bury(world, first);
    const recent = asked(at(inFolder(world, '-srv-shop', { time: NOW }), BLOG)).save();
    const entry = (sessionId, display = '/cd ../blog', project = SHOP) =>
      JSON.stringify({ display, project, sessionId });
    const log = [
      entry(first.id),
      entry(unlogged.id, 'Go.'),
      entry(`../-srv-shop/${unlogged.id}`),
      entry(unlogged.id, '/cd a', '/x'),
      entry(last.id),
    ];
    world.write(join(world.config, 'history.jsonl'), log.join('\n'));
    expect(await listedFor(world, BLOG)).toEqual([recent.id, last.id, first.id]);
  });

  test.each([
    ['the later reply', (s) => s.reply('So.'), (s) => s.user('assistant').user('A much longer file.')],
    ['more records', (s) => s.raw({ type: 'mode' }), (s) => Object.assign(s, { time: NOW })],
    ['the later time', (s) => Object.assign(s, { time: NOW }), (s) => s],
    ['a reply that bulk hides', (s) => s.user('x'.repeat(300_000)).user('Go.'), (s) => s.reply('So.')],
  ])('of two files with one id, that with %s is listed', async (_, further, behind) => {
    for (const folders of [
      ['a', 'b'],
      ['b', 'a'],
    ]) {
      const world = new World();
      const [kept, other] = folders.map((folder) => inFolder(world, folder, { id: 'same', time: NOW - HOUR }));
      further(kept.raw({ type: 'custom-title', customTitle: 'Kept' })).save();
      behind(other.raw({ type: 'custom-title', customTitle: 'Left' })).save();
      expect((await world.json('--list', '--all')).sessions).toMatchObject([{ title: 'Kept' }]);
    }
  });
});
