// Who said a text, and what became of it.
import { describe, expect, test } from 'vitest';
import { World } from '../support/world.mjs';

const FIX = 'Fix the total.';
const TAX = '税も足してください。';
const queue = (operation, content) => ({ type: 'queue-operation', operation, content });
const blocks = (...texts) => texts.map((text) => ({ type: 'text', text }));
const absorbed = (prompt, marks) => ({ type: 'attachment', attachment: { type: 'queued_command', prompt, ...marks } });
const command = (name, args) => `<command-name>${name}</command-name>\n<command-args>${args}</command-args>`;
const CHANNEL = { isMeta: true, origin: { kind: 'channel' } };

/** The briefing of a finished turn and what `play` adds to it. */
async function following(play) {
  const world = new World();
  play(world.session().user(FIX).reply('Fixed.')).save();
  const { requests, ending } = await world.json();
  return {
    world,
    said: requests.slice(1).map(({ text, mark }) => (mark ? [text, mark] : text)),
    reason: ending.reason,
  };
}

describe("not the user's words, and no reason to call the work abandoned", () => {
  test.each([
    ['a queued notice that names a call', (s) => s.raw(queue('enqueue', '{"job":"b1","tool_use_id":"t1"}'))],
    ['an envelope that the model talked past', (s) => s.raw(queue('enqueue', '<ping n="1">up</ping>')).reply('Done.')],
    ['a scheduled prompt', (s) => s.user('Look at the build.', { isMeta: true, promptSource: 'system' })],
    [
      'a scheduled prompt that came through the queue',
      (s) => s.raw(queue('enqueue', 'Look.')).raw(queue('dequeue')).user('Look.', { isMeta: true }).reply('Green.'),
    ],
    [
      'a scheduled prompt that is still queued',
      (s) => s.call('CronCreate', { prompt: 'Look.' }).result('Set.').reply('Set.').raw(queue('enqueue', 'Look.')),
    ],
    [
      'a scheduled prompt that was absorbed in mid-turn',
      (s) =>
        s
          .raw(queue('enqueue', 'Look.'))
          .raw(queue('remove'))
          .chained(absorbed('Look.', { isMeta: true }))
          .reply('Green.'),
    ],
    ["another session's message", (s) => s.user('Rebase now.', { origin: { kind: 'peer' } }).reply('Done.')],
    ["a hook's feedback", (s) => s.user('Stop hook feedback:\nRun the linter.').reply('Done.')],
    ['text that belongs to a call', (s) => s.user('# Deploy skill', { sourceToolUseID: 't1' })],
    ['an editor that opened a file', (s) => s.user(blocks('<ide_cursor>cart.js:4</ide_cursor>'))],
    ['a goal that is cleared', (s) => s.user(command('/goal', 'clear'))],
    [
      'the note on a loaded tool',
      (s) =>
        s
          .call('ToolSearch', {})
          .user([
            { tool_use_id: s.callId, type: 'tool_result', content: [{ type: 'tool_reference' }] },
            ...blocks('Tool loaded.'),
          ])
          .reply('Ready.'),
    ],
  ])('%s', async (_, play) => {
    expect(await following(play)).toMatchObject({ said: [], reason: 'completed' });
  });
});

describe("the user's words", () => {
  test.each([
    ['from a chat channel', (s) => s.user(`<channel source="chat" user="dev">\n${TAX}\n</channel>`, CHANNEL), TAX],
    ['through an SDK host', (s) => s.user(TAX, { promptSource: 'sdk' }), TAX],
    ["after a host's instructions", (s) => s.user(`<system_instruction>Be brief.</system_instruction>\n${TAX}`), TAX],
    ["beside a host's block", (s) => s.user(blocks('<open-tabs>cart.js</open-tabs>', TAX)), TAX],
    ['as a goal', (s) => s.user(command('/goal', TAX)), `/goal ${TAX}`],
    [
      'as the argument of a command that was expanded and answered',
      (s) => s.user(command('/ship', TAX)).user('# Ship', { isMeta: true }).reply('Shipped.'),
      `/ship ${TAX}`,
    ],
    [
      'that are JSON, with a mark even from a person',
      (s) => s.user('{"tax":10}', { origin: { kind: 'human' } }),
      ['{"tax":10}', 'doubtful'],
    ],
    ['that only begin with a tag', (s) => s.user('<task-notification> shows up.'), '<task-notification> shows up.'],
    ['that go on after a tag', (s) => s.user('<b>Tax</b> is not bold.'), '<b>Tax</b> is not bold.'],
    [
      'queued again and again, then delivered',
      (s) => {
        for (let time = 0; time < 5; time++) s.raw(queue('enqueue', TAX)).raw(queue('dequeue'));
        return s.user(TAX);
      },
      TAX,
    ],
    ['removed from the queue, then sent', (s) => s.raw(queue('enqueue', TAX)).raw(queue('remove')).user(TAX), TAX],
  ])('%s', async (_, play, text) => {
    expect((await following(play)).said).toEqual([text]);
  });

  test('a message that is queued twice by hand counts twice', async () => {
    const twice = (s) => s.raw(queue('enqueue', TAX)).raw(queue('enqueue', TAX));
    expect((await following(twice)).said).toEqual([
      [TAX, 'undelivered'],
      [TAX, 'undelivered'],
    ]);
  });

  test("an approved plan loses the client's closing advice", async () => {
    const plan = 'Implement the following plan:\n\n# Tax';
    const advice = 'If you need specific details from before exiting plan mode, read the transcript.';
    const { said } = await following((s) => s.user(`${plan}\n\n${advice}`, { planContent: '# Tax' }));
    expect(said).toEqual([plan]);
  });
});

describe('doubtful text is kept and marked, decides no ending, and is named by its shape', () => {
  test.each([
    ['<build-event id="7">PRIVATE</build-event>', '<build-event>', (s, text) => s.user(text)],
    ['{"event":"PRIVATE"}', '{event}', (s, text) => s.raw(queue('enqueue', text))],
    ['PRIVATE is red.', 'origin pager', (s, text) => s.user(text, { origin: { kind: 'pager' } })],
    ['PRIVATE is red.', '<channel>', (s, text) => s.user(`<channel source="ci">${text}</channel>`, CHANNEL)],
  ])('%s as %s', async (text, shape, play) => {
    const { world, ...facts } = await following((session) => play(session, text));
    expect(facts).toEqual({ said: [[text, 'doubtful']], reason: 'completed' });
    expect(await world.text()).toContain('may be from a program');
    expect((await world.json('search', 'PRIVATE')).hits.map(({ mark }) => mark)).toEqual(['doubtful']);
    const { findings } = await world.json('doctor');
    expect(findings.find(({ id }) => id === 'senders').message).toContain(shape);
    expect(JSON.stringify(findings)).not.toContain('PRIVATE');
  });
});

test.each([0, 200_000])('records written again count at their first place, %i bytes from the end', async (bytes) => {
  const world = new World();
  const session = world.session().user(FIX).todos({ Total: 'in_progress' }).reply('Begun.');
  const early = [...session.records];
  session.user(TAX).todos({ Total: 'completed' }).reply('All done.');
  session.records.push(...early);
  session
    .raw({ type: 'progress', data: 'x'.repeat(bytes) })
    .raw({ type: 'progress' })
    .save();
  const { requests, replies, openTasks, ending } = await world.json();
  expect([requests.map(({ text }) => text), openTasks, ending.reason]).toEqual([[FIX, TAX], [], 'completed']);
  expect(replies.map(({ text }) => text)).toEqual(['Begun.', 'All done.']);
  expect((await world.json('search', 'Begun')).hits.map(({ ref }) => ref)).toEqual([replies[0].ref]);
});

test("a plan is no changed file wherever the client keeps it, and a project's own plans are", async () => {
  const world = new World();
  const session = world.session().user(FIX);
  const block = { type: 'tool_use', id: 'p', name: 'Write', input: { file_path: '/cfg/plans/calm-otter.md' } };
  session.callId = 'p';
  session.assistant(block, 'tool_use', { slug: 'calm-otter' }).result('File created successfully at: /cfg/plans');
  session.write('claude-tools/plans/q3.md', '# Q3').bulk(200_000).reply('Planned.').save();
  expect((await world.json()).files.changed).toEqual([session.file('claude-tools/plans/q3.md')]);
});

test('of questions that were set aside, only the answers given are the words of the user', async () => {
  const note =
    'The user wants to clarify these questions.\n\nQuestions asked:\n- "Round?"\n  Answer: Down\n- "Rate?"\n  (No answer provided)';
  const refusal = `The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n${note}`;
  const { said } = await following((s) =>
    s.call('AskUserQuestion', {}).result(refusal, { failed: true }).reply('Yes?'),
  );
  expect(said).toEqual(['Down']);
});
