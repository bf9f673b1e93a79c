import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { commitAll, freshRepository, ROOT, scratchDirectory, shell } from './checkout.mjs';
import { ScriptedApi } from './rig/api.mjs';
import { bash, CLAUDE, CLAUDE_ENV, messagesDialect, skillCommand } from './rig/claude-code.mjs';
import { Sandbox } from './rig/sandbox.mjs';

/** The client takes no file URL, so the sandbox's git maps this one to the repository. */
const URL = 'https://git.example/tsuzuki.git';
const WAIT = { timeout: 60_000, interval: 200 };

// The tests are one user's story, in order. The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('the plugin in Claude Code', () => {
  let scratch;
  let repository;
  let api;
  let box;
  const claude = (...args) => box.run(CLAUDE, args);
  // In print mode, a call that would ask for permission is refused.
  const ask = (prompt, ...args) => claude('-p', prompt, ...args);
  const tsuzuki = (...args) => box.run(process.execPath, [join(repository, 'scripts', 'tsuzuki.cjs'), ...args]);
  const transcripts = () => box.files('.claude/projects', '.jsonl').join('');

  /** Runs the manual's lines that begin so, with this repository for its URL. */
  async function follow(page, start) {
    const lines = readFileSync(join(ROOT, page), 'utf8').match(new RegExp(`^/plugin (?:${start}) .*`, 'gm'));
    expect(lines).toHaveLength(2);
    for (const line of lines) await claude(...line.slice(1).replace('<git URL>', URL).split(' '));
  }

  beforeAll(async () => {
    scratch = scratchDirectory();
    repository = freshRepository(join(scratch, 'tsuzuki.git'));
    api = await new ScriptedApi([messagesDialect]).listen(join(scratch, 'api.sock'));
    box = new Sandbox(scratch, join(scratch, 'api.sock'));
    box.write(join(box.home, '.gitconfig'), `[url "${pathToFileURL(repository)}"]\ninsteadOf = ${URL}\n`);
    // The client's own `npm ci` has no network, so it gets a filled cache.
    const npm_config_cache = join(scratch, 'npm-cache');
    shell('npm ci --ignore-scripts', repository, { npm_config_cache });
    const npm_config_registry = shell('npm config get registry', repository).trim();
    Object.assign(box.env, CLAUDE_ENV, { npm_config_cache, npm_config_registry, npm_config_offline: 'true' });
  });
  afterAll(() => {
    api?.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  test('it validates, and installs from a git URL', async () => {
    for (const path of ['marketplace.json', 'plugin.json']) {
      expect(await claude('plugin', 'validate', join(repository, '.claude-plugin', path))).toMatch(/passed/);
    }
    await follow('README.md', 'marketplace add|install');
    expect(await claude('plugin', 'list')).toMatch(/tsuzuki@tsuzuki[\s\S]*enabled/);
  });

  test('the briefing of a killed session reaches the model, with no permission prompt', async () => {
    api.script(bash('sleep 600'));
    const killed = box.start(CLAUDE, ['-p', 'カートの合計を直して。コミットはしないで。']);
    await vi.waitFor(() => expect(transcripts()).toContain('"command":"sleep 600"'), WAIT);
    await killed.kill();

    api.script((request) => bash(skillCommand(request)));
    await ask('/continue-work');
    expect(api.lastTurn.last).not.toContain('finishing the installation');
    expect(api.lastTurn.last).toMatch(
      /interrupted, during a tool call[\s\S]*sleep 600[\s\S]*カートの合計を直して。コミットはしないで。/,
    );
  });

  test('once the skill is allowed, the model can invoke it and needs no other permission', async () => {
    api.script({ calls: [['Skill', { skill: 'tsuzuki:continue-work' }]] }, (request) => bash(skillCommand(request)));
    await tsuzuki('install', '--allow-skills');
    await ask('前回の続きを進めて');
    await tsuzuki('uninstall');
    expect(api.lastTurn.last).toMatch(/\(from \w{8}\) カートの合計を直して/);
  });

  test('after /compact, the exact words come back', async () => {
    const id = randomUUID();
    const words = '消費税は 10%、端数は切り捨て。billing/ には触らないこと。';
    api.script({ text: 'Understood.' });
    await ask(words, '--session-id', id);
    for (const prompt of ['Go on.', 'And the tests.']) await ask(prompt, '--resume', id);
    api.answer = () => ({ text: '<summary>Some work on tax.</summary>' });
    await ask('/compact', '--resume', id);
    api.script({ text: 'Rounding down.' });
    await ask('How was it to be rounded?', '--resume', id);
    const [before, after] = api.lastTurn.all.split('# Before the compaction');
    expect(before).toContain('Some work on tax.');
    expect(before).not.toContain(words);
    expect(after).toContain(words);
  });

  test('of a killed run with subagents, the packets name only the unfinished ones', async () => {
    const id = randomUUID();
    const modules = ['cart', 'orders', 'users', 'stock'];
    const launch = modules.map((name) => [
      'Agent',
      { description: `Audit ${name}`, subagent_type: 'general-purpose', prompt: `AUDIT-${name}` },
    ]);
    api.answer = ({ first, last, hasTools }) => {
      const name = /AUDIT-(\w+)/.exec(first)?.[1];
      if (name) return /cart|users/.test(name) ? { text: `FINDING-${name}` } : bash(`sleep 600 # ${name}`);
      return hasTools && last.includes('Audit every module') ? { calls: launch } : { text: 'Waiting.' };
    };
    const killed = box.start(CLAUDE, ['-p', 'Audit every module.', '--session-id', id]);
    for (const part of ['"text":"FINDING-cart"', '"text":"FINDING-users"', '600 # orders"', '600 # stock"']) {
      await vi.waitFor(() => expect(transcripts()).toContain(part), WAIT);
    }
    await killed.kill();

    api.script(
      (request) => bash(skillCommand(request)),
      (request) =>
        bash(skillCommand(request).replace(/ --exclude.*/, /`tsuzuki( agents .*) --out DIR`/.exec(request.last)[1])),
    );
    await ask('/continue-work');
    expect(api.lastTurn.all).toContain(`left work unfinished: ${id.slice(0, 8)}`);
    expect(api.lastTurn.last.match(/AUDIT-\w+/g).sort()).toEqual(['AUDIT-orders', 'AUDIT-stock']);
    expect(api.lastTurn.last).not.toMatch(/cart|users/);
  });

  test('a note written in one session reaches the model in the next', async () => {
    api.script((request) => bash(`${skillCommand(request)} memory handoff <<'EOF'\nNext: 端数処理のテストを書く\nEOF`));
    await ask('/remember');
    expect(api.lastTurn.last).toMatch(/^Done: /);
    api.script();
    await ask('Good morning.');
    expect(api.lastTurn.all).toMatch(
      /Handoff note[\s\S]*Next: 端数処理のテストを書く\s+lineage: \w{8} [\s\S]*Journal, the last entry/,
    );
  });

  test('the summariser runs through the real client, with no tools and no hooks', async () => {
    const config = join(box.home, '.tsuzuki', 'config.json');
    box.write(config, '{"journal":{"summarizer":"claude"}}');
    const sessions = box.files('.claude/projects', '.jsonl').length;
    api.script();
    api.answer = () => ({ text: 'The cart and the tax were worked on.' });
    await box.run('env', [
      `PATH=${dirname(CLAUDE)}:${box.env.PATH}`,
      'node',
      join(repository, 'scripts', 'tsuzuki.cjs'),
      'memory',
      'condense',
    ]);
    rmSync(config);
    const request = api.requests.find(({ all }) => all.includes("one day's journal"));
    expect([request.hasTools, request.body.model, request.all.includes('Handoff note')]).toEqual([
      false,
      expect.stringContaining('haiku'),
      false,
    ]);
    expect(box.files('.tsuzuki/memory', '.summary.md')).toContain('The cart and the tax were worked on.\n');
    expect(box.files('.claude/projects', '.jsonl')).toHaveLength(sessions);
  });

  test('the model calls a tool of the MCP server', async () => {
    await claude('mcp', 'add', 'tsuzuki', '--', 'node', join(repository, 'scripts', 'tsuzuki.cjs'), 'mcp');
    api.script({ calls: [['mcp__tsuzuki__search', { terms: ['消費税'] }]] });
    await ask('What was the tax rate?', '--allowedTools', 'mcp__tsuzuki__search');
    expect(api.lastTurn.last).toMatch(/\[\w{8}:\w+\].*消費税は 10%/);
    await claude('mcp', 'remove', 'tsuzuki');
  });

  test('the doctor answers as a slash command, and finds no problem', async () => {
    api.script();
    await ask('/tsuzuki-doctor');
    expect(api.lastTurn.all).toMatch(/SessionStart hook: last ran[\s\S]*no problems/);
  });

  test('a new commit arrives as an update, whose first use fetches what the client did not', async () => {
    const update = async () => {
      await claude('plugin', 'marketplace', 'update', 'tsuzuki');
      return claude('plugin', 'update', 'tsuzuki@tsuzuki');
    };
    expect(await update()).toMatch(/already at the latest/);
    // No version number changes.
    const main = join(repository, 'src', 'main.ts');
    box.write(main, `${readFileSync(main, 'utf8')}\nwriteTo(1, 'Built from the new commit.\\n');\n`);
    commitAll(repository, 'Update');
    // Some people export this in their shell, and the client's npm then leaves the packages out.
    box.env.NODE_ENV = 'production';
    expect(await update()).toMatch(/updated from/);
    api.script((request) => bash(skillCommand(request)));
    await ask('/continue-work');
    expect(api.lastTurn.last).toMatch(
      /finishing the installation[\s\S]*Built from the new commit[\s\S]*## Where it stopped/,
    );
  });

  test('uninstalling leaves nothing of ours in the settings', async () => {
    const settings = () => readFileSync(join(box.home, '.claude', 'settings.json'), 'utf8');
    expect(settings()).toContain('tsuzuki');
    await follow('docs/install.md', 'uninstall|marketplace remove');
    expect(settings()).not.toContain('tsuzuki');
  });

  test('`tsuzuki install` does the same without the plugin', async () => {
    await tsuzuki('install');
    api.script((request) => bash(skillCommand(request)));
    await ask('/continue-work');
    expect(api.lastTurn.last).toContain('## Where it stopped');
    await tsuzuki('uninstall');
    expect(readFileSync(join(box.home, '.claude', 'settings.json'), 'utf8')).not.toContain('tsuzuki');
    expect(readdirSync(join(box.home, '.claude', 'skills'))).toEqual([]);
    expect(existsSync(join(box.home, '.tsuzuki', 'program'))).toBe(false);
  });
});
