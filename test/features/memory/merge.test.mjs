import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formIn, Server } from '../../support/server.mjs';
import { World } from '../../support/world.mjs';

/** A store whose document is edited in the viewer while it changes on the disk. */
async function editor() {
  const world = new World();
  world.session().user('Go.').save();
  const path = await world.remember('x', 'write', 'decisions');
  const server = await Server.start(world);
  const query = { project: world.cwd, name: 'decisions' };
  return {
    async merge(base, ours, theirs) {
      world.write(path, base);
      const form = formIn(await server.open('/memory/edit', query));
      world.write(path, theirs);
      const response = await server.open('/memory/edit', query, { ...form, text: ours });
      expect([303, 409]).toContain(response.status);
      if (response.status === 303) return { text: readFileSync(path, 'utf8'), conflicts: 0 };
      const review = formIn(response);
      // A draft that is under review would be offered again at the next edit.
      await server.open('/memory/edit', query, { ...review, discard: review.draft });
      return { text: review.text, conflicts: 1 };
    },
    async decisionsIn(note) {
      world.write(path, note);
      return (await world.json()).decisions;
    },
  };
}

// A bar stands for a line break.
const text = (lines) => (lines ? `${lines.replaceAll('|', '\n')}\n` : '');

test.each([
  ['new sections with a line in common', '## A|a', '## A|a||## B|x', '## A|a||## C|x', '## A|a||## B|x||## C|x', 0],
  ['list items', '- a', '- a|- b', '- a|- c', '- a|- b|- c', 0],
  ['a new section, and more of the last', '## A|a', '## A|a||## B|b', '## A|a||more', '## A|a||more||## B|b', 0],
  ['neighbouring lines', 'a|b', 'A|b', 'a|B', 'A|B', 0],
  ['a line added below a reworded one', 'a|b', 'a|B', 'a|b|c', 'a|B|c', 0],
  ['alternate lines', 'a|b|c', 'A|b|C', 'a|B|c', 'A|B|C', 0],
  ['one line reworded twice', 'a|b|c', 'a|x|c', 'a|y|c', 'a|x|y|c', 1],
  ['a line deleted and reworded', 'a|b|c', 'a|c', 'a|y|c', 'a|y|c', 1],
  ['a section deleted and added to', '## A|a||## B|b', '## A|a', '## A|a||## B|b|c', '## A|a||## B|b|c', 1],
  ['a section deleted, and another added', '## A|a||## B|b', '## A|a', '## A|a||## B|b||## C|c', '## A|a||## C|c', 0],
  ['a move and an edit', '## A|a||## B|b', '## A|x||## B|b', '## B|b||## A|a', '## B|b||## A|x', 0],
  ['two journals of a day', '', '# D||## 09:00 a|- x', '# D||## 09:00 b|- x', '# D||## 09:00 a|- x||## 09:00 b|- x', 0],
  ['code that opens alike', 'a', 'a||```|# x|```', 'a||```|# y|```', 'a||```|# x|```||```|# y|```', 0],
  ['one heading begun twice', '', '## A||x', '## A||y', '## A||x||y', 1],
])('%s', async (_, base, ours, theirs, merged, conflicts) => {
  const { merge } = await editor();
  expect(await merge(text(base), text(ours), text(theirs))).toEqual({ text: text(merged), conflicts });
});

test('CRLF, a BOM and a missing last break are no changes', async () => {
  const { merge } = await editor();
  expect(await merge('a\nb', 'a\nb\nc\n', '\ufeffA\r\nb\r\n')).toEqual({ text: '\ufeffA\r\nb\r\nc\r\n', conflicts: 0 });
});

test.each([
  ['## A|status: S||X||## B|status: confirmed||b'],
  ['## A|状態：S||### Why||X||## B|status: confirmed||b'],
  ['X||status: S||b||status: confirmed'],
])('one side confirms what the other rewords: %s', async (shape) => {
  const { merge, decisionsIn } = await editor();
  const version = (status, words) => text(shape.replace('S', status).replace('X', words));
  const merged = await merge(version('proposed', 'yen'), version('confirmed', 'yen'), version('proposed', 'won'));
  expect((await decisionsIn(merged.text)).map(({ status }) => status)).toEqual(['proposed', 'confirmed']);
  expect(merged).toEqual({ text: version('proposed', 'won'), conflicts: 1 });
});

test('no new line is lost, and nothing is confirmed that neither side confirmed', async () => {
  const { merge, decisionsIn } = await editor();
  const line = fc.constantFrom(
    '',
    '',
    '# T',
    '## A',
    '## B',
    '### C',
    '```',
    'status: confirmed',
    'status: proposed',
    ...'abcdef',
  );
  const lines = fc.array(line, { maxLength: 12 });
  const edits = fc.array(fc.tuple(fc.nat(12), fc.nat(2), fc.array(line, { maxLength: 3 })), { maxLength: 3 });
  const confirmed = async (note) =>
    (await decisionsIn(note))
      .filter(({ status }) => status === 'confirmed')
      .map((entry) => `${entry.heading} ${entry.text}`.replace(/\s+/g, ' '));
  await fc.assert(
    fc.asyncProperty(lines, edits, edits, async (base, ...changes) => {
      const sides = changes.map((some, side) =>
        some.reduce((all, [at, cut, added], n) => all.toSpliced(at, cut, ...added, `new ${side}${n}`), base),
      );
      const [old, ours, theirs] = [base, ...sides].map((all) => text(all.join('|')));
      const merged = (await merge(old, ours, theirs)).text;
      for (const added of sides.flat().filter((one) => one.startsWith('new'))) expect(merged).toContain(added);
      for (const rule of await confirmed(merged))
        expect([...(await confirmed(ours)), ...(await confirmed(theirs))]).toContain(rule);
    }),
    { seed: 1, numRuns: 200 },
  );
});
