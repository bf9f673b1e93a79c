import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { HOUR, NOW, World } from '../../support/world.mjs';

const GOAL = 'Fix the total. Do not commit.';

/** Two machines with clones of one project at different paths, and of one memory. The second has no client yet. */
function machines(syncSessions = true) {
  const [laptop, desktop] = [new World().repository({ 'cart.js': 'total = 0\n' }), new World()];
  desktop.git('clone', '-q', laptop.cwd, '../work');
  desktop.cwd = join(desktop.home, 'work');
  rmSync(desktop.config, { recursive: true });
  const bare = join(laptop.home, 'memory.git');
  laptop.git('init', '-q', '--bare', '-b', 'main', bare);
  for (const world of [laptop, desktop]) {
    world.git('config', 'remote.origin.url', 'https://git.example.invalid/shop/api.git');
    world.memory = join(world.home, '.tsuzuki', 'memory');
    world.git('clone', '-q', bare, world.memory);
    world.configure({ memory: { syncSessions } });
  }
  const killed = laptop.session().user(GOAL).beginEdit('cart.js', 'total = 0', 'total = sum').save();
  return { laptop, desktop, killed };
}

async function sync(...worlds) {
  for (const world of worlds) await world.text('memory', 'sync');
}

function carried(world) {
  const names = world.git('-C', world.memory, 'ls-files').split('\n');
  return names.filter((name) => name.endsWith('.tsuzuki')).map((name) => join(world.memory, name));
}

test('no session leaves the machine unless the user, and not the project, asks', async () => {
  const { laptop } = machines(false);
  laptop.write('.tsuzuki/config.json', '{"memory":{"syncSessions":true}}');
  await laptop.run('memory', 'sync');
  expect(carried(laptop)).toEqual([]);
});

test("a killed session is the user's own on the other machine", async () => {
  const { laptop, desktop, killed } = machines();
  expect(await laptop.text('memory', 'sync', '--project', laptop.home)).toContain(killed.shortId);
  await sync(desktop);
  const markdown = await desktop.text();
  expect(markdown).toMatch(/by sync[\s\S]*cart\.js.*not applied[\s\S]*\*\*User\*\*.*Fix the total[\s\S]*`main`/);
  const { requests } = await desktop.json();
  expect(await desktop.text('show', requests[0].ref)).toContain(GOAL);
  expect((await desktop.json('--list')).sessions).toMatchObject([{ id: killed.id }]);
  expect((await desktop.json('projects')).projects).toMatchObject([{ path: desktop.cwd }]);
  expect(await desktop.hook('SessionStart', { source: 'startup' })).toContain(GOAL);
  expect((await desktop.json('--session', carried(desktop)[0])).export.imported).toBe(false);

  const copy = desktop.write('../copy.tsuzuki', readFileSync(carried(desktop)[0]));
  expect((await desktop.json('--session', copy)).export.imported).toBe(true);
  expect((await laptop.json('memory', 'sync')).synced).toMatchObject({ sent: [], pushed: 0 });
});

test('the transcript wins over its export, which is redacted, and goes once a later session follows the finished one', async () => {
  const { laptop, killed } = machines();
  laptop.configure({ redact: false, memory: { syncSessions: true } });
  killed.result('Done.').user('The password is: Wd8kq2Lx9').save();
  await sync(laptop);
  expect(String(gunzipSync(readFileSync(carried(laptop)[0])))).not.toContain('Wd8kq2Lx9');
  killed.reply('Fixed.').save();
  expect((await laptop.json('--list')).sessions).toMatchObject([{ ending: { reason: 'completed' } }]);
  const later = laptop
    .session({ time: NOW - HOUR })
    .user('Now the tax.')
    .reply('Done.')
    .save();
  await sync(laptop);
  expect(carried(laptop)).toEqual([expect.stringContaining(later.id)]);
});

test('a day that ended on a reply is briefed on the other machine, and outlasts a side question there', async () => {
  const { laptop, desktop, killed } = machines();
  killed.result('Done.').reply('Shall I round the tax down?').save();
  await sync(laptop, desktop);
  expect(await desktop.text()).toContain('Shall I round the tax down?');
  desktop
    .session({ id: 'dddddddd-1111-4222-8333-dddddddddddd', time: NOW - HOUR })
    .user('What is VAT?')
    .reply('A tax.')
    .save();
  await sync(desktop);
  expect(carried(desktop)).toEqual([expect.stringContaining(killed.id), expect.stringContaining('dddddddd')]);
});

test("an export that the memory's .gitignore names is not called sent", async () => {
  const { laptop } = machines();
  laptop.write(join(laptop.memory, '.gitignore'), 'exports/\n');
  const { synced } = await laptop.json('memory', 'sync');
  expect(synced).toMatchObject({ sent: [], ignored: [expect.stringContaining('.tsuzuki')] });
});

test('work that the other machine finished is retired for good, and its rules still hold there', async () => {
  const { laptop, desktop } = machines();
  await sync(laptop, desktop);
  const briefing = await desktop.text();
  const later = desktop.session({ id: 'dddddddd-1111-4222-8333-dddddddddddd', time: NOW - HOUR });
  later.user('Go on.').bash('tsuzuki', briefing).beginEdit('cart.js', 'total = 0', 'total = sum').save();
  await sync(desktop, laptop);
  expect(carried(laptop)).toEqual([expect.stringContaining(later.id)]);
  expect((await laptop.json()).requests.map(({ text }) => text)).toEqual([GOAL, 'Go on.']);

  later.result('Done.').reply('Fixed.').save();
  await sync(desktop, laptop, laptop);
  expect(carried(laptop)).toEqual([expect.stringContaining(later.id)]);
  const { requests } = await desktop.json();
  expect(requests.map(({ text, imported }) => [text, imported])).toEqual([
    [GOAL, undefined],
    ['Go on.', undefined],
  ]);
  expect(await desktop.text('show', requests[0].ref)).toContain(GOAL);
});

test('sessions that got no answer do not push the work out', async () => {
  const { laptop, desktop, killed } = machines();
  for (const message of ['Go on.', 'Go on!', 'Please go on.', 'Round it down.']) {
    laptop.session().user(message).apiError('Usage limit reached').save();
    await sync(laptop);
  }
  await sync(desktop);
  expect((await desktop.json()).session.id).toBe(killed.id);
  expect(await desktop.text()).toMatch(/got no answer.*Round it down/);
});

test('the last three are kept', async () => {
  const { laptop } = machines();
  const ids = [];
  for (const task of ['One', 'Two', 'Three']) {
    await sync(laptop);
    ids.push(laptop.session().user(task).call('Bash', { command: 'make' }).save().id);
  }
  await sync(laptop, laptop);
  expect(carried(laptop)).toEqual(ids.map((id) => expect.stringContaining(id)));
});

test('"with-changes" sends the tree as it is at each sync', async () => {
  const { laptop, desktop } = machines('with-changes');
  for (const text of ['total = 1\n', 'total = 2\n']) {
    laptop.write('cart.js', text);
    await sync(laptop);
  }
  await sync(desktop);
  const [, apply] = /`tsuzuki ([^`]+ --apply)`/.exec(await desktop.text());
  await desktop.text(...apply.split(' '));
  expect([readFileSync(join(desktop.cwd, 'cart.js'), 'utf8'), carried(desktop).length]).toEqual(['total = 2\n', 1]);
});

test("exports in a store that the project's git tracks are not the user's", async () => {
  const { laptop, desktop } = machines();
  await sync(laptop);
  const store = readdirSync(laptop.memory).find((name) => !name.startsWith('.'));
  const inProject = join(desktop.cwd, '.tsuzuki', 'memory');
  cpSync(join(laptop.memory, store), inProject, { recursive: true });
  desktop.configure({ memory: { location: 'project' } });
  desktop.git('add', '.tsuzuki');
  expect((await desktop.run('--list')).code).not.toBe(0);
  const [name] = readdirSync(join(inProject, 'exports'));
  expect((await desktop.json('--session', join(inProject, 'exports', name))).export.imported).toBe(true);
});

test('an export that cannot be read costs only itself', async () => {
  const { laptop, desktop, killed } = machines();
  await sync(laptop, desktop);
  desktop.write(join(carried(desktop)[0], '..', '9.other.0.tsuzuki'), 'torn');
  const { out, err } = await desktop.run();
  expect([out, err]).toEqual([expect.stringContaining(killed.shortId), expect.stringContaining('damaged')]);
});

test('a synced session explains the lines that it wrote', async () => {
  const { laptop, desktop, killed } = machines();
  killed.result('Updated.').beginEdit('cart.js', 'sum', 'sum + tax').save();
  await sync(laptop, desktop);
  desktop.write('cart.js', 'total = sum\n');
  expect((await desktop.json('why', 'cart.js:1')).hits).toMatchObject([{ sessionId: killed.id, request: GOAL }]);
});

test("a sender's words stay the sender's inside the user's own synced export, and once that is retired", async () => {
  const { laptop, desktop, killed } = machines();
  const { path } = await laptop.json('export', '--out', '../sent.tsuzuki');
  rmSync(killed.path);
  const briefing = await laptop.text('--session', path);
  laptop.session().user('Go on.').bash(`tsuzuki --session ${path}`, briefing).beginEdit('cart.js', '0', '1').save();
  await sync(laptop, desktop);
  const ref = `${killed.shortId}:0`;
  expect(await desktop.text('show', ref, '--session', carried(desktop)[0])).toMatch(/Sender:\s+`+\s+Fix the total/);

  desktop.sessions = 5;
  const received = await desktop.text();
  const last = desktop
    .session()
    .user('Finish.')
    .bash('tsuzuki', received)
    .edit('cart.js', '0', '1')
    .reply('Done.')
    .save();
  await sync(desktop);
  expect(carried(desktop)).toEqual([expect.stringContaining(last.id)]);
  expect((await desktop.json('show', ref)).passages).toMatchObject([{ role: 'sender' }]);
  expect(await desktop.text('--session', killed.shortId)).toContain('An imported record');
});
