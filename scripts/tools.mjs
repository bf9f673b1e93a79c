// Installs the linter, compiler and test runner, and links them into node_modules.
// They have a package of their own in tools/, because a plugin install fetches all that the root's lock file lists.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fetchPackages, hasPackages, npm, root } from './packages.mjs';

const { npm_lifecycle_event: event, NODE_ENV, _PACOTE_NO_PREPARE_: gitInstall } = process.env;
// npm also runs this after an install. One for production, or to build a package from a git URL, needs no tools.
if (event === 'dependencies' && (NODE_ENV === 'production' || gitInstall)) process.exit();

const tools = join(root, 'tools');
for (const folder of [root, tools]) if (!hasPackages(folder)) fetchPackages(folder);

const { dependencies } = JSON.parse(readFileSync(join(tools, 'package.json'), 'utf8'));
const unlinked = Object.keys(dependencies).filter((name) => !existsSync(join(root, 'node_modules', name)));
for (const name of unlinked) {
  const link = join(root, 'node_modules', name);
  mkdirSync(dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(join(tools, 'node_modules', name), link, 'junction');
}
// This puts their commands in node_modules/.bin.
if (unlinked.length > 0) npm(`rebuild ${unlinked.join(' ')}`, root);
