import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/world.mjs';

const ROWS = ['main.ts', 'servers.ts', 'doors', 'features', 'work', 'session', 'clients', 'core'];

/** Every import in a folder's files, types and lazy ones too. `to` is the imported file, if it is one of the project's. */
function importsIn(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .filter((path) => /\.(?:ts|mjs)$/.test(path) && !path.includes('node_modules'))
    .flatMap((path) => {
      const from = posix.join(folder, path.replaceAll('\\', '/'));
      const names = readFileSync(join(ROOT, from), 'utf8').matchAll(
        /^(?:import|export|\}).* from '(.+)';$|import\(\s*'(.+?)'/gm,
      );
      return [...names].map(([, plain, name = plain]) => ({
        from,
        name,
        to: name.startsWith('.') ? posix.join(from, '..', name) : '',
      }));
    });
}

const imports = importsIn('src');
const inner = imports.filter(({ to }) => to.startsWith('src/'));
const rowOf = (path) => ROWS.indexOf(path.split('/')[1]);
const featureOf = (path) => /^src\/features\/([^/]+)/.exec(path)?.[1];
const crossing = inner.filter(({ from, to }) => featureOf(from) && featureOf(to) && featureOf(from) !== featureOf(to));

/** What is left once everything that imports nothing, or that nothing imports, is taken away again and again. */
function inCircles(edges) {
  const [sources, targets] = [new Set(edges.map(({ from }) => from)), new Set(edges.map(({ to }) => to))];
  const left = edges.filter(({ from, to }) => sources.has(to) && targets.has(from));
  return left.length === edges.length ? left : inCircles(left);
}

test('a folder imports only from the rows below its own', () => {
  expect(inner.length).toBeGreaterThan(1000);
  expect(inner.filter(({ from, to }) => rowOf(from) < 0 || rowOf(to) < rowOf(from))).toEqual([]);
});

test("a feature uses another only through that one's index", () => {
  expect(crossing.length).toBeGreaterThan(0);
  expect(crossing.filter(({ to }) => to !== `src/features/${featureOf(to)}/index.ts`)).toEqual([]);
});

test('no files import each other in a circle, and no features do', () => {
  expect(inCircles(inner)).toEqual([]);
  expect(inCircles(crossing.map(({ from, to }) => ({ from: featureOf(from), to: featureOf(to) })))).toEqual([]);
});

test('only core/git loads the git library', () => {
  const users = imports.filter(({ name }) => name === 'simple-git').map(({ from }) => posix.dirname(from));
  expect([...new Set(users)]).toEqual(['src/core/git']);
});

test('tests reach the source only through main', () => {
  expect(importsIn('test').filter(({ to }) => to.startsWith('src/') && to !== 'src/main.ts')).toEqual([]);
});
