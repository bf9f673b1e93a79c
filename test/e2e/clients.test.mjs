import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { emptyHome, freshRepository, ROOT, scratchDirectory, shell } from './checkout.mjs';
import { ScriptedApi } from './rig/api.mjs';
import { bash, CLAUDE, CLAUDE_ENV, messagesDialect, skillCommand } from './rig/claude-code.mjs';
import { CODEX, codexConfig, responsesDialect, shellScript } from './rig/codex.mjs';
import { newMachine } from './rig/machine.mjs';
import { OPENCODE_1, OPENCODE_CONFIG, OPENCODE_ENV } from './rig/opencode.mjs';
import { Sandbox } from './rig/sandbox.mjs';

const GOAL = 'カートの合計を直して。コミットはしないで。';
const WAIT = { timeout: 60_000, interval: 200 };

// The tests are one user's story, in order. The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('work that moves between clients', () => {
  let scratch;
  let api;
  let box;
  const tsuzuki = (...args) => box.run(process.execPath, [join(ROOT, 'scripts', 'tsuzuki.cjs'), ...args]);

  beforeAll(async () => {
    scratch = scratchDirectory();
    api = await new ScriptedApi([messagesDialect, responsesDialect]).listen(join(scratch, 'api.sock'));
    box = new Sandbox(scratch, join(scratch, 'api.sock'));
    Object.assign(box.env, CLAUDE_ENV, OPENCODE_ENV, { SCRIPTED_KEY: 'dummy-key' });
    box.write(join(box.home, '.claude', 'settings.json'), '{}');
    box.write(join(box.home, '.codex', 'config.toml'), codexConfig(box.cwd));
    box.write(join(box.home, '.config', 'opencode', 'opencode.json'), OPENCODE_CONFIG);
  });
  afterAll(() => {
    api?.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  test("work killed in Claude Code is briefed in Codex's sandbox, where it is killed again", async () => {
    await tsuzuki('install');
    api.script(bash('sleep 600'));
    const claude = box.start(CLAUDE, ['-p', GOAL]);
    await vi.waitFor(
      () => expect(box.files('.claude/projects', '.jsonl').join('')).toContain('"command":"sleep 600"'),
      WAIT,
    );
    await claude.kill();

    api.script((request) => shellScript(skillCommand(request)), shellScript('sleep 700'));
    const codex = box.start(CODEX, ['exec', '$continue-work 前回の続きを進めて']);
    await vi.waitFor(() => expect(box.files('.codex/sessions', '.jsonl').join('')).toContain('sleep 700'), WAIT);
    await codex.kill();
    expect(api.lastTurn.last).toMatch(
      new RegExp(`· claude-code ·[\\s\\S]*No result: Bash .sleep 600.[\\s\\S]*${GOAL}[\\s\\S]*Git now: .main.`),
    );
  });

  test('that is briefed in Claude Code, with the first goal', async () => {
    api.script((request) => bash(skillCommand(request)), { text: 'Shall I wait for it?' });
    await box.run(CLAUDE, ['-p', '/continue-work']);
    expect(api.lastTurn.last).toMatch(
      new RegExp(`· codex ·[\\s\\S]*No result: .*sleep 700[\\s\\S]*\\(from \\w{8}\\) ${GOAL}`),
    );
  });

  test('OpenCode finds the skill and gets a briefing, and its own session can be briefed in turn', async () => {
    // Its skill tool runs ripgrep, which it would otherwise download.
    const ripgrep = shell('find node_modules/@openai -name rg -type f', join(ROOT, 'test', 'e2e')).trim();
    box.env.PATH += `:${dirname(join(ROOT, 'test', 'e2e', ripgrep))}`;
    const run = (request) => ({ calls: [['bash', { command: skillCommand(request), description: 'Brief' }]] });
    api.script({ calls: [['skill', { name: 'continue-work' }]] }, run, { text: 'Going on.' });
    await box.run(OPENCODE_1, ['run', 'continue where we left off']);
    expect(api.lastTurn.last).toMatch(new RegExp(`· claude-code ·[\\s\\S]*${GOAL}`));
    const { session, requests, ending } = JSON.parse(await tsuzuki('--json'));
    expect([session.client, ending.reason, requests[0].text, requests.at(-1).text]).toEqual([
      'opencode',
      'completed',
      GOAL,
      'continue where we left off',
    ]);
  });

  test('Codex and OpenCode connect to the MCP server, set up as the manual says', async () => {
    const command = [process.execPath, join(ROOT, 'scripts', 'tsuzuki.cjs'), 'mcp'];
    await box.run(CODEX, ['mcp', 'add', 'tsuzuki', '--', ...command]);
    // The client does not wait for a slow server to connect, so the model tries until the tool is there.
    const brief = { calls: [['exec', 'text(await tools.mcp__tsuzuki__brief({}));']] };
    const deadline = Date.now() + WAIT.timeout;
    const again = ({ last }) => last.includes('is not a function') && Date.now() < deadline;
    api.script(brief);
    const scripted = api.answer;
    api.answer = (request) => (again(request) ? brief : scripted(request));
    await box.run(CODEX, ['exec', 'Where were we?']);
    expect(api.lastTurn.last).toMatch(new RegExp(`· opencode ·[\\s\\S]*${GOAL}`));
    box.write(join(box.cwd, 'opencode.json'), JSON.stringify({ mcp: { tsuzuki: { type: 'local', command } } }));
    expect(await box.run(OPENCODE_1, ['mcp', 'list'])).toMatch(/tsuzuki.*connected/);
  });

  test('the summariser runs through Codex, with no shell and no MCP server', async () => {
    const started = join(box.home, 'mcp-started');
    box.write(
      join(box.home, '.codex', 'config.toml'),
      `${codexConfig(box.cwd)}\n[mcp_servers."my.probe"]\ncommand = "touch"\nargs = ["${started}"]\n`,
    );
    box.write(join(box.home, '.tsuzuki', 'config.json'), '{"journal":{"summarizer":"codex"}}');
    box.env.PATH += `:${dirname(CODEX)}`;
    await tsuzuki('memory', 'read', 'journal');
    api.script(shellScript('echo SHELL-$((6 * 7))'), { text: 'The cart was worked on.' });
    await tsuzuki('memory', 'condense');
    expect(box.files('.tsuzuki/memory', '.summary.md')).toContain('The cart was worked on.\n');
    expect(api.requests.map(({ all }) => all).join()).not.toContain('SHELL-42');
    expect(box.files('.', 'mcp-started')).toEqual([]);
  });
});

describe.runIf(process.platform === 'linux')('skills that another tool installed', () => {
  const SKILLS = join(ROOT, 'test', 'e2e', 'node_modules', '.bin', 'skills');
  const SAMPLE = `--projects-dir ${join(ROOT, 'fixtures', 'sample', 'projects')} --session b793a86f`;
  const BRIEFED = /No result: Bash .npm run e2e/;

  async function machine() {
    const { api, box, scratch } = await newMachine();
    box.env.DISABLE_TELEMETRY = '1';
    // Codex names the skill's file and expands nothing, so the model does as the skill says.
    const inCodex = async (skill) => {
      api.script((request) => {
        const [, folder] = /<path>(.+)\/SKILL\.md<\/path>/.exec(request.all);
        const command = skillCommand(request)
          .replace(/\$\{\w+\}/, folder)
          .replace(/ --exclude.*/, '');
        return shellScript(`${command} ${SAMPLE}`);
      });
      await box.run(CODEX, ['exec', `$${skill}`]);
      return api.lastTurn.last;
    };
    return { api, box, inCodex, repository: freshRepository(join(scratch, 'tsuzuki')) };
  }

  test('after `skills add`, the command that a skill gives makes it work in Codex and Claude Code', async () => {
    const { api, box, inCodex, repository } = await machine();
    // Git maps this URL to the repository, so no host is asked.
    const url = 'https://git.example/team/tsuzuki.git';
    box.write(join(box.home, '.gitconfig'), `[url "${pathToFileURL(repository)}"]\ninsteadOf = ${url}\n`);
    await box.run(SKILLS, ['add', url, '--global', '--yes', '--agent', 'claude-code', '--agent', 'codex']);
    const [mend] = /npx --yes .* install/.exec(await inCodex('continue-work'));
    shell(mend, box.cwd, emptyHome(box.home));
    expect(await inCodex('continue-work')).toMatch(BRIEFED);
    api.script((request) => bash(`${skillCommand(request)} ${SAMPLE}`));
    await box.run(CLAUDE, ['-p', '/continue-work']);
    expect(api.lastTurn.last).toMatch(BRIEFED);
  }, 300_000);

  test("from Codex's marketplace, the command that a skill gives makes it work", async () => {
    const { box, inCodex, repository } = await machine();
    await box.run(CODEX, ['plugin', 'marketplace', 'add', repository]);
    await box.run(CODEX, ['plugin', 'add', 'tsuzuki@tsuzuki']);
    const [, mend, folder] = /Run "(npm ci[^"]*)" in (\S+)/.exec(await inCodex('tsuzuki:continue-work'));
    shell(`${mend} --prefer-offline`, folder);
    expect(await inCodex('tsuzuki:continue-work')).toMatch(BRIEFED);
    const report = await box.run(process.execPath, [join(folder, 'scripts', 'tsuzuki.cjs'), 'doctor']);
    expect(report).toContain('codex: the plugin provides the skills.');
  }, 300_000);
});
