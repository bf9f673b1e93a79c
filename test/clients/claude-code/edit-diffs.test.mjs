import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

function scripted(content, diffOf) {
  const world = new World();
  const session = world.session().user('Tidy up.').write('a.js', content);
  const toolUseResult = { stdout: '', bashEditDiff: diffOf(session.file('a.js'), session.file('b.js')) };
  session.call('Bash', { command: 'sh fix.sh' }).result('', { toolUseResult }).reply('Done.').save();
  return world;
}

async function recovered(content, lines) {
  const count = (sign) => lines.filter((line) => line[0] === ' ' || line[0] === sign).length;
  const hunks = [{ oldStart: 1, oldLines: count('-'), newStart: 1, newLines: count('+'), lines }];
  const world = scripted(content, (filePath) => ({ files: [{ filePath, hunks }], changedFiles: [filePath] }));
  const file = JSON.parse((await world.run('recover', 'a.js', '--json')).out);
  return file.holes.length > 0 ? 'doubtful' : file.content;
}

test.each([
  ['a\nb', [' a', '-b', '+c'], 'a\nc'],
  ['a\nb\n', [' a', '-b', '+c'], 'a\nc\n'],
  ['a\nb', ['-a', '+c', ' b'], 'c\nb'],
  ['a\nb\n', [' a', '-b'], 'a\n'],
  ['a\nb\n', [' a', '-b', '+'], 'a\n\n'],
  ['a\r\nb\r\n', [' a\r', '-b\r', '+c\r'], 'a\r\nc\r\n'],
  ['a\nb', [' a', '-b', '\\ No newline at end of file', '+b'], 'a\nb\n'],
  ['a\nb\n', [' a', '-b', '+b'], 'doubtful'],
])('a file keeps its ending unless the diff marks another: %j, %j', async (content, lines, expected) => {
  expect(await recovered(content, lines)).toBe(expected);
});

test('files that are only named are still known to be gone', async () => {
  const names = (old, made) => ({ files: [], changedFiles: [old, made], createdFiles: [made], deletedFiles: [old] });
  const { files } = await scripted('a\n', names).json();
  expect(files.removed).toEqual([expect.stringMatching(/a\.js$/)]);
});
