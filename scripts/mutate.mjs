// Runs a seeded sample of Stryker's mutants of a folder, and prints the score and each survivor.
//   node scripts/mutate.mjs src/clients --sample 100 --seed 1 [--tests GLOB]... [--only N,N]
// The tests are those of the folder (test/features/log for src/features/log), unless --tests names others.
// --only runs some of a sample again.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setPriority, tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import spawn from 'cross-spawn';

const root = fileURLToPath(new URL('..', import.meta.url));
// Stryker is large, and a plugin's size is limited, so it is no dependency.
const tools = join(root, 'node_modules', '.cache', 'stryker');
const toolPath = (name) => createRequire(join(tools, 'package.json')).resolve(`@stryker-mutator/${name}`);
const tool = (name) => import(pathToFileURL(toolPath(name)));

/** A mutant of a constant costs a run of every test. So quick tests go first, and the others see only what is left. */
const ROUNDS = {
  clients: [
    ...['claude-code', 'codex', 'opencode'].map((name) => ({
      only: new RegExp(`^src/clients/${name}/`),
      tests: [`test/clients/${name}/*.test.mjs`],
    })),
    { only: /^src\/clients\/[^/]+$/, tests: ['test/clients/*/*.test.mjs'] },
    { tests: ['test/clients/*.test.mjs', 'test/clients/shared/*.test.mjs'] },
  ],
};

/** test/ is laid out like src/. A folder with no tests of its own has those of the nearest folder above it. */
function testsOf(folder) {
  let own = join('test', relative('src', folder));
  while (!existsSync(own)) own = dirname(own);
  return `${own.replaceAll('\\', '/')}/**/*.test.mjs`;
}

const isKilled = ({ status }) => status === 'Killed' || status === 'Timeout';

function install() {
  if (existsSync(join(tools, 'package-lock.json'))) return;
  const packages = ['core', 'vitest-runner'].map((name) => `@stryker-mutator/${name}@9`);
  const flags = ['--prefix', tools, '--legacy-peer-deps', '--ignore-scripts', '--no-audit', '--no-fund'];
  mkdirSync(tools, { recursive: true });
  if (spawn.sync('npm', ['install', ...flags, ...packages], { stdio: 'inherit' }).status !== 0) process.exit(1);
}

/** Every mutant of the folder. A key does not depend on lines, so a sample outlasts edits around it. */
async function mutantsOf(folder) {
  const { Instrumenter } = await tool('instrumenter');
  const instrumenter = new Instrumenter({ info() {}, debug() {}, warn() {}, isDebugEnabled: () => false });
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
  const all = [];
  for (const name of names.sort().map((name) => relative(root, join(folder, name)).replaceAll('\\', '/'))) {
    const content = readFileSync(name, 'utf8');
    const lines = content.split('\n');
    const options = { plugins: null, excludedMutations: [], ignorers: [] };
    const seen = new Map();
    for (const mutant of (await instrumenter.instrument([{ name, content, mutate: true }], options)).mutants) {
      const { start, end } = mutant.location;
      const original = lines[start.line].slice(start.column, start.line === end.line ? end.column : undefined);
      const text = [name, original, mutant.replacement].join('\n');
      seen.set(text, (seen.get(text) ?? 0) + 1);
      const range = `${name}:${start.line + 1}:${start.column}-${end.line + 1}:${end.column}`;
      all.push({ range, original, replacement: mutant.replacement, key: `${text}\n${seen.get(text)}` });
    }
  }
  return all;
}

function draw(mutants, size, seed) {
  return mutants
    .map((mutant) => ({ ...mutant, lot: createHash('sha256').update(`${seed}\n${mutant.key}`).digest('hex') }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .slice(0, size);
}

/** Stryker takes every mutant inside a range, so a checker turns away those that were not drawn. */
function checker(sample) {
  return `const drawn = new Set(${JSON.stringify(sample.map(({ range, replacement }) => range + replacement))});
    const isDrawn = ({ fileName, location: { start, end }, replacement }) => drawn.has(
      fileName.slice(${root.length}).replaceAll('\\\\', '/') +
      \`:\${start.line + 1}:\${start.column}-\${end.line + 1}:\${end.column}\${replacement}\`);
    const check = async (mutants) => Object.fromEntries(
      mutants.map((mutant) => [mutant.id, isDrawn(mutant) ? { status: 'passed' } : { status: 'compileError' }]));
    export const strykerPlugins = [{ kind: 'Checker', name: 'sample', value: { async init() {}, check } }];`;
}

/** The project's settings, with no build, and with the source in place of the bundle, which holds no mutant. */
function vitestConfig(include, setupFiles) {
  const exclude = ['test/e2e/**', '**/properties.test.mjs'];
  return `import base from ${JSON.stringify(join(root, 'vitest.config.mjs'))};
    const test = ${JSON.stringify({ include, exclude, setupFiles, globalSetup: [], alias: [] })};
    export default { ...base, test: { ...base.test, ...test } };`;
}

/** Stryker would try a constant of a module that is loaded late only against the test that loaded it. */
function preload(sample) {
  const names = [...new Set(sample.map(({ range }) => range.split(':')[0]))];
  return `for (const name of ${JSON.stringify(names)}) await import(process.cwd() + '/' + name);`;
}

/** Gives each mutant its `status`. */
async function run(sample, tests, scratch) {
  const { Stryker } = await tool('core');
  writeFileSync(join(scratch, 'checker.mjs'), checker(sample));
  writeFileSync(join(scratch, 'vitest.config.mjs'), vitestConfig(tests, [join(scratch, 'preload.mjs')]));
  writeFileSync(join(scratch, 'preload.mjs'), preload(sample));
  // A mutant may look for transcripts anywhere, so it gets an empty home.
  Object.assign(process.env, { HOME: scratch, USERPROFILE: scratch });
  const results = await new Stryker({
    mutate: [...new Set(sample.map(({ range }) => range))],
    plugins: [toolPath('vitest-runner'), join(scratch, 'checker.mjs')],
    checkers: ['sample'],
    testRunner: 'vitest',
    vitest: { configFile: join(scratch, 'vitest.config.mjs'), related: false },
    // Stryker cannot read a tsconfig with TypeScript 7.
    tsconfigFile: 'missing.json',
    tempDirName: join(scratch, 'stryker'),
    disableTypeChecks: false,
    concurrency: 1,
    // A busy machine must not turn a survivor into a time-out.
    timeoutMS: 60_000,
    dryRunTimeoutMinutes: 30,
    reporters: ['progress-append-only'],
    logLevel: 'error',
  }).runMutationTest();
  for (const mutant of sample) {
    const { status } = results.find(({ fileName, location: { start, end }, replacement }) => {
      const name = relative(root, fileName).replaceAll('\\', '/');
      const range = `${name}:${start.line}:${start.column - 1}-${end.line}:${end.column - 1}`;
      return range === mutant.range && replacement === mutant.replacement;
    });
    mutant.status = status;
  }
}

function describe({ number, status, range, original, replacement }) {
  const brief = (code) => code.replace(/\s+/g, ' ').slice(0, 160);
  console.log(`${number}. ${status} ${range}\n  - ${brief(original)}\n  + ${brief(replacement)}`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
    tests: { type: 'string', multiple: true },
    only: { type: 'string' },
  },
});
if (positionals.length !== 1) throw new Error('Name one folder, such as src/clients.');
const folder = resolve(positionals[0]);
process.chdir(root);
setPriority(10);
install();
// Some tests need what only a build makes, such as SQLite.
execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });

const all = await mutantsOf(folder);
const sample = draw(all, Number(values.sample), values.seed)
  .map((mutant, index) => ({ ...mutant, number: index + 1 }))
  .filter(({ number }) => values.only?.split(',').includes(String(number)) ?? true);
const ownRounds = ROUNDS[relative('src', folder)] ?? [{ tests: [testsOf(folder)] }];
for (const { only = /./, tests } of values.tests ? [{ tests: values.tests }] : ownRounds) {
  const left = () => sample.filter((mutant) => !isKilled(mutant) && only.test(mutant.range));
  if (left().length === 0) continue;
  const scratch = mkdtempSync(join(tmpdir(), 'tsuzuki-mutate-'));
  await run(left(), tests, scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
  console.log(`Left by ${tests.join(' ')}:`);
  for (const mutant of left()) describe(mutant);
}

const killed = sample.filter(isKilled);
const timeouts = killed.filter(({ status }) => status === 'Timeout').length;
console.log(
  `Seed ${values.seed}: ${killed.length} of ${sample.length} killed (${Math.round((100 * killed.length) / sample.length)}%), ` +
    `${timeouts} of them by time-out. ${positionals[0]} has ${all.length} mutants.`,
);
