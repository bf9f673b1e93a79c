// Installs the linter, compiler and test runner, and links them into node_modules.
// They have a package of their own in tools/, because a plugin install fetches all that the root's lock file lists.
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { installIfMissing, missingOf, npm, root } from './install.mjs';

const tools = join(root, 'tools');
const isAfterInstall = process.env.npm_lifecycle_event === 'dependencies';
// npm sets this under --omit=dev too.
const isWanted = process.env.NODE_ENV !== 'production' || !isAfterInstall;

if (!isAfterInstall) installIfMissing();
const missing = missingOf(tools);
if (missing.length > 0 && isWanted) {
  npm('ci', tools);
  for (const name of missing) {
    const link = join(root, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    rmSync(link, { force: true });
    symlinkSync(join(tools, 'node_modules', name), link, 'junction');
  }
  // This puts their commands in node_modules/.bin.
  npm(`rebuild ${missing.join(' ')}`, root);
}
