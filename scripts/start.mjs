// `npm start`: briefs the user's latest session of any project, or the sample if they have none.
import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './packages.mjs';

const SAMPLE = ['--projects-dir', join(root, 'fixtures', 'sample', 'projects'), '--session', 'b793a86f'];

function tsuzuki(args, stdio) {
  const launcher = join(root, 'scripts', 'tsuzuki.cjs');
  return spawnSync(process.execPath, [launcher, ...args], { cwd: process.env.INIT_CWD, stdio }).status ?? 2;
}

function withScope(args) {
  const namesCommand = args.length > 0 && !args[0].startsWith('-');
  if (namesCommand || args.some((arg) => /^--(?:project|session)(?:=|$)/.test(arg))) return args;
  const choosesWork = args.some((arg) => /^(?:--(?:list|query|client|projects-dir|help|version)|-[hV])\b/.test(arg));
  if (choosesWork || tsuzuki(['--list', '--all', '--limit', '1'], 'ignore') === 0) return ['--all', ...args];
  console.error('\nWith no session of yours to show, this is the bundled sample.');
  console.error('表示できるセッションがないため、同梱のサンプルを表示します。\n');
  return [...SAMPLE, ...args.filter((arg) => arg !== '--all')];
}

/** The launcher builds only where there is no build, so one that a pull has outdated must go. */
function dropOutdatedBuild() {
  const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(join(root, 'src'), { recursive: true }).map((name) => join('src', name));
  const bundle = join('dist', 'tsuzuki.js');
  const built = changed(bundle);
  if ([...sources, 'package-lock.json'].some((path) => changed(path) > built))
    rmSync(join(root, bundle), { force: true });
}

dropOutdatedBuild();
// The first call fetches and builds, and says so.
const setUp = tsuzuki(['--version'], ['ignore', 'ignore', 'inherit']);
process.exitCode = setUp || tsuzuki(withScope(process.argv.slice(2)), 'inherit');
