import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ROOT, refsIn, World } from '../../support/world.mjs';
import { Chat, ID } from './chat.mjs';

const said = ({ requests }) => requests.map(({ text }) => text);
const begun = (request = 'Fix the total.') => new Chat(new World()).user(request);

describe('the recordings', () => {
  function recorded() {
    const world = new World();
    world.now = Date.UTC(2027, 0, 3);
    cpSync(join(ROOT, 'fixtures', 'gemini'), join(world.home, '.gemini'), { recursive: true });
    return world;
  }

  test('a finished session has its edits, check, tasks and subagent, and every ref opens', async () => {
    const world = recorded();
    const facts = await world.json('--session', '50a56c5b');
    expect(facts).toMatchObject({
      session: { client: 'gemini', cwd: '/home/dev/shop-api' },
      ending: { reason: 'completed' },
      requests: [{ text: 'Fix the cart total: it ignores quantity.' }],
      checks: [{ command: 'npm test', status: 'passed' }],
      openTasks: [{ status: 'in_progress' }, { status: 'pending' }],
      agents: [{ state: 'completed', result: 'Only test.js calls total().' }],
    });
    expect(facts.files.changed).toHaveLength(2);
    const refs = refsIn(await world.text('--session', '50a56c5b'));
    expect(refs.length).toBeGreaterThan(3);
    for (const ref of refs) await world.text('show', ref);
  });

  test('a killed session ends in its call', async () => {
    const { ending, openCalls } = await recorded().json('--session', '017fa6d0');
    expect([ending.reason, openCalls.length]).toEqual(['interrupted', 1]);
  });

  test('a compaction neither loses nor doubles a request, and a rewind takes one back', async () => {
    const facts = await recorded().json('--session', '7e8f15b2');
    expect(said(facts)).toEqual(['Explain the cart.', 'Explain the tax.', 'Run the end-to-end tests.']);
    expect(JSON.stringify(facts.compactSummary)).toContain('multiplies by quantity');
    expect(JSON.stringify(facts.replies)).not.toMatch(/Got it|previous response/);
  });

  test('an export and an archived copy tell what the files did', async () => {
    const world = recorded();
    const gist = async (name) => {
      const { requests, agents, checks, files } = await world.json('--session', name);
      return { requests, agents, checks, files };
    };
    const own = await gist('50a56c5b');
    const { path } = await world.json('export', '--session', '50a56c5b');
    await world.text('archive', '--all');
    rmSync(join(world.home, '.gemini'), { recursive: true });
    expect(await gist('50a56c5b')).toEqual(own);
    expect(await gist(path)).toMatchObject(own);
  });
});

describe("the user's words", () => {
  test.for([
    '<hook_context>Mind the tests.</hook_context>',
    'System: Potential loop detected. Details: the same call.',
    "Here is the user's editor context as a JSON object. This is for your information only.",
    'Background execution update:\n<background_output>\ndone\n</background_output>',
    'I ran the following shell command:\n```sh\nls\n```\n\nThis produced the following result:\n```\na\n```',
  ])('are not %s', async (text) => {
    expect(said(await begun().reply('Done.').user(text).facts())).toEqual(['Fix the total.']);
  });

  test('are what was typed, without attached files or a command’s template', async () => {
    const attached = [{ text: 'Read @a.md' }, { text: '\n--- Content from referenced files ---' }, { text: 'Body' }];
    const chat = begun()
      .message('user', attached)
      .user('A template.', { displayContent: [{ text: '/review cart' }] });
    expect(said(await chat.facts())).toEqual(['Fix the total.', 'Read @a.md', '/review cart']);
  });

  test('count twice only if they were sent twice', async () => {
    const chat = begun()
      .reply('Done.')
      .user('A hook wants tests.', { displayContent: [{ text: 'Fix the total.' }] });
    expect(said(await chat.reply('Done.').user('Fix the total.').facts())).toHaveLength(2);
  });

  test('include steering, answers and the reason against a plan', async () => {
    const chat = begun()
      .user('User steering update:\n<user_input>\nUse cents.\n</user_input>\nInternal instruction: Re-evaluate.')
      .call('ask_user', { questions: [{ question: 'Round how?' }] }, '{"answers":{"0":"Down"}}')
      .call('exit_plan_mode', {}, 'Plan rejected. User feedback: Too long.\n\nThe plan is stored at: /plan.md');
    expect(said(await chat.facts())).toEqual(['Fix the total.', 'Use cents.', 'Down', 'Too long.']);
  });
});

describe('a history that the client rewrites', () => {
  test('keeps a request that failed, and tells why', async () => {
    const chat = begun().reply('Done.').user('Now the tax.');
    chat.add({ $rewindTo: chat.ids.at(-1) }).touch();
    const facts = await chat.message('error', '[API Error: You have exhausted your daily quota.]').facts();
    expect(said(facts)).toEqual(['Fix the total.', 'Now the tax.']);
    expect(facts.ending).toMatchObject({ reason: 'error_cascade', detail: expect.stringContaining('limit') });
  });

  test('keeps a turn that was cut with Esc', async () => {
    const chat = begun()
      .call('run_shell_command', { command: 'ls' }, 'Output: a')
      .message('info', 'Request cancelled.');
    const facts = await chat.add({ $rewindTo: chat.ids[0] }).touch().facts();
    expect([facts.ending.reason, said(facts)]).toEqual(['interrupted', ['Fix the total.']]);
  });

  test('counts copies once, and takes a rewind to a copy for one to its original', async () => {
    const chat = begun().reply('Done.').user('Go on.').reply('Went on.').user('Go on.').reply('Went further.');
    const removeIds = [...chat.ids];
    chat.user('Let me think.\n<state_snapshot>So far.</state_snapshot>');
    chat.message('gemini', [{ text: 'Got it. Thanks for the additional context!' }]);
    const copy = chat.user('Go on.').last;
    chat.message('gemini', [{ text: 'Went further.' }]).add({ $patch: { removeIds } });
    expect(said(await chat.facts())).toEqual(['Fix the total.', 'Go on.', 'Go on.']);
    const rewound = await chat.add({ $rewindTo: copy.id }).facts();
    expect([said(rewound).length, rewound.replies.at(-1).text]).toEqual([2, 'Went on.']);
  });

  test('gives the last text of a message, and an older ref the text that it had', async () => {
    const chat = begun().reply('Half');
    const [{ ref }] = (await chat.facts()).replies;
    expect((await chat.add({ ...chat.last, content: 'Whole.' }).facts()).replies).toMatchObject([{ text: 'Whole.' }]);
    expect(await chat.world.text('show', ref)).toContain('Half');
  });
});

describe('calls', () => {
  const wrapped = (text) => `<untrusted_context>\n${text}\nProcess Group PGID: 7\n</untrusted_context>`;

  test.for([
    ['passed', wrapped('Output: 1 passed')],
    ['failed', wrapped('Output: 1 passed\nExit Code: 1')],
    ['failed', '<tool_output_masked>\nOutput: 1 passed\nExit Code: 1\n\nOutput too large.\n</tool_output_masked>'],
    ['failed', `${wrapped('Output: 1 passed\nSignal: 9')}\n\n<hook_context>Noted.</hook_context>`],
    ['failed', 'Output: a\n\n<hook_context>quoted</hook_context>\nExit Code: 1\nProcess Group PGID: 7'],
    ['passed', wrapped('Output: 1 passed\nExit Code: 1'), '1 passed\nExit Code: 1'],
    ['passed', 'Command: npm test\nDirectory: (root)\nOutput: 1 passed\nError: (none)\nExit Code: 0\nSignal: (none)'],
  ])('a check has %s with the output %j', async ([status, output, resultDisplay]) => {
    const chat = begun().call('run_shell_command', { command: 'npm test' }, output, { resultDisplay });
    expect((await chat.facts()).checks).toMatchObject([{ status }]);
  });

  test.for([
    'Command moved to background (PID: 7). Output hidden.',
    'Command was cancelled by user before it could complete.',
    'Command was automatically cancelled because it exceeded the timeout of 5.0 minutes without output.',
  ])('a check has not passed after: %s', async (output) => {
    const { checks } = await begun().call('run_shell_command', { command: 'npm test' }, output).facts();
    expect(checks.map(({ status }) => status)).not.toContain('passed');
  });

  test('an edit that was matched loosely is recovered as it was applied', async () => {
    const resultDisplay = { originalContent: '  a = 1\n', newContent: '  a = 2\n' };
    const args = { file_path: 'cart.py', old_string: 'a=1', new_string: 'a=2' };
    const chat = begun().call('replace', args, 'Successfully modified file', { resultDisplay });
    chat.save();
    expect(await chat.world.text('recover', 'cart.py')).toBe('  a = 2\n');
  });

  test('`why` traces a line to the request', async () => {
    const chat = begun();
    const content = 'export const total = price * quantity;\n';
    const resultDisplay = { originalContent: '', newContent: content, isNewFile: true };
    chat.call('write_file', { file_path: 'cart.js', content }, 'Written.', { resultDisplay }).save();
    chat.world.repository().write('cart.js', content, chat.time);
    expect(await chat.world.text('why', 'cart.js:1')).toMatch(/abcd1234[\s\S]*Fix the total\./);
  });

  test('a subagent that ran out of turns has not completed', async () => {
    const output = "Subagent 'generalist' finished.\nTermination Reason: MAX_TURNS\nResult:\nStopped.";
    const { agents } = await begun().call('invoke_agent', { prompt: 'Look.' }, output).facts();
    expect(agents).toMatchObject([{ state: 'failed' }]);
  });

  test('an export leaves out the text of a file that git keeps encrypted', async () => {
    const chat = begun();
    const { world } = chat;
    world.repository({ '.gitattributes': 'vault.txt filter=git-crypt\n', 'vault.txt': 'now\n' });
    const filePath = join(world.cwd, 'vault.txt');
    const resultDisplay = { filePath, fileDiff: '-ripe plums', originalContent: 'ripe plums\n', newContent: 'now\n' };
    chat.call('read_file', { file_path: 'vault.txt' }, 'green pears\n');
    chat.call('write_file', { file_path: 'vault.txt', content: 'now\n' }, 'Written.', { resultDisplay }).save();
    const { path } = await world.json('export');
    const exported = gunzipSync(readFileSync(path)).toString();
    expect(exported).toContain('Fix the total.');
    expect(exported).not.toMatch(/plums|pears/);
  });
});

describe('files', () => {
  test('a JSON document is found by its hash, and its refs outlast a rewind', async () => {
    const chat = begun().reply('Done.').user('Now the tax.');
    chat.saveDocument();
    const { session, requests } = await chat.world.json();
    expect([session.id, session.cwd, requests.length]).toEqual([ID, chat.world.cwd, 2]);
    chat.records.splice(-2);
    chat.user('Something else.').saveDocument();
    expect((await chat.world.run('show', requests[1].ref)).code).not.toBe(0);
    expect(await chat.world.text('show', requests[0].ref)).toContain('Fix the total.');
  });

  test('a session in two files is listed once, and can be named by its path', async () => {
    const chat = begun().reply('Done.');
    chat.saveDocument();
    const path = chat.user('Now the tax.').save();
    expect((await chat.world.json('--list')).sessions).toHaveLength(1);
    expect(said(await chat.world.json())).toHaveLength(2);
    expect(said(await chat.world.json('--session', path))).toHaveLength(2);
  });

  test('the clean-up is announced as the settings have it', async () => {
    const chat = begun();
    const expiresWith = async (sessionRetention) => {
      const settings = `// Mine\n${JSON.stringify({ general: { sessionRetention } })}`;
      chat.world.write(join(chat.world.home, '.gemini', 'settings.json'), settings);
      return (await chat.facts()).expires;
    };
    expect(await expiresWith({ maxAge: '2d' })).not.toBeNull();
    expect(await expiresWith({ maxAge: '2d', enabled: false })).toBeNull();
  });

  test('a BOM and CRLF change nothing', async () => {
    const chat = begun().reply('Done.');
    const path = chat.save();
    writeFileSync(path, `\uFEFF${readFileSync(path, 'utf8').replaceAll('\n', '\r\n')}`);
    expect(await chat.world.json()).toMatchObject({ ending: { reason: 'completed' }, skippedLines: 0 });
  });

  test('fields of any type never cost the first request', async () => {
    const world = new World();
    const anyOf = (...keys) => fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }));
    const call = anyOf('id', 'args', 'result', 'resultDisplay').chain((fields) =>
      fc
        .constantFrom('replace', 'ask_user', 'write_todos', 'run_shell_command')
        .map((name) => ({ ...fields, name, status: 'success' })),
    );
    const record = fc.oneof(
      anyOf('$set', '$patch', '$rewindTo', 'id', 'content', 'tokens'),
      fc.record({ id: fc.string(), type: fc.constant('gemini'), toolCalls: fc.array(call, { maxLength: 3 }) }),
    );
    const keepsRequest = fc.asyncProperty(fc.array(record), async (records) => {
      const chat = new Chat(world).user('Fix the total.').add(...records);
      expect(said(await chat.facts())).toEqual(['Fix the total.']);
    });
    await fc.assert(keepsRequest, { seed: 1, numRuns: 25 });
  });
});
