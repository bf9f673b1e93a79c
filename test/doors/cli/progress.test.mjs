import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const CLEARED_BAR = /^(?:\r\[#*\.*\] \d+% *)+\r +\r/;

function slowWorld() {
  const world = new World().repository();
  world.session().user('Add the total.').write('a.js', 'const total = 1;\n').reply('Done.').save();
  world.write('a.js', 'const total = 1;\n');
  let elapsed = 0;
  world.elapsed = () => 600 * elapsed++;
  return world;
}

test.each(['why a.js', 'recover a.js', 'recover --every-file --out ../out', 'export', 'archive'])(
  'a slow `%s` draws a bar on a terminal, and none in a pipe',
  async (line) => {
    const [piped, seen] = [slowWorld(), Object.assign(slowWorld(), { terminal: { columns: 80 } })];
    expect((await piped.run(...line.split(' '))).err).not.toContain('\r');
    const { out, err } = await seen.run(...line.split(' '));
    expect(err).toMatch(CLEARED_BAR);
    expect(out).not.toContain('\r');
  },
);

test('an error takes the place of the bar, and quick work draws none', async () => {
  const world = Object.assign(slowWorld(), { terminal: { columns: 80 } });
  expect((await world.run('recover', 'none.js')).err).toMatch(new RegExp(`${CLEARED_BAR.source}tsuzuki: `));
  world.elapsed = undefined;
  expect((await world.run('why', 'a.js')).err).toBe('');
});
