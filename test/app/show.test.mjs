import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { refsIn, suggested, World } from '../support/world.mjs';

test('a long record comes in pages that add up to it', async () => {
  const world = new World();
  const text = Array.from({ length: 300 }, (_, line) => `${line} 行目: \`\`\` ghp_${'a1'.repeat(18)}`).join('\n');
  world.session().user(text).save();
  const pieces = [];
  let argv = ['show', (await world.json()).requests[0].ref, '--budget', '1500', '--no-redact', '--lang', 'ja'];
  while (argv) {
    const page = await world.text(...argv);
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(1500);
    pieces.push(fromMarkdown(page).children.find(({ type }) => type === 'code').value);
    argv = suggested(page);
  }
  expect(pieces.length).toBeGreaterThan(5);
  expect(pieces.join('\n')).toBe(text);
});

test('a ref resolves from any directory, as it is copied', async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  const [ref] = refsIn(await world.text());
  world.cwd = world.home;
  expect(await world.text('show', `[${ref.toUpperCase().replace(':', '：')}]`)).toContain('Fix the total.');
});

test('the briefing of a transcript outside the data folder says how to read its refs', async () => {
  const world = new World();
  const { path } = world.session({ folder: world.home }).user('Fix the total.').save();
  const briefing = await world.text('--session', path);
  const argv = suggested(briefing).map((word) => (word === 'REF' ? refsIn(briefing)[0] : word));
  expect(await world.text(...argv)).toContain('Fix the total.');
});

test('a ref to nothing, or a page past the end, is a clear error', async () => {
  const world = new World();
  const { shortId } = world.session().user('Fix the total.').save();
  expect(await world.run('show', `${shortId}:5`)).toMatchObject({ code: 1, err: expect.stringContaining('no record') });
  expect(await world.run('show', `${shortId}:0`, '--page', '2')).toMatchObject({
    code: 1,
    err: expect.stringContaining('no page 2'),
  });
});
