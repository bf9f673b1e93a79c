// Prints the table of docs/reference/performance.md. To add a row, add it to rows.mjs.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Inputs } from './inputs.mjs';
import { fastestResults, isInstalled } from './measure.mjs';
import { rowsOf } from './rows.mjs';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const USAGE = `Usage: npm run bench -- FOLDER [--release DIR] [--size MB] [--huge] [--only TEXT]
  FOLDER     holds sessions of Claude Code, and perhaps of Codex, at any depth
  --release  another built checkout, to compare every row with
  --size     the size of a whole history (default: 400)
  --huge     adds the 1 GB row
  --only     runs only the rows whose name has this text`;

async function main() {
  const { values: options, positionals: folders } = parseArgs({
    allowPositionals: true,
    options: {
      release: { type: 'string' },
      size: { type: 'string', default: '400' },
      huge: { type: 'boolean' },
      only: { type: 'string', default: '' },
    },
  });
  if (folders.length !== 1 || !(Number(options.size) > 0)) throw new Error(USAGE);
  // npm runs a script in the package's folder.
  const typed = (path) => path && resolve(process.env.INIT_CWD ?? '.', path);
  const scratch = mkdtempSync(join(tmpdir(), 'tsuzuki-bench-'));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  process.on('SIGINT', () => process.exit(130));
  const rows = rowsOf(new Inputs(typed(folders[0]), scratch), Number(options.size)).filter(
    ({ work, isHuge }) => (options.huge || !isHuge) && work.toLowerCase().includes(options.only.toLowerCase()),
  );
  if (rows.length === 0) throw new Error(`No row has "${options.only}" in its name.\n${USAGE}`);

  console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  const columns = ['Work', 'First time', 'Again', 'In times', 'Memory'];
  if (options.release) columns.push('In times the other build');
  printRow(columns);
  printRow(columns.map(() => '---'));
  for (const row of rows) {
    printRow([row.work, ...(await measured(row, typed(options.release)))]);
    // Lets Ctrl-C be heard.
    await new Promise(setImmediate);
  }
}

/** A row's cells. Each pair of ratios is for the first time and for the next. */
async function measured({ runs, against, showsMemory }, release) {
  const calls = runs();
  if (calls.length === 0) return ['no such session in the folder'];
  const madeWith = (root, rest) =>
    calls.map((call) => {
      return { ...call, ...rest, command: [process.execPath, join(root, 'scripts', 'tsuzuki.cjs'), ...call.args] };
    });
  const yardsticks = calls.map((call) => ({ home: call.home, cwd: call.cwd, command: against.commandFor(call) }));
  // A cold run comes just before the warm one, and leaves it the cache.
  const groups = [
    release ? madeWith(release) : [],
    madeWith(ROOT, { isCold: true, showsMemory }),
    madeWith(ROOT),
    yardsticks.filter(({ command }) => isInstalled(command[0])),
  ];
  const all = await fastestResults(groups.flat());
  const results = groups.map(({ length }) => all.splice(0, length));
  const [other, cold, warm, yardstick] = results.map((group) => meanOf(group, 'milliseconds'));
  const ratiosTo = (time) => [cold, warm].map((own) => (own / time).toFixed(own < time ? 2 : 1)).join(', ');
  return [
    `${cold.toFixed(0)} ms`,
    `${warm.toFixed(0)} ms`,
    yardstick ? `${against.name}: ${ratiosTo(yardstick)}` : `${against.name} is not installed`,
    showsMemory ? `${meanOf(results[1], 'megabytes').toFixed(0)} MB` : '',
    ...(release ? [`${other.toFixed(0)} ms: ${ratiosTo(other)}`] : []),
  ];
}

const meanOf = (results, key) => results.reduce((sum, result) => sum + result[key], 0) / results.length;
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
