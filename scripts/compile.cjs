// Writes V8's bytecode for the bundle, which spares every later start a third of its time.
// A cache holds only functions that have run, and is loaded whole. So each kind of start has its own, warmed on the sample.
const { spawnSync } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { Script } = require('node:vm');

// V8 refuses a cache that was made under other flags, and a long run sets some.
require('node:v8').setFlagsFromString = () => {};

const root = join(__dirname, '..');
const sample = join(root, 'fixtures', 'sample');
const PROJECT = '/home/dev/shop-api';
const folder = join(sample, 'projects', '-home-dev-shop-api');
const transcripts = readdirSync(folder).flatMap((name) => (name.endsWith('.jsonl') ? join(folder, name) : []));

const WARM_UPS = {
  async briefing(run, home) {
    await run(['--list', '--project', PROJECT]);
    for (const path of transcripts) await run(['--session', path]);
    // A session that is long enough to skim, and stands in a repository.
    spawnSync('git', ['init', '-q'], { cwd: home, env: { PATH: process.env.PATH } });
    const text = transcripts.map((path) => readFileSync(path, 'utf8')).join('');
    writeFileSync(join(home, 'long.jsonl'), text.repeat(3).replaceAll(PROJECT, JSON.stringify(home).slice(1, -1)));
    await run(['--session', join(home, 'long.jsonl')]);
    // A Codex session, for the code that lists them.
    mkdirSync(join(home, '.codex', 'sessions'), { recursive: true });
    const rollout = join(home, '.codex', 'sessions', `rollout-0-${randomUUID()}.jsonl`);
    writeFileSync(rollout, '{"payload":{"cwd":"/","source":"cli"}}');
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
    for (const term of ['quantity', '追加']) await run(['search', term, '--all']);
    for (const view of ['outline', 'full']) await run(['show', transcripts[0], '--view', view]);
    await run(['agents', '--retry', '--session', transcripts[0]]);
    await run(['memory', 'append', 'notes'], '## Tip\n\nText.');
  },
};

async function compile(kind, home) {
  // V8 would share the functions of two scripts with one source and one name.
  const script = new Script(readFileSync(join(root, 'dist', 'tsuzuki.js'), 'latin1'), { filename: kind });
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
  writeFileSync(`${cache}.${process.pid}.tmp`, script.createCachedData());
  renameSync(`${cache}.${process.pid}.tmp`, cache);
}

async function compileAll() {
  for (const kind of Object.keys(WARM_UPS)) {
    const home = mkdtempSync(join(tmpdir(), 'tsuzuki-compile-'));
    await compile(kind, home).finally(() => rmSync(home, { recursive: true, force: true }));
  }
}

compileAll();
