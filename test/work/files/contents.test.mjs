// What a file held, going by the record.
import { expect, test } from 'vitest';
import { item, rollout, sent, start } from '../../support/rollout.mjs';
import { ESC, PROJECT, worldOf } from '../../support/sessions.mjs';
import { World } from '../../support/world.mjs';

/** Each of these gives a world a session that was cut off in a change to Cart.js. */
const cutOffIn = (name, input) => (world, known) => {
  const session = world.session().user('Fix the total.');
  if (known !== undefined) session.write('Cart.js', known);
  session.call(name, { file_path: session.file('Cart.js'), ...input }).save();
};
const replacing = (...pairs) =>
  cutOffIn('MultiEdit', { edits: pairs.map(([old_string, new_string]) => ({ old_string, new_string })) });
const opaque = cutOffIn('Edit', {});
const deleting = (world) => {
  const input = '*** Begin Patch\n*** Delete File: Cart.js\n*** End Patch';
  rollout(world, [
    start(),
    sent('Fix the total.'),
    item('custom_tool_call', { name: 'apply_patch', call_id: 'c1', input }),
  ]);
};

test.each([
  ['a deletion with no file', deleting, null, undefined, 'applied'],
  ['a deletion with the file there', deleting, '', undefined, 'not_applied'],
  ['a change that is no text', opaque, 'new', 'old', 'unknown'],
  ['the same, in a file that is as it was', opaque, 'old', '\ufeffold', 'not_applied'],
  ['an edit that makes a file, with none', replacing(['', 'total']), null, undefined, 'not_applied'],
  ['the same, with its text there', replacing(['', 'total']), 'total', ' \n', 'applied'],
  ['the same, with more there', replacing(['', 'total']), 'total + tax', undefined, 'unknown'],
  ['the same, over a file that had text', replacing(['', 'total']), 'total', 'old', 'unknown'],
  ['two edits that are both there', replacing(['one', 'uno!'], ['two', 'dos!']), 'uno! dos!', undefined, 'applied'],
  ['two edits, of which one is there', replacing(['one', 'uno!'], ['two', 'dos!']), 'uno! two', undefined, 'unknown'],
  ['a new text too short to tell', replacing(['one', '  }  ']), 'a  }  b', undefined, 'unknown'],
  ['a new text that was there before', replacing(['one', 'total']), 'total!', 'one total', 'unknown'],
  ['a new text that is part of the old', replacing(['total + 1', 'total']), 'total + 1', undefined, 'not_applied'],
])('on disk: %s', async (_, change, disk, known, verdict) => {
  const world = new World();
  change(world, known);
  if (disk !== null) world.write('Cart.js', disk);
  expect((await world.json()).openCalls).toMatchObject([{ onDisk: verdict }]);
});

async function recovered(work) {
  const world = worldOf((session) => work(session.write('Cart.js', 'one\ntwo\n')));
  const { out } = await world.run('recover', `${PROJECT}/Cart.js`, '--all', '--json');
  const { content, holes } = JSON.parse(out);
  return [content, ...holes.map(({ cause }) => cause)];
}
const WRITTEN = 'one\ntwo\n';
const editedWith = (s, toolUseResult) => s.beginEdit('Cart.js', 'one', '1').result('Updated.', { toolUseResult });

test.each([
  ['an edit that was stopped', (s) => s.beginEdit('Cart.js', 'one', '1').result(ESC), [WRITTEN, 'cut_off']],
  ['a read that was cut off', (s) => s.call('Read', { file_path: s.file('Cart.js') }), [WRITTEN]],
  ['a command that failed', (s) => s.bash('black Cart.js; make', 'No.', true), [WRITTEN, 'command']],
  ['a command and a whole read', (s) => s.bash('black Cart.js', '').read('Cart.js', 'new'), ['new']],
  ['a command and a write', (s) => s.bash('black Cart.js', '').write('Cart.js', 'new'), ['new']],
  ['a part that fits', (s) => s.read('Cart.js', WRITTEN, 2), [WRITTEN]],
  ['a read that hides CRLF', (s) => s.write('Cart.js', 'a\r\n').read('Cart.js', 'a\n'), ['a\r\n']],
  ['a read that was cut', (s) => s.read('Cart.js', 'x'.repeat(2000)), [WRITTEN, 'differs']],
  ['a part that was cut', (s) => s.read('Cart.js', `a\n${'x'.repeat(2000)}`, 2), [WRITTEN, 'differs']],
  ['an edit that records what it found', (s) => editedWith(s, { originalFile: 'one!' }), ['1!']],
  [
    'an edit that the user altered',
    (s) => editedWith(s, { originalFile: WRITTEN, userModified: true }),
    ['1\ntwo\n', 'altered'],
  ],
  ['an edit of a later line', (s) => s.edit('Cart.js', 'two', '$&\r\n'), ['one\n$&\r\n\n']],
])('a written file is recovered after %s', async (_, work, expected) => {
  expect(await recovered(work)).toEqual(expected);
});

test.each([
  ['date >Cart.js', true],
  ['echo x >  "my dir/Cart.js"', false],
  ["date > './Cart.js'", true],
  ['perl -w -pi -e x Cart.js', true],
  ['eslint --fix Cart.js', true],
  ['git checkout v1 -- Cart.js', true],
  [`node -e "fs.writeFileSync('Cart.js', x)"`, true],
  [`python -c "open('Cart.js', 'w').write(x)"`, true],
  ['cat Cart.js > copy', false],
  ['sed -n 1p Cart.js | grep -i x', false],
  ['black tax.js', true],
])('`%s` may have rewritten the file: %s', async (command, may) => {
  expect(await recovered((s) => s.bash(command, ''))).toEqual(may ? [WRITTEN, 'command'] : [WRITTEN]);
});
