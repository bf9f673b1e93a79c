// Holds the manual to the product: its links, its examples, and the names that users' programs rely on.
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, test } from 'vitest';
import { ROOT, World } from './support/world.mjs';

const read = (path) => readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');
const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(join(ROOT, path)).isFile());
const pagesIn = (folder) => filesIn(folder).filter((path) => path.endsWith('.md'));

const MANUAL = pagesIn('docs');
const READMES = ['README.md', 'README.ja.md'];
const OTHERS = ['CONTRIBUTING.md', 'CHANGELOG.md', 'fixtures/README.md', 'fixtures/runners/README.md'];

const descendantsOf = (node) => [node, ...(node.children ?? []).flatMap(descendantsOf)];
const nodesOf = (page, ...types) => descendantsOf(fromMarkdown(read(page))).filter(({ type }) => types.includes(type));

/** The anchor that GitHub gives a heading. */
function anchorOf(heading) {
  const text = descendantsOf(heading).map(({ value = '' }) => value);
  return text
    .join('')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');
}

function leadsSomewhere(page, url) {
  const [path, anchor] = decodeURI(url).split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!statSync(join(ROOT, target), { throwIfNoEntry: false })) return false;
  return !anchor || nodesOf(target, 'heading').map(anchorOf).includes(anchor);
}

test.each([...MANUAL, ...pagesIn('references'), ...READMES, ...OTHERS])('the links of %s lead somewhere', (page) => {
  const urls = nodesOf(page, 'link', 'image').map(({ url }) => url);
  expect(urls.filter((url) => !url.startsWith('https:') && !leadsSomewhere(page, url))).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const linked = nodesOf('README.md', 'link').map(({ url }) => join(url));
  expect(MANUAL.filter((page) => !linked.includes(page))).toEqual([]);
});

test('`tsuzuki reference` serves every page of references/', async () => {
  const world = new World();
  const names = (await world.text('reference')).trim().split('\n');
  expect(names.map((name) => join('references', `${name}.md`)).sort()).toEqual(pagesIn('references').sort());
  for (const name of names) expect(await world.text('reference', name)).toMatch(/^# /);
});

describe('the reference has every name', () => {
  const surface = read('test/surface.txt').split('\n');
  const missingFrom = (page, names) => {
    const known = new Set(read(`docs/reference/${page}.md`).match(/[\w-]+/g));
    expect(names.length).toBeGreaterThan(0);
    return [...new Set(names)].filter((name) => !known.has(name));
  };

  test.each([
    ['cli', 'commands', /(?<= )[a-z-][\w-]*/g],
    ['mcp', 'commands', /(?<= )\w+/g],
    ['route', 'commands', /(?<=[/?&])[\w-]+/g],
    ['json', 'json', /(?<=` \S*\.)\w+/g],
  ])('of %s', (kind, page, pattern) => {
    // The doctor's `config` holds the settings, which have a page of their own.
    const lines = surface.filter((line) => line.startsWith(`${kind} `) && !line.includes(' .config.'));
    const names = lines.flatMap((line) => line.match(pattern) ?? []);
    expect(missingFrom(page, names)).toEqual([]);
  });

  test('of a setting', async () => {
    const keysOf = (object) =>
      Object.entries(object).flatMap(([key, value]) => [key, ...(typeof value === 'object' ? keysOf(value) : [])]);
    expect(missingFrom('configuration', keysOf((await new World().json('doctor')).config))).toEqual([]);
  });
});

/** The sample's sessions in a checkout as they left it. `moved` rewrites the manual's paths and refs for that place. */
function sampleWorld() {
  const world = new World();
  world.cwd = join(world.home, 'shop-api');
  // With the command on the PATH, tsuzuki suggests it by name.
  world.env.PATH = [join(world.home, 'bin'), process.env.PATH].join(delimiter);
  chmodSync(world.write('../bin/tsuzuki', ''), 0o755);
  world.now = Date.UTC(2026, 11, 25, 13);
  const atHome = (text) => text.replaceAll('/home/dev', world.home);
  const refs = new Map();
  const sample = 'fixtures/sample/projects/-home-dev-shop-api';
  for (const path of filesIn(sample)) {
    world.write(join(world.folderOf(world.cwd), path.slice(sample.length)), atHome(read(path)));
    // A ref holds a byte offset, which the longer paths move.
    const id = /(\w{8})(?:-[\w-]{27})?\.jsonl$/.exec(path)?.[1];
    let [recorded, here] = [0, 0];
    for (const line of read(path).split(/(?<=\n)/)) {
      refs.set(`${id}:${recorded.toString(36)}`, `${id}:${here.toString(36)}`);
      recorded += Buffer.byteLength(line);
      here += Buffer.byteLength(atHome(line));
    }
  }
  // As the last session read it. The earlier sessions' edit of it is gone.
  world.write(
    'src/cart.js',
    'export function total(items) {\n  return items.reduce((sum, i) => sum + i.price, 0);\n}\n',
  );
  world.repository({});
  world.write('src/tax.js', 'export const TAX = 0.1;\n');
  return { world, moved: (text) => atHome(text).replace(/\b\w{8}:\w+/g, (ref) => refs.get(ref) ?? ref) };
}

const examplesOf = (page) =>
  nodesOf(page, 'code')
    .filter(({ lang }) => lang === 'console')
    .flatMap(({ value }) => value.split(/^\$ tsuzuki ?/m).slice(1));

/** `…` stands for any text, and a time for any other, as it depends on the zone. */
function patternOf(output) {
  const escaped = output.trimEnd().replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const anyTime = escaped.replace(/2026-12-25 \d\d:\d\d/g, '.+');
  return new RegExp(`^${anyTime.replace(/\n?…\n?/g, '[^]*')}\n$`);
}

// The manual's paths are those of POSIX.
describe.skipIf(process.platform === 'win32')('the examples print what they show', () => {
  test.each(MANUAL.filter((page) => examplesOf(page).length > 0))('in %s', async (page) => {
    const { world, moved } = sampleWorld();
    for (const example of examplesOf(page)) {
      const [line, ...output] = moved(example).split('\n');
      const argv = (line.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", ''));
      expect(await world.text(...argv)).toMatch(patternOf(output.join('\n')));
    }
  });
});
