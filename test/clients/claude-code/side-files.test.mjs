// What lies beside the conversation: subagents' files, copies of files, usage, notes and logs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { rollout, turn } from '../../support/rollout.mjs';
import { archivedNames, dialogueOf, found, passagesAt, recovered } from '../../support/story.mjs';
import { Transcript } from '../../support/transcript.mjs';
import { usageOf } from '../../support/usage.mjs';
import { HOUR, NOW, World } from '../../support/world.mjs';
import { blocks, played, system, toldWhole } from './support.mjs';

const beside = (session, ...names) => join(session.path, '..', ...names);
const below = (session, ...names) => beside(session, session.id, 'subagents', ...names);
const agent = (session, path) => new Transcript(path, { ...session, agentId: 'a' });
const jsonLines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

describe('subagents', () => {
  const agentsOf = async ({ world, session }) => (await world.json('agents', '--session', session.id)).agents;
  /** The agents in whose files a search finds the word. */
  const finders = async (world, word) =>
    (await found(world, 'search', word, '--all', '--limit', '99')).hits.map(({ ref }) => /\.(.*):/.exec(ref)[1]).sort();

  test("those below a session have their notes and their workflow's verdicts", async () => {
    const made = played((s, world) => {
      s.user('Go.').assistant({ type: 'tool_use', id: 't1', name: 'Agent', input: {} });
      const save = (...names) =>
        agent(s, below(s, ...names))
          .user('Look.')
          .remark(`zebra in ${names}`)
          .save();
      const names = ['aAB', 'acompact-1', 'aprompt_suggestion-2', 'aside_question-3', 'xacompact-4'].map(
        (id) => `agent-${id}.jsonl`,
      );
      for (const name of [...names, 'my-agent-5.jsonl', 'agent-6.jsonl.bak']) save(name);
      for (const id of ['w1', 'w2', 'w3']) save('workflows', 'run', `agent-${id}.jsonl`);
      save('workflows', 'new', 'agent-w4.jsonl');
      world.write(below(s, 'agent-aAB.meta.json'), '{"agentType":"Explore","description":"Audit","toolUseId":"t1"}');
      world.write(below(s, 'agent-xacompact-4.meta.json'), '{"agentType":"ann","spawnedAgentType":"Plan"}');
      const journal = [
        { type: 'result', agentId: 'w1', result: { n: 1 } },
        { type: 'failed', agentId: 'w2' },
        { type: 'started', agentId: 'w3' },
      ];
      world.write(below(s, 'workflows', 'run', 'journal.jsonl'), jsonLines(...journal));
    });
    const agents = await agentsOf(made);
    const summaries = agents.map(({ id, type, description, state, result }) =>
      [id, type, description, state, result].filter(Boolean).join(', '),
    );
    expect(summaries.sort()).toEqual([
      'aAB, Explore, Audit, interrupted',
      'w1, Look., completed, {"n":1}',
      'w2, Look., failed',
      'w3, Look., interrupted',
      'w4, Look., interrupted',
      'xacompact-4, Plan, Look., interrupted',
    ]);
    expect(await finders(made.world, 'zebra')).toEqual(['aAB', 'ompact-4', 'w1', 'w2', 'w3', 'w4']);
    expect(await dialogueOf(made.world, `${made.session.shortId}.ab`)).toEqual([
      'prompt: Look.',
      'reply: zebra in agent-aAB.jsonl',
    ]);
    expect((await made.world.run('show', `${made.session.shortId}.none`)).code).toBe(1);
  });

  test('those beside a session are its own if they name it and are no warm-up', async () => {
    const { world, session } = played((s, world) => {
      s.user('Go.').call('Task', { prompt: 'Look.' });
      agent(s, beside(s, 'agent-own.jsonl')).user('Look.').save();
      agent(s, beside(s, 'agent-warm.jsonl')).user('Warmup').save();
      agent(s, beside(s, 'agent-mute.jsonl')).reply('Ready.').save();
      agent({ ...s, id: 'other' }, beside(s, 'agent-other.jsonl'))
        .user('Look.')
        .save();
      world.write(beside(s, 'agent-empty.jsonl'), '');
      world.write(join(world.config, 'file-history', s.id, 'v1'), '');
      world.write(beside(s, s.id, 'tool-results', 'a.txt'), '');
    });
    expect(await agentsOf({ world, session })).toMatchObject([{ id: 'own' }]);
    expect(await finders(world, 'Look')).toEqual(['own']);
    expect(await dialogueOf(world, `${session.shortId}.warm`)).toEqual(['prompt: Warmup']);
    expect((await archivedNames(world, session.id)).map((name) => name.replace(session.id, 'ID'))).toEqual([
      'projects/-srv-shop/ID.jsonl',
      'projects/-srv-shop/ID/tool-results/a.txt',
      'projects/-srv-shop/agent-own.jsonl',
      'file-history/ID/v1',
    ]);
  });

  test.each([
    [
      ['Look.', 'More.'],
      ['prompt: Look.', 'prompt: More.'],
    ],
    [['<teammate-message id="a">\nLook.\nTwice.\n</teammate-message>'], ['prompt: Look.\nTwice.']],
    [
      ['[Workflow harness — user request]\nAll.', '[Workflow harness — task]\n  Look  here.\n    Deep.'],
      ['prompt: Look  here.\n  Deep.'],
    ],
    [
      ['<tick>1</tick>', 'Look.'],
      ['client: <tick>1</tick>', 'prompt: Look.'],
    ],
  ])('the messages %j give %j', async (texts, events) => {
    const { world, session } = played((s) => {
      s.user('Go.');
      const own = texts.reduce((transcript, text) => transcript.user(text), agent(s, below(s, 'agent-a.jsonl')));
      own.assistant(blocks('So.')[0]).save(`${own}torn\n`);
    });
    expect(await dialogueOf(world, `${session.shortId}.a`)).toEqual([...events, 'reply: So.']);
    expect((await agentsOf({ world, session }))[0].prompt).toBe(
      events.find((line) => line.startsWith('prompt')).slice('prompt: '.length),
    );
  });

  test.each([
    ['follows the last record', (s) => s.parent, ['reply: Stranded.', 'reply: Too.']],
    ['follows an older record', (s) => s.records[0].uuid, []],
    ['is in the transcript too', (s) => s.records.at(-1).parentUuid, []],
  ])("an answer at the top of a suggestion's file that %s", async (_, parentOf, more) => {
    const play = (s) => {
      s.user('Go.').remark('Looking.');
      for (const name of ['agent-aprompt_suggestion-1.jsonl', 'agent-a2.jsonl']) {
        const own = Object.assign(agent(s, below(s, name)), { parent: parentOf(s) });
        own
          .assistant({ type: 'thinking' })
          .remark('Stranded.')
          .remark('Too.')
          .user('Suggest.')
          .reply('Run tests.')
          .save();
      }
    };
    expect((await toldWhole(play)).filter((line) => /^(?:prompt|reply)/.test(line))).toEqual([
      'prompt: Go.',
      'reply: Looking.',
      ...more,
    ]);
  });

  test('a search knows whose each record is', async () => {
    const { world } = played((s) => {
      s.user('zebra 1').raw({ type: 'call-started', name: 'zebra' }).user('zebra 2', { isSidechain: true });
      agent(s, below(s, 'agent-a.jsonl')).user('zebra 3', { isSidechain: false }).save();
      agent(s, below(s, 'agent-aprompt_suggestion-1.jsonl')).reply('zebra 4').user('zebra 5').reply('zebra 6').save();
    });
    const { hits } = await world.json('search', 'zebra', '--all');
    expect(hits.map(({ text, speaker, branch }) => `${text} ${speaker} ${branch}`).sort()).toEqual([
      'zebra 1 user main',
      'zebra 2 subagent main',
      'zebra 3 subagent main',
      'zebra 4 assistant main',
    ]);
  });
});

const A = '/srv/shop/a.js';
const file = (content, startLine, numLines = 2) => ({ file: { content, startLine, numLines, totalLines: 2 } });
const HUGE = 'x\n'.repeat(30_001);
const [READ, EDIT] = [
  ['Read', { file_path: A }],
  ['Edit', { file_path: A, old_string: 'a', new_string: 'b' }],
];
const contentAfter = (play) => {
  const { world, session } = played((s, world) => play(s.user('Go.'), world));
  return recovered(world, session.id, A);
};

test.each([
  ['a whole read', READ, file('a\nb', 1), '', 'a\nb'],
  ['a read from line 2', ['Read', { file_path: A, offset: 2 }], file('b', 2), '', undefined],
  ['a read of one line', ['Read', { file_path: A, limit: 1 }], file('a', 1, 1), '', undefined],
  ['a read that cut a line', READ, file(`a\n${'x'.repeat(2000)}`, 2), '', undefined],
  ['a read of the most lines', READ, file('\n'.repeat(1999), 2), '', undefined],
  ['a read too long to parse whole', READ, file(`${HUGE} […] `, 2), '', undefined],
  ['an edit', EDIT, { originalFile: 'a […] z' }, '', 'b […] z'],
  ['an edit of a long file', EDIT, { originalFileContents: `a${HUGE}` }, '', `b${HUGE}`],
  ['an edit too long to parse whole', EDIT, { originalFile: `a${HUGE} […] ` }, '', undefined],
  ["a notebook's edit", ['NotebookEdit', { notebook_path: A }], { original_file: 'a', updated_file: 'b' }, '', 'b'],
  ['an edit that the user changed', EDIT, { originalFile: 'a', userModified: true }, '', undefined],
  [
    'a write that the user changed',
    ['Write', { file_path: A, content: 'a' }],
    { content: 'b', userModified: true },
    '',
    'b',
  ],
  ['numbered lines', READ, undefined, '   1→a\n   2\tb 3\tc\n\nSee 1→x', expect.stringMatching(/^a\nb 3\tc\n?$/)],
  ['a numbered line that was cut', READ, undefined, `1\t${'x'.repeat(2000)}`, undefined],
  ['other text', READ, undefined, 'Updated:\n1\ta', undefined],
])('what %s shows of its file', async (_, call, toolUseResult, output, content) => {
  expect(await contentAfter((s) => s.call(...call).result(output, { toolUseResult }))).toEqual(content);
});

test.each([
  [[{ type: 'tool_result', tool_use_id: 's', content: '1\tother' }], /^own/],
  [blocks('Note'), /^a\nb$/],
])("a record's details are for its only result: %j", async (others, content) => {
  const play = (s) =>
    s.call(...READ).user([...others, { type: 'tool_result', tool_use_id: s.callId, content: '1\town' }], {
      toolUseResult: file('a\nb', 1),
    });
  expect(await contentAfter(play)).toMatch(content);
});

const backup = (backupFileName) => ({ backupFileName, backupTime: new Date(NOW - 200 * HOUR) });
test.each([
  [
    {
      snapshot: { trackedFileBackups: { 'a.js': backup('v1'), 'b.js': backup('b1'), '/srv/blog/a.js': backup('b1') } },
    },
    'b v1',
  ],
  [{ trackingPath: A, backup: backup('../v1') }, 'b v1'],
  [{ trackingPath: A, backup: backup('gone') }, undefined],
  [{ trackingPath: A, backup: backup(null) }, undefined],
])('the backup %j is what an edit began from', async (record, content) => {
  const play = (s, world) => {
    s.raw(record).edit(A, 'a', 'b');
    for (const name of ['v1', 'b1']) world.write(join(world.config, 'file-history', s.id, name), `a ${name}`);
  };
  expect(await contentAfter(play)).toBe(content);
});

describe('usage', () => {
  const USED = { input_tokens: 1, output_tokens: 20, cache_read_input_tokens: 300, cache_creation_input_tokens: 4000 };
  const response = (usage, fields, message) => ({
    type: 'assistant',
    message: { id: 'm', model: 'claude', usage, ...message },
    ...fields,
  });

  test.each([
    [[response({ input_tokens: 5 }), response(USED)], 4321],
    [
      [
        response(USED),
        response({ input_tokens: 0 }),
        response(USED.none, { message: 1 }),
        response({ input_tokens: 5 }, { isSidechain: true }),
        response({ input_tokens: 5 }, { type: 'user' }),
      ],
      4321,
    ],
    [[response(USED), system('compact_boundary')], undefined],
  ])('the context is that of the last real response: %#', async (records, tokens) => {
    const { world, session } = played((s) => s.user('Go.').records.push(...records));
    world.configure({ hooks: { prompt: { enabled: true } } });
    const told = await world.hook('UserPromptSubmit', { session_id: session.id, transcript_path: session.path });
    expect(told).toContain('It is ');
    expect(/About (\d+) tokens/.exec(told)?.[1]).toBe(tokens?.toString());
  });

  test("each of a model's responses counts, with its cache writes by how long they last", async () => {
    const at = { timestamp: new Date(NOW) };
    const model = 'claude-haiku-4-5';
    const hourly = (ephemeral_1h_input_tokens) =>
      response({ ...USED, cache_creation_input_tokens: 4e6, cache_creation: { ephemeral_1h_input_tokens } }, at, {
        model,
        id: `m${ephemeral_1h_input_tokens}`,
      });
    const unreal = [
      response(USED, { ...at, type: 'user' }, { model, id: 'u' }),
      ...[
        { model: '<synthetic>', id: 's' },
        { model: null, id: 'n' },
        { model, id: null },
      ].map((each) => response(USED, at, each)),
      response(null, { ...at, text: 'output_tokens' }, { model, id: 't' }),
    ];
    const { world } = played((s) => s.user('Go.').records.push(hourly(0), hourly(1e6), hourly(9e6), ...unreal));
    // Seven million tokens were written for five minutes, at $1.25 a million, and five million for an hour, at $2.
    expect(await usageOf(world, model)).toEqual(['3', '3', '60', '900', '12,000,000', '$18.75']);
  });
});

test('the log of typed input stands in for transcripts that are gone', async () => {
  const world = new World();
  const present = world.session().user('Go.').save();
  const typed = (sessionId, timestamp, display, more) => ({
    sessionId,
    timestamp,
    display,
    project: `/p${timestamp}`,
    ...more,
  });
  const pastedContents = { 1: { content: 'one' }, 12: { contentHash: '../h' }, 3: { contentHash: 'gone' } };
  const log = [
    typed('old', 1, 'A [Pasted text #1] [Pasted text #12 +9 lines] [Pasted text #3] ', { pastedContents }),
    typed('new', 5, 'B'),
    typed('old', 3, '[Pasted text #1]'),
    typed('old', 9, ' /exit'),
    typed('old', 9, ''),
    typed(undefined, 9, 'C'),
    typed(present.id, 9, 'Go.'),
  ];
  world.write(join(world.config, 'history.jsonl'), `${jsonLines(...log)}torn\n`);
  world.write(join(world.config, 'paste-cache', 'h.txt'), 'two');
  const { session, partial, expires } = await world.json('--session', 'old');
  expect({ ...session, partial, expires }).toMatchObject({
    cwd: '/p3',
    lastActive: new Date(3).toISOString(),
    partial: true,
    expires: null,
  });
  expect((await world.json('show', 'old', '--view', 'meta')).session.started).toBe(new Date(1).toISOString());
  expect(await dialogueOf(world, 'old')).toEqual(['prompt: A one two [Pasted text #3]', 'prompt: [Pasted text #1]']);
  const [{ ref }] = (await world.json('--session', 'old')).requests;
  expect(await passagesAt(world, ref.split(':')[0], 0)).toEqual(['user: A one two [Pasted text #3]']);
  expect([(await world.json('--session', 'new')).partial, (await world.json('--session', present.id)).partial]).toEqual(
    [true, false],
  );
});

test("the index gives a session's own title", async () => {
  const world = new World();
  const entries = [
    { sessionId: 'a', summary: 'A' },
    { sessionId: 'b', summary: 'B', customTitle: 'Named' },
  ];
  const [first] = ['a', 'b', 'c'].map((id) => world.session({ id }).user('Go.').save());
  world.write(beside(first, 'sessions-index.json'), JSON.stringify({ entries }));
  expect((await world.json('--list')).sessions.map(({ title }) => title)).toEqual([null, 'Named', 'A']);
});

describe("the client's notes", () => {
  const INDEX = '.claude/projects/-srv-shop/memory/MEMORY.md';
  const OWN = '.claude/projects/own/memory/MEMORY.md';
  const SUMMARY = '.claude/projects/own/id/session-memory/summary.md';
  const saved = (cwd) => (world) =>
    world
      .session({ id: 'id', cwd, folder: join(world.config, 'projects', 'own') })
      .user('Go.')
      .save().id;
  const ofCodex = (world) => rollout(world, turn('Go.'), { cwd: '/srv/shop' });
  const gone = (world) => {
    world.write(
      join(world.config, 'history.jsonl'),
      jsonLines({ sessionId: 'old', timestamp: 1, display: 'Go.', project: '/srv/shop' }),
    );
    return 'old';
  };
  test.each([
    ["the project's, and the session's summary", saved('/srv/shop'), [INDEX, OWN, SUMMARY], [INDEX, SUMMARY]],
    ["those in the transcript's folder", saved('/srv/shop'), [OWN], [OWN]],
    ["the main checkout's, for a worktree", saved('/srv/shop/.claude/worktrees/tax'), [INDEX], [INDEX]],
    ["the project's, for another client's session", ofCodex, [INDEX], [INDEX]],
    ["the project's, for a session that is gone", gone, [INDEX], [INDEX]],
    ['none', saved('/srv/shop'), [], []],
  ])('are %s', async (_, save, present, names) => {
    const world = new World();
    world.write(join(world.home, INDEX), ' \n');
    for (const name of present) world.write(join(world.home, name), ' Note.\n');
    expect((await world.json('--session', save(world))).memory).toEqual(
      names.map((name) => ({ path: join(world.home, name), text: 'Note.' })),
    );
  });

  test("lie where the user's settings say, and the project's own come first", async () => {
    const world = new World();
    world.session().user('Go.').save();
    const notes = async () => (await world.json()).memory[0]?.text;
    const told = [await notes()];
    for (const [settings, name] of [
      ['../.claude/settings.json', 'a'],
      ['.claude/settings.json', 'b'],
      ['.claude/settings.local.json', 'c'],
    ]) {
      world.write(`../${name}/MEMORY.md`, name);
      world.write(settings, JSON.stringify({ autoMemoryDirectory: `~/${name}` }));
      told.push(await notes());
    }
    expect(told).toEqual([undefined, 'a', 'a', 'c']);
  });
});

test.each([
  [{ cleanupPeriodDays: 7 }, 'cli', 7],
  [{ cleanupPeriodDays: '7' }, 'cli', 30],
  [[], undefined, 30],
  [{}, 'claude-desktop-3p', null],
])('with the settings %j a session of %s lasts %s days', async (settings, entrypoint, days) => {
  const { world, session } = played((s, world) => {
    world.write(join(world.config, 'settings.json'), JSON.stringify(settings));
    Object.assign(s, { entrypoint, time: NOW - 1000 }).user('Go.');
  });
  world.now += ((days ?? 30) - 1) * 24 * HOUR;
  const expiry = async (path) => (await world.json('--session', path)).expires;
  expect(await expiry(session.path)).toBe(days && new Date(NOW + days * 24 * HOUR).toISOString());
  expect(await expiry(world.write('copy.jsonl', String(session), NOW))).toBeNull();
});

test.runIf(process.platform === 'linux')(
  'a session runs while its very process does, or one out of sight writes',
  async () => {
    const world = new World();
    const { pid } = process;
    const procStart = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1).split(' ')[19];
    const unseen = { pid, pidDomain: 'win32:desk' };
    const working = world.session().user('Go.').save();
    world.write(below(working, 'agent-a.jsonl'), '', NOW - 170_000);
    const processes = {
      alive: { pid },
      same: { pid, procStart },
      reused: { pid, procStart: '1' },
      dead: { pid: 2 ** 30 },
      absurd: { pid: 1.5 },
      none: { pid: 0 },
      quiet: unseen,
      fresh: unseen,
      [working.id]: unseen,
    };
    for (const [sessionId, fields] of Object.entries(processes))
      world.write(
        join(world.config, 'sessions', `${sessionId}.json`),
        JSON.stringify({ sessionId, ...fields }),
        sessionId === 'fresh' ? NOW : NOW - 180_000,
      );
    world.write(join(world.config, 'sessions', 'a.bak'), JSON.stringify({ sessionId: 'copy', pid }));
    for (const id of [...Object.keys(processes), 'copy'])
      if (id !== working.id) world.session({ id }).user('Go.').save();
    const { sessions } = await world.json('--list');
    expect(new Set(sessions.filter(({ running }) => running).map(({ id }) => id))).toEqual(
      new Set(['alive', 'same', 'fresh', working.id]),
    );
  },
);

test('a search without tools still has everything that was said', async () => {
  const world = new World();
  const session = world.session().user('zebra 1').bash('echo zebra', 'zebra').remark('zebra 2');
  session.call('AskUserQuestion', {}).result('Answered.', { toolUseResult: { answers: { Q: 'zebra 3' } } });
  session.call('LS', {}).result('No.', { failed: true, userFeedback: 'zebra 4' });
  session
    .call('LS', {})
    .result('Listed.')
    .records.at(-1)
    .message.content.push(...blocks('zebra 5'));
  session.chained({ attachment: { type: 'queued_command', prompt: 'zebra 6' }, type: 'attachment' });
  session
    .assistant({ type: 'thinking' })
    .records.at(-1)
    .message.content.push(...blocks('zebra 7'));
  session.save();
  const { hits } = await world.json('search', 'zebra');
  expect(hits.map(({ text }) => text).sort()).toEqual([...'1234567'].map((digit) => `zebra ${digit}`));
});
