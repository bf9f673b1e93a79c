import { join } from 'node:path';
import { expect, test } from 'vitest';
import { respond } from '../support/usage.mjs';
import { HOUR, World } from '../support/world.mjs';
import { openViewer } from './rig/browser.mjs';

const SESSIONS = 60;
const LONG_NAME = `house-${'model'.repeat(20)}`;

function busyYear() {
  const world = new World();
  for (let index = 0; index < SESSIONS; index++) {
    const session = world.session({ time: Date.now() - HOUR - index * 6 * 24 * HOUR }).user('Fix the cart.');
    respond(session, `msg_${index}`, { used: { cache_read_input_tokens: 90_000_000 } });
    if (index === 0) respond(session, 'unpriced', { model: LONG_NAME });
    session.save();
  }
  return world;
}

test.each([
  ['en', 390, ['Tokens per day', 'Tokens per day', 'Tokens per week', 'Tokens per month']],
  ['ja', 390, ['日別', '日別', '週別', '月別']],
  ['en', 1200, ['per day', 'per day', 'per week', 'per month']],
])('in %s at %i px, the chart can be read and the tables are whole', async (locale, width, titles) => {
  const { page, address } = await openViewer(busyYear(), { locale, viewport: { width, height: 800 } });
  const boxes = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  await page.goto(`${address.origin}/usage`);
  for (const [index, title] of titles.entries()) {
    await page.locator('.usage .choices a').nth(index).click();
    await page.locator('figcaption', { hasText: title }).waitFor();
    expect(Math.min(...(await boxes('.chart rect')).map((bar) => bar.width))).toBeGreaterThan(5);
    const [below, beside] = [await boxes('.chart .x'), await boxes('.chart .y')];
    expect(Math.min(below.length, beside.length)).toBeGreaterThan(2);
    expect(below.filter(({ left }, at) => left < below[at - 1]?.right)).toEqual([]);
    expect([...below, ...beside].filter(({ left, right }) => left < 0 || right > width)).toEqual([]);
  }

  const rows = page.locator('#sessions tbody tr:visible');
  expect(await rows.count()).toBe(10);
  await page.locator('#sessions summary', { hasText: /50.*60/ }).click();
  expect(await rows.count()).toBe(SESSIONS);
  expect((await boxes('.usage td:visible')).filter(({ right }) => right > width)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
});

test('the chart of costs says what it leaves out', async () => {
  const { page, follow } = await openViewer(busyYear(), { locale: 'en' });
  for (const name of ['Usage', '365 days', 'Estimated cost']) await follow(name);
  await page.getByText('Estimated cost per month').waitFor();
  expect(await page.locator('figure').innerText()).toContain(`leaves out 1 response with no price: ${LONG_NAME}`);
  expect(await page.locator('.sums').innerText()).toContain('$600.00');
});

test("a month's cost, by project and by session, and a bar opens its day", async () => {
  const world = new World().repository();
  const work = (request, day, cwd) =>
    respond(world.session({ time: Date.parse(`2026-${day}T12:00Z`), cwd }).user(request), day).save();
  work('Fix the cart.', '03-05', world.cwd);
  work('Add **tax**.', '03-20', join(world.cwd, '.claude', 'worktrees', 'tax'));
  work('Write a post.', '03-21', '/srv/tsuzuki-test/blog');
  work('Add coupons.', '04-02', world.cwd);
  const { page, follow } = await openViewer(world, { locale: 'en' });
  await follow('Usage');
  await page.getByLabel('Month', { exact: true }).selectOption({ label: 'March 2026' });
  await page.getByRole('button', { name: 'Show' }).click();
  await page.getByRole('heading', { name: 'March 1, 2026 to March 31, 2026' }).waitFor();
  expect(await page.locator('.sums').innerText()).toContain('$3.00');
  expect(await page.locator('#by-project tbody tr').allInnerTexts()).toEqual([
    expect.stringMatching(/^shop.*\$2\.00$/s),
    expect.stringMatching(/^blog.*\$1\.00$/s),
  ]);
  await follow('March 20, 2026: $1.00');
  await page.getByRole('heading', { name: 'March 20, 2026', exact: true }).waitFor();
  expect(await page.locator('#sessions a').allInnerTexts()).toEqual(['Add tax.']);
});

test('figures in the billions keep to one line and to their own column', async () => {
  const world = new World();
  const many = 123_456_789_012;
  const used = {
    input_tokens: many,
    output_tokens: many,
    cache_read_input_tokens: many,
    cache_creation_input_tokens: many,
  };
  respond(world.session({ time: Date.now() - HOUR }).user('Fix the cart.'), 'huge', { used }).save();
  const { page, follow } = await openViewer(world, { locale: 'en' });
  await follow('Usage');
  await page.locator('.sums').waitFor();
  for (const width of [1200, 900, 360]) {
    await page.setViewportSize({ width, height: 800 });
    const broken = await page.locator('.usage td, .sums dd').evaluateAll((cells) =>
      cells.flatMap((cell) => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        const [line, ...more] = range.getClientRects();
        const edge = Math.min(...[cell, cell.closest('.card')].map((box) => box.getBoundingClientRect().right));
        return more.length > 0 || line.right > edge + 1 ? cell.textContent : [];
      }),
    );
    expect([width, broken]).toEqual([width, []]);
  }
});
