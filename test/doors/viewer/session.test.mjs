import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { completed, idOf, rollout, sent, start, tool, turn } from '../../support/rollout.mjs';
import { Server } from '../../support/server.mjs';
import { ROOT, recording, World } from '../../support/world.mjs';

const SECRET = `ghp_${'a1B2'.repeat(9)}`;
const numbered = (count, word = 'line') => Array.from({ length: count }, (_, index) => `${word} ${index}`);
const textOf = (html) =>
  html
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
const conversationIn = ({ body }) => body.split('id="timeline"')[1];
const callsIn = (page) =>
  conversationIn(page)
    .match(/(?<=<details class="call[^>]*>)<summary>.*?<\/summary>/g)
    .map(textOf);
const queryOf = (link) => Object.fromEntries(new URL(link.replaceAll('&amp;', '&'), 'http://localhost').searchParams);
const linkNamed = ({ body }, name) => queryOf(new RegExp(`href="([^"]*)">${name}`).exec(body)[1]);

async function pageOf(world, ...argv) {
  const { sessions } = await world.json('--list', ...argv);
  const server = await Server.start(world, ...argv.filter((word) => word !== '--all'));
  return { server, page: await server.open('/session', { id: sessions[0].id }) };
}

test('a diff has only the lines that differ, for each way to edit', async () => {
  const world = new World();
  const session = world.session().user('Edit.');
  const lines = numbered(40);
  session.edit('far.js', lines.join('\n'), ['first', ...lines.slice(1, -1), 'last', 'more'].join('\n'));
  const edits = [
    { old_string: 'a', new_string: 'a\nb' },
    { old_string: 'c\nd', new_string: '' },
  ];
  session.call('MultiEdit', { file_path: session.file('multi.js'), edits }).result('Applied.');
  session.write('new.js', `one\n${SECRET}\n`);
  session
    .beginWrite('over.js', 'one\n2\nthree\n')
    .result('Updated.', { toolUseResult: { originalFile: 'one\ntwo\nthree\n' } });
  session.beginWrite('unknown.js', 'one\n').result('Updated.');
  session.beginEdit('all.js', 'x', 'y', true).result('Updated.', { toolUseResult: { originalFile: 'x\nz\nx\n' } });
  session.beginEdit('end.js', 'x', 'x\ny').result('Updated.', { toolUseResult: { originalFile: 'x' } });
  session.beginEdit('missed.js', 'x', 'y').result('Not found.', { failed: true }).save();
  const { page } = await pageOf(world);
  expect(callsIn(page)).toEqual([
    'Edit far.js +3 −2',
    'MultiEdit multi.js +1 −2',
    'Write new.js +2 −0',
    'Write over.js +1 −1',
    'Write unknown.js +1',
    'Edit all.js +2 −2',
    'Edit end.js +2 −1',
    'Edit missed.js Failed',
  ]);
  expect(conversationIn(page)).not.toContain('line 20');
  expect(page.body).not.toContain(SECRET);
});

test.each([
  ['permission-rejected-feedback', /cart\.js Refused.* User refusing Edit/],
  ['esc-in-tool@2.1.29', /npm run e2e Stopped.* Stopped by the user/],
  ['esc-in-stream', /database and Stopped by the user/],
  ['api-529-cascade@2.1.29', /API error, retried .*API error API Error/],
  ['kill-in-tool-stream-open', /No result/],
  ['rewind', /User Rewound/],
  ['compact-auto-then-killed', /The history was compacted/],
  ['max-turns-print', /Stopped at the turn limit/],
])('%s is called what it was', async (name, expected) => {
  expect(textOf(conversationIn((await pageOf(new World(), ...recording(name))).page))).toMatch(expected);
});

test('a message that was never delivered, or that a program may have sent, says so', async () => {
  const world = new World();
  const session = world
    .session()
    .user('Fix it.')
    .reply('Done.')
    .user('<notice>Build 7 is green.</notice>')
    .reply('Good.');
  session.user('Test it.').call('Bash', { command: 'npm test' });
  session.raw({ type: 'queue-operation', operation: 'enqueue', content: 'Then the changelog.' }).save();
  expect(textOf(conversationIn((await pageOf(world)).page))).toMatch(
    /Sender unknown May be from a program .*Build 7.* User Never delivered .*Then the changelog/,
  );
});

test("the user's own command stands in its place with its output, even before the first request", async () => {
  const world = new World();
  const session = world.session().user('<bash-input>git status</bash-input>');
  session
    .user('<bash-stdout>M cart.js</bash-stdout><bash-stderr></bash-stderr>')
    .user('Commit it.')
    .reply('Done.')
    .save();
  expect(textOf(conversationIn((await pageOf(world)).page))).toMatch(
    /Turn 1 The user ran ! git status .*M cart\.js .*Commit it\./,
  );
});

test("Codex's patches are diffs, and its user's commands are shown", async () => {
  const world = new World();
  const patch =
    '*** Begin Patch\n*** Update File: a.js\n@@\n keep\n-old\n+new\n+more\n*** Delete File: b.js\n*** End Patch';
  const own = { source: 'user_shell', command: ['bash', '-lc', 'make'], aggregated_output: 'No rule.', exit_code: 2 };
  rollout(world, [
    turn('Patch.', tool('apply_patch', { input: patch }, 'Success.')),
    completed('CommandExecution', own),
  ]);
  const { page } = await pageOf(world);
  expect(callsIn(page)).toEqual([
    'apply_patch a.js +2 −1',
    'apply_patch b.js file removed',
    'The user ran ! make Failed',
  ]);
  expect(page.body).toContain('No rule.');
});

test('fresh unfinished work of a client whose processes cannot be seen is not offered to continue', async () => {
  const world = new World();
  const path = rollout(world, [start(), sent('Test.'), tool('shell', { command: 'make' })]);
  const { server, page } = await pageOf(world);
  expect([page.body.includes('may still be running'), page.body.includes('data-copy')]).toEqual([false, true]);
  const now = `"timestamp":"${new Date().toISOString()}"`;
  world.write(path, readFileSync(path, 'utf8').replace(/"timestamp":"[^"]*"/g, now));
  const fresh = await server.open('/session', { id: idOf(1) });
  expect([fresh.body.includes('may still be running'), fresh.body.includes('data-copy')]).toEqual([true, false]);
});

test.each([
  ['Claude Code', () => recording('agent-nested-print')],
  ['an older Claude Code', () => recording('agents-8-killed-print@1.0.128')],
  ['Codex', (world) => otherClient(world, 'CODEX_HOME', 'codex-subagents')],
  ['OpenCode', (world) => otherClient(world, 'XDG_DATA_HOME', 'opencode-subagents')],
])('a subagent of %s is reached from its call, and leads back', async (_, source) => {
  const world = new World();
  const { server, page } = await pageOf(world, ...source(world));
  const own = await server.open('/session', linkNamed(page, 'Open its conversation'));
  expect(textOf(own.body)).toContain(`A subagent of ${textOf(/<h1>.*<\/h1>/.exec(page.body)[0])}`);
  expect(conversationIn(own)).not.toContain('<b>User</b>');
  expect(conversationIn(own)).toContain('To the subagent');
});

test('a subagent whose transcript is missing has a state and no link', async () => {
  const world = new World();
  const session = world.session().user('Implement the following plan:\n\n# Audit the cart\n\nUse an agent.');
  session.call('Agent', { description: 'Audit', prompt: 'Audit it.' });
  session.result('Clean.', { toolUseResult: { status: 'completed', agentId: 'a1b2c3d' } }).save();
  const { page } = await pageOf(world);
  expect([callsIn(page), page.body.includes('Open its conversation')]).toEqual([['Agent Audit Completed'], false]);
  expect(page.body).toContain('<h1>Audit the cart</h1>');
});

function otherClient(world, variable, name) {
  world.env[variable] = join(ROOT, 'fixtures', 'other-clients', name);
  return ['--all'];
}

test('Markdown changes no name, path or number', async () => {
  const world = new World();
  const typed = 'See __init__.py in C:\\app\\.git &lt;\n\n[docs]: http://localhost/docs\n\n1. yes\n3. no';
  world.session().user(typed).save();
  const html = conversationIn((await pageOf(world)).page);
  expect(textOf(html)).toContain('See __init__.py in C:\\app\\.git &amp;lt; [docs]: http://localhost/docs');
  expect(html).toContain('<li value="3">no');
});

test('an output is cut between lines, and is whole on request, with the file kept beside the transcript', async () => {
  const world = new World();
  const session = world.session().user('Dump it.').bash('seq', numbered(1000).join('\n'));
  const folder = join(world.folderOf(world.cwd), session.id);
  world.write(join(folder, 'tool-results', 'b1.txt'), `${SECRET}\n${numbered(60_000, 'order').join('\n')}`);
  world.write(join(folder, 'other.txt'), 'Not an output.');
  const preview = (path) =>
    `<persisted-output>\nOutput too large. Full output saved to: ${path}\n\norder 0\n</persisted-output>`;
  session
    .bash('dump', preview('/elsewhere/tool-results/b1.txt'))
    .bash('echo', preview(join(folder, 'other.txt')))
    .save();
  const { server, page } = await pageOf(world);
  expect(page.body).toMatch(/line 11<span class="omitted" data-label="976 lines not shown">\n<\/span>line 988\n/);
  const links = [...page.body.matchAll(/href="([^"]*)">The whole output/g)].map(([, link]) => queryOf(link));
  expect(links).toHaveLength(2);
  expect((await server.open('/record', links[0])).body).toContain(numbered(1000).join('\n'));
  const pages = await Promise.all([1, 2].map((number) => server.open('/record', { ...links[1], page: number })));
  const whole = pages.map(({ body }) => body).join('');
  expect([new Set(whole.match(/^order \d+/gm)).size, whole.includes(SECRET)]).toEqual([60_000, false]);
  expect(await world.text('show', links[1].ref)).toContain('order 50');
});

test.each([
  ['across emphasis', { q: '"round down"' }, ['round', ' down']],
  ['in another width and case', { q: 'ＴＡＸ' }, ['tax']],
  ['in code', { q: 'floor(total' }, ['floor', '(total']],
  ['in another form, for a ranked hit', { q: 'why was it rounded?', loose: '1' }, ['round']],
  ['that is only in the markup', { q: '**round' }, ['**round']],
  ['that is markup itself', { q: '<b>&' }, ['&lt;b&gt;&amp;']],
  ['that is not there', { q: 'span' }, []],
])('a match %s', async (_, query, marks) => {
  const world = new World();
  world.session().user('We **round** down the tax <b>&\n```js\nMath.floor(total)\n```').save();
  const { body } = await (await Server.start(world)).open('/session', { id: 'aaaaaaa1:0', ...query });
  expect(body.match(/(?<=<mark[^>]*>)[^<]*/g) ?? []).toEqual(marks);
  expect(body.match(/id="target"/g)).toHaveLength(1);
});

test('a ref into a deleted transcript says so, here and on the command line', async () => {
  const world = new World();
  const session = world.session().user('Fix the cart.').reply('Done.').save();
  const ref = `${session.shortId}:0`;
  const server = await Server.start(world);
  const stamp = async () => (await server.open('/session/stamp', { id: session.id })).body;
  expect(await stamp()).toMatch(/^\w+$/);
  rmSync(session.path);
  expect(await stamp()).toBe('');
  const expectSaid = async (words) => {
    const [page, shown] = [await server.open('/session', { id: ref }), await world.run('show', ref)];
    expect([page.status, page.body]).toEqual([404, expect.stringContaining(words)]);
    expect([shown.code, shown.err]).toEqual([1, expect.stringContaining(words)]);
  };
  await expectSaid('it was deleted, or is on another machine');
  const logged = { display: 'Fix the cart.', timestamp: session.time, project: world.cwd, sessionId: session.id };
  world.write(join(world.config, 'history.jsonl'), `${JSON.stringify(logged)}\n`);
  await expectSaid(`${ref} was deleted`);
  expect(textOf((await server.open('/session', { id: session.id })).body)).toMatch(/transcript deleted.*Fix the cart/);
});
