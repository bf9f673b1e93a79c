import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { idOf, rollout, sent, start, turn } from '../../support/rollout.mjs';
import { World } from '../../support/world.mjs';

const snakeCase = (session_id, source) => ({ hook_event_name: 'SessionStart', session_id, source });
const CALLS = {
  codex: snakeCase,
  gemini: snakeCase,
  copilot: (sessionId, source) => ({ sessionId, source: source === 'startup' ? 'new' : source }),
};

function hook(world, client, input) {
  world.input = JSON.stringify({ cwd: world.cwd, ...input });
  return world.text('hook', ...(client ? ['--client', client] : []));
}

const told = expect.stringMatching(/left work unfinished[\s\S]*Fix the total\./);
const shown = expect.stringMatching(/^tsuzuki: unfinished work.*Fix the total\./);
const wrapped = {
  systemMessage: shown,
  hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: told },
};

test.each([
  ['codex', [wrapped]],
  ['gemini', [wrapped]],
  ['copilot', [{ type: 'progress', message: shown }, { additionalContext: told }]],
])('%s is told of unfinished work in its own form, but not of its own session', async (client, answer) => {
  const world = new World();
  const { id } = world.session().user('Fix the total.').save();
  // Gemini CLI sets this variable too, and Claude Code's plugin does not run there.
  world.env.CLAUDE_PROJECT_DIR = world.cwd;
  world.write('../.claude/settings.json', '{"enabledPlugins":{"tsuzuki@tsuzuki":true}}');
  expect(await hook(world, client, CALLS[client](id, 'startup'))).toBe('');
  expect(await hook(world, client, CALLS[client]('new', 'resume'))).toBe('');
  const lines = (await hook(world, client, CALLS[client]('new', 'startup'))).trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual(answer);
});

test('a session with only a start hook reaches the journal at the next start', async () => {
  const world = new World();
  await hook(world, 'codex', snakeCase(idOf(1), 'startup'));
  rollout(world, [turn('Round the tax down.')]);
  expect(await hook(world, 'codex', snakeCase(idOf(2), 'startup'))).toContain('Round the tax down.');
});

test("in Codex, the plugin's start hook keeps quiet beside an installed one", async () => {
  const world = new World();
  rollout(world, [start(), sent('Fix the total.')]);
  const input = { ...snakeCase(idOf(2), 'startup'), transcript_path: join(world.home, 'rollout-2.jsonl') };
  expect(JSON.parse(await hook(world, undefined, input))).toEqual(wrapped);
  const hooks = [{ command: 'tsuzuki hook --client codex' }];
  world.write('../.codex/hooks.json', JSON.stringify({ hooks: { SessionStart: [{ hooks }] } }));
  expect(await hook(world, undefined, input)).toBe('');
  expect(JSON.parse(await hook(world, 'codex', input))).toEqual(wrapped);
});

const CURSOR = { conversation_id: 'c', session_id: 'c', cursor_version: '3.18.0', workspace_roots: ['/shop'] };

test.each([
  ...['sessionStart', 'SessionStart', 'beforeSubmitPrompt', 'stop', 'Stop', 'SessionEnd', undefined].map(
    (hook_event_name) => [undefined, { ...CURSOR, hook_event_name, source: 'startup' }],
  ),
  ['copilot', snakeCase('chat', 'new')],
])('an editor that borrows the hook of %s gets nothing and leaves nothing: %j', async (client, input) => {
  const world = new World();
  const { path } = world.session().user('Fix the total.').save();
  expect(await hook(world, client, { ...input, transcript_path: path })).toBe('');
  expect(existsSync(join(world.home, '.tsuzuki'))).toBe(false);
});
