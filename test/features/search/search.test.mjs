import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { HOUR, NOW, recording, World } from '../../support/world.mjs';

async function found(world, ...argv) {
  const { code, out } = await world.run('search', ...argv, '--json');
  expect(code).toBe(out ? 0 : 1);
  return out ? JSON.parse(out).hits.map(({ text }) => text) : [];
}

test('it finds what was said anywhere, and tool traffic only when asked', async () => {
  const world = new World();
  const session = world.session().user('認証 by user').bash('grep 認証', '認証 in output').reply('認証 by model');
  session
    .compact('認証 in summary')
    .agent('Audit', 'Go.', (agent) => agent.reply('認証 by agent'))
    .save();
  world.session({ cwd: '/elsewhere' }).user('認証 elsewhere').save();
  const { hits } = await world.json('search', '認証');
  expect(hits.map(({ speaker, text }) => `${speaker}: ${text}`)).toEqual([
    'user: 認証 by user',
    'subagent: 認証 by agent',
    'summary: 認証 in summary',
    'assistant: 認証 by model',
  ]);
  for (const { ref, text, sessionId } of hits) {
    expect(sessionId).toBe(session.id);
    expect(await world.text('show', ref)).toContain(text);
  }
  expect((await found(world, '認証', '--tools')).slice(4)).toEqual(['認証 in output', 'command: grep 認証']);
  expect(await found(world, '認証', '--all')).toContain('認証 elsewhere');
  expect(await found(world, '認証', '--role', 'Assistant')).toEqual(['認証 by agent', '認証 by model']);
});

test.each([
  ['ask-user-answered', 'Round down'],
  ['permission-rejected-feedback', 'explain the bug instead'],
  ['queued-message@2.0.77', 'do not commit'],
  ['queued-message@2.1.200', 'do not commit'],
  ['rename-and-branch', 'ignores quantity'],
])("in %s, the user's words are one hit", async (name, words) => {
  expect(await found(new World(), words, '--role', 'user', ...recording(name))).toHaveLength(1);
});

test('noise, the calling session and our own briefings are never hits', async () => {
  const world = new World();
  world.session().user('Drop Vue.').save();
  const briefing = await world.text();
  const session = world.session().user('continue').bash('tsuzuki', briefing).reply(briefing);
  session
    .user('Vue', { isMeta: true })
    .user('<system-reminder>Vue</system-reminder>')
    .raw({ type: 'api-request-blob', message: { content: 'Vue' } });
  session.raw({ type: 'last-prompt', lastPrompt: 'Vue' }).assistant({ type: 'thinking', thinking: 'Vue' }).save();
  world.env.CLAUDE_CODE_SESSION_ID = world.session().user('Why did we drop Vue?').save().id;
  expect(await found(world, 'vue', '--tools')).toEqual(['Drop Vue.']);
  expect(await found(world, 'vue', '--session', world.env.CLAUDE_CODE_SESSION_ID)).toEqual(['Why did we drop Vue?']);
});

test('terms are literal and must all match, and quotes make a phrase', async () => {
  const world = new World();
  world
    .session()
    .user('the auth\n feature')
    .user('a feature for auth')
    .user('auth only')
    .user('a.*b (x "y" C:\\tmp')
    .user('aXXb')
    .save();
  expect(await found(world, 'auth', 'feature')).toEqual(['the auth feature', 'a feature for auth']);
  expect(await found(world, 'auth　feature')).toHaveLength(2);
  for (const phrase of ['auth feature', '"auth feature"', '「auth　feature」'])
    expect(await found(world, phrase)).toEqual(['the auth feature']);
  for (const literal of ['a.*b', '(x', 'c:\\tmp']) expect(await found(world, literal)).toEqual(['a.*b (x "y" C:\\tmp']);
});

test('best first: speech, whole words, a phrase, the user, and then the newer', async () => {
  const world = new World();
  const best = [
    'drop vue, newer',
    'drop vue, older',
    'I would drop Vue',
    'vue is what we drop',
    'drop the revue',
    'drop vue: ok',
  ];
  world.session().user(best[1]).save();
  world.session().user(best[0]).reply(best[2]).user(best[3]).user(best[4]).bash('ls', best[5]).save();
  expect(await found(world, 'drop', 'vue', '--tools')).toEqual(best);
  expect(await world.json('search', 'drop', 'vue', '--limit', '1')).toMatchObject({
    hits: [{ text: best[0] }],
    hasMore: true,
  });
});

function dated(world) {
  const at = (day, hour, branch) =>
    world
      .session({ time: +new Date(2026, 5, day, hour), branch })
      .user(`note ${day}`)
      .save();
  world.now = +new Date(2026, 5, 15, 12);
  at(1, 23, 'main');
  at(13, 9, 'fix/tax');
  at(14, 0, 'main');
  return world;
}

test.each([
  [
    ['--since', '2026-06-13'],
    [14, 13],
  ],
  [['--since', '２０２６／６／１４'], [14]],
  [['--until', '2026年6月1日'], [1]],
  [['--until', '2026年6月13日(土) 午前8時'], [1]],
  [['--since', '2026-06-13T09:01'], [14]],
  [['--since', '13/06/2026', '--until', 'June 13, 2026'], [13]],
  [['--since', '6月14日'], [14]],
  [
    ['--since', '3d'],
    [14, 13],
  ],
  [['--until', '3日前'], [1]],
  [['--since', 'Yesterday'], [14]],
  [
    ['--until', 'おととい'],
    [13, 1],
  ],
  [
    ['--since', '2026-06-07T00:00:00+09:00'],
    [14, 13],
  ],
  [['--until', '2026-05'], []],
  [['--branch', 'fix/tax'], [13]],
])('%j keeps the days %j', async (argv, days) => {
  expect(await found(dated(new World()), 'note', ...argv)).toEqual(days.map((day) => `note ${day}`));
});

test.each([
  [[], 'empty'],
  [['""'], 'empty'],
  [['x', '--since', '01/02/2026'], 'either number could be the month'],
  [['x', '--since', '26/12/01'], 'the year could be first or last'],
  [['x', '--since', '3m'], 'min for minutes'],
  [['x', '--until', '2026-02-30'], 'not on the calendar'],
  [['x', '--until', 'soon'], 'is not a time'],
  [['x', '--since', 'today', '--until', '3d'], '"today" .* after --until "3d"'],
])('%j exits with one clear line', async (argv, reason) => {
  expect(await new World().run('search', ...argv)).toEqual({
    code: 2,
    out: '',
    err: expect.stringMatching(`^tsuzuki: .*${reason}.*\n$`),
  });
});

test('a snippet stands around the match, is redacted whole, and keeps to the budget', async () => {
  const world = new World();
  const session = world.session();
  for (let turn = 0; turn < 40; turn++)
    session.user(`${turn}${'ｶﾞ'.repeat(500)} ghp_${'a1'.repeat(50)} ＮＥＥＤＬＥ ${'後'.repeat(500)}`);
  session.save();
  expect((await found(world, 'needle'))[0]).toMatch(/^…[ｶﾞ]+ \[redacted\] ＮＥＥＤＬＥ 後+…$/);
  for (const budget of [500, 3000]) {
    const output = await world.text('search', 'needle', '--limit', '40', '--budget', String(budget));
    expect(output).toContain('ＮＥＥＤＬＥ');
    expect(Buffer.byteLength(output)).toBeLessThanOrEqual(budget);
  }
});

test('--context gives the messages around a hit', async () => {
  const world = new World();
  world.session().user('one').reply('two').user('the needle').bash('ls', 'x').reply('three').user('four').save();
  const { hits } = await world.json('search', 'needle', '--context', '1');
  expect(hits).toMatchObject([{ before: [{ speaker: 'assistant', text: 'two' }], after: [{ text: 'three' }] }]);
});

test('a damaged file is searched as far as it can be read', async () => {
  const world = new World();
  const session = world
    .session()
    .user('needle one')
    .user(`needle two ${'x'.repeat(9e6)}`)
    .user('needle three');
  session.save(`${'\0'.repeat(300_000)}{"torn":"needle${session.toString()}{"type":"user","message":"needle`);
  expect((await found(world, 'needle')).map((text) => text.slice(0, 10))).toEqual([
    'needle thr',
    'needle two',
    'needle one',
  ]);
});

test('a terminal gets colour, straight columns and, once it is slow, a progress bar', async () => {
  const world = new World();
  world
    .session({ cwd: '/開発/ショップ' })
    .user(`${'前'.repeat(80)}認証\x1b[2J${'後'.repeat(80)}`)
    .save();
  world
    .session({ time: NOW - HOUR })
    .user('Hello.')
    .reply('認証 is done')
    .save();
  world.terminal = { columns: 110 };
  const argv = ['search', '認証', '--all', '--lang', 'ja'];
  const coloured = await world.text(...argv);
  expect(coloured).toContain('\x1b[1;31m認証\x1b[0m');
  world.env.NO_COLOR = '1';
  const plain = await world.text(...argv);
  expect(plain).toBe(stripVTControlCharacters(coloured));
  const [japanese, english] = plain.split('\n');
  expect(stringWidth(japanese.split('…')[0])).toBe(stringWidth(english.split('認証')[0]));
  expect(stringWidth(japanese)).toBeLessThanOrEqual(110);
  let elapsed = 0;
  world.elapsed = () => 400 * elapsed++;
  expect((await world.run(...argv)).err).toMatch(/^\r\[#+\.*\] \d+%.*\r +\r$/s);
});

test('projects are listed by their real paths', async () => {
  const world = new World().repository();
  world.write('src/a.js', '');
  for (const cwd of ['/開発/カタログ', '/開発/ショップ', world.cwd, `${world.cwd}/src`])
    world.session({ cwd }).user('Hello.').save();
  const { projects } = await world.json('projects');
  expect(projects.map(({ path, sessions }) => [path, sessions])).toEqual([
    [world.cwd, 2],
    ['/開発/ショップ', 1],
    ['/開発/カタログ', 1],
  ]);
  expect(await world.text('projects')).toMatch(
    /^# Projects\n.*\n- \/開発\/ショップ · 1 session · 2026-06-1\d \d\d:\d\d$/m,
  );
});

test.each(['dec 32', 'dec 0', 'feb 30 2026', 'dec 99'])('"%s" is no day, and no year either', async (time) => {
  const world = new World();
  world.session().user('Fix the cart.').save();
  expect(await world.run('search', 'cart', '--since', time)).toMatchObject({
    code: 2,
    err: expect.stringContaining(time),
  });
});

test('a period from Monday to Friday ends on the Friday to come', async () => {
  const world = new World();
  world
    .session({ time: world.now - 60_000 })
    .user('Round the tax.')
    .save();
  expect((await world.json('search', 'tax', '--since', 'monday', '--until', 'friday')).hits).toHaveLength(1);
});
