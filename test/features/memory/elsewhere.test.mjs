import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, World } from '../../support/world.mjs';

const texts = ({ handoffs }) => handoffs.map(({ text, isForOther }) => [text, isForOther]);

async function twoWorktrees() {
  const world = new World().repository();
  const tax = join(world.home, 'tax');
  world.git('worktree', 'add', '-qb', 'tax', tax);
  await world.remember('Next: round the tax.', 'handoff', '--project', tax);
  for (const number of [1, 2, 3]) {
    world.now += 20 * HOUR;
    await world.remember(`Cart ${number}.`, 'handoff');
  }
  return { world, tax };
}

test("a branch's own handoff comes first however many are newer, and the others are labelled", async () => {
  const { world, tax } = await twoWorktrees();
  const expected = [
    ['Next: round the tax.', false],
    ['Cart 3.', true],
    ['Cart 2.', true],
  ];
  expect(texts(await world.json('memory', 'read', 'handoff', '--project', tax))).toEqual(expected);
  expect(texts(await world.json('memory', 'read', 'handoff'))).toEqual([
    ['Cart 3.', false],
    ['Cart 2.', false],
  ]);
  expect(await world.hook('SessionStart', { cwd: tax, source: 'startup' })).toMatch(
    /on tax,.*round the tax.*from another branch \(main, ~\/shop\).*Cart 3/s,
  );
  const session = world.session({ cwd: tax, branch: 'tax' }).user('Add tax.').reply('Later.').save();
  expect(texts(await world.json('--session', session.id))).toEqual(expected);
});

test('a worktree that changed branch still gets its note, with the old branch named', async () => {
  const { world, tax } = await twoWorktrees();
  world.git('-C', tax, 'switch', '-qc', 'vat');
  const { handoffs } = await world.json('memory', 'read', 'handoff', '--project', tax);
  expect(handoffs[0]).toMatchObject({ branch: 'tax', worktree: '~/tax', isForOther: true });
});

test('a handoff keeps its place when saved with a BOM and CRLF, and one with no place is for everybody', async () => {
  const world = new World().repository();
  const path = await world.remember('Next: tax.', 'handoff');
  writeFileSync(path, `\ufeff${readFileSync(path, 'utf8').replaceAll('"', '').replaceAll('\n', '\r\n')}`);
  expect((await world.json('memory', 'read', 'handoff')).handoffs).toMatchObject([
    { branch: 'main', text: 'Next: tax.' },
  ]);
  writeFileSync(path, 'Next: tax.\n');
  expect(texts(await world.json('memory', 'read', 'handoff'))).toEqual([['Next: tax.', false]]);
  expect((await world.run('memory', 'handoff', '--text', ' ')).code).toBe(2);
});

/** A session that left memory, and a second machine that has only the memory. */
async function twoMachines() {
  const laptop = new World().repository();
  const session = laptop.session().user('Fix the total.').reply('Half done.').save();
  const anchor = (id) => `lineage: ${id} ${new Date(session.time).toISOString()}`;
  await laptop.hook('SessionEnd', { session_id: session.id, transcript_path: session.path });
  await laptop.remember('Next: round the tax.', 'handoff');
  await laptop.remember(
    `## Whole yen\n\nNo floats.\n\n${anchor(session.shortId)}`,
    'write',
    'decisions',
    '--confirmed',
  );
  const desktop = new World().repository();
  cpSync(join(laptop.home, '.tsuzuki', 'memory'), join(desktop.home, '.tsuzuki', 'memory'), { recursive: true });
  return { laptop, desktop, session, anchor };
}

test('with no session here the memory is printed, and scripts see what they always saw', async () => {
  const { desktop } = await twoMachines();
  for (const code of [1, 2]) {
    const found = await desktop.run();
    expect(found.code).toBe(code);
    expect(found.out).toMatch(/^# No transcript.*Whole yen.*round the tax.*last entry.*Half done/s);
    expect(await desktop.run('--json')).toMatchObject({ code, out: '' });
    expect((await desktop.run('--session', 'ffffffff')).out).toBe('');
    expect(Buffer.byteLength((await desktop.run('--budget', '1000', '--lang', 'ja')).out)).toBeLessThanOrEqual(1000);
    rmSync(desktop.config, { recursive: true, force: true });
  }
  expect(await new World().run()).toMatchObject({ code: 1, out: '' });
});

test("the asking session's own journal entry is not the one to go on from", async () => {
  const { desktop } = await twoMachines();
  desktop.sessions = 5;
  const own = desktop.session().user('Hello.').reply('Hello there.').save();
  await desktop.hook('SessionEnd', { session_id: own.id, transcript_path: own.path });
  const { out } = await desktop.run('--exclude', own.id);
  expect(out).toContain('Half done');
  expect(out).not.toContain('Hello');
});

test("another machine's session is no error, but an unknown one is, and so is one deleted here", async () => {
  const { laptop, desktop, session, anchor } = await twoMachines();
  rmSync(desktop.config, { recursive: true });
  expect((await desktop.json('check')).counts).toMatchObject({ stale: 0, elsewhere: 1 });
  expect(await desktop.text('lineage', 'decisions')).toContain('a session on another machine');
  await desktop.remember(`A tip.\n\n${anchor('ffffffff')}`, 'write', 'notes');
  expect(await desktop.run('check')).toMatchObject({ code: 1, out: expect.stringMatching(/stale=1 elsewhere=1\n$/) });
  rmSync(session.path);
  expect(await laptop.run('check')).toMatchObject({ code: 1, out: expect.stringMatching(/stale=1\n$/) });
});
