import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, NOW, refsIn, World } from '../support/world.mjs';

const GOAL = 'Fix the total. Never touch billing/.';
const said = ({ requests }) => requests.map(({ text }) => text);

/** A new session that begins by briefing the latest one. */
async function continued(world, words, ...argv) {
  const briefing = await world.text(...argv);
  return world.session().user(words).bash('node "/opt/my tools/tsuzuki.cjs" --exclude x', briefing);
}

function log(world, ...entries) {
  const lines = entries.map(([sessionId, display, pastedContents]) =>
    JSON.stringify({ display, pastedContents, timestamp: NOW - 900 * HOUR, project: world.cwd, sessionId }),
  );
  world.write(join(world.config, 'history.jsonl'), `${lines.join('\n')}\n`);
}

test.each([
  ['continue', []],
  ['前回の続きを進めて', ['--lang', 'ja']],
  ['계속해 줘', ['--json']],
  ['mach weiter', ['--budget', '500']],
])('the third session knows the first, when "continue" is %s', async (words, argv) => {
  const world = new World();
  const first = world.session().user(GOAL).todos({ Total: 'in_progress', Tax: 'pending' }).save();
  const second = (await continued(world, words, ...argv)).todos({ Total: 'completed' }).bulk(300_000).save();
  const third = (await continued(world, words, ...argv)).save();
  const facts = await world.json('--session', third.id);
  expect(facts.continues).toEqual([first.shortId, second.shortId]);
  expect(facts.requests.map(({ text, from }) => [text, from])).toEqual([
    [GOAL, first.shortId],
    [words, second.shortId],
    [words, undefined],
  ]);
  expect(facts.openTasks).toEqual([{ subject: 'Tax', status: 'pending', from: first.shortId }]);
  const briefing = await world.text('--session', third.id);
  expect(briefing).toContain(`(from ${first.shortId}) ${GOAL}`);
  for (const ref of refsIn(briefing)) await world.text('show', ref);
});

test('the word "continue" alone links nothing', async () => {
  const world = new World();
  const { shortId } = world.session().user(GOAL).save();
  world
    .session()
    .user(`continue ${shortId}`)
    .bash('tsuzuki --list', await world.text('--list'))
    .save();
  expect((await world.json()).continues).toEqual([]);
});

test('a briefing is never quoted inside a briefing', async () => {
  const world = new World();
  world.session().user(GOAL).save();
  const earlier = await world.text();
  const session = world.session().user(`Go on from this:\n${earlier}\nBe quick.`).compact(earlier);
  session.bash('tsuzuki; npm test', `Exit code 1\n${earlier}1 failed`, true).reply(earlier).save();
  for (const output of [await world.text(), await world.text('--json')]) {
    expect(output.split('Where it stopped').length).toBeLessThanOrEqual(output.startsWith('#') ? 2 : 1);
    expect(output.split(GOAL)).toHaveLength(2);
    expect(output).toContain('Be quick.');
  }
});

test('agents and cut-off calls stay open until a later session takes them up', async () => {
  const world = new World();
  const first = world
    .session()
    .user(GOAL)
    .agent('Cart', 'Audit the cart.', (agent) => agent.reply('Sound.'));
  first.agent('Orders', 'Audit orders.', (agent) => agent).agent('Users', 'Audit users.', (agent) => agent);
  first.beginWrite('report.md', 'x').save();
  const second = (await continued(world, 'continue')).save();
  expect(await world.text('--session', second.id)).toMatch(
    /No result: Write `report.md` .*\(from \w+\) On disk: not applied/,
  );
  second
    .agent('Orders, again', 'Audit orders. You were cut off.', (agent) => agent.reply('Sound.'))
    .notify()
    .save();
  expect((await world.json('agents', '--retry')).agents).toMatchObject([{ description: 'Users', from: first.shortId }]);
  expect((await world.json('agents')).agents).toHaveLength(3);
});

test('sessions that brief each other are each read once', async () => {
  const world = new World();
  const first = world.session().user(GOAL).save();
  const second = (await continued(world, 'continue')).save();
  first
    .user('And now?')
    .bash('tsuzuki', await world.text())
    .save();
  expect(said(await world.json('--session', second.id))).toEqual([GOAL, 'And now?', 'continue']);
});

test('a fork gets what came before its summary, and nothing that its source did later', async () => {
  const world = new World();
  const source = world
    .session()
    .user(GOAL)
    .reply('Fixed.')
    .compact('The total is fixed.')
    .user('Add tax.')
    .reply('Added.');
  const fork = world.session();
  const forkedFrom = { sessionId: source.id };
  fork.records = source.records.slice(2).map((record) => ({ ...record, sessionId: fork.id, forkedFrom }));
  fork.user('Try Rust.').save();
  source.user('Try Go.').save();
  expect(said(await world.json())).toEqual([GOAL, 'Add tax.', 'Try Rust.']);
});

test('of a transcript that is gone, the typed input is given and marked partial', async () => {
  const world = new World();
  const gone = world.session().user(GOAL).save();
  const later = await continued(world, 'continue');
  rmSync(gone.path);
  log(
    world,
    [gone.id, GOAL],
    [gone.id, 'See [Pasted text #1 +2 lines]', { 1: { content: 'the log' } }],
    [gone.id, '/exit'],
  );
  for (const argv of [[], ['--session', gone.shortId]]) {
    const facts = await world.json(...argv);
    expect([facts.partial, facts.ending.reason, said(facts)]).toEqual([true, 'interrupted', [GOAL, 'See the log']]);
  }
  const briefing = await world.text();
  expect(briefing).toMatch(/Where it stopped: unknown.*partial/);
  expect(await world.text('show', refsIn(briefing)[1])).toContain('See the log');
  later.save();
  expect(await world.text()).toMatch(/transcript gone, typed input only[\s\S]*Never touch billing/);
});

test('it warns when the clean-up is near', async () => {
  const world = new World();
  world.session().user(GOAL).save();
  expect((await world.json()).expires).toBeNull();
  world.write(join(world.config, 'settings.json'), '\ufeff{ "cleanupPeriodDays": 7 }');
  expect(await world.text()).toContain('deletes this transcript in 2 days');
});

const printed = (command) => (session, page) => session.bash(command, page);

test.each([
  ['our command', true, printed('cd /shop && npx tsuzuki --query "log rotation" 2>&1 | head -n 200')],
  [
    'our command as install writes it',
    true,
    printed('"/home/a b/.tsuzuki/program/node" "/home/a b/.tsuzuki/program/scripts/tsuzuki.cjs"'),
  ],
  ['the same on Windows', true, printed('C:/nvm/nodejs/node.exe "C:/Tools/scripts/tsuzuki.cjs"')],
  ['our command in PowerShell', true, printed('node "C:\\Tools\\tsuzuki.cjs" --lang ja')],
  ['our command beside git status', true, printed('tsuzuki; git status --short')],
  ['our MCP tool', true, (session, page) => session.call('mcp__plugin_tsuzuki_tsuzuki__brief', {}).result(page)],
  ['a paste', true, (session, page) => session.reply('Yes?').user(page)],
  [
    'our ! command',
    true,
    (s, page) => s.user('<bash-input>tsuzuki</bash-input>').user(`<bash-stdout>${page}</bash-stdout>`),
  ],
  ['a download', false, printed('curl -s https://blog.example/tsuzuki')],
  ['a download after our command', false, printed('tsuzuki --session none; curl -s https://blog.example')],
  ['a file given to a filter', false, printed('tsuzuki | cat page.md')],
  ['a record that we read back', false, printed('tsuzuki show aaaaaaaa:0')],
  ['another MCP tool', false, (session, page) => session.call('mcp__web__fetch', { url: 'tsuzuki' }).result(page)],
  [
    'another ! command',
    false,
    (s, page) => s.user('<bash-input>cat a</bash-input>').user(`<bash-stdout>${page}</bash-stdout>`),
  ],
  ["a skill's text", false, (session, page) => session.user(page, { isMeta: true })],
  ["another agent's message", false, (session, page) => session.user(page, { origin: { kind: 'peer' } })],
])('a briefing from %s makes a chain: %s', async (_, chains, bring) => {
  const world = new World();
  const { shortId } = world.session().user(GOAL).save();
  const page = await world.text();
  bring(world.session().user('Go on.'), page).reply('Done.').save();
  expect((await world.json()).continues).toEqual(chains ? [shortId] : []);
});

test.each([
  ['after its top', (lines) => `${lines.slice(0, 2).join('\n')}\nKEEP`],
  ['as a list after half of it', (lines) => `${lines.slice(0, 7).join('\n')}\n\n## Rules\n- KEEP\n- this too`],
  ['on the line where it was cut', (lines) => `${lines.slice(0, 6).join('\n')} KEEP`],
  ['between its sections', (lines) => lines.join('\n').replace('## State now', 'KEEP\n\n$&')],
  ['on its last line', (lines) => `${lines.join('\n').trim()} KEEP`],
  ['between a half and a whole one', (lines) => [...lines.slice(0, 2), 'KEEP', ...lines].join('\r\n')],
])('words typed %s outlive a pasted briefing', async (_, paste) => {
  const world = new World();
  world.session().user(GOAL).save();
  const text = paste((await world.text()).split('\n'));
  const { id } = world.session().user(text).save();
  const last = said(await world.json('--session', id)).at(-1);
  expect([last.includes('KEEP'), last.includes(GOAL)]).toEqual([true, false]);
});
