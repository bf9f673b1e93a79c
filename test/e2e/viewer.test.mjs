import { expect, test } from 'vitest';
import { HOUR, World } from '../support/world.mjs';
import { openViewer } from './rig/browser.mjs';

const SCRIPT = '<script>document.title="ran"</script><img src=x onerror="document.title=/ran/.source">';

async function visit(options) {
  const world = new World();
  const session = world.session({ time: Date.now() - HOUR }).user(`カートの合計を直して ${SCRIPT}`);
  session.edit('cart.js', 'price', 'price * quantity').bash('cat page.html', SCRIPT).compact('Cart work.');
  session.user('Now the rounding.').remark('Running the tests.');
  Object.assign(session.records.at(-1).message, {
    model: 'claude-haiku-4-5',
    usage: { input_tokens: 2_000_000, output_tokens: 0 },
  });
  session.call('Bash', { command: 'npm test' }).save();
  const notes = await world.remember(`A tip. ${SCRIPT}`, 'write', 'notes');

  return { world, session, notes, ...(await openViewer(world, options)) };
}

test('from the list to a session, a search and the chart', async () => {
  const { session, page, follow, origins, address } = await visit({ locale: 'en' });
  expect(page.url()).not.toContain('key');
  await page.getByRole('button', { name: 'Copy command to continue' }).click();
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(session.shortId);
  await page.keyboard.press('Escape');

  await follow('カートの合計');
  await page.getByText('what a fresh session would be told').click();
  await page.getByRole('heading', { name: 'Where it stopped: interrupted' }).waitFor();
  const added = page.locator('.call .added');
  expect(await added.isVisible()).toBe(false);
  await page.locator('summary', { hasText: 'Edit' }).press('Enter');
  expect([await added.isVisible(), await added.innerText()]).toEqual([true, expect.stringContaining('* quantity')]);

  await page.getByRole('searchbox').fill('ROUNDING');
  await page.keyboard.press('Enter');
  expect(await page.locator('mark').innerText()).toBe('rounding');
  await page.locator('main li a').click();
  expect(await page.locator('.target').innerText()).toContain('Now the rounding.');

  await follow('Usage');
  const bar = page.locator('.chart a', { hasText: '$2.00' }).locator('rect:not(.place)');
  expect((await bar.boundingBox()).height).toBeGreaterThan(100);
  expect([...origins]).toEqual([address.origin]);
});

test('a page that is slow to come says so on the one before it', async () => {
  const { page } = await visit({ locale: 'ja' });
  expect(await page.getByText('読み込み中').isVisible()).toBe(false);
  // The browser answers no questions about a page that it is leaving, so the page reports.
  const shown = page.waitForEvent('console', (message) => message.text().startsWith('shown'));
  await page.evaluate(() => {
    const note = document.getElementById('loading');
    const report = () => note.offsetWidth > 0 && console.log(`shown ${note.textContent}`);
    new MutationObserver(report).observe(note, { attributes: true });
  });
  await page.route('**/usage*', (route) => shown.then(() => route.continue()));
  await page.locator('nav a[href^="/usage"]').click();
  expect((await shown).text()).toContain('読み込み中');
  await page.waitForURL('**/usage*');
  expect(await page.getByText('読み込み中').isVisible()).toBe(false);
});

test('script stays text even with the policy off, in Japanese on a narrow dark screen', async () => {
  const options = { bypassCSP: true, locale: 'ja', colorScheme: 'dark', viewport: { width: 360, height: 700 } };
  const { page, follow } = await visit(options);
  const look = async () => {
    await page.getByText(SCRIPT).filter({ visible: true }).first().waitFor();
    expect(await page.locator('main script, main img').count()).toBe(0);
    expect(await page.title()).not.toBe('ran');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  };
  await look();
  await follow('カートの合計');
  await page.getByRole('heading', { name: 'ターン 1' }).waitFor();
  await look();
  for (const name of ['メモリ', 'shop', 'notes']) await follow(name);
  await page.getByRole('link', { name: '編集' }).waitFor();
  await look();
});
