import { join } from 'node:path';
import { expect, test } from 'vitest';
import { World } from '../support/world.mjs';

const inEffect = async (world) => (await world.json('doctor')).config;

test("the project's settings are merged deeply over the user's, and flags over both", async () => {
  const world = new World().repository();
  world.session().user('Fix the total.').save();
  world.configure({ lang: 'ja', hooks: { compact: { messages: 4, characters: 100 } } });
  world.write('.tsuzuki/config.json', '{ "hooks": { "compact": { "messages": 6 } } }');
  world.cwd = join(world.cwd, '.tsuzuki');
  expect((await inEffect(world)).hooks).toMatchObject({
    maxBytes: 9000,
    compact: { enabled: true, messages: 6, characters: 100 },
  });
  expect(await world.text()).toContain('止まったところ');
  expect(await world.text('--lang', 'en')).toContain('Where it stopped');
});

test('a file as people save it reads the same', async () => {
  const world = new World();
  world.write(world.configure({}), '\ufeff// Mine\r\n{\r\n  "lang": "ＪＡ",\r\n\r\n  "budget": 3000,\r\n}\r\n');
  expect(await inEffect(world)).toMatchObject({ lang: 'ja', budget: 3000 });
});

test.each([
  ['{"Budget":1}', /"Budget".*no such key; allowed: budget, lang/],
  ['{"hooks":{"maxBytes":20000}}', /"hooks.maxBytes".*allowed: 500–10000/],
  ['{"hooks":{"prompt":true}}', /"hooks.prompt".*allowed: { enabled }/],
  ['{"lang":"fr"}', /"lang".*allowed: "auto", "en", "ja"/],
  ['{"constructor":{}}', /"constructor".*no such key/],
  ['{\n"lang"： "ja"}', /line 2 is not JSON/],
  ['[]', /allowed: { budget/],
])('%s is named with what is allowed, and the command goes on', async (text, message) => {
  const world = new World();
  world.session().user('Fix the total.').save();
  const file = world.write(world.configure({}), text);
  const { code, out, err } = await world.run();
  expect([code, out.includes('Fix the total.'), err.includes(file)]).toEqual([0, true, true]);
  expect(err).toMatch(message);
  expect((await world.json('doctor')).findings).toContainEqual({
    id: 'config',
    message: expect.stringMatching(message),
    fix: expect.any(String),
  });
});

test('only the user can turn redaction off', async () => {
  const world = new World();
  const secret = `ghp_${'a1'.repeat(18)}`;
  world.session().user(secret).save();
  world.write('.tsuzuki/config.json', '{"redact":false}');
  const { out, err } = await world.run();
  expect(out).not.toContain(secret);
  expect(err).toContain("only the user's own configuration");
  world.configure({ redact: false });
  expect((await world.run()).out).toContain(secret);
});
