// Whose words are whose, and which of them still stand.
import { describe, expect, test } from 'vitest';
import { usageOf } from '../../support/usage.mjs';
import { World } from '../../support/world.mjs';
import { absorbed, far, played, queue } from './support.mjs';

const MARK = { type: 'last-prompt', explicit: true };
const briefed = (play) => {
  const { world, session } = played(play);
  return world.json('--session', session.id);
};
const said = async (play) => (await briefed(play)).requests.map(({ text, mark }) => (mark ? `${mark}: ${text}` : text));
const promptUnder = (session, parent, content) =>
  Object.assign(session, { parent }).chained({ type: 'user', message: { role: 'user', content } });

describe.each([
  ['in the window', (session) => session],
  ['before the window', far],
])('a fork %s', (_, end) => {
  const forked = (version, after) =>
    said((s) => {
      const { parent: root } = Object.assign(s, { version }).user('A').reply('Done.');
      const { parent: tip } = s.user('B').call('Bash', { command: 'ls' });
      after(promptUnder(s, root, 'C'), tip);
      end(s);
    });

  test('is a rewind if the client marks it, or is too old to', async () => {
    expect(await forked('2.1.358', (s) => s.raw(MARK).reply('Done.'))).toEqual(['A', 'C']);
    expect(await forked('2.1.90', (s) => s.reply('Done.'))).toEqual(['A', 'C']);
  });

  test('is a second terminal if it lacks the mark, or the first goes on', async () => {
    const goOn = (s, parent) => Object.assign(s.reply('Done.'), { parent }).result('cart.js\n'.repeat(9));
    expect(await forked('2.1.358', (s) => s.reply('Done.'))).toEqual(['A', 'B', 'C']);
    expect(await forked('2.1.90', goOn)).toEqual(['A', 'B', 'C']);
    expect(await forked('2.1.90', (s, tip) => promptUnder(s, tip, 'D'))).toEqual(['A', 'B', 'C', 'D']);
  });

  test('at the first prompt is a rewind only with the mark, on either side of the prompt', async () => {
    const first = (s) => s.user('A').reply('Done.').user('B').reply('Done.');
    expect(await said((s) => end(promptUnder(first(s), null, 'C').raw(MARK)))).toEqual(['C']);
    expect(await said((s) => end(promptUnder(first(s).raw(MARK), null, 'C')))).toEqual(['C']);
    expect(await said((s) => end(promptUnder(first(s), null, 'C')))).toEqual(['A', 'B', 'C']);
  });
});

test.each([
  [{ answers: { Q: '(notes only)' }, annotations: { Q: { notes: 'On disk.' } } }, ['On disk.']],
  [{ answers: { Q: 'Redis' }, annotations: { Q: { notes: 'For a day.' } } }, ['Redis\nFor a day.']],
  [{ answers: { Q: 'Any ' }, annotations: { Q: { notes: 'Any' } } }, ['Any']],
  [{ answers: {}, response: 'Ask Ops.' }, ['Ask Ops.']],
  [{ answers: { Q: 'Closed.', R: '[No preference]' }, annotations: { Q: { unanswered: 'dismissed' } } }, []],
  [{ answers: { Q: 'Redis' }, afkTimeoutMs: 60000 }, ['doubtful: Redis']],
  [{ replies: [] }, ['Redis', 'For a day']],
])('the answers %j', async (toolUseResult, words) => {
  const output = 'The user answered: "Q"="Redis", "R"=(no option selected) notes: For a day. You can now continue.';
  const asked = (s) => s.user('Go.').call('AskUserQuestion', {}).result(output, { toolUseResult });
  expect(await said(asked)).toEqual(['Go.', ...words]);
});

test.each(['<build-news>Drop it.</build-news>', '<build-news job="7"/>'])('%s decides no ending', async (text) => {
  const origin = { kind: 'human' };
  const { ending, requests } = await briefed((s) => s.user('Go.').reply('Done.').user(text, { origin }));
  expect([ending.reason, requests[1].mark]).toEqual(['completed', 'doubtful']);
});

test('a message whose attachment comes late is told once, and each time that it was typed', async () => {
  const midTurn = (s, marks) =>
    s
      .raw(queue('enqueue', 'Hurry.'))
      .raw(queue('remove', 'Hurry.'))
      .remark('On it.')
      .chained(absorbed('Hurry.', marks));
  expect(await said((s) => midTurn(midTurn(s.user('Go.'))))).toEqual(['Go.', 'Hurry.', 'Hurry.']);
  expect(await said((s) => midTurn(s.user('Go.'), { origin: { kind: 'peer' } }))).toEqual(['Go.', 'doubtful: Hurry.']);
});

test('a message that was queued twice, and delivered with context before it, was delivered', async () => {
  const twice = (s) => s.user('Go.').raw(queue('enqueue', 'Next.')).reply('Done.').raw(queue('enqueue', 'Next.'));
  expect(await said((s) => twice(s).user('<ide_selection>x</ide_selection>Next.'))).toEqual(['Go.', 'Next.']);
});

test.each([
  [{ planFilePath: '/srv/shop/docs/next.md' }, {}],
  [{}, { filePath: '/srv/shop/docs/next.md' }],
])('a plan in the project is no edit of it: %j %j', async (input, toolUseResult) => {
  const { files } = await briefed((s) => {
    s.user('Plan it.')
      .write('docs/next.md', '# Tax')
      .call('ExitPlanMode', input)
      .result('Approved.', { toolUseResult });
    s.edit('docs/next.md', 'Tax', 'VAT').write('docs/tax.md', 'Rates');
  });
  expect(files.changed).toEqual(['/srv/shop/docs/tax.md']);
});

test("the PowerShell tool's call is a command", async () => {
  const run = (s) => s.user('Test.').call('PowerShell', { command: 'npm test' });
  const { failures } = await briefed((s) => run(s).result(' FAIL  tax.test.js > rounds\n Tests  1 failed (1)'));
  expect(failures).toHaveLength(1);
});

test.each([
  ['main', 0],
  ['release', 1],
])('a failure on main, then a pass that the record places on %s, leaves %i', async (branch, count) => {
  const { failures } = await briefed((s) => {
    s.user('Test.').bash('npm test', ' FAIL  tax.test.js > rounds\n Tests  1 failed (1)');
    Object.assign(s, { branch }).bash('npm test', ' Tests  1 passed (1)');
  });
  expect(failures).toHaveLength(count);
});

test("the advisor's tokens count under its own model", async () => {
  const world = new World();
  const advice = { type: 'advisor_message', model: 'claude-opus-4-7', input_tokens: 900, output_tokens: 77 };
  const usage = { input_tokens: 5, output_tokens: 3, iterations: [{ type: 'message', output_tokens: 3 }, advice] };
  const message = { id: 'msg_1', model: 'claude-sonnet-4-6', content: 'Use a queue.', usage };
  world.session().user('Go.').chained({ type: 'assistant', message }).save();
  expect((await usageOf(world, 'claude-opus-4-7')).slice(0, 3)).toEqual(['1', '900', '77']);
});

test("a project's shared settings move its memory once the folder is trusted", async () => {
  const world = new World();
  world.session().user('Go.').save();
  world.write('../notes/MEMORY.md', '- Moved.');
  world.write('.claude/settings.json', '{"autoMemoryDirectory":"~/notes"}');
  expect((await world.json()).memory).toEqual([]);
  world.write('../.claude.json', JSON.stringify({ projects: { [world.cwd]: { hasTrustDialogAccepted: true } } }));
  expect((await world.json()).memory).toMatchObject([{ text: '- Moved.' }]);
});
