#!/usr/bin/env node
// Starts the bundle in dist/, from cached bytecode if that is safe. It is one file, since each further one costs start-up time.
const { existsSync, readFileSync, statSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const root = join(__dirname, '..');
const dist = join(root, 'dist');
const BUNDLE = join(dist, 'tsuzuki.js');
const FIRST_USE = join(__dirname, 'first-use.mjs');
const COMPILER = join(__dirname, 'compile.cjs');
/** Two Nodes that take turns, or a compile that keeps failing, must not keep the machine busy. */
const RECOMPILE_EVERY_MS = 10 * 60_000;
const OLDEST_NODE = 20;

const isOldNode = Number.parseInt(process.versions.node, 10) < OLDEST_NODE;
const nodeOptions = [...(process.env.NODE_OPTIONS?.match(/\S+/g) ?? []), ...process.execArgv];

function launch() {
  const argv = process.argv.slice(2);
  const isHook = argv[0] === 'hook';
  if (isOldNode) return refuseOldNode(argv, isHook);
  const mentions = (...commands) => commands.some((name) => argv.includes(name));
  // A wrong guess costs only time.
  const kind = isHook ? 'hook' : mentions('search', 'show', 'agents', 'memory') ? 'command' : 'briefing';
  const cached = attempt(() => readCache(kind));
  const fault = faultInDist({ byHash: !cached || mentions('mcp', 'serve', 'doctor') });
  if (fault && !rebuild(fault, argv, isHook)) return;

  const { source, cachedData } = (fault ? attempt(() => readCache(kind)) : cached) ?? { source: readFileSync(BUNDLE) };
  const script = new Script(source.toString('latin1'), { filename: BUNDLE, cachedData });
  // `install` compiles the copy that it makes, and `uninstall` may remove this one.
  if ((!cachedData || script.cachedDataRejected) && !mentions('install', 'uninstall')) attempt(recompile);
  script.runInThisContext()(require, BUNDLE).start(root);
}

/** A hook succeeds all the same, and has the client show the message once, as a session starts. */
function refuseOldNode(argv, isHook) {
  const found = `Node ${process.versions.node}`;
  const message = speaksJapanese(argv)
    ? `tsuzuki: Node ${OLDEST_NODE} 以降が必要ですが、${process.execPath} は ${found} です。新しい Node をインストールして、PATH の先頭に置いてください。`
    : `tsuzuki: Node ${OLDEST_NODE} or later is needed, but ${process.execPath} is ${found}. Install a newer Node and put it first on the PATH.`;
  console.error(message);
  if (!isHook) process.exitCode = 2;
  else if (!process.stdin.isTTY) {
    require('node:stream/consumers')
      .json(process.stdin)
      .then(
        (input) => input.hook_event_name === 'SessionStart' && console.log(JSON.stringify({ systemMessage: message })),
      )
      .catch(() => {});
  }
}

/** The bundle, which chooses the language everywhere else, cannot run on an old Node or before it is built. */
function speaksJapanese(argv) {
  const { TSUZUKI_HOME, LC_ALL, LC_MESSAGES, LANG } = process.env;
  const { homedir } = require('node:os');
  const home = TSUZUKI_HOME?.replace(/^~(?=$|[\\/])/, homedir) || join(homedir(), '.tsuzuki');
  const configured = attempt(() => JSON.parse(readFileSync(join(home, 'config.json'), 'utf8').trim()).lang);
  const chosen = [/--lang[ =](\w+)/.exec(argv.join(' '))?.[1], configured].find((lang) => lang && lang !== 'auto');
  return /^ja/i.test(chosen || LC_ALL || LC_MESSAGES || LANG || new Intl.DateTimeFormat().resolvedOptions().locale);
}

/** For work whose failure has one meaning, whatever the cause. */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** V8 crashes on bytecode that is damaged or from another build of Node, so a cache begins with this line. */
function cacheLabel(source, bytecode) {
  const { crc32 } = require('node:zlib');
  const { size, mtimeMs } = statSync(process.execPath);
  const maker = [process.version, process.versions.v8, process.platform, process.arch, size, mtimeMs, ...nodeOptions];
  return `${JSON.stringify([...maker, crc32(source), crc32(bytecode)])}\n`;
}

function readCache(kind) {
  const source = readFileSync(BUNDLE);
  const cache = readFileSync(join(dist, `${kind}.cache`));
  const start = cache.indexOf('\n') + 1;
  const cachedData = cache.subarray(start);
  return cache.toString('utf8', 0, start) === cacheLabel(source, cachedData) ? { source, cachedData } : undefined;
}

function sha256(content) {
  return require('node:crypto').createHash('sha256').update(content).digest('hex');
}

/** What is wrong with dist/, going by the list that a build writes last. */
function faultInDist({ byHash }) {
  if (!existsSync(BUNDLE)) return 'not built yet';
  const files = attempt(() => Object.entries(JSON.parse(readFileSync(join(dist, 'files.json'), 'latin1'))));
  const isWhole = ([name, { size, hash }]) =>
    statSync(join(dist, name)).size === size && (!byHash || sha256(readFileSync(join(dist, name))) === hash);
  const damaged = files ? files.find((file) => !attempt(() => isWhole(file)))?.[0] : 'files.json';
  return damaged && `dist/${damaged} is missing or damaged`;
}

/** A plugin install runs no scripts, and may have been cut off, so the first use finishes it. */
function rebuild(fault, argv, isHook) {
  const hasSource = existsSync(FIRST_USE);
  // A hook must not hold up the client, and neither it nor the chores that it starts may use the network.
  if (hasSource && (isHook || argv[0] === 'chores')) {
    runAlone([FIRST_USE, '--offline']);
    return false;
  }
  if (hasSource) {
    const args = [FIRST_USE, '--lang', speaksJapanese(argv) ? 'ja' : 'en'];
    require('node:child_process').spawnSync(process.execPath, args, { stdio: ['ignore', 2, 2] });
    if (!faultInDist({ byHash: true })) return true;
  }
  const remedy = hasSource
    ? `Run "npm ci" in ${root}`
    : `Install the package again and run "tsuzuki install", to replace ${root}`;
  console.error(`tsuzuki: ${fault}. ${remedy}`);
  if (!isHook) process.exitCode = 2;
  return false;
}

function recompile() {
  // Any other option may be a debugger or a preload, which was meant for this process alone.
  if (!nodeOptions.every((option) => /^--(?:max[-_]|no-|use-|dns-|enable-source-maps)/.test(option))) return;
  const stamp = join(dist, 'recompiled');
  const last = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Math.abs(Date.now() - last) < RECOMPILE_EVERY_MS) return;
  // Where dist/ is read-only this throws, and nothing is started.
  writeFileSync(stamp, `${process.version}\n`);
  runAlone([...process.execArgv, COMPILER]);
}

function runAlone(args) {
  // On Windows, a process keeps its working folder from being removed.
  const options = { cwd: require('node:path').parse(root).root, stdio: 'ignore', detached: true, windowsHide: true };
  require('node:child_process')
    .spawn(process.execPath, args, options)
    .on('error', () => {})
    .unref();
}

if (require.main?.filename === COMPILER) module.exports = { cacheLabel, faultInDist, isOldNode };
else launch();
