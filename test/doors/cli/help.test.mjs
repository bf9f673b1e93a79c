import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

async function helpsOf(world, path = []) {
  const help = await world.text(...path, '--help');
  const helps = [{ path, help }];
  for (const name of help
    .split('\nCommands:')[1]
    ?.split('\n\n')[0]
    .match(/(?<=^ {2})(?!help)\w+/gm) ?? [])
    helps.push(...(await helpsOf(world, [...path, name])));
  return helps;
}

test("a command's help has only the options that it uses", async () => {
  const help = await new World().text('install', '--help');
  expect(help.match(/(?<=^ {2}(?:-h, )?)--[\w-]+/gm)).toEqual(['--dry-run', '--client', '--lang', '--help']);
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
