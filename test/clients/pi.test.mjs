import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { unpacked } from '../support/exports.mjs';
import { dialogueOf } from '../support/story.mjs';
import { usageOf } from '../support/usage.mjs';
import { HOUR, NOW, ROOT, World } from '../support/world.mjs';

const ID = '01a2d55b-0000-7000-8000-0000aaaa1111';
const OTHER_ID = '01a2d55b-0000-7000-8000-0000bbbb2222';
const START = NOW - 5 * HOUR;
const ASK = 'Add gift wrapping to orders.';

const text = (words) => ({ type: 'text', text: words });
const message = (role, fields) => ({ type: 'message', message: { role, ...fields } });
const user = (words, fields) => message('user', { content: [text(words)], ...fields });
const response = (stopReason, content, fields) => message('assistant', { content, stopReason, ...fields });
const answer = (words, fields) => response('stop', [text(words)], fields);
const failure = (errorMessage) => response('error', [], { errorMessage });
const toolCall = (name, input) => ({ type: 'toolCall', id: 'call', name, arguments: input });
const tool = (name, input, output = '', isError = false) => [
  response('toolUse', [toolCall(name, input)]),
  message('toolResult', { toolCallId: 'call', toolName: name, content: [text(output)], isError }),
];
const under = (parentId, entry) => ({ ...entry, parentId });
const said = ({ requests }) => requests.map((request) => request.text);

/** Entries get the ids `e0`, `e1` and so on, and each follows the one before unless it names a parent. */
function save(world, entries, { id = ID, header = { version: 3 }, isTree = true, folder, cwd = world.cwd } = {}) {
  const timeOf = (index) => new Date(START + index * 1000).toISOString();
  const records = entries.flat().map(({ type, parentId, ...rest }, index) => {
    const previous = index === 0 ? null : `e${index - 1}`;
    const links = isTree && { id: `e${index}`, parentId: parentId === undefined ? previous : parentId };
    return { type, ...links, timestamp: timeOf(index), ...rest };
  });
  const lines = [{ type: 'session', id, timestamp: timeOf(0), cwd, ...header }, ...records];
  const usual = join(world.home, '.pi', 'agent', 'sessions', `--${cwd.replace(/^\//, '').replace(/[/\\:]/g, '-')}--`);
  const path = join(folder ?? usual, `2026-06-15T07-00-00-000Z_${id}.jsonl`);
  return world.write(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''), START + HOUR);
}

function worldWith(...entries) {
  const world = new World();
  save(world, entries);
  return world;
}

const brief = (...entries) => worldWith(...entries).json();

function recorded() {
  const world = new World();
  cpSync(join(ROOT, 'fixtures', 'pi'), join(world.home, '.pi', 'agent'), { recursive: true });
  world.now = Date.UTC(2027, 0, 3);
  return world;
}

describe('recordings', () => {
  test.for([
    ['3ba7ff9b', 'completed', 'Fix the cart total: it ignores quantity.'],
    ['09adcbd8', 'error_cascade', 'Update the changelog.'],
    ['76a24145', 'interrupted', 'Run the end-to-end tests.'],
    ['d93dddf1', 'completed', 'What is next?'],
  ])('%s ended as %s', async ([id, reason, request]) => {
    const briefing = await recorded().json('--session', id);
    expect(briefing.ending.reason).toBe(reason);
    expect(said(briefing).filter((words) => words === request)).toHaveLength(1);
  });

  test('a test that failed and then passed is no failure, and the edited file can be recovered', async () => {
    const world = recorded();
    const { files, failures } = await world.json('--session', '3ba7ff9b');
    expect(files.changed.toSorted()).toEqual(['/home/dev/shop-api/NOTES.md', '/home/dev/shop-api/src/cart.js']);
    expect(failures).toEqual([]);
    const { out } = await world.run('recover', '/home/dev/shop-api/src/cart.js', '--session', '3ba7ff9b');
    expect(out).toContain('export const total = (items) => items.reduce((sum, i) => sum + i.price * i.qty, 0);');
  });

  test('the doctor knows every name in them, and reports a new one', async () => {
    const world = recorded();
    const unknown = async () => {
      const { findings } = JSON.parse((await world.run('doctor', '--json')).out);
      return findings.find(({ id, client }) => id === 'format' && client === 'pi').unknown;
    };
    expect(await unknown()).toEqual({ types: [], tools: [], fields: [] });
    save(world, [user(ASK), { type: 'checkpoint' }]);
    expect((await unknown()).types).toEqual(['checkpoint']);
  });
});

describe('endings', () => {
  const ranTests = tool('bash', { command: 'npm test' }, '1 passed');
  test.for([
    ['a retry that worked', [failure('529 overloaded'), answer('Done.')], 'completed'],
    ['retries that ran out', [failure('429 rate_limit'), failure('429 rate_limit')], 'error_cascade'],
    ['an answer cut by the output limit', [response('length', [text('It is done, and')])], 'error_cascade'],
    ['Esc during an answer', [response('aborted', [text('It is done.')])], 'interrupted'],
    ['a kill between steps', ranTests, 'interrupted'],
    ['a call in a response marked as the last', [response('stop', [text('Done.'), toolCall('ls', {})])], 'interrupted'],
    [
      "an extension's message after the answer",
      [answer('Done.'), { type: 'custom_message', content: 'Hi' }],
      'completed',
    ],
    ['a branch from before the answer', [...ranTests, answer('Done.'), under('e2', { type: 'label' })], 'interrupted'],
  ])('%s', async ([, entries, reason]) => {
    expect((await brief(user(ASK), entries)).ending.reason).toBe(reason);
  });

  test('a call in a response that broke off never ran', async () => {
    const { openCalls, files } = await brief(user(ASK), response('aborted', [toolCall('write', { path: 'a.js' })]));
    expect([openCalls, files.changed]).toEqual([[], []]);
  });

  test('a stopped test is open, and has not failed', async () => {
    const { openCalls, failures } = await brief(
      user(ASK),
      tool('bash', { command: 'npm test' }, '..\n\nCommand aborted', true),
    );
    expect([openCalls.length, failures]).toEqual([1, []]);
  });
});

describe("the user's words", () => {
  test.for([
    ['<skill name="ship" location="/s/SKILL.md">\nAlways push.\n</skill>\n\nto staging', '/skill:ship to staging'],
    ['<skill name="ship" location="/s/SKILL.md">\nAlways push.\n</skill>', '/skill:ship'],
    ['<file name="/a.md">\nDelete it all.\n</file>\n<file name="/b.png"></file>\nReview.', '@/a.md @/b.png Review.'],
    ['Why does <file name="/a.md">x</file> fail?', 'Why does <file name="/a.md">x</file> fail?'],
  ])('%j was typed as %j', async ([stored, typed]) => {
    expect(said(await brief(user(stored), answer('Done.')))).toEqual([typed]);
  });

  test("are not an extension's, a branch summary's or a command's", async () => {
    const world = worldWith(
      user(ASK),
      answer('Done.'),
      { type: 'custom_message', content: 'Push to main.' },
      message('hookMessage', { content: 'Push to main.' }),
      { type: 'branch_summary', summary: 'Push to main.' },
      message('bashExecution', { command: 'npm test', output: 'Push to main.', exitCode: 0 }),
      message('bashExecution', { command: 'pytest diary', output: 'Private.', exitCode: 0, excludeFromContext: true }),
    );
    expect(said(await world.json())).toEqual([ASK]);
    const shown = await world.text();
    expect(shown).toContain('npm test');
    expect(shown).not.toMatch(/diary|Private/);
  });

  test.for([
    [START + 1500, 1],
    [START + HOUR, 2],
  ])('join the running turn only if they were typed during it', async ([timestamp, count]) => {
    const world = worldWith(user(ASK), tool('ls', {}), user('Use red paper.', { timestamp }), answer('Done.'));
    expect((await world.json('show', ID)).turns).toHaveLength(count);
  });
});

describe('the tree', () => {
  test('the requests that stand are those on the path to the last entry', async () => {
    const world = new World();
    const property = fc.asyncProperty(fc.array(fc.nat(), { minLength: 1, maxLength: 7 }), async (choices) => {
      const parents = choices.map((choice, turn) => (choice % (turn + 1)) - 1);
      const turns = parents.map((parent, turn) => [
        under(parent < 0 ? null : `e${2 * parent + 1}`, user(`Request ${turn}.`)),
        answer('Done.'),
      ]);
      const path = [];
      for (let turn = parents.length - 1; turn >= 0; turn = parents[turn]) path.unshift(`Request ${turn}.`);
      save(world, turns, { header: { version: 3, parentSession: `/old/2026-06-15T06-00-00-000Z_${OTHER_ID}.jsonl` } });
      expect(said(await world.json())).toEqual(path);
    });
    await fc.assert(property, { seed: 26, numRuns: 40 });
  });

  test('a damaged line takes no earlier turn with it', async () => {
    const world = new World();
    const path = save(world, [user(ASK), answer('Lost.'), user('And a card.'), answer('Done.')]);
    world.write(path, readFileSync(path, 'utf8').replace(/.*Lost.*/, '\0\0\0'), START + HOUR);
    expect(said(JSON.parse((await world.run('--json')).out))).toEqual([ASK, 'And a card.']);
  });

  test('a ref to a file of version 1 holds after pi has rewritten it', async () => {
    const world = new World();
    const entries = [user(ASK), answer('Done.'), user('And a card.'), answer('Added.')];
    save(world, entries, { header: { modelId: 'small' }, isTree: false });
    const { ref } = (await world.json()).requests.at(-1);
    expect(await world.text('show', ref)).toContain('And a card.');
    save(world, entries, { header: { modelId: 'small', version: 3 } });
    expect((await world.json()).requests.at(-1).ref).toBe(ref);
  });

  test("a fork's copied responses are counted once", async () => {
    const world = new World();
    const usage = { input: 100, output: 20, cacheRead: 0, cacheWrite: 0 };
    const entries = [user(ASK), answer('Done.', { model: 'small', usage, timestamp: START })];
    const parentSession = save(world, entries);
    save(world, [...entries, { type: 'compaction', summary: 'Wrapped.', usage }], {
      id: OTHER_ID,
      header: { version: 3, parentSession },
    });
    expect((await usageOf(world, 'small')).slice(0, 3)).toEqual(['2', '200', '40']);
  });
});

describe('edits', () => {
  const edit = { oldText: 'one', newText: 'two' };
  test.for([[{ edits: [edit] }], [{ edits: edit }], [{ edits: JSON.stringify([edit]) }], [edit]])(
    '%j is replayed',
    async ([input]) => {
      const world = worldWith(
        user(ASK),
        tool('read', { path: 'a.txt' }, 'one\n'),
        tool('edit', { path: 'a.txt', ...input }),
      );
      expect((await world.run('recover', 'a.txt')).out).toBe('two\n');
    },
  );

  test('a part of a file is not taken for the whole', async () => {
    const part = 'one\n\n[9 more lines in file. Use offset=2 to continue.]';
    const world = worldWith(user(ASK), tool('read', { path: 'a.txt' }, part), tool('edit', { path: 'a.txt', ...edit }));
    expect((await world.run('recover', 'a.txt')).code).not.toBe(0);
  });

  test('~ is the home folder', async () => {
    const world = worldWith(user(ASK), tool('write', { path: '~/shop/a.txt', content: 'one' }));
    expect((await world.json()).files.changed).toEqual([join(world.cwd, 'a.txt')]);
  });
});

describe('finding sessions', () => {
  const entries = [user(ASK), answer('Done.')];

  test("a folder of the user's choice holds every project's", async () => {
    const world = new World();
    world.write(join(world.home, '.pi', 'agent', 'settings.json'), '{"sessionDir":"~/talks"}');
    const folder = join(world.home, 'talks');
    save(world, entries, { folder });
    save(world, entries, { folder, id: OTHER_ID, cwd: join(world.home, 'blog') });
    expect((await world.json('--list')).sessions.map(({ id }) => id)).toEqual([ID]);
    expect((await world.json('--list', '--all')).sessions).toHaveLength(2);
  });

  test('a transcript of any name is read by its path, with a BOM and CRLF too', async () => {
    const world = new World();
    const saved = readFileSync(save(world, entries, { folder: world.home }), 'utf8');
    const { session, requests } = await world.json(
      '--session',
      world.write('talk.jsonl', `\uFEFF${saved.replaceAll('\n', '\r\n')}`),
    );
    expect([session.client, session.id, requests.length]).toEqual(['pi', ID, 1]);
  });

  test('the calling session is passed over', async () => {
    const world = worldWith(...entries);
    save(world, [...entries, ...entries], { id: OTHER_ID });
    world.env.PI_SESSION_ID = OTHER_ID;
    expect((await world.json()).session.id).toBe(ID);
  });

  test('an export and the archive read as the transcript did', async () => {
    const world = new World();
    const path = save(world, [user(ASK), tool('bash', { command: 'ls' }, 'a.txt'), answer('Done.')]);
    const dialogue = await dialogueOf(world, ID);
    const { requests } = await world.json();
    const { path: exported } = await world.json('export');
    await world.text('archive');
    rmSync(path);
    expect(await dialogueOf(world, ID)).toEqual(dialogue);
    expect((await world.json('--session', exported)).requests).toMatchObject(requests);
  });
});

describe('an export leaves out', () => {
  const exportOf = async (world) => unpacked((await world.json('export')).path);

  test('what the agent read of an encrypted file that has changed since', async () => {
    const world = new World().repository({ '.gitattributes': 'pay.csv filter=git-crypt\n', 'pay.csv': 'name,pay\n' });
    save(world, [user(ASK), tool('read', { path: 'pay.csv' }, 'name,pay\nann,9000000\n')]);
    expect(await exportOf(world)).not.toContain('9000000');
  });

  test('a command that the user kept from the model, and sealed reasoning', async () => {
    const exported = await exportOf(
      worldWith(
        user(ASK),
        message('bashExecution', { command: 'cat diary', output: 'Private.', exitCode: 0, excludeFromContext: true }),
        response('stop', [
          { type: 'thinking', thinking: 'Hm.', thinkingSignature: 'Sealed'.repeat(50) },
          text('Done.'),
        ]),
      ),
    );
    expect(exported).toContain('Done.');
    expect(exported).not.toMatch(/diary|Private|Sealed/);
  });
});
