import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const SHARED = '--session a --all --limit 3 --exclude b --client codex --budget 900 --lang en --json --no-redact'.split(
  ' ',
);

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

test('shared options are accepted before and after a command that does not use them', async () => {
  const world = new World();
  const plain = await world.text('install', '--dry-run', '--client', 'codex');
  expect(await world.text(...SHARED, 'install', '--dry-run')).toBe(plain);
  expect(await world.text('install', '--dry-run', ...SHARED)).toBe(plain);
  expect(await world.json('--project', '.', 'memory', '--limit', '1', 'list')).toMatchObject({ documents: [] });
});

test.each(['list', 'brief', 'usage', 'memory', 'memory save notes', '--list --skip 1', 'projects --tools'])(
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
