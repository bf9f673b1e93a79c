import { appendFileSync, chmodSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { rollout, turn } from '../support/rollout.mjs';
import { HOUR, LAUNCHER, NOW, World } from '../support/world.mjs';
import { ROOT, scratchDirectory } from './checkout.mjs';
import { ScriptedApi } from './rig/api.mjs';
import { openViewer } from './rig/browser.mjs';
import { bash, CLAUDE, CLAUDE_ENV, messagesDialect } from './rig/claude-code.mjs';
import { CODEX, codexConfig, responsesDialect, shellScript } from './rig/codex.mjs';
import { Sandbox } from './rig/sandbox.mjs';

const COPY = { name: 'Copy command to continue' };

function shop() {
  const world = new World();
  const left = world.session({ time: NOW }).user('Add coupons.').call('Bash', { command: 'npm test' }).save();
  const tax = world.session({ time: NOW - 72 * HOUR }).user('How is the tax handled?');
  tax.reply('We are rounding the tax down, since invoices do.').save();
  return { world, left };
}

test('from the log to a project and its unfinished work, on a narrow screen', async () => {
  const viewport = { width: 390, height: 700 };
  const { page, follow } = await openViewer(shop().world, { locale: 'en', viewport });
  const titles = async () => {
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    return page.locator('.entry > .title').allInnerTexts();
  };
  expect(await titles()).toEqual(['Add coupons.', 'How is the tax handled?']);
  await page.getByLabel('Up to').fill('2026-06-13');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.waitForURL(/until=/);
  expect(await titles()).toEqual(['How is the tax handled?']);

  await follow('shop');
  await page.waitForURL(/project=/);
  expect(await page.locator('.entry').first().innerText()).toMatch(/2026-06-1\d \d\d:\d\d/);
  await follow('Unfinished');
  await page.waitForURL(/unfinished=/);
  expect(await titles()).toEqual(['Add coupons.']);
});

test('work that is going on is called so in the log and the list, and is not offered to continue', async () => {
  const world = new World();
  const open = world.session().user('Add coupons.').call('Bash', { command: 'npm test' }).save();
  world.write(
    join(world.config, 'sessions', `${process.pid}.json`),
    JSON.stringify({ pid: process.pid, sessionId: open.id }),
  );
  const payload = { type: 'function_call', name: 'exec_command', arguments: '{"cmd":"npm test"}', call_id: 'now' };
  const call = { timestamp: new Date().toISOString(), type: 'response_item', payload };
  const path = rollout(world, turn('Add tax.', []).slice(0, -1));
  appendFileSync(path, `${JSON.stringify(call)}\n`);
  const { page, address } = await openViewer(world, { locale: 'en' });
  for (const path of ['/', '/sessions']) {
    await page.goto(address.origin + path);
    expect(await page.locator('.entry .badge:not(.neutral)').allInnerTexts()).toEqual([
      'may still be running',
      'still running',
    ]);
    expect(await page.locator('.entry button, .unfinished').count()).toBe(0);
  }
  await page.goto(`${address.origin}/sessions?unfinished=1`);
  expect(await page.locator('main').innerText()).toContain('Nothing is left unfinished.');
});

test('a question to the user is open work, which can be dismissed and brought back', async () => {
  const world = new World();
  world.session().user('Add tax.').reply('Should it be rounded up or down?').save();
  const { page, address } = await openViewer(world, { locale: 'en' });
  for (const path of ['/', '/sessions?unfinished=1']) {
    await page.goto(address.origin + path);
    expect(await page.locator('.unfinished').innerText()).toContain('waiting on the user');
    await page.getByRole('button', { name: 'Dismiss' }).click();
    await page.getByText('“Add tax.” is dismissed.').waitFor();
    expect(await page.locator('.unfinished').count()).toBe(0);
    await page.getByRole('button', { name: 'Undo dismissal' }).click();
    await page.locator('.unfinished').waitFor();
  }
});

test('unfinished work can be continued in another client of this computer', async () => {
  const { world, left } = shop();
  mkdirSync(join(world.home, '.codex'), { recursive: true });
  const { page } = await openViewer(world, { locale: 'en' });
  await page.getByRole('button', COPY).click();
  await page.getByText('Continue in Codex instead').click();
  await page.getByRole('button', { name: 'Copy for Codex' }).click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toMatch(new RegExp(`codex '.*--session ${left.id}`));
});

test('with no sessions, the front page says where it looked', async () => {
  const world = new World();
  const { page } = await openViewer(world, { locale: 'ja' });
  expect(await page.locator('main').innerText()).toContain(join(world.config, 'projects'));
});

test('a search is literal, and a question that it cannot find is ranked, and said to be', async () => {
  const { page } = await openViewer(shop().world, { locale: 'en' });
  const search = async (q) => {
    await page.getByRole('searchbox').fill(q);
    await page.keyboard.press('Enter');
    await page.waitForURL((url) => url.searchParams.get('q') === q);
    const link = new URL(await page.locator('.entry a').first().getAttribute('href'), page.url());
    const isSaid = (await page.locator('main').innerText()).includes('these are the closest');
    return { ...Object.fromEntries(link.searchParams), hash: link.hash, isSaid };
  };
  const hit = { id: expect.stringMatching(/^\w{8}:\w+$/), hash: '#target' };
  expect(await search('ROUNDING')).toEqual({ ...hit, q: 'ROUNDING', isSaid: false });
  expect(await page.locator('.entry > .title').allInnerTexts()).toEqual(['How is the tax handled?']);
  const q = 'why was the tax rounded down?';
  expect(await search(q)).toEqual({ ...hit, q, loose: '1', isSaid: true });
  expect(await page.locator('mark').allInnerTexts()).toContain('rounding');
});

test.each([
  ['the clipboard is refused', { permissions: [] }, /did not allow copying/],
  ['there is no script', { javaScriptEnabled: false }, /^\s*Paste this/],
])('if %s, the command is shown', async (_, options, said) => {
  const { world, left } = shop();
  const { page } = await openViewer(world, { locale: 'en', ...options });
  await page.getByRole('button', COPY).click();
  const panel = page.locator(':popover-open');
  await expect.poll(() => panel.innerText()).toMatch(said);
  expect(await panel.locator('pre').innerText()).toContain(`--session ${left.id}`);
});

// The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('the copied command, run against a real client', () => {
  const GOAL = 'カートの合計を直して。コミットはしないで。';
  const BRIEFED = new RegExp(`Ann's "new" shop[\\s\\S]*${GOAL}`);

  /** `start` is how the client's name on the PATH starts it. */
  async function machine(name, start) {
    const scratch = scratchDirectory();
    const api = await new ScriptedApi([messagesDialect, responsesDialect]).listen(join(scratch, 'api.sock'));
    onTestFinished(() => {
      api.close();
      rmSync(scratch, { recursive: true, force: true });
    });
    const box = new Sandbox(scratch, join(scratch, 'api.sock'));
    const project = join(box.home, `Ann's "new" shop`);
    renameSync(box.cwd, project);
    box.cwd = project;
    Object.assign(box.env, CLAUDE_ENV, { SCRIPTED_KEY: 'dummy-key', PATH: `${join(scratch, 'bin')}:${box.env.PATH}` });
    box.write(join(scratch, 'bin', name), `#!/bin/sh\nexec ${start} "$@"\n`);
    chmodSync(join(scratch, 'bin', name), 0o755);
    // Claude Code asks before it runs the prompt's command, and with no terminal nobody can say yes.
    const permissions = { allow: [`Bash(${process.execPath} ${LAUNCHER} --session:*)`] };
    box.write(join(box.home, '.claude', 'settings.json'), JSON.stringify({ permissions }));
    box.write(join(box.home, '.codex', 'config.toml'), codexConfig(box.cwd));
    // The later session is the one that would be briefed if none were named.
    for (const request of [GOAL, 'What time is it?']) await box.run(name, [request]);
    return { api, box, project };
  }

  /** Copies the first session's command in the browser, and pastes it into a shell that stands elsewhere. */
  async function copyAndPaste(box, ...argv) {
    box.cwd = box.home;
    const { page, follow } = await openViewer({ cwd: box.home, processEnv: () => box.env }, { locale: 'en' }, argv);
    await follow(GOAL);
    await page.getByRole('button', COPY).click();
    await page.getByText('Copied.').waitFor();
    const command = await page.evaluate(() => navigator.clipboard.readText());
    expect(command).not.toContain('--resume');
    await box.run('sh', ['-c', command]);
  }

  /** The command that the first prompt names. */
  const askedCommand = (request) => /First run `([^`]+)`/.exec(request.all)[1];

  function expectFreshAndBriefed(api, project) {
    const first = api.requests.find(({ hasTools }) => hasTools);
    expect(JSON.stringify(first.body)).toContain(JSON.stringify(project).slice(1, -1));
    expect(first.body.messages.map(({ role }) => role)).not.toContain('assistant');
    expect(api.lastTurn.last).toMatch(BRIEFED);
  }

  test('Claude Code with the installed skill', async () => {
    const { api, box, project } = await machine('claude', `"${CLAUDE}"`);
    await box.run(process.execPath, [LAUNCHER, 'install']);
    api.script((request) => bash(askedCommand(request)));
    await copyAndPaste(box);
    expectFreshAndBriefed(api, project);
  });

  test('Claude Code with the plugin, for sessions in another folder', async () => {
    const { api, box, project } = await machine('claude', `"${CLAUDE}" --plugin-dir "${ROOT}"`);
    const projects = join(box.home, "Ann's backup", 'projects');
    mkdirSync(join(projects, '..'));
    renameSync(join(box.home, '.claude', 'projects'), projects);
    api.script((request) => bash(askedCommand(request)));
    await copyAndPaste(box, '--projects-dir', projects);
    expectFreshAndBriefed(api, project);
  });

  test('Codex, which needs `exec` where there is no terminal', async () => {
    const { api, box } = await machine('codex', `"${CODEX}" exec`);
    await box.run(process.execPath, [LAUNCHER, 'install']);
    api.script((request) => shellScript(askedCommand(request)));
    await copyAndPaste(box);
    expect(api.lastTurn.last).toMatch(BRIEFED);
  });
});
