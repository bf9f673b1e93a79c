import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../support/world.mjs';

function twoTurns(world, padding = 0) {
  return world.session().user('Fix the total.').reply('Fixed.').user('税を追加して').bulk(padding).reply('Added.');
}

const beforeThirdLine = (damage) => (text) => text.replace(/^(?:.*\n){2}/, (head) => head + damage);

test.each([
  ['a BOM', (text) => `\ufeff${text}`, 0],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n'), 0],
  ['blank lines', (text) => text.replaceAll('\n', '\n\n  \n'), 0],
  ['no last newline', (text) => text.trimEnd(), 0],
  ['two records on a line', (text) => text.replace('\n', ''), 0],
  ['a title above', (text) => `Session log\n${text}`, 1],
  ['a run of NULs', beforeThirdLine('\0'.repeat(5000)), 1],
  ['a torn record that the next one continues', beforeThirdLine('{"parentUuid":null,"isSidechain":false,"ty'), 1],
  ['lines that are JSON but no records', beforeThirdLine('null\n[1]\n'), 2],
  ['a torn last line', (text) => `${text}{"type":"mode","mo`, 1],
])('%s costs no fact', async (_, damage, skipped) => {
  for (const padding of [0, 200_000]) {
    const world = new World();
    const session = twoTurns(world, padding);
    session.save(damage(session.toString()));
    const { requests, ending, skippedLines } = await world.json();
    expect(requests.map(({ text }) => text)).toEqual(['Fix the total.', '税を追加して']);
    expect([ending.reason, skippedLines]).toEqual(['completed', skipped]);
    expect(await world.text('show', requests[1].ref)).toContain('税を追加して');
    expect(/damaged lines? skipped/.test(await world.text())).toBe(skipped > 0);
  }
});

test('fields of the wrong type cost only themselves', async () => {
  const world = new World();
  const session = world.session().user('Fix the total.', { isMeta: 'no', origin: 7 });
  session.raw({ type: 'assistant', message: 5 }).raw({ type: 'user', message: { content: [null, 3] } });
  session.reply('Fixed.').save();
  expect(await world.json()).toMatchObject({ requests: [{ text: 'Fix the total.' }], ending: { reason: 'completed' } });
});

test('a line too long to parse whole keeps both ends of its text', async () => {
  const world = new World();
  world
    .session()
    .user(`Why does this fail? ${'log '.repeat(2_500_000)} And keep the API.`)
    .save();
  const { requests, ending } = await world.json();
  expect(requests[0].text).toMatch(/^Why does this fail\?.*And keep the API\.$/);
  expect(ending.reason).toBe('abandoned');
});

test.skipIf(process.platform === 'win32' || process.getuid?.() === 0)('an unreadable file is reported', async () => {
  const world = new World();
  const older = twoTurns(world).save();
  chmodSync(twoTurns(world).save().path, 0);
  const { code, out, err } = await world.run();
  expect([code, out.includes(older.shortId)]).toEqual([0, true]);
  expect(err).toMatch(/could not be read: EACCES/);
});

test('a value nested too deeply to write out costs only itself', async () => {
  const world = new World();
  const session = world.session().user('Fix the total.').call('Chart', { title: 'Sales', data: 'DEEP' });
  session.save(session.toString().replace('"DEEP"', '['.repeat(200_000) + ']'.repeat(200_000)));
  const [{ ref }] = (await world.json()).openCalls;
  expect(await world.text('show', ref)).toContain('title: Sales');
});

test.each([' ', '/', '\\"', '<<a'])(
  'a megabyte of %j in a message, a command and its output is briefed',
  async (unit) => {
    const world = new World();
    const run = `a${unit.repeat(1e6 / unit.length)}b`;
    world.session().user(run).bash(`git push ${run}`, run).call('Read', { file_path: run }).save();
    expect(world.spawn([], { timeout: 50_000 })).toMatchObject({
      code: 0,
      out: expect.stringContaining('interrupted'),
    });
  },
);
