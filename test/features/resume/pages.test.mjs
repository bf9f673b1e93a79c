// A briefing grows with what was said, and its later pages give the rest.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../support/arbitrary.mjs';
import { World } from '../../support/world.mjs';

const bytes = (text) => Buffer.byteLength(text);
const sentences = (name, count) =>
  Array.from({ length: count }, (_, number) => `Point ${name}x${number}z is about the cart and its tax.`);
const pointsIn = (text) => text.match(/\b[a-z]\d+x\d+z\b/g) ?? [];

function talk(world, turns, asked, answered) {
  const session = world.session();
  for (let turn = 0; turn < turns; turn++)
    session.user(sentences(`u${turn}`, asked).join(' ')).reply(sentences(`a${turn}`, answered).join('\n'));
  return session.save();
}

/** Follows the command at the foot of each page. */
async function pagesOf(world, ...args) {
  const page = await world.text(...args);
  const next = /For more: `tsuzuki (.*)`/.exec(page)?.[1];
  return next ? [page, ...(await pagesOf(world, ...next.split(' ')))] : [page];
}

test('the budget grows with what was said, unless it is fixed', async () => {
  const [short, long] = [new World(), new World()];
  const steps = short.session().user('Fix the total.');
  for (let step = 0; step < 150; step++) steps.bash(`node probe${step}.js`, sentences('o', 9).join('\n'));
  steps.save();
  expect(bytes(await short.text())).toBeLessThanOrEqual(12_000);
  talk(long, 30, 2, 40);
  expect(bytes(await long.text())).toBeGreaterThan(26_000);
  expect(bytes(await long.text())).toBeLessThanOrEqual(28_000);
  expect(bytes(await long.text('--budget', '12000'))).toBeLessThanOrEqual(12_000);
  long.configure({ budget: 12_000 });
  expect(bytes(await long.text())).toBeLessThanOrEqual(12_000);
});

test('the pages hold all that was said, each sentence once, within the budget', async () => {
  const count = (max) => fc.integer({ min: 1, max });
  const property = fc.asyncProperty(
    count(8),
    count(40),
    count(60),
    fc.integer({ min: 2000, max: 9000 }),
    async (turns, asked, answered, budget) => {
      const world = new World();
      talk(world, turns, asked, answered);
      const pages = await pagesOf(world, '--budget', String(budget));
      for (const page of pages) expect(bytes(page)).toBeLessThanOrEqual(budget);
      const points = pointsIn(pages.join(''));
      expect([points.length, new Set(points).size]).toEqual([turns * (asked + answered), turns * (asked + answered)]);
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: 12 });
});

test('the next page fits the first, also where the notes on the choice were long', async () => {
  const world = new World();
  const { time } = talk(world, 12, 5, 30).user('Add the tax.').beginEdit('src/tax.js', 'old', 'new').save();
  world
    .session({ time: time + 60_000 })
    .user(`Go on. ${'And mind the tax. '.repeat(60)}`)
    .save();
  const pages = await pagesOf(world, '--budget', '5200');
  expect(pages[0]).toContain('And mind the tax.');
  expect(pointsIn(pages.join(''))).toHaveLength(12 * 35);
});

test('a page after the last is an error', async () => {
  const world = new World();
  talk(world, 1, 1, 1);
  expect(await world.run('--page', '2')).toMatchObject({ err: expect.stringContaining('no page 2') });
});

test('typed words are whole before any old reply, and a pasted log is clipped', async () => {
  const world = new World();
  const log = Array.from({ length: 400 }, (_, line) => `2026-01-01T10:00:00Z [db:${line}] retry=3 code=0x1f`).join(
    '\n',
  );
  const session = world.session().user('Begin.').reply('Begun.');
  session.user(`It fails.\n${log}\nNever touch the schema.\n${log}\nPlease look.`).reply('Looked.');
  for (let turn = 0; turn < 18; turn++)
    session.user(sentences(`u${turn}`, 20).join(' ')).reply(sentences(`a${turn}`, 60).join('\n'));
  session.save();
  const briefing = await world.text();
  expect(pointsIn(briefing).filter((point) => point.startsWith('u'))).toHaveLength(18 * 20);
  expect(briefing).toContain('Never touch the schema.');
  expect(briefing).not.toContain('[db:200]');
});

test('the plan in force and the cut-off edit are whole, and `show` prints the plan once', async () => {
  const world = new World();
  const plan = ['# Tax', ...sentences('p1', 60), '## Checks', ...sentences('p2', 60)].join('\n');
  const session = talk(world, 30, 2, 40).user('Plan the tax.');
  session.call('ExitPlanMode', { plan }).result(`User has approved your plan.\n\n## Approved Plan:\n${plan}`);
  session.beginEdit('src/tax.js', 'old', sentences('e1', 100).join('\n')).save();
  const briefing = await world.text();
  expect(pointsIn(briefing).filter((point) => /^[pe]/.test(point))).toHaveLength(220);
  expect(pointsIn(await world.text('show', /Plan, approved \[(\S+)\]/.exec(briefing)[1]))).toHaveLength(120);
});

test('a later page that was pasted into a session is not quoted as its words', async () => {
  const [earlier, world] = [new World(), new World()];
  talk(earlier, 30, 2, 40);
  const page = await earlier.text('--page', '2');
  expect(pointsIn(page).length).toBeGreaterThan(100);
  world.session().user(`${page}\nGo on with it.`).reply('I will.').save();
  const briefing = await world.text();
  expect(briefing).toContain('Go on with it.');
  expect(pointsIn(briefing)).toEqual([]);
});
