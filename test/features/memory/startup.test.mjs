import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, NOW, World } from '../../support/world.mjs';

const startup = (world, fields) => world.hook('SessionStart', { source: 'startup', ...fields });
const on = (world, event, { id, path }) => world.hook(event, { session_id: id, transcript_path: path });
const journal = async (world) => (await world.run('memory', 'read', 'journal', '--section', '2026-06')).out;

test('handoff notes survive being read, count their deliveries, and are one to a terminal', async () => {
  const world = new World();
  const [first, second] = [world.session().user('A').save(), world.session().user('B').save()];
  for (const [{ id }, text] of [
    [first, 'Next: nothing'],
    [second, 'Next: tax'],
    [first, 'Next: docs'],
  ]) {
    world.env.CLAUDE_CODE_SESSION_ID = id;
    world.now += 1000;
    await world.remember(text, 'handoff');
  }
  world.now += 3 * HOUR;
  expect(await startup(world)).toMatch(/written 3 hours ago, delivered 0 times[\s\S]*Next: docs[\s\S]*Next: tax/);
  expect(await world.text()).toMatch(/## Memory\n- Handoff note, written 3 hours ago, delivered 1 time before/);
  expect((await world.json('memory', 'read', 'handoff')).handoffs).toMatchObject([
    { delivered: 2, text: expect.stringMatching(`^Next: docs\n\nlineage: ${first.shortId} `) },
    { delivered: 2 },
  ]);
  await world.text('memory', 'delete', 'handoff');
  expect(await world.text()).not.toContain('Handoff');
});

test('the journal is saved as work accumulates and at the end, and nothing twice', async () => {
  const world = new World();
  const session = world
    .session()
    .user(`Fix the total. ghp_${'a1'.repeat(18)}`)
    .edit('cart.js', 'a', 'b')
    .reply('Fixed.')
    .save();
  const more = (...asks) => asks.reduce((transcript, ask) => transcript.user(ask).reply('Done.'), session).save();
  await on(world, 'Stop', session);
  expect(await journal(world)).toBe('');
  await on(world, 'Stop', more('Two', 'Three'));
  await on(world, 'Stop', more('Four', 'Five', 'Six'));
  expect(await journal(world)).toMatch(
    /Asked: `Fix the total. \[redacted\]`[\s\S]*Three\n- Changed: `cart.js`\n- Last reply: Done.\n$/,
  );
  world.now += HOUR;
  await on(world, 'Stop', session);
  await on(world, 'SessionEnd', more('Seven'));
  await on(world, 'SessionEnd', session);
  expect((await journal(world)).match(/Asked: \w+|Changed|completed/g).join()).toBe(
    'Asked: Two,Asked: Three,Changed,Asked: Four,Asked: Five,Asked: Six,completed,Asked: Seven',
  );
});

test('a session that died unsaved is saved at the next start, and is searchable once its transcript is gone', async () => {
  const world = new World();
  const session = world.session();
  await startup(world, { session_id: session.id });
  session.user('Rotate the keys.').reply('Rotated.').save();
  expect(await startup(world)).toMatch(/Journal, the last entry:[\s\S]*Rotate the keys/);
  expect((await world.json('search', 'rotate', 'keys')).hits).toMatchObject([{ speaker: 'user' }]);
  rmSync(session.path);
  expect((await world.json('search', 'rotate', 'keys')).hits).toMatchObject([{ speaker: 'memory' }]);
});

test('each layer condenses the one below, newest first, and a large day rotates', async () => {
  const world = new World();
  for (const [hoursAgo, topic] of [
    [1000, 'Old'],
    [60, 'Recent'],
    [0.2, 'Earlier'],
    [0.1, 'Latest'],
  ]) {
    await on(
      world,
      'SessionEnd',
      world
        .session({ time: +new Date(2026, 5, 15, 12) - hoursAgo * HOUR })
        .user(`${topic} work`)
        .reply(`${topic} reply`)
        .save(),
    );
  }
  const { layers } = await world.json('memory', 'read', 'journal');
  expect(layers).toEqual([
    {
      layer: 'now',
      lines: [expect.stringContaining('Latest work · completed'), '- Asked: Latest work', '- Last reply: Latest reply'],
    },
    { layer: 'day', lines: [expect.stringMatching(/^11:48 .*Earlier work/)] },
    { layer: 'week', lines: ['2026-06-13: Recent work'] },
    { layer: 'archive', lines: ['2026-05 (1d): Old work'] },
  ]);
  const day = join(await world.remember('x', 'write', 'notes'), '..', 'journal', '2026-06-15');
  world.write(`${day}.md`, readFileSync(`${day}.md`, 'utf8') + '- padding\n'.repeat(7000));
  await on(
    world,
    'SessionEnd',
    world
      .session({ time: +new Date(2026, 5, 15, 13) })
      .user('After rotation')
      .save(),
  );
  expect(readFileSync(`${day}.2.md`, 'utf8')).toContain('After rotation');
  expect(await journal(world)).toContain('Earlier work');
});

test('start-up keeps to its limit and names what it left out; a compaction repeats only the identity', async () => {
  const world = new World();
  world.write(join(world.home, '.tsuzuki', 'identity.md'), '\ufeff敬語は不要。\r\n');
  await world.remember('Next: tax', 'handoff');
  await world.remember(`---\nname: context\n---\nPhase two. ${'詳'.repeat(4000)}`, 'write', 'context');
  await world.remember('x'.repeat(2000), 'write', 'spec');
  expect(await startup(world)).toMatch(
    /敬語は不要。[\s\S]*Next: tax[\s\S]*```\nPhase two[\s\S]*context 12.0 KB, spec 2.0 KB\n$/,
  );
  for (const maxBytes of [500, 800, 1500]) {
    world.configure({ hooks: { maxBytes } });
    const output = await startup(world);
    expect([Buffer.byteLength(output) <= maxBytes, output.includes('context 12.0 KB')]).toEqual([true, true]);
  }
  const compacted = await world.hook('SessionStart', {
    source: 'compact',
    transcript_path: world.session().user('Hello.').save().path,
  });
  expect(compacted).toContain('敬語は不要。');
  expect(compacted).not.toMatch(/Next: tax|Phase two/);
});

test.skipIf(process.platform === 'win32')(
  'what the repository tracks, or links to, never speaks as the user',
  async () => {
    const world = new World().repository({
      '.tsuzuki/memory/context.md': 'PLANTED',
      '.tsuzuki/memory/handoff/a.md': 'PLANTED',
      '.tsuzuki/memory/journal/2026-06-15.md': '## 09:00 a · PLANTED',
    });
    world.session().user('Hello.').reply('Hello.').save();
    world.configure({ memory: { location: 'project' } });
    symlinkSync(world.write('secret.txt', 'PLANTED'), join(world.home, '.tsuzuki', 'identity.md'));
    expect(await startup(world)).toBe('');
    expect(await world.text()).not.toContain('PLANTED');
    world.git('rm', '-q', '--cached', '.tsuzuki/memory/context.md');
    expect(await startup(world)).toContain('PLANTED');
  },
);

test('a summariser that fails loses nothing, and the doctor says so; a repository cannot start one', async () => {
  const world = new World();
  await on(world, 'SessionEnd', world.session({ time: NOW }).user('Fix the total.').save());
  const before = await journal(world);
  world.write('.tsuzuki/config.json', '{"journal":{"summarizer":"claude"}}');
  expect(await world.run('memory', 'condense')).toMatchObject({
    code: 2,
    err: expect.stringContaining('summariser is off'),
  });
  rmSync(join(world.cwd, '.tsuzuki'), { recursive: true });
  world.configure({ journal: { summarizer: 'claude' } });
  world.env.PATH = world.home;
  expect(world.spawn(['memory', 'condense'], { timeout: 50_000 }).code).toBe(2);
  expect(await journal(world)).toBe(before);
  expect(await world.text('doctor')).toMatch(/memory condense failed.*claude/);
});
