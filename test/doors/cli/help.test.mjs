import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { entriesIn, helpsOf } from '../../support/help.mjs';
import { World } from '../../support/world.mjs';

test('the help opens with the four main uses, and has the commands before the options', async () => {
  const terms = entriesIn(await new World().text('--help')).map(({ term }) => term);
  expect(terms.slice(0, 4)).toEqual(['tsuzuki', 'tsuzuki list', 'tsuzuki --query <words>', 'tsuzuki search <words>']);
  expect(terms.slice(terms.indexOf('--session <id>')).filter((term) => !term.startsWith('-'))).toEqual([]);
});

test.each([70, 80, 140])('every help fits a terminal of %i columns, in both languages', async (columns) => {
  const world = new World();
  for (const { path } of await helpsOf(world))
    for (const lang of ['en', 'ja']) {
      world.terminal = { columns };
      const lines = stripVTControlCharacters(await world.text(...path, '--help', '--lang', lang)).split('\n');
      // An example stays on one line, to be copied.
      expect(
        lines.filter((line) => stringWidth(line) > (line.startsWith('  tsuzuki') ? Math.max(80, columns) : columns)),
      ).toEqual([]);
    }
});

test('on a terminal the help is the same text in colour, unless NO_COLOR is set', async () => {
  const world = new World();
  const piped = await world.text('--help');
  world.terminal = { columns: 80 };
  const coloured = await world.text('--help');
  expect(coloured).not.toBe(piped);
  expect(stripVTControlCharacters(coloured)).toBe(piped);
  world.env.NO_COLOR = '1';
  expect(await world.text('--help')).toBe(piped);
});

test.runIf(process.platform !== 'win32')('a help that is longer than the screen goes to the pager', async () => {
  const world = new World();
  const piped = await world.text('--help');
  Object.assign(world.env, { PATH: process.env.PATH, PAGER: 'cat > paged', NO_COLOR: '1' });
  world.terminal = { columns: 80, rows: 24 };
  expect(await world.text('--help')).toBe('');
  expect(readFileSync(join(world.cwd, 'paged'), 'utf8')).toBe(piped);
});

test("a command's help has only the options that it uses", async () => {
  const help = await new World().text('install', '--help');
  expect(help.match(/(?<=^ {2}(?:-h, )?)--[\w-]+/gm)).toEqual([
    '--dry-run',
    '--allow-skills',
    '--client',
    '--lang',
    '--help',
  ]);
});

test('every option is described, and every example uses options of its own help', async () => {
  for (const { path, help } of await helpsOf(new World())) {
    if (path.join(' ') === 'memory') continue;
    const [manual, examples = ''] = help.split('\nExamples:\n');
    expect(examples, path.join(' ')).toContain(['tsuzuki', ...path].join(' '));
    expect(manual).not.toMatch(/^ {2}--[\w-]+(?: <\w+>)?$/m);
    for (const flag of examples.match(/--[\w-]+/g) ?? []) expect(manual).toContain(`  ${flag} `);
  }
});

test('a shared option stands before or after a command that takes it, and any other command refuses it', async () => {
  const world = new World();
  expect(await world.json('--project', '.', 'memory', '--all', 'list')).toMatchObject({ documents: [] });
  await world.text('--exclude', 'abc', 'install', '--dry-run', '--lang', 'ja');
  for (const [call, message] of [
    ['install --dry-run --json', "option '--json' has no meaning for 'install'"],
    ['--limit 1 memory list', "option '--limit' has no meaning for 'memory list'"],
    ['--limit 1', "option '--limit' has no meaning for 'tsuzuki'"],
    ['log --list', "option '--list' has no meaning for 'log'"],
    ['memory condense --no-redact --lang ja', 'memory condense には --no-redact を指定できません'],
  ])
    expect(await world.run(...call.split(' '))).toEqual({ code: 2, out: '', err: expect.stringContaining(message) });
});

test.each(['brief', 'usage', 'memory', 'memory save notes', '--list --skip 1', 'projects --tools'])(
  '%s is a wrong call, and says so',
  async (call) => {
    expect(await new World().run(...call.split(' '))).toEqual({ code: 2, out: '', err: expect.stringMatching(/\w/) });
  },
);

test("the outline gives a decision's status in Japanese", async () => {
  const world = new World();
  await world.remember('## Tax\n\nDown.', 'write', 'decisions');
  expect(await world.text('memory', 'read', 'decisions', '--view', 'outline', '--lang', 'ja')).toMatch(
    /Tax · .* · 提案中\n/,
  );
});

test('missing text is answered with the ways to give it', async () => {
  expect((await new World().run('memory', 'write', 'notes')).err).toMatch(/--text.*--file.*stdin/);
});
