// For a longer run on other seeds: WHY_SEEDS=1000-1300 npx vitest run test/features/why/histories
import { expect, test } from 'vitest';
import { History } from '../../support/history.mjs';
import { World } from '../../support/world.mjs';

const [FIRST, LAST] = (process.env.WHY_SEEDS ?? '1-8').split('-').map(Number);

async function namedIn(world, path) {
  const { code, out, err } = await world.run('why', path, '--json');
  expect(code === 0 ? err : code).toBe(code === 0 ? '' : 1);
  const named = [];
  for (const { sessionId, request, files } of code === 0 ? JSON.parse(out).hits : [])
    for (const [first, last] of files[0].lines)
      for (let line = first; line <= last; line++) named[line - 1] = { sessionId, request };
  return named;
}

test('on histories with known authors, 95% of lines are right and none names a wrong session', {
  timeout: 3_600_000,
}, async () => {
  const tally = { lines: 0, right: 0, bySessions: 0, found: 0 };
  const wrong = [];
  for (let seed = FIRST; seed <= LAST; seed++) {
    const world = new World();
    const { files } = new History(world, seed, { git: seed % 5 > 0, scripts: seed % 2 > 0 }).play(20);
    for (const [path, lines] of files) {
      const named = await namedIn(world, path);
      for (const [index, { text, author }] of lines.entries()) {
        const isRight = named[index]?.request === author?.request && named[index]?.sessionId === author?.sessionId;
        tally.lines++;
        if (isRight) tally.right++;
        if (author) tally.bySessions++;
        if (author && isRight) tally.found++;
        if (named[index] && named[index].sessionId !== author?.sessionId)
          wrong.push(`seed ${seed} ${path}:${index + 1} ${text}: ${named[index].request}, not ${author?.request}`);
      }
    }
  }
  if (process.env.WHY_SEEDS) console.info({ ...tally, wrong: wrong.length });
  expect(wrong).toEqual([]);
  expect(tally.right / tally.lines).toBeGreaterThanOrEqual(0.95);
});
