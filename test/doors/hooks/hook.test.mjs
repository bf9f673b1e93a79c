import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, NOW, ROOT, World } from '../../support/world.mjs';

const startup = (world, source = 'startup') => world.hook('SessionStart', { source });
const compact = (world, { path }) => world.hook('SessionStart', { source: 'compact', transcript_path: path });

test('at start-up, unfinished work gets three lines, and anything else nothing', async () => {
  const world = new World();
  expect(await startup(world)).toBe('');
  const session = world.session().user('Fix the total.').reply('Fixed.').save();
  expect(await startup(world)).toBe('');
  session
    .user(`Add tax, with ghp_${'a1'.repeat(18)}`)
    .call('Bash', { command: 'npm test' })
    .save();
  const lines = (await startup(world, 'clear')).trimEnd().split('\n');
  expect(lines).toEqual([
    expect.stringMatching(`${session.shortId} .*interrupted, during a tool call`),
    expect.stringContaining('Add tax, with [redacted]'),
    expect.stringContaining('continue-work'),
  ]);
  expect(await startup(world, 'resume')).toBe('');
  world.write(join(world.config, 'sessions', '1.json'), JSON.stringify({ pid: process.pid, sessionId: session.id }));
  expect(await startup(world)).not.toContain('unfinished');
});

test('the person sees one plain, redacted line of unfinished work, and nothing of memory', async () => {
  const world = new World();
  const notice = async () => (await world.hookAnswer('SessionStart', { source: 'startup' })).notice;
  await world.remember('Next: round the tax.', 'handoff');
  expect([await notice(), await startup(world)]).toEqual([undefined, expect.stringContaining('round the tax')]);
  const request = `Add *tax*\n\x1b[31mwith ghp_${'a1'.repeat(18)} ${'and more '.repeat(40)}`;
  world.session().user(request).call('Bash', { command: 'npm test' }).save();
  expect(await notice()).toMatch(
    /^tsuzuki: unfinished work \(.+ ago\): "Add \*tax\* with \[redacted\] and more.{0,45}" To go on, say "continue where we left off"\.$/,
  );
  world.env.LANG = 'ja_JP.UTF-8';
  expect(await notice()).toMatch(/^tsuzuki: やりかけの作業があります.*「前回の続きを進めて」と入力してください。$/);
});

test('an open task is unfinished work, though the turn finished', async () => {
  const world = new World();
  world.session().user('Fix it all.').todos({ Tax: 'pending' }).reply('The total is fixed.').save();
  expect(await startup(world)).toContain('1 open task');
});

test('a compaction brings back the last messages, the instructions, tasks and running agents', async () => {
  const world = new World();
  const session = world.session().user('Never touch billing/.').todos({ 'Add tax': 'in_progress' }).compact('Lossy.');
  session
    .agent('Audit cart', 'Go.', (agent) => agent)
    .agent('Audit users', 'Go.', (agent) => agent.reply('Fine.'))
    .notify();
  for (let turn = 1; turn <= 6; turn++)
    session.user(`Ask ${turn}\n  indented *text*`).reply(`Answer ${turn} ${'x'.repeat(600)}`);
  const output = await compact(world, session.save());
  expect(output).toMatch(
    /\*\*User\*\* \S+ Never touch billing\/\.[\s\S]*In progress: Add tax[\s\S]*still running: Audit cart/,
  );
  expect(output).not.toMatch(/running: Audit users|Lossy/);
  expect(output.match(/(?:Ask|Answer) \d/g).join()).toBe([1, 2, 3, 4, 5, 6].map((n) => `Ask ${n},Answer ${n}`).join());
  expect(output).toContain('  Ask 2\n    indented *text*\n');

  world.configure({ hooks: { compact: { messages: 1, characters: 100 } } });
  const short = await compact(world, session);
  expect([short.match(/Ask \d/g).length, short.match(/Answer \d/g)]).toEqual([6, ['Answer 6']]);
  expect(short).not.toContain('x'.repeat(101));
});

test('long Japanese messages fit: the newest whole, older ones shortened, the instructions kept', async () => {
  const world = new World();
  const session = world.session();
  for (let rule = 1; rule <= 12; rule++) session.user(`規則${rule}: ${'守'.repeat(40)}`).reply('はい');
  const message = (number) => `第${number}便${'あ'.repeat(497)}`;
  for (let number = 0; number < 10; number += 2) session.user(message(number)).reply(message(number + 1));
  const output = await compact(world, session.save());
  expect(Buffer.byteLength(output)).toBeLessThanOrEqual(9000);
  for (const number of [8, 9]) expect(output).toContain(message(number));
  expect(output).toMatch(/第0便あ+ \[…\]/);
  expect(output.match(/規則\d+/g)).toHaveLength(12);
  world.configure({ hooks: { maxBytes: 600 } });
  expect(Buffer.byteLength(await compact(world, session))).toBeLessThanOrEqual(600);
});

test('the prompt hook is off until it is turned on', async () => {
  const world = new World();
  const session = world
    .session({ time: NOW - 3.5 * HOUR })
    .user('Hello.')
    .reply('Hello.');
  session.records[1].message.usage = { input_tokens: 10, cache_read_input_tokens: 41_000, output_tokens: 90 };
  const prompt = ({ path }) => world.hook('UserPromptSubmit', { transcript_path: path });
  expect(await prompt(session.save())).toBe('');
  world.configure({ hooks: { prompt: { enabled: true } } });
  expect(await prompt(session)).toMatch(
    /^It is 2026-06-1\d \d\d:\d\d \(UTC.\d\d:\d\d\)\. .* 3 hours ago\. About 41100 tokens/,
  );
  expect(await prompt(session.compact('Hello.').save())).not.toContain('tokens');
  expect(await prompt(world.session())).toMatch(/^It is [^.]+\.\n$/);
});

test.each([
  ['', 'not JSON'],
  ['{"prompt":"PRIVATE', 'not JSON'],
  ['{"hook_event_name":"../../x"}', 'not JSON'],
  ['\ufeff{"hook_event_name":"SessionStart","source":"compact","transcript_path":"/none.jsonl"}', 'ENOENT'],
  ['{"hook_event_name":"SessionStart","source":"compact","transcript_path":7,"cwd":[]}', 'no transcript_path'],
])('given %j it exits 0, and the doctor tells why', async (input, reason) => {
  const world = new World();
  expect(world.spawn(['hook'], { input })).toEqual({ code: 0, out: '', err: '' });
  const report = await world.text('doctor');
  expect(report).toMatch(new RegExp(`failed at .*${reason}`));
  expect(report).not.toContain('PRIVATE');
});

test('a home that cannot be written costs the hook nothing', async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  world.env.TSUZUKI_HOME = world.write('a-file', '');
  expect(await startup(world)).toContain('Fix the total.');
  expect(await world.text('doctor')).toContain('cannot be written');
});

test('beside the plugin, a hook from the settings keeps quiet', async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  world.write(join(world.config, 'settings.json'), '{"enabledPlugins":{"tsuzuki@tsuzuki":true}}');
  world.env.CLAUDE_PROJECT_DIR = world.cwd;
  expect(await startup(world)).toBe('');
  const local = (isOn) => world.write('.claude/settings.local.json', `{"enabledPlugins":{"tsuzuki@tsuzuki":${isOn}}}`);
  local(false);
  expect(await startup(world)).toContain('Fix the total.');
  local(true);
  world.env.CLAUDE_PLUGIN_ROOT = ROOT;
  expect(await startup(world)).toContain('Fix the total.');
});
