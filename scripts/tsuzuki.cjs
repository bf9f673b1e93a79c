#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..');
const bundle = join(root, 'dist', 'tsuzuki.cjs');

// A plugin install runs no scripts, so the first use builds.
if (!existsSync(bundle)) {
  require('node:child_process').spawnSync(process.execPath, [join(__dirname, 'build.mjs')], { stdio: 'ignore' });
}
if (existsSync(bundle)) {
  require(bundle).start(root);
} else {
  console.error(`tsuzuki: not built yet. Run "npm ci" in ${root}`);
  process.exitCode = 2;
}
