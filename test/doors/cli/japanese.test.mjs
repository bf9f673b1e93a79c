import { once } from 'node:events';
import { createServer } from 'node:net';
import stringWidth from 'string-width';
import { expect, onTestFinished, test } from 'vitest';
import { entriesIn, helpsOf } from '../../support/help.mjs';
import { HOUR, World } from '../../support/world.mjs';

const JAPANESE = /[ぁ-んァ-ヶ一-龠]/;

function japaneseWorld() {
  const world = new World();
  world.env.LANG = 'ja_JP.UTF-8';
  return world;
}

test('every help has the same entries in Japanese, with no English left, in 80 columns', async () => {
  const world = new World();
  const helps = await helpsOf(world);
  expect(helps.length).toBeGreaterThan(25);
  for (const { path, help: en } of helps) {
    const ja = await world.text(...path, '--help', '--lang', 'ja');
    expect(entriesIn(ja).map(({ term }) => term)).toEqual(entriesIn(en).map(({ term }) => term));
    expect(entriesIn(ja).filter(({ text }) => !JAPANESE.test(text))).toEqual([]);
    expect(ja.match(/^\S.*/gm).filter((line) => !JAPANESE.test(line))).toEqual([]);
    expect(ja).not.toMatch(/choices|default|^ *[、。）]|（$/m);
    expect(ja.split('\n').filter((line) => stringWidth(line) > 80)).toEqual([]);
  }
});

test('the language of the help is that of --lang, then the configuration, then the locale', async () => {
  const world = japaneseWorld();
  expect(await world.text('--help')).toMatch(/^使い方: tsuzuki/);
  expect(await world.text('memory', 'help', 'read')).toMatch(/^使い方: tsuzuki memory read/);
  world.configure({ lang: 'en' });
  expect(await world.text('--help')).toMatch(/^Usage/);
  expect(await world.text('-h', '--lang=ＪＡ')).toMatch(/^使い方/);
  world.write('other/.tsuzuki/config.json', '{"lang":"ja"}');
  expect(await world.text('--help', '--project', 'other')).toMatch(/^使い方/);
  expect((await world.run('show', '--', '--lang', 'ja')).err).toMatch(/^error/);
});

test.each([
  ['--lisst', '--lisst というオプションはありません。--list の間違いではありませんか？'],
  ['memory reed', 'reed というコマンドはありません。read の間違いではありませんか？', 'tsuzuki memory'],
  ['serch', 'serch というコマンドはありません。search の間違いではありませんか？'],
  ['show', '引数 <target> を指定してください。', 'tsuzuki show'],
  ['show a b', 'show の引数は 1 個までですが、2 個指定されています。', 'tsuzuki show'],
  ['doctor a', 'doctor に引数は指定できません。', 'tsuzuki doctor'],
  ['--session', '--session の値を指定してください。'],
  ['--list --session a', '--list と --session は同時に指定できません。', 'tsuzuki list'],
  ['--limit x', '--limit に「x」は指定できません。1 以上の整数を指定してください。'],
  ['--lang fr', '--lang に「fr」は指定できません。en、ja のいずれかを指定してください。'],
  ['serve --port 70000', '--port に「70000」は指定できません。65535 以下の数を指定してください。', 'tsuzuki serve'],
  [
    'memory restore notes x',
    '<number> に「x」は指定できません。1 以上の整数を指定してください。',
    'tsuzuki memory restore',
  ],
])('the wrong call %s is explained in Japanese', async (call, message, command = 'tsuzuki') => {
  expect(await japaneseWorld().run(...call.split(' '))).toEqual({
    code: 2,
    out: '',
    err: `エラー: ${message}\n使い方は ${command} --help で確認できます。\n`,
  });
});

test('--lang counts even after the mistake', async () => {
  expect((await new World().run('--limit', 'x', '--lang', 'ja')).err).toMatch(/^エラー/);
});

test('the hint for a port in use is in Japanese', async () => {
  const taken = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => taken.close());
  await once(taken, 'listening');
  const { code, err } = japaneseWorld().spawn(['serve', '--port', `${taken.address().port}`], { timeout: 20_000 });
  expect({ code, err }).toEqual({ code: 2, err: expect.stringContaining('別のポートを指定してください') });
});

test("a handoff's age reads well, however fresh", async () => {
  const world = japaneseWorld();
  await world.remember('次は税の計算。', 'handoff');
  expect(await world.text('memory', 'read', 'handoff')).toContain('申し送り（作成: たった今）');
  world.now += 3 * HOUR;
  expect(await world.text('memory', 'read', 'handoff')).toMatch(/申し送り（作成: 3 ?時間前）/);
});
