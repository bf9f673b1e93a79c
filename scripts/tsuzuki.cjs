#!/usr/bin/env node
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const root = join(__dirname, '..');
const bundle = join(root, 'dist', 'tsuzuki.js');
const cache = join(root, 'dist', 'tsuzuki.cache');

// A plugin install runs no scripts, so the first use builds.
if (!existsSync(bundle)) {
  require('node:child_process').spawnSync(process.execPath, [join(__dirname, 'build.mjs')], { stdio: 'ignore' });
}
if (existsSync(bundle)) {
  // V8 ignores a cache made by another version of itself, and compiles as usual.
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
  script.runInThisContext()(require).start(root);
} else {
  console.error(`tsuzuki: not built yet. Run "npm ci" in ${root}`);
  process.exitCode = 2;
}
