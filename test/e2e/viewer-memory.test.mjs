import { generateKeyPairSync } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Server } from '../support/server.mjs';
import { World } from '../support/world.mjs';
import { openViewer } from './rig/browser.mjs';

const KEY = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
const SECRETS = `Staging:\npassword=hunter2staging\n\nLive:\npassword=hunter2live99\n\n${KEY}\nPort 80.\n`;

async function openDocument(text, { name = 'notes', ...options } = {}) {
  const world = new World();
  const path = world.write(await world.remember('x', 'write', name), text);
  const { page, follow, address, stop } = await openViewer(world, { locale: 'en', ...options });
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(new URL(`/memory/document?${new URLSearchParams({ project: world.cwd, name })}`, address).href);
  const editor = page.locator('textarea');
  const button = (label) => page.getByRole('button', { name: label, exact: true });
  const change = async (from, to) => editor.fill((await editor.inputValue()).replace(from, to));
  const told = (words) => page.getByText(words).waitFor();
  return {
    world,
    path,
    address,
    stop,
    page,
    follow,
    editor,
    button,
    change,
    told,
    stored: () => readFileSync(path, 'utf8'),
  };
}

test.each([true, false])('a save merges with an append, secrets intact (script: %s)', async (javaScriptEnabled) => {
  const { world, page, follow, button, change, told, stored } = await openDocument(SECRETS, { javaScriptEnabled });
  await follow('Edit');
  await change('Live:\n', 'Live:\n端数は切り捨て。\n');
  expect(await page.content()).not.toMatch(/hunter2|MC4CAQ/);
  await world.remember('From an agent.', 'append', 'notes');
  await button('Save').click();
  await told('Saved, and merged');
  expect(stored()).toBe(`${SECRETS.replace('Live:\n', 'Live:\n端数は切り捨て。\n')}\nFrom an agent.\n`);
});

test('an overlap is shown side by side without secrets, and a second Save keeps both', async () => {
  const viewport = { width: 390, height: 800 };
  const { world, path, page, follow, button, change, told, stored } = await openDocument(SECRETS, { viewport });
  await follow('Edit');
  await change('Port 80.', 'Port 81.\npassword=hunter2typed');
  const theirs = SECRETS.replace('live99', 'rotated');
  world.write(path, theirs.replace('Port 80.', 'Port 82.'));
  await button('Save').click();
  await told('need your review');
  expect(await page.locator('.differs td').allInnerTexts()).toEqual(['Port 81.\npassword=[redacted]', 'Port 82.']);
  expect(await page.content()).not.toMatch(/hunter2|MC4CAQ/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await button('Save').click();
  await told('Saved.');
  expect(stored()).toBe(theirs.replace('Port 80.', 'Port 81.\npassword=hunter2typed\nPort 82.'));
  expect(await page.getByText('Unsaved draft').count()).toBe(0);
});

test.each([true, false])('Cancel keeps a draft, to continue or discard (script: %s)', async (javaScriptEnabled) => {
  const { world, page, follow, button, change, told, stored } = await openDocument('One.\n', { javaScriptEnabled });
  for (const text of ['Unwanted.', 'Mine.']) {
    await follow('Edit');
    await change('One.', text);
    await button('Cancel').click();
    await told('kept as a draft');
  }
  await button('Discard').last().click();
  await told('discarded');
  await world.remember('Theirs.', 'append', 'notes');
  await follow('Continue the draft');
  await button('Save').click();
  await told('Saved, and merged');
  expect(stored()).toBe('Mine.\n\nTheirs.\n');
  await follow('Edit');
  await button('Cancel').click();
  await page.locator('.document').waitFor();
  expect(await page.getByText('draft').count()).toBe(0);
});

test('what is typed survives a reload and a link, and is still merged', async () => {
  const { world, page, follow, editor, button, change, told, stored } = await openDocument('One.\n');
  await follow('Edit');
  await change('One.', 'Mine.');
  await world.remember('Theirs.', 'append', 'notes');
  await page.reload();
  await told('What you had typed');
  await follow('Memory');
  await page.goBack();
  await told('What you had typed');
  await button('Save').click();
  await told('Saved, and merged');
  await follow('Edit');
  expect([await editor.inputValue(), stored()]).toEqual(Array(2).fill('Mine.\n\nTheirs.\n'));
});

test('Save and Confirm succeed when the first click has arrived already', async () => {
  const { page, follow, button, change, told, stored } = await openDocument('## Tax\nstatus: proposed\n\nDown.\n', {
    name: 'decisions',
  });
  // A real double click sends twice only if the answer is slow.
  await page.route('**/memory/{edit,confirm}?*', async (route) => {
    if (route.request().method() === 'POST') await route.fetch({ maxRedirects: 0 });
    await route.continue();
  });
  await follow('Edit');
  await change('Down.', 'Up.');
  await button('Save').click();
  await told('Saved.');
  await button('Confirm').click();
  await told('The decision is confirmed.');
  expect(stored()).toBe('## Tax\nstatus: confirmed\n\nUp.\n');
});

test('a typed decision is proposed, and Confirm shows and confirms one of two with the same heading', async () => {
  const part = (topic, words) => `## ${topic}\n\n### Rounding\nstatus: proposed\n\n${words}\n\n`;
  const text = part('Tax', 'Down.') + part('Fees', 'Up.');
  const { page, follow, editor, button, told, stored } = await openDocument(text, { name: 'decisions' });
  await follow('Edit');
  await editor.fill(`${text}## Database\nPostgres.\n`);
  await button('Save').click();
  await told('Saved.');
  for (const hasText of ['Up.', 'Postgres.']) {
    const proposal = page.locator('.proposal', { hasText });
    await proposal.getByRole('button').click();
    await proposal.waitFor({ state: 'detached' });
  }
  await told('The decision is confirmed.');
  expect(stored()).toBe(
    `${text.replace('proposed\n\nUp', 'confirmed\n\nUp')}## Database\nstatus: confirmed\nPostgres.\n`,
  );
});

test.each([true, false])(
  'Save after a restart keeps the text, and can be finished (script: %s)',
  async (javaScriptEnabled) => {
    const rig = await openDocument(SECRETS, { javaScriptEnabled });
    const { world, address, page, editor, button, stored } = rig;
    await rig.follow('Edit');
    await rig.change('Port 80.', 'Port 81.');
    await rig.stop();
    const restarted = await Server.start(world, '--port', address.port);
    await button('Save').click();
    await rig.told('open its new address in another tab');
    expect([await editor.inputValue(), stored()]).toEqual([expect.stringContaining('Port 81.'), SECRETS]);
    await (await page.context().newPage()).goto(restarted.address.href);
    await button('Save').click();
    await page.waitForURL(/done=saved/);
    expect(stored()).toBe(SECRETS.replace('Port 80.', 'Port 81.'));
  },
);

test('a document is previewed, rendered, deleted and restored', async () => {
  const { path, page, follow, button, change, told, stored } = await openDocument('**One.**\n');
  await follow('Edit');
  await change('One.**', 'Two.** <b>x</b> ![y](https://other.example/y.png)');
  await button('Preview').click();
  expect([await page.locator('.document strong').innerText(), stored()]).toEqual(['Two.', '**One.**\n']);
  expect(await page.locator('.document :is(b, img)').count()).toBe(0);
  await button('Save').click();
  await page.getByText('Delete this document').click();
  await button('Delete').click();
  await told('The document is deleted.');
  expect(existsSync(path)).toBe(false);
  await page.getByText('Deleted documents').click();
  for (const name of ['notes', 'Version 1']) await follow(name);
  await told('One.');
  await button('Restore this version').click();
  await told('The version is restored.');
  expect(stored()).toBe('**One.**\n');
});

test('the newest handoff of every branch is listed, and older ones and projects with no memory are folded', async () => {
  const world = new World();
  world
    .session({ cwd: join(world.home, 'blog') })
    .user('Write a post.')
    .save();
  const folder = dirname(await world.remember('Today.', 'handoff'));
  for (const [day, branch] of ['a', 'a', 'b', 'c', 'd'].entries())
    world.write(join(folder, `20200${day + 1}01T000000Z-abcd.md`), `---\nbranch: ${branch}\n---\nNote ${day}.\n`);
  const { page, follow } = await openViewer(world, { locale: 'en' });
  await follow('Memory');
  await page.getByText('Projects with no memory (1)').waitFor();
  await follow('shop');
  await page.getByText('Older notes (1)').waitFor();
  const notes = await page.locator('article:visible .prose').allInnerTexts();
  expect(notes).toEqual(['Today.', 'Note 4.', 'Note 3.', 'Note 2.', 'Note 1.']);
});

test('a handoff and a journal entry lead to their session, beside a warning on one file', async () => {
  const world = new World();
  const session = world.session().user('Round the tax down.').reply('I will.').save();
  const handoff = await world.remember('Next: receipts.', 'handoff', '--session', session.id);
  world.write(
    handoff,
    `---\nbranch: "fix/tax"\nworktree: "~/shop-tax"\n---\n${readFileSync(handoff, 'utf8').replace(/^---[\s\S]*?---\n/, '')}`,
  );
  const journal = join(dirname(handoff), '..', 'journal');
  world.write(join(journal, '2020-01-01.md'), `## 09:30 ${session.shortId} · Old tax\n\n## 09:40 feedbeef · Gone\n`);
  world.write(join(journal, '2020-01-02.md'), Buffer.from([0x82, 0xa0]));
  const { page, follow } = await openViewer(world, { locale: 'en' });
  for (const name of ['Memory', 'shop']) await follow(name);
  expect(await page.getByRole('alert').innerText()).toContain('2020-01-02.md is not UTF-8');
  const card = (hasText) => page.locator('article', { hasText });
  expect(await card('receipts').innerText()).toMatch(/fix\/tax[\s\S]*~\/shop-tax/);
  expect(await card('Gone').innerText()).toContain('not on this machine');
  for (const words of ['receipts', 'Old tax']) {
    await card(words).getByRole('link').click();
    await page.waitForURL(/\/session\?/);
    await page.getByText('Round the tax down.').first().waitFor();
    await page.goBack();
  }
});

test('the project that is served is listed before it has a memory, and gets its first document', async () => {
  const world = new World();
  const { page, follow } = await openViewer(world, { locale: 'en' });
  for (const name of ['Memory', 'shop']) await follow(name);
  const field = page.getByPlaceholder('Name of a new document');
  for (const [name, problem] of [
    ['a/b', 'use only letters'],
    ['journal', 'Choose another'],
  ]) {
    await field.fill(name);
    await page.keyboard.press('Enter');
    await page.locator('#name-problem', { hasText: problem }).waitFor();
    expect(await field.inputValue()).toBe(name);
  }
  await field.fill('Notes');
  await page.keyboard.press('Enter');
  await page.locator('textarea').fill('First.\n');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Saved.').waitFor();
  expect(await world.text('memory', 'read', 'notes')).toContain('First.');
});

test('a connector is approved and disconnected, and each step says what it did', async () => {
  const world = new World();
  const { page } = await openViewer(world, { locale: 'en' });
  const server = await Server.start(world, '--public-url', 'https://tunnel.example');
  const body = JSON.stringify({ client_name: 'Chat', redirect_uris: ['https://chat.example/callback'] });
  const registered = await server.send('/register', { body, headers: { 'content-type': 'application/json' } });
  const { client_id } = JSON.parse(registered.body);
  const request = { client_id, response_type: 'code', code_challenge: 'x'.repeat(43), code_challenge_method: 'S256' };
  await server.send(`/authorize?${new URLSearchParams(request)}`);
  await page.goto(new URL(`/connections?key=${server.key}`, server.address).href);
  expect(await page.locator('.connector').innerText()).toMatch(/“Chat” asks[\s\S]*chat\.example[\s\S]*read and write/);
  await page.getByRole('button', { name: 'Approve' }).click();
  await page.getByText('You approved “Chat”').waitFor();
  await page.getByRole('button', { name: 'Disconnect' }).click();
  await page.getByText('You disconnected “Chat”').waitFor();
});
