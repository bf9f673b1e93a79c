import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { refsIn, suggested, World } from '../../support/world.mjs';

test('a long record comes in pages that add up to it', async () => {
  const world = new World();
  const text = Array.from({ length: 300 }, (_, line) => `${line} 行目: \`\`\` ghp_${'a1'.repeat(18)}`).join('\n');
  world.session().user(text).save();
  const pieces = [];
  let argv = ['show', (await world.json()).requests[0].ref, '--budget', '1500', '--no-redact', '--lang', 'ja'];
  while (!argv.includes('section')) {
    const page = await world.text(...argv);
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(1500);
    pieces.push(fromMarkdown(page).children.find(({ type }) => type === 'code').value);
    argv = suggested(page);
  }
  expect(pieces.length).toBeGreaterThan(5);
  expect(pieces.join('\n')).toBe(text);
});

test('a ref resolves from any directory, as it is copied', async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  const [ref] = refsIn(await world.text());
  world.cwd = world.home;
  expect(await world.text('show', `[${ref.toUpperCase().replace(':', '：')}]`)).toContain('Fix the total.');
});

test('the briefing of a transcript outside the data folder says how to read its refs', async () => {
  const world = new World();
  const { path } = world.session({ folder: world.home }).user('Fix the total.').save();
  const briefing = await world.text('--session', path);
  const argv = suggested(briefing).map((word) => (word === 'REF' ? refsIn(briefing)[0] : word));
  expect(await world.text(...argv)).toContain('Fix the total.');
});

test('a ref to nothing, or a page past the end, is a clear error', async () => {
  const world = new World();
  const { shortId } = world.session().user('Fix the total.').save();
  expect(await world.run('show', `${shortId}:5`)).toMatchObject({ code: 1, err: expect.stringContaining('no record') });
  expect(await world.run('show', `${shortId}:0`, '--page', '2')).toMatchObject({
    code: 1,
    err: expect.stringContaining('no page 2'),
  });
});

function threeTurns(world) {
  const session = world.session({ time: +new Date(2026, 5, 1, 9) }).raw({ type: 'ai-title', aiTitle: 'The cart' });
  session.user('Fix the total.').bash('npm test', '1 passed').reply('Fixed.').compact('The total is fixed.');
  session.time = +new Date(2026, 5, 1, 14, 30);
  session
    .user('税を追加して')
    .agent('Audit', 'Audit the tax.', (agent) => agent.reply('Sound.'))
    .notify()
    .reply('Added.');
  session.time = +new Date(2026, 5, 2, 10);
  return session.user('Write the docs.').reply('Written.').save();
}

test('each view is larger than the last, and says how to go deeper', async () => {
  const world = new World();
  const { shortId } = threeTurns(world);
  const meta = await world.text('show', shortId, '--view', 'meta');
  expect(meta).toMatch(/The cart\n- 2026-06-01 09:00 – 2026-06-02 10:00 .*\n- completed.*\n- Fix the total\.\n/);
  const outline = await world.text(...suggested(meta));
  expect(outline.match(/^- Turn .*/gm)).toEqual([
    expect.stringMatching(/1 \[\w+:\w+\] 06-01 09:00 Fix the total. \(1 call\) → Fixed. \(compacted here\)/),
    expect.stringContaining('税を追加して'),
    expect.stringContaining('Written.'),
  ]);
  const section = await world.text(...suggested(outline).slice(0, -1), '2〜3');
  expect(section).toMatch(/税を追加して[\s\S]*Agent `Audit`[\s\S]*Written\./);
  expect(section).not.toContain('Fixed.');
  const full = await world.text(...suggested(section));
  expect(full).toMatch(/Fix the total\.[\s\S]*The total is fixed\.[\s\S]*Written\./);
  expect(suggested(full)).toEqual(['show', 'REF']);
  for (const ref of refsIn(full))
    expect(suggested(await world.text('show', ref))).toEqual(['show', ref, '--view', 'section']);
});

test.each([
  ['2026-06-01T14:30', [2]],
  ['2026/6/1 18:00', [2]],
  ['2026年6月1日', [1, 2]],
  ['10:00', [3]],
  ['2020-01-01', [1]],
])('SESSION@%s is the turns %j', async (time, numbers) => {
  const world = new World();
  const { turns } = await world.json('show', `${threeTurns(world).shortId}@${time}`);
  expect(turns.map(({ number }) => number)).toEqual(numbers);
});

test("a ref's section is its turn, in the session or in a subagent", async () => {
  const world = new World();
  const { shortId } = threeTurns(world);
  const textsAround = async (word) => {
    const [{ ref }] = (await world.json('search', word)).hits;
    return (await world.json('show', ref, '--view', 'section')).turns.flatMap(({ lines }) =>
      lines.map(({ text }) => text),
    );
  };
  expect(await textsAround('Added')).toEqual(['税を追加して', 'Audit', 'Added.']);
  expect(await textsAround('Sound')).toEqual(['Audit the tax.', 'Sound.']);
  expect(await world.run('show', shortId, '--turn', '4')).toMatchObject({
    code: 1,
    err: expect.stringContaining('the last is 3'),
  });
});

test.each(['outline', 'full'])('the pages of the %s view fit the budget and miss no turn', async (view) => {
  const world = new World();
  const session = world.session();
  for (let turn = 1; turn <= 60; turn++)
    session
      .user(`Request ${turn}.`)
      .bash('ls', 'src')
      .reply('済'.repeat(turn * 5));
  let requests = 0;
  for (let argv = ['show', session.save().id, '--view', view, '--budget', '900']; argv.includes('--budget'); ) {
    const page = await world.text(...argv);
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(900);
    for (const [, number] of page.matchAll(/Request (\d+)\./g)) expect(Number(number)).toBe(++requests);
    argv = suggested(page);
  }
  expect(requests).toBe(60);
});
