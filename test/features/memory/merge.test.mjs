import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decisionsIn } from '../../../src/features/memory/store/decisions.ts';
import { mergeTexts } from '../../../src/features/memory/store/merge.ts';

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
])('%s', (_, base, ours, theirs, merged, conflicts) => {
  expect(mergeTexts(text(base), text(ours), text(theirs))).toEqual({ text: text(merged), conflicts });
});

test('CRLF, a BOM and a missing last break are no changes', () => {
  expect(mergeTexts('a\nb', '\ufeffA\r\nb\r\n', 'a\nb\nc\n')).toEqual({ text: '\ufeffA\r\nb\r\nc\r\n', conflicts: 0 });
});

test.each([
  ['## A|status: S||X||## B|status: confirmed||b'],
  ['## A|状態：S||### Why||X||## B|status: confirmed||b'],
  ['X||status: S||b||status: confirmed'],
])('one side confirms what the other rewords: %s', (shape) => {
  const version = (status, words) => text(shape.replace('S', status).replace('X', words));
  const merged = mergeTexts(version('proposed', 'yen'), version('confirmed', 'yen'), version('proposed', 'won'));
  expect(decisionsIn(merged.text).map(({ status }) => status)).toEqual(['proposed', 'confirmed']);
  expect(merged).toEqual({ text: version('proposed', 'won'), conflicts: 1 });
});

test('no new line is lost, and nothing is confirmed that neither side confirmed', () => {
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
  const confirmed = (note) =>
    decisionsIn(note)
      .filter(({ status }) => status === 'confirmed')
      .map((entry) => `${entry.heading} ${entry.text}`.replace(/\s+/g, ' '));
  fc.assert(
    fc.property(lines, edits, edits, (base, ...changes) => {
      const sides = changes.map((some, side) =>
        some.reduce((all, [at, cut, added], n) => all.toSpliced(at, cut, ...added, `new ${side}${n}`), base),
      );
      const [old, ours, theirs] = [base, ...sides].map((all) => text(all.join('|')));
      const merged = mergeTexts(old, ours, theirs).text;
      for (const added of sides.flat().filter((one) => one.startsWith('new'))) expect(merged).toContain(added);
      for (const rule of confirmed(merged)) expect([ours, theirs].flatMap(confirmed)).toContain(rule);
    }),
    { numRuns: 1000 },
  );
});
