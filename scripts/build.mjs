// Bundles src/ into dist/. Each file is renamed into place, so two builds may run at once.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { assemble } from './assemble.mjs';
import { WARM_UP_SESSIONS } from './warm-up.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');

/** The launcher checks dist/ against this list. */
const published = {};

function publish(name, content) {
  published[name] = { size: Buffer.byteLength(content), hash: createHash('sha256').update(content).digest('hex') };
  const draft = join(dist, `${name}.${process.pid}.tmp`);
  writeFileSync(draft, content);
  renameSync(draft, join(dist, name));
}

const SILENT_DEBUG = `const logger = (namespace) => Object.assign(() => {}, { namespace, extend: logger });
module.exports = Object.assign(logger, { formatters: {} });`;

// Modules that a dependency loads at once but never uses here. Loading them is a tenth of a briefing's time.
const STAND_INS = [
  ['commander', 'node:child_process', "exports.spawn = (...args) => require('node:child_process').spawn(...args);"],
  // Only link definitions need HTML's two thousand entities, and we write none.
  ['decode-named-character-reference', 'character-entities', 'exports.characterEntities = {};'],
  ['simple-git', 'debug', SILENT_DEBUG],
  ['@kwsites/file-exists', 'debug', SILENT_DEBUG],
];
const standIns = {
  name: 'stand-ins',
  setup(bundler) {
    for (const [dependency, module, contents] of STAND_INS) {
      const filter = new RegExp(`^${module}$`);
      bundler.onResolve({ filter }, ({ importer }) =>
        importer.split(/[\\/]/).join('/').includes(`/node_modules/${dependency}/`)
          ? { path: module, namespace: 'stand-in' }
          : undefined,
      );
      bundler.onLoad({ filter, namespace: 'stand-in' }, () => ({ contents }));
    }
  },
};

// Several modules that a briefing or a hook loads can hash, and few of those calls do.
const LAZY_CRYPTO = ['createHash', 'randomUUID']
  .map((name) => `export const ${name} = (...args) => require('node:crypto').${name}(...args);`)
  .join('\n');
const lazyCrypto = {
  name: 'lazy-crypto',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:crypto$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'lazy-crypto' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy-crypto' }, () => ({ contents: LAZY_CRYPTO }));
  },
};

const wat = {
  name: 'wat',
  setup: (bundler) => bundler.onLoad({ filter: /\.wat$/ }, async ({ path }) => ({ contents: await assemble(path) })),
};

function licences(inputs) {
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...packages].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
    const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `# ${name}\n\n${file ? readFileSync(join(root, folder, file), 'utf8') : license}\n`;
  });
}

const text = {
  name: 'text',
  setup: (bundler) =>
    bundler.onLoad({ filter: /doors[\\/]viewer[\\/].*\.(?:css|js)$/ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: 'text',
    })),
};

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  // jsonc-parser's other build loads its parts in a way that no bundler can follow.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  minify: !process.argv.includes('--readable'),
  supported: { 'dynamic-import': false },
  plugins: [standIns, wat, text],
  legalComments: 'none',
  metafile: true,
  write: false,
};

const bundles = await Promise.all([
  // This bundle is one function of `require`, in ASCII, which the launcher runs from cached bytecode.
  build({
    ...common,
    entryPoints: ['src/main.ts'],
    plugins: [...common.plugins, lazyCrypto],
    banner: { js: '(function (require, __filename) { const module = {};' },
    footer: { js: 'return module.exports; })' },
  }),
  build({ ...common, entryPoints: ['src/servers.ts'] }),
  build({ ...common, entryPoints: ['src/features/continue/prompts.ts'] }),
  build({ ...common, entryPoints: ['src/core/screen/screen.ts'] }),
]);
const [main, servers, prompts, screen] = bundles.map(({ outputFiles }) => outputFiles[0].text);

// esbuild escapes everything but regular expressions.
const source = main.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

// What one build has put in the cache is of no use to another.
const buildHash = createHash('sha256').update(source).update(servers).digest('hex');
const stamped = (bundle) => bundle.replace('TSUZUKI_BUILD_HASH', buildHash);

mkdirSync(dist, { recursive: true });
publish(
  'licenses.txt',
  licences([...bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs)), 'node_modules/node-sqlite3-wasm']).join(
    '\n',
  ),
);
publish('servers.cjs', stamped(servers));
publish('prompts.cjs', prompts);
publish('screen.cjs', screen);
// SQLite is loaded only where there is a database to read, so it stays out of the bundle.
const sqlite = 'node_modules/node-sqlite3-wasm/dist/node-sqlite3-wasm';
publish('node-sqlite3-wasm.cjs', readFileSync(join(root, `${sqlite}.js`)));
publish('node-sqlite3-wasm.wasm', readFileSync(join(root, `${sqlite}.wasm`)));
publish('warm-up.json', JSON.stringify(WARM_UP_SESSIONS));
publish('tsuzuki.js', stamped(source));
publish('files.json', JSON.stringify(published));
rmSync(join(dist, 'recompiled'), { force: true });
execFileSync(process.execPath, [join(root, 'scripts', 'compile.cjs')], { stdio: 'inherit' });
