import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { idOf, rollout, tool, turn } from '../support/rollout.mjs';
import { Server } from '../support/server.mjs';
import { World } from '../support/world.mjs';
import { openViewer } from './rig/browser.mjs';

const NARROW = { width: 390, height: 700 };
const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index}`);
const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

async function open(world, query, options) {
  const viewer = await openViewer(world, { locale: 'en', ...options });
  const go = (asked) => viewer.page.goto(new URL(`/session?${new URLSearchParams(asked)}#target`, viewer.address).href);
  await go(query);
  return { ...viewer, go };
}

/** Whether the reader sees it: it is in the window, and nothing clips or covers it. */
function isOnScreen(locator) {
  return locator.evaluate((element) => {
    const [{ x, y, width, height }] = element.getClientRects();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

function withTurns(session, from, to) {
  for (let turn = from; turn <= to; turn++)
    session.user(`Request ${turn}.`).bash(`step ${turn}`, numbered(20).join('\n')).reply(`Reply ${turn}.`);
  return session;
}

test('Markdown is rendered and inert, and a failure shows on a narrow screen', async () => {
  const world = new World();
  const session = world
    .session()
    .user('Fix it.')
    .bash(`git commit -m "${'long '.repeat(80)}"`, 'No.', true);
  const reply = [
    '**Task 1** <img src=x onerror="document.title=`ran`"> ![plot](/plot.png)',
    '[run](javascript:alert(1)) [here](/memory) [docs](http://localhost/docs)',
    '```js\nconst page = "</code><script>document.title=`ran`</script>";\n```',
    `| ${numbered(20).join(' | ')} |\n|${'--:|'.repeat(20)}`,
  ];
  session.reply(reply.join('\n\n')).save();
  const { page } = await open(world, { id: session.id }, { bypassCSP: true, viewport: NARROW });
  const message = page.locator('.message.reply .prose');
  expect(await message.locator('strong').innerText()).toBe('Task 1');
  expect(await message.locator('img, script, [style]').count()).toBe(0);
  expect(await message.locator('a').allInnerTexts()).toEqual(['docs']);
  const colourOf = (locator) => locator.evaluate((element) => getComputedStyle(element).color);
  expect(await colourOf(message.getByText('const', { exact: true }))).not.toBe(await colourOf(message));
  const failed = page.locator('.call').getByText('Failed');
  await failed.scrollIntoViewIfNeeded();
  expect(await isOnScreen(failed)).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(NARROW.width);
});

test('the outline jumps to a turn on another page, which has the title and the state', async () => {
  const world = new World();
  const session = withTurns(world.session(), 1, 60).save();
  const { page, follow } = await open(world, { id: session.id });
  await follow('Request 50.');
  await page.waitForURL(/page=2/);
  expect(await isOnScreen(page.getByText('Reply 50.'))).toBe(true);
  expect(await page.locator('.session-head').innerText()).toMatch(/^Request 1\.[\s\S]*completed/);
});

test('open calls and the place survive Back', async () => {
  const world = new World();
  const session = withTurns(world.session(), 1, 30).save();
  const { page } = await open(world, { id: session.id });
  const call = (turn) => page.locator('.call').nth(turn - 1);
  for (const turn of [2, 19, 20]) await call(turn).locator('summary').click();
  const link = call(20).getByRole('link', { name: 'The whole record' });
  await link.scrollIntoViewIfNeeded();
  const top = await topOf(link);
  await link.click();
  await page.waitForURL(/record/);
  await page.goBack();
  await expect
    .poll(() => page.locator('.call[open] .subject').allInnerTexts())
    .toEqual(['step 2', 'step 19', 'step 20']);
  await expect.poll(() => topOf(link)).toBe(top);
});

test.each([true, false])('a match deep in a long block is on screen (script: %s)', async (javaScriptEnabled) => {
  const world = new World();
  const session = withTurns(world.session(), 1, 5);
  const around = (word) => [...numbered(150), `The ${word} is here.`, ...numbered(150)].join('\n');
  session.user(around('walrus')).bash('cat log', around('narwhal')).write('a.txt', around('dugong'));
  session.reply('Done.').compact(around('manatee')).save();
  const { page, go } = await open(world, { id: session.id }, { javaScriptEnabled, viewport: NARROW });
  for (const q of ['walrus', 'narwhal', 'dugong', 'manatee']) {
    const { hits } = await world.json('search', q, '--tools');
    await go({ id: hits[0].ref, q });
    expect([await page.locator('mark').innerText(), await isOnScreen(page.locator('mark'))]).toEqual([q, true]);
  }
});

test('a running session is called running, and grows without moving the reader', { timeout: 90_000 }, async () => {
  const world = new World();
  const session = withTurns(world.session(), 1, 32).user('Test it.').call('Bash', { command: 'npm test' }).save();
  const alive = JSON.stringify({ pid: process.pid, sessionId: session.id });
  const processFile = world.write(join(world.config, 'sessions', `${process.pid}.json`), alive);
  const { page, follow } = await open(world, { id: session.id });
  const head = page.locator('.session-head');
  expect(await head.innerText()).toContain('running');
  expect(await head.innerText()).not.toContain('interrupted');
  expect(await head.locator('[data-copy]').count()).toBe(0);
  expect(await page.locator('.call > summary').last().innerText()).toContain('Still running');

  const read = page.locator('.call').nth(9);
  await read.locator('summary').click();
  const top = await topOf(read);
  // This runs over the end of the page.
  withTurns(session.result('1 failing', { failed: true }).reply('It fails.'), 34, 36).save();
  await page.locator('.entries').getByText('Reply 36.').waitFor();
  expect([await topOf(read), await read.getAttribute('open')]).toEqual([top, '']);
  expect(await page.locator('.call > summary', { hasText: 'npm test' }).innerText()).toContain('Failed');

  await follow('New messages');
  session.user('One more.').call('Bash', { command: 'make' }).save();
  const last = page.locator('.call > summary', { hasText: 'make' });
  await last.waitFor();
  expect(await isOnScreen(last)).toBe(true);

  rmSync(processFile);
  await head.locator('.badge', { hasText: 'interrupted' }).waitFor();
  // The button came with an update, after the page's scripts had run.
  await head.locator('button[data-copy]').first().click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain(session.shortId);
});

test.each([
  ['the server stops', ({ stop }) => stop(), 'The viewer is not answering'],
  ['the server is restarted', restart, 'The viewer was restarted'],
  ['the transcript is deleted', ({ session }) => rmSync(session.path), 'The transcript was deleted'],
  ['only its typed requests are left', leaveHistory, 'The transcript was deleted'],
])('when %s, a live page says so where the reader is', async (_, happen, said) => {
  const world = new World();
  const session = withTurns(world.session(), 1, 12).user('Test it.').call('Bash', { command: 'npm test' }).save();
  const alive = JSON.stringify({ pid: process.pid, sessionId: session.id });
  world.write(join(world.config, 'sessions', `${process.pid}.json`), alive);
  const viewer = await open(world, { id: session.id });
  const { page } = viewer;
  const read = page.locator('.entries').getByText('Reply 6.');
  await read.scrollIntoViewIfNeeded();
  expect(await page.locator('.session').innerText()).toMatch(/still running/i);
  await happen({ ...viewer, world, session });
  const notice = page.getByRole('alert').getByText(said);
  await notice.waitFor();
  expect([await isOnScreen(notice), await isOnScreen(read)]).toEqual([true, true]);
  expect(await page.locator('.session').innerText()).not.toMatch(/running/i);
});

async function restart({ stop, world, address }) {
  await stop();
  await Server.start(world, '--port', address.port);
}

function leaveHistory({ world, session }) {
  const logged = { display: 'Test it.', timestamp: session.time, project: world.cwd, sessionId: session.id };
  world.write(join(world.config, 'history.jsonl'), `${JSON.stringify(logged)}\n`);
  rmSync(session.path);
}

async function linesOf(page) {
  const lines = await page.locator('.entries summary:visible').allInnerTexts();
  return lines.map((line) => line.replace(/\s+/g, ' '));
}

test('diffs are counted and numbered as their records say, also of a plan', async () => {
  const world = new World();
  const session = world.session().user('Edit.');
  const hunk = (oldStart, newStart, ...lines) => {
    const without = (sign) => lines.filter((line) => !line.startsWith(sign)).length;
    return { oldStart, newStart, oldLines: without('+'), newLines: without('-'), lines };
  };
  const patched = (structuredPatch, content) => ({ toolUseResult: { originalFile: null, structuredPatch, content } });
  session.beginEdit('all.js', 'x', 'y\nz', true);
  session.result('Updated.', patched([hunk(9, 9, ' a', '-x', '+y', '+z'), hunk(50, 51, '-x', '+y', '+z', ' b')]));
  session.beginWrite('over.js', '\tone\n2\n');
  session.result('Updated.', patched([hunk(1, 1, '   one', '-two', '-three', '+2')], '\tone\n2\n'));
  session.beginEdit('unknown.js', 'x', 'y', true).result('Updated.');
  const file_path = join(world.config, 'plans', 'calm-otter.md');
  session.call('Write', { file_path, content: '# Plan\nTest.\n' }).result('File created successfully.');
  session.call('Edit', { file_path, old_string: 'Test.', new_string: 'Ship.' }).result('Updated.').save();
  const { page } = await open(world, { id: session.id });
  expect(await linesOf(page)).toEqual([
    'Edit all.js +4 −2',
    'Write over.js +1 −2',
    'Edit unknown.js every match',
    `Write ${file_path} +2 −0`,
    `Edit ${file_path} +1 −1`,
  ]);
  const numbersIn = (index) =>
    page
      .locator('.diff')
      .nth(index)
      .locator('span')
      .evaluateAll((rows) => rows.map((row) => row.dataset.line).join());
  expect([await numbersIn(0), await numbersIn(2)]).toEqual(['9,10,10,11,,50,51,52,53', ',']);
});

test('a command that nobody asked about again has an unknown outcome', async () => {
  const world = new World();
  const left = (cmd, id) =>
    tool('exec_command', { cmd }, `Wall time: 1 seconds\nProcess running with session ID ${id}\nOutput:\n`);
  rollout(world, [
    turn('Test.', left('make test', 1), left('make test', 2)),
    turn('Lint.'),
    turn('Build.', left('make', 3)),
  ]);
  const { page } = await open(world, { id: idOf(1) });
  expect(await page.locator('.call .badge').allInnerTexts()).toEqual(Array(3).fill('Outcome unknown'));
});

test("a subagent's call has its result, and those to retry can be picked out", async () => {
  const world = new World();
  const session = world.session().user('Audit.');
  for (const [agentId, description] of [
    ['a1b2c3d', 'Audit **cart**'],
    ['b1b2c3d', 'Audit tax'],
  ]) {
    session.call('Agent', { description, prompt: `${description}.`, run_in_background: true });
    session.result('Async agent launched successfully.', {
      toolUseResult: { status: 'async_launched', isAsync: true, agentId },
    });
  }
  const news = '<task-id>a1b2c3d</task-id>\n<status>completed</status>\n<result>The cart is sound.</result>';
  session.user(`<task-notification>\n${news}\n</task-notification>`).save();
  const { page, follow } = await open(world, { id: session.id });
  const call = page.locator('.call').first();
  await call.locator('summary').click();
  expect(await call.innerText()).toMatch(/Its result\s+The cart is sound\./);
  expect(await call.innerText()).not.toContain('launched');
  const card = page.locator('.agents');
  expect(await card.locator('summary .badge').allInnerTexts()).toEqual(['Completed 1', 'Interrupted 1']);
  await card.locator('summary').click();
  expect(await card.locator('li').first().innerText()).toContain('Audit cart');
  await follow('To retry 1');
  await page.waitForURL(/retry/);
  expect(await card.locator('li').allInnerTexts()).toEqual([expect.stringContaining('Audit tax')]);
});

test('reads fold into one line, a title is plain, and the keyboard comes to the conversation first', async () => {
  const world = new World();
  const session = world
    .session()
    .user('## Fix **the** `cart` in __init__.py\n\nSee [the notes](http://localhost/notes).');
  const read = (name, options) =>
    session.call('Read', { file_path: session.file(name) }).result(`In ${name}.`, options);
  read('a.js');
  read('walrus.js');
  session.call('TodoWrite', { todos: [] }).result('Kept.');
  read('c.js', { failed: true }).save();
  const { page, go } = await open(world, { id: session.id });
  expect(await page.locator('h1').innerText()).toBe('Fix the cart in __init__.py See the notes.');
  expect(await linesOf(page)).toEqual(['Read ×2, TodoWrite a.js, walrus.js', 'Read c.js Failed']);
  await page.locator('.briefing > summary').focus();
  await page.keyboard.press('Shift+Tab');
  expect(await page.locator(':focus').innerText()).toBe('Skip to the outline');
  await page.keyboard.press('Shift+Tab');
  expect(await page.locator('.session-head :focus').count()).toBe(1);
  const { hits } = await world.json('search', 'walrus', '--tools');
  await go({ id: hits[0].ref, q: 'walrus' });
  expect(await isOnScreen(page.locator('mark').first())).toBe(true);
});
