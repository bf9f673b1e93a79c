// Writes V8's bytecode for the bundle, which spares every later start a third of its time.
// The cache holds only functions that have run, so the common commands are run on the sample first.
const { spawnSync } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { Script } = require('node:vm');

const root = join(__dirname, '..');
const script = new Script(readFileSync(join(root, 'dist', 'tsuzuki.js'), 'latin1'));
const { main } = script.runInThisContext()(require, __filename);
const sample = join(root, 'fixtures', 'sample');

async function compile(home) {
  const env = { CLAUDE_CONFIG_DIR: sample };
  let call;
  const streams = { input: async () => JSON.stringify(call), terminal() {}, out() {}, err() {} };
  const run = (...argv) =>
    main(argv, { env, home, cwd: home, now: Date.now(), clock: Date.now, packageRoot: root, ...streams });
  await run('--list', '--project', '/home/dev/shop-api');
  for (const id of readdirSync(join(sample, 'projects', '-home-dev-shop-api'))) await run('--session', id.slice(0, 8));
  // A session that stands in a repository, for the code that asks git.
  spawnSync('git', ['init', '-q'], { cwd: home, env: { PATH: process.env.PATH } });
  const transcript = join(home, 'session.jsonl');
  writeFileSync(transcript, JSON.stringify({ type: 'user', uuid: '1', cwd: home, message: { content: 'Begin.' } }));
  await run('--session', transcript);
  await run('--all');
  // A Codex session, for the code that lists them.
  mkdirSync(join(home, '.codex', 'sessions'), { recursive: true });
  writeFileSync(
    join(home, '.codex', 'sessions', `rollout-0-${randomUUID()}.jsonl`),
    '{"payload":{"cwd":"/","source":"cli"}}',
  );
  await run('--all');
  const folder = join(sample, 'projects', '-home-dev-shop-api');
  for (const name of readdirSync(folder).filter((entry) => entry.endsWith('.jsonl'))) {
    for (const source of ['startup', 'compact']) {
      call = {
        hook_event_name: 'SessionStart',
        source,
        cwd: '/home/dev/shop-api',
        transcript_path: join(folder, name),
      };
      await run('hook');
    }
  }
  await run('memory', 'handoff', '--project', '/home/dev/shop-api');
  for (const event of ['SessionEnd', 'SessionStart']) {
    call = { ...call, hook_event_name: event, source: 'startup', session_id: 'new' };
    await run('hook');
  }
  for (const term of ['quantity', '追加']) await run('search', term, '--all');

  const draft = join(root, 'dist', `tsuzuki.cache.${process.pid}.tmp`);
  writeFileSync(draft, script.createCachedData());
  renameSync(draft, join(root, 'dist', 'tsuzuki.cache'));
}

const home = mkdtempSync(join(tmpdir(), 'tsuzuki-compile-'));
compile(home).finally(() => rmSync(home, { recursive: true, force: true }));
