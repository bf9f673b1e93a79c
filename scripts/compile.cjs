// Writes V8's bytecode for the bundle, which spares every later start a third of its time.
// A cache holds only functions that have run, and is loaded whole. So each kind of start has its own, warmed on the sample.
const { spawnSync } = require('node:child_process');
const { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { Script } = require('node:vm');
const { cacheLabel, faultInDist, isOldNode } = require('./tsuzuki.cjs');

// A cache vouches for its bundle.
const fault = faultInDist({ byHash: true });
if (fault) throw new Error(fault);

// V8 refuses a cache that was made under other flags, and a long run sets some.
require('node:v8').setFlagsFromString = () => {};

const root = join(__dirname, '..');
const sample = join(root, 'fixtures', 'sample');
const PROJECT = '/home/dev/shop-api';
const folder = join(sample, 'projects', '-home-dev-shop-api');
const transcripts = readdirSync(folder).flatMap((name) => (name.endsWith('.jsonl') ? join(folder, name) : []));
const source = readFileSync(join(root, 'dist', 'tsuzuki.js'));
const madeUp = JSON.parse(readFileSync(join(root, 'dist', 'warm-up.json'), 'utf8'));

const WARM_UPS = {
  async briefing(run, home) {
    // The second list is answered from what the first has kept.
    for (const scope of [['--project', PROJECT], ['--all']]) await run(['--list', ...scope]);
    for (const path of transcripts) await run(['--session', path]);
    // Sessions that stand in a repository. One is long enough to skim.
    spawnSync('git', ['init', '-q'], { cwd: home, env: { PATH: process.env.PATH }, windowsHide: true });
    mkdirSync(join(home, '.codex', 'sessions'), { recursive: true });
    const recorded = transcripts.map((path) => readFileSync(path, 'utf8')).join('');
    for (const [name, text] of [
      ['long.jsonl', (madeUp.claudeCode + recorded).repeat(3)],
      ['busy.jsonl', madeUp.claudeCode],
      [`.codex/sessions/rollout-0-${madeUp.id}.jsonl`, madeUp.codex],
    ]) {
      writeFileSync(
        join(home, name),
        text.replaceAll(PROJECT, () => JSON.stringify(home).slice(1, -1)),
      );
      await run(['--session', join(home, name)]);
    }
    await run(['--all']);
  },
  async hook(run) {
    for (const hook_event_name of ['SessionStart', 'SessionEnd', 'SessionStart']) {
      for (const transcript_path of transcripts) {
        for (const source of ['startup', 'compact'])
          await run(
            ['hook'],
            JSON.stringify({ hook_event_name, source, cwd: PROJECT, transcript_path, session_id: 'new' }),
          );
      }
    }
  },
  async command(run) {
    for (const term of ['quantity', '追加', 'quantity']) await run(['search', term, '--all']);
    for (const view of ['outline', 'full']) await run(['show', transcripts[0], '--view', view]);
    await run(['agents', '--retry', '--session', transcripts[0]]);
    await run(['memory', 'append', 'notes'], '## Tip\n\nText.');
  },
};

async function compile(kind, home) {
  // V8 would share the functions of two scripts with one source and one name.
  const script = new Script(source.toString('latin1'), { filename: kind });
  const { main } = script.runInThisContext()(require, __filename);
  const host = {
    env: { CLAUDE_CONFIG_DIR: sample },
    home,
    cwd: home,
    now: Date.now(),
    clock: Date.now,
    packageRoot: root,
  };
  const streams = { terminal() {}, out() {}, err() {} };
  await WARM_UPS[kind]((argv, input) => main(argv, { ...host, ...streams, input: async () => input }), home);
  const cache = join(root, 'dist', `${kind}.cache`);
  const draft = `${cache}.${process.pid}.tmp`;
  try {
    const bytecode = script.createCachedData();
    writeFileSync(draft, Buffer.concat([Buffer.from(cacheLabel(source, bytecode)), bytecode]));
    renameSync(draft, cache);
  } finally {
    rmSync(draft, { force: true });
  }
}

async function compileAll() {
  for (const kind of Object.keys(WARM_UPS)) {
    const home = mkdtempSync(join(tmpdir(), 'tsuzuki-compile-'));
    await compile(kind, home).finally(() => rmSync(home, { recursive: true, force: true }));
  }
}

// The build must get through on an old Node, for the launcher to say what is wrong.
// Before 20.15, Node has no checksum for a cache, and so runs without one.
if (!isOldNode && require('node:zlib').crc32) compileAll();
