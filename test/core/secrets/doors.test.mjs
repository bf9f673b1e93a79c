import { expect, test } from 'vitest';
import { Server } from '../../support/server.mjs';
import { World } from '../../support/world.mjs';

const fake = (length) => 'Fake0Test1'.repeat(length).slice(0, length);
const TOKEN = `ghp_${fake(36)}`;
const [BEGIN, END] = ['BEGIN', 'END'].map((word) => `-----${word} PRIVATE KEY-----`);
const KEY = [BEGIN, ...Array(25).fill(fake(64)), END].join('\n');
const filler = (count) => 'copying a file\n'.repeat(count);

function failing(command, output) {
  const world = new World();
  world.session().user('Deploy it.').bash(command, `Exit code 1\n${output}`, true).save();
  return world;
}

test.each([
  ["a key's first line", `${KEY}\ndeploy: permission denied`],
  ['both ends of a key', `${BEGIN}\n${fake(60)}fail\n${fake(64)}\n${END}\n${filler(9)}`],
  ['a label on the line above', `${filler(9)}api_key:\n  ${fake(20)}\n${filler(5)}`],
  ['the rest of a long line', `error: ${'x '.repeat(488)}${TOKEN} and more`],
  ['the host after a password', `error: ${'x '.repeat(482)}postgres://app:${fake(24)}@db/shop`],
  ['the start of a huge line', `${'x '.repeat(20_000)}${TOKEN}${' x'.repeat(23_985)}`],
])('an excerpt that leaves out %s shows no secret', async (_, output) => {
  for (const command of ['./deploy.sh', 'npm test']) {
    const world = failing(command, output);
    expect((await world.json()).failures).toHaveLength(1);
    expect((await world.text()) + (await world.text('--json'))).not.toMatch(/Fake0|0Test1/);
  }
});

test('with redaction off, an excerpt keeps the key', async () => {
  const { failures } = await failing('./deploy.sh', `${KEY}\ndeploy: permission denied`).json('--no-redact');
  expect(failures[0].text).toContain(`${fake(64)}\n${END}`);
});

test.each([['search', '--role', 'user'], ['search', '--role', 'memory'], ['search', '--tools'], ['--query']])(
  'a guess at a secret is not confirmed by %s',
  async (...command) => {
    const world = new World();
    const text = `Deploy with ${TOKEN} and DB_PASS=redhorse1 today.`;
    world.session().user(text).bash('cat notes', text).save();
    await world.remember(text, 'write', 'notes');
    const codeOf = async (...terms) => (await world.run(...command, ...terms)).code;
    expect(await codeOf('Deploy')).toBe(0);
    for (const guess of [TOKEN, TOKEN.slice(0, 12), 'red']) {
      expect(await codeOf(guess)).toBe(1);
      expect(await codeOf(guess, '--no-redact')).toBe(0);
    }
  },
);

test('a right guess does not raise a hit', async () => {
  const world = new World();
  world.session().user('One: seahorse DB_PASS=horse').reply('Done.').user('Two: seahorse DB_PASS=other').save();
  const { hits } = await world.json('search', 'horse');
  expect(hits.map(({ text }) => text.slice(0, 3))).toEqual(['Two', 'One']);
});

test.each([
  ['a remark', (s, text) => s.remark(text).bash('ls', '')],
  ['a command', (s, text) => s.bash(`./send ${text}`, '')],
  ['an output', (s, text) => s.bash('./describe', text)],
  ['an edit', (s, text) => s.write('notes.txt', text)],
  ['the arguments of an unknown tool', (s, text) => s.call('mcp__chat__send', { body: text }).result('Sent.')],
  ["a runner's tally", (s, text) => s.bash('pytest', `===== 3 passed in 0.12s ${text} =====`)],
])('%s is read on demand, and cleaned all the same', async (_, work) => {
  const world = new World();
  const session = work(world.session().user('Go.'), `\x1b[31m${TOKEN}\x07`).save();
  const outputs = [await world.text(), await world.text('show', session.shortId, '--view', 'full')];
  expect(outputs[0]).toMatch(/redacted|3 passed/);
  expect(outputs.join('')).not.toMatch(/Fake0|[^\P{Cc}\n]/u);
});

test('the viewer briefs a session that began by reading a briefing', async () => {
  const world = new World();
  world.session().user(`Deploy with ${TOKEN} today.`).reply('Done.').save();
  const briefing = await world.text();
  const session = world.session().user('Go on.').bash('tsuzuki', briefing).save();
  const { body } = await (await Server.start(world)).open('/session', { id: session.id });
  expect(body).toMatch(/class="card briefing".*Deploy with .*redacted/s);
  expect(body).not.toContain('Fake0');
});
