import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entriesIn, helpsOf } from '../../support/help.mjs';
import { World } from '../../support/world.mjs';

/** What a shell is told when Tab is pressed after these words: its kind, then the offers. */
async function answer(world, shell, ...words) {
  return (await world.text('__complete', shell, 'tsuzuki', ...words)).trimEnd().split('\n');
}

async function tab(world, line) {
  const [kind, ...words] = await answer(world, 'bash', ...line.split(' '));
  return kind === 'words' ? words : kind;
}

test('the commands and options that are offered are those of the help', async () => {
  const world = new World();
  const helps = await helpsOf(world);
  for (const { path, help } of helps) {
    const below = helps.filter((other) => other.path.length > 0 && `${other.path.slice(0, -1)}` === `${path}`);
    const names = [...below.map((other) => other.path.at(-1)), ...(path.length === 0 ? ['help'] : [])];
    if (below.length > 0) expect((await tab(world, [...path, ''].join(' '))).sort()).toEqual(names.sort());
    const flags = entriesIn(help).flatMap(({ term }) => /^(?:-\w, )?(--[\w-]+)/.exec(term)?.[1] ?? []);
    if (flags.length > 0) expect((await tab(world, [...path, '-'].join(' '))).sort()).toEqual(flags.sort());
  }
});

test.each([
  ['se', ['search', 'serve']],
  ['--lang ja memory re', ['read', 'restore']],
  ['help memory app', ['append']],
  ['help show ', []],
  ['--list --un', ['--until', '--unfinished']],
  ['list --all --a', []],
  ['list --exclude a --exc', ['--exclude']],
  ['--client c', ['claude-code', 'codex', 'copilot']],
  ['--client=co', ['codex', 'copilot']],
  ['--client = co', ['codex', 'copilot']],
  ['--lang =', ['en', 'ja']],
  ['--lang = ja sea', ['search']],
  ["--client 'cod", ['codex']],
  ['search --role su', ['subagent', 'summary']],
  ['completion ', ['bash', 'zsh', 'fish']],
  ['completion zsh ', []],
  ['--project ', 'folders'],
  ['agents --out ', 'folders'],
  ['recover ', 'files'],
  ['why sr', 'files'],
  ['memory write notes --file ', 'files'],
  ['changes --session ./ca', 'files'],
  ['memory write notes < no', 'files'],
  ['--query ', []],
  ['--query memory ', expect.arrayContaining(['search'])],
  ['search ', []],
  ['search -- --', []],
  ['memory append notes --text -', []],
  ['nonsense ', []],
])('Tab after "%s"', async (line, offers) => {
  expect(await tab(new World(), line)).toEqual(offers);
});

test('session ids are offered wherever one is taken, newest first, from where the options say', async () => {
  const world = new World();
  const elsewhere = join(world.home, 'my blog');
  const [cart, tax, blog, sent] = [{}, {}, { cwd: elsewhere }, { folder: join(world.home, 'inbox', 'shop') }].map(
    (options) => world.session(options).user('Fix it.').save().shortId,
  );
  world.write(join(elsewhere, 'README.md'), '');
  world.env.BLOG = elsewhere;
  for (const line of [
    '--session ',
    'show ',
    'dismiss ',
    'archive --forget ',
    'search x --exclude ',
    'aaa',
    '--session=',
  ])
    expect(await tab(world, line), line).toEqual([tax, cart]);
  expect(await tab(world, '--all --session ')).toEqual([blog, tax, cart]);
  expect(await tab(world, `--exclude ${tax} --session `)).toEqual([cart]);
  expect(await tab(world, '--client codex --session ')).toEqual([]);
  expect(await tab(world, '--projects-dir ~/inbox show ')).toEqual([sent]);
  expect(await tab(world, `show ${cart}-`)).toEqual([expect.stringMatching(`^${cart}-1111`)]);
  for (const typed of ['~/my\\ blog', "'../my blog'", '"$BLOG"'])
    expect(await answer(world, 'zsh', '--project', typed, 'show', '')).toEqual([
      'words',
      expect.stringContaining(blog),
    ]);
});

test('an old session is found by the start of its id', async () => {
  const world = new World();
  world.session({ id: '7c6c3177-0000-4000-8000-000000000001' }).user('Fix the cart.').save();
  for (let count = 0; count < 25; count++) world.session().user('Add coupons.').save();
  expect(await tab(world, 'show ')).toHaveLength(20);
  expect(await tab(world, 'show 7')).toEqual(['7c6c3177']);
});

test('a title is one redacted line, and an id that would need quotes is not offered', async () => {
  const world = new World();
  const key = `ghp_${'aB3d'.repeat(9)}`;
  const { shortId } = world.session().user(`Push\twith \x1b[31m${key}\nfrom C:\\new`).save();
  const { path } = world.session().user('Odd name.').save();
  renameSync(path, join(path, '..', '$(id) a.jsonl'));
  const title = String.raw`4 days ago · Push with [redacted] from C:\new`;
  expect(await answer(world, 'fish', '--session=')).toEqual(['words', `--session=${shortId}\t${title}`]);
  expect(await answer(world, 'zsh', 'show', '')).toEqual(['words', `${shortId}:${title.replace('\\', '\\\\')}`]);
});

test('when reading is slow, the ids come without their titles', async () => {
  const world = new World();
  const { shortId } = world.session().user('Fix the cart.').save();
  let elapsed = 0;
  world.elapsed = () => (elapsed += 1000);
  expect(await answer(world, 'zsh', 'show', '')).toEqual(['words', `${shortId}:4 days ago`]);
});

test("the memory's documents are offered, and descriptions are in the user's language", async () => {
  const world = new World();
  await world.remember('Use UTC.', 'write', 'deploy');
  expect(await tab(world, 'memory read de')).toEqual(['decisions', 'deploy']);
  world.configure({ lang: 'ja' });
  expect(await answer(world, 'fish', 'sea')).toEqual(['words', expect.stringMatching(/^search\t.*検索/)]);
});

test('a mistake on the line or in the settings prints no error', async () => {
  const world = new World();
  world.write(join(world.home, '.tsuzuki', 'config.json'), '{');
  for (const line of ['--projects-dir nowhere show ', '--project nowhere show ', '--limit x --client y show '])
    expect(await tab(world, line)).toEqual([]);
});
