import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { ROOT, scratchDirectory } from './checkout.mjs';
import { ScriptedApi } from './rig/api.mjs';
import { bash, CLAUDE, CLAUDE_ENV, messagesDialect, skillCommand } from './rig/claude-code.mjs';
import { CODEX, codexConfig, responsesDialect, shellScript } from './rig/codex.mjs';
import { Sandbox } from './rig/sandbox.mjs';

const GOAL = 'カートの合計と税を直して。コミットはしないで。';
const WAIT = { timeout: 60_000, interval: 200 };
const ORIGIN = 'https://git.example.invalid/team/shop.git';

const tsuzuki = (box, ...args) => box.run(process.execPath, [join(ROOT, 'scripts', 'tsuzuki.cjs'), ...args]);
const git = ({ cwd, env }, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd, env });

// The tests are one story, in order. The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('work that moves to another home', () => {
  let scratch;
  let api;
  let laptop;

  /** A home of its own, whose project is a clone of the laptop's at another path. */
  function machine(name) {
    const box = new Sandbox(join(scratch, name), join(scratch, 'api.sock'));
    Object.assign(box.env, CLAUDE_ENV, { SCRIPTED_KEY: 'dummy-key' });
    box.write(join(box.home, '.claude', 'settings.json'), '{}');
    if (laptop) {
      git(box, 'clone', '-q', laptop.cwd, join(box.home, 'src', 'the store'));
      box.cwd = join(box.home, 'src', 'the store');
    }
    box.write(join(box.home, '.codex', 'config.toml'), codexConfig(box.cwd));
    git(box, 'config', 'remote.origin.url', ORIGIN);
    return box;
  }

  beforeAll(async () => {
    scratch = scratchDirectory();
    api = await new ScriptedApi([messagesDialect, responsesDialect]).listen(join(scratch, 'api.sock'));
    laptop = machine('laptop');
    laptop.write(join(laptop.cwd, 'tax.js'), 'export const rate = 8;\n');
    git(laptop, 'switch', '-qc', 'fix/cart');
    git(laptop, 'add', '.');
    git(laptop, 'commit', '-qm', 'Open the shop');
  });
  afterAll(() => {
    api?.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  test('Claude Code is killed after one edit and during the next', async () => {
    const [cart, tax] = ['cart.js', 'tax.js'].map((name) => join(laptop.cwd, name));
    const hold = { type: 'command', command: 'if grep -q "rate = 10"; then sleep 600; fi' };
    const settings = { hooks: { PreToolUse: [{ matcher: 'Edit', hooks: [hold] }] } };
    laptop.write(join(laptop.home, '.claude', 'settings.json'), JSON.stringify(settings));
    api.script(
      { calls: [cart, tax].map((file_path) => ['Read', { file_path }]) },
      { calls: [['Edit', { file_path: cart, old_string: 'total = 0', new_string: 'total = sum()' }]] },
      { calls: [['Edit', { file_path: tax, old_string: 'rate = 8', new_string: 'rate = 10' }]] },
    );
    // In print mode nobody is there to allow an edit.
    const claude = laptop.start(CLAUDE, ['-p', GOAL, '--permission-mode', 'acceptEdits']);
    await vi.waitFor(() => expect(laptop.files('.claude/projects', '.jsonl').join('')).toContain('rate = 10'), WAIT);
    await claude.kill();
    expect(String(git(laptop, 'status', '--short'))).toBe(' M cart.js\n');
  });

  test("by export, a teammate's Claude Code gets the briefing and applies the changes", async () => {
    const teammate = machine('teammate');
    const file = join(teammate.home, 'cart.tsuzuki');
    await tsuzuki(laptop, 'export', '--with-changes', '--out', file);
    await tsuzuki(teammate, 'install');
    let briefing;
    const apply = (request) => {
      briefing = request.last;
      const [, args] = /`tsuzuki (changes [^`]+ --apply)`/.exec(briefing);
      return bash(skillCommand(request).replace(/--exclude.*/, args));
    };
    api.script((request) => bash(`${skillCommand(request)} --session ${file}`), apply, { text: 'The tax is next.' });
    await teammate.run(CLAUDE, ['-p', `/continue-work ${file}`]);
    expect(briefing).toMatch(new RegExp(`imported record[\\s\\S]*tax\\.js.*not applied[\\s\\S]*Sender\\*\\*.*${GOAL}`));
    expect(briefing).toMatch(/Git now: .fix\/cart.*clean/);
    expect(briefing).toMatch(/lacks.*cart\.js/);
    expect(readFileSync(join(teammate.cwd, 'cart.js'), 'utf8')).toBe('export const total = sum();\n');
    const { requests } = JSON.parse(await tsuzuki(teammate, '--json'));
    expect(requests[0]).toMatchObject({ text: GOAL, imported: true });
  });

  test("by sync, Codex on the user's other machine gets it with no more than the skill", async () => {
    const desktop = machine('desktop');
    const remote = join(scratch, 'memory.git');
    git(laptop, 'init', '-q', '--bare', '-b', 'main', remote);
    for (const box of [laptop, desktop]) {
      git(box, 'clone', '-q', remote, join(box.home, '.tsuzuki', 'memory'));
      box.write(join(box.home, '.tsuzuki', 'config.json'), '{"memory":{"syncSessions":true}}');
      await tsuzuki(box, 'memory', 'sync');
    }
    await tsuzuki(desktop, 'install');
    desktop.write(join(desktop.cwd, 'scratch.txt'), 'Mine.\n');
    api.script((request) => shellScript(skillCommand(request)), { text: 'Going on.' });
    await desktop.run(CODEX, ['exec', '$continue-work 前回の続きを進めて']);
    const { last } = api.lastTurn;
    expect(last).toMatch(new RegExp(`by sync[\\s\\S]*tax\\.js.*not applied[\\s\\S]*User\\*\\*.*${GOAL}`));
    expect(last).toMatch(/Git now: .fix\/cart[\s\S]*scratch\.txt/);
    expect(last).toMatch(/lacks.*cart\.js/);
  });
});
