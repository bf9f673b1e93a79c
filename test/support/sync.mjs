import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { World } from './world.mjs';

/** Two machines whose memory folders are clones of one repository. The second has its project in `folder`. */
export function pair(folder = 'shop') {
  const worlds = [new World(), new World()];
  worlds[1].cwd = dirname(worlds[1].write(`../${folder}/README.md`, ''));
  const bare = join(worlds[0].home, 'memory.git');
  worlds[0].git('init', '-q', '--bare', '-b', 'main', bare);
  for (const world of worlds) {
    world.memory = join(world.home, '.tsuzuki', 'memory');
    world.repository().git('clone', '-q', bare, world.memory);
  }
  return [...worlds, bare];
}

export function sync(...worlds) {
  const results = worlds.map((world) => world.spawn(['memory', 'sync']));
  expect(results).toMatchObject(worlds.map(() => ({ code: 0, err: '' })));
  return results.at(-1).out;
}

export const read = (world, name) => world.text('memory', 'read', name);
