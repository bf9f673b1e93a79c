import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, ROOT, World } from '../../support/world.mjs';

const CLEAN = 'dead=0 orphan=0 missing=0 ghost=0 stale=0\n';
const note = (world, name, text) => world.write(join(world.folderOf(world.cwd), 'memory', name), text);

function discussed(world) {
  const session = world
    .session({ time: +new Date(2026, 5, 1, 9) })
    .user('Hello.')
    .reply('Hello.');
  session.time = +new Date(2026, 5, 1, 14, 30);
  return session.user('Why drop Vue?').reply('Nobody here knows it.').save();
}

test('on the sample, check is clean and lineage quotes the conversation, also from the archive', async () => {
  const world = new World();
  cpSync(join(ROOT, 'fixtures', 'sample'), world.config, { recursive: true });
  const run = (...argv) => world.text(...argv, '--project', '/home/dev/shop-api');
  const everything = async () => [
    await run('check'),
    await run('lineage', 'tax-rate', '--deep'),
    await run('search', 'Audit', 'orders'),
    (await run('--json')).replace(/"expires":[^,]*/, ''),
  ];
  const before = await everything();
  expect(before.slice(0, 2)).toEqual([CLEAN, expect.stringMatching(/user: Add 10% tax to the total\./)]);
  expect(await run('archive')).toMatch(/copied: 4\. Already there: 0\..*not redacted/);
  expect(await run('archive')).toContain('copied: 0. Already there: 4.');
  const folder = join(world.config, 'projects', '-home-dev-shop-api');
  for (const name of readdirSync(folder)) if (name !== 'memory') rmSync(join(folder, name), { recursive: true });
  expect(await everything()).toEqual(before);
  await run('archive', '--forget', 'acc34a68');
  expect(await world.run('check', '--project', '/home/dev/shop-api')).toMatchObject({
    code: 1,
    out: expect.stringContaining('stale=1'),
  });
});

test('a session that has grown is archived again', async () => {
  const world = new World();
  const session = discussed(world);
  await world.text('archive');
  session.user('And React?').save();
  await world.text('archive');
  rmSync(join(world.config, 'projects'), { recursive: true });
  expect((await world.json()).requests.at(-1).text).toBe('And React?');
});

test.each([
  (id) => `lineage: ${id} 2026-06-01T14:31`,
  (id) => `\ufeff# Vue\r\n\r\n系譜：${id.slice(0, 8).toUpperCase()}　２０２６／６／１ １４：３２\r\n`,
  (id) => `- **Lineage:** \`${id.slice(0, 8)}\` @ 2026年6月1日 午後2時30分 (the call)`,
  (id) => `# Vue\n---\nname: vue\nlineage: "${id}, ${new Date(2026, 5, 1, 14, 30).toISOString()}"\n---\n`,
  (id) => `> 系譜: ${id} 14:30 で決定`,
])('an anchor is read however it is spelled (%#)', async (spell) => {
  const world = new World();
  note(world, 'Vue.md', `${spell(discussed(world).id)}\n\n\`\`\`\nlineage: an example\n\`\`\`\n`);
  const { anchors } = await world.json('lineage', 'vue', '--deep');
  expect(anchors).toHaveLength(1);
  expect(anchors[0].quotes.map(({ text }) => text).slice(-2)).toEqual(['Why drop Vue?', 'Nobody here knows it.']);
});

test('writing from inside a session adds an anchor that can be traced', async () => {
  const world = new World();
  const session = discussed(world);
  Object.assign(world, { now: session.time, env: { CLAUDE_CODE_SESSION_ID: session.id, LANG: 'C' } });
  await world.remember('Nobody knows it.', 'append', 'decisions', '--section', 'Drop Vue');
  expect(await world.text('lineage', 'decisions.md', '--deep')).toContain('Why drop Vue?');
  world.now += HOUR;
  await world.remember('Later.', 'append', 'notes');
  expect(await world.run('check')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/notes.md:3: stale: .*within 3 minutes/),
  });
});

test('check names each finding with its file and line, and only errors fail it', async () => {
  const world = new World();
  expect(await world.run('check')).toMatchObject({ code: 2, err: expect.stringContaining('no memory') });
  note(world, 'MEMORY.md', '# Index\n- [Tax](税%20率.md)\n');
  note(world, '税 率.md', 'See [[rounding|this]], `[[code]]` and <https://example.com>.');
  note(world, 'round.md', '---\nname: rounding\n---\nDown.');
  note(world, 'alone.md', 'Nobody links to [me](alone.md).');
  expect(await world.run('check')).toMatchObject({
    code: 0,
    out: expect.stringMatching(/dead=0 orphan=1 missing=2 ghost=0 stale=0\n$/),
  });
  note(world, 'MEMORY.md', '- [Tax](<税 率.md>)\n- [[round]]\n- [Alone](./alone.md#top)\n- [Gone](gone.md)\n');
  note(world, 'alone.md', 'Text.\n[[nowhere]] and [none](none.md)\nlineage: ffffffff 2026-06-01 10:00\n');
  const { code, out } = await world.run('check');
  expect(code).toBe(1);
  expect(out.match(/\w+\.md:\d+: \w+|dead=.*/g)).toEqual([
    'MEMORY.md:4: ghost',
    'alone.md:2: dead',
    'alone.md:2: dead',
    'alone.md:3: stale',
    'dead=2 orphan=0 missing=0 ghost=1 stale=1',
  ]);
});
