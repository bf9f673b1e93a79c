#!/usr/bin/env node
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const root = join(__dirname, '..');
const bundle = join(root, 'dist', 'tsuzuki.js');
const isHook = process.argv[2] === 'hook';
// A wrong guess costs only time.
const COMMANDS = ['search', 'show', 'agents', 'memory'];
const kind = isHook ? 'hook' : COMMANDS.some((name) => process.argv.includes(name)) ? 'command' : 'briefing';
const cache = join(root, 'dist', `${kind}.cache`);

// A plugin install runs no scripts, so the first use builds. A hook must not hold up the client, and leaves it to run alone.
if (!existsSync(bundle)) {
  const { spawn, spawnSync } = require('node:child_process');
  const build = [process.execPath, [join(__dirname, 'build.mjs')]];
  if (isHook)
    spawn(...build, { stdio: 'ignore', detached: true, windowsHide: true })
      .on('error', () => {})
      .unref();
  else spawnSync(...build, { stdio: 'ignore' });
}
if (existsSync(bundle)) {
  // V8 ignores a cache made by another version of itself, and compiles as usual.
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
  script.runInThisContext()(require, bundle).start(root);
} else if (!isHook) {
  console.error(`tsuzuki: not built yet. Run "npm ci" in ${root}`);
  process.exitCode = 2;
}
