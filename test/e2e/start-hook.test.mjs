import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, test } from 'vitest';
import { Transcript } from '../support/transcript.mjs';
import { CLAUDE } from './rig/claude-code.mjs';
import { CODEX } from './rig/codex.mjs';
import { installCopilot } from './rig/copilot.mjs';
import { installGemini } from './rig/gemini.mjs';
import { newMachine } from './rig/machine.mjs';
import { inTerminalUntil } from './rig/terminal.mjs';

const NOTICE = /left work unfinished: 4d5611e5[\s\S]*カートの合計を直して/;

/** Installs on a machine where Claude Code was cut off an hour ago. */
async function installedAfterCut(addClient) {
  const machine = await newMachine();
  const { box } = machine;
  const id = '4d5611e5-1111-4222-8333-444444444444';
  const path = join(box.home, '.claude', 'projects', box.cwd.replace(/[^A-Za-z0-9]/g, '-'), `${id}.jsonl`);
  new Transcript(path, { id, cwd: box.cwd, time: Date.now() - 3_600_000 })
    .user('カートの合計を直して')
    .call('Bash', { command: 'npm test' })
    .save();
  addClient?.(box);
  await machine.tsuzuki('install');
  return machine;
}

/** Stores what the user's yes in `/hooks` stores. */
async function trustHooksInCodex(box) {
  const { child, kill } = box.start(CODEX, ['app-server'], 'pipe');
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  send({ id: 2, method: 'hooks/list', params: { cwds: [box.cwd] } });
  for await (const line of createInterface(child.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    for (const { key, currentHash } of result.data[0].hooks)
      appendFileSync(
        join(box.home, '.codex', 'config.toml'),
        `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`,
      );
    break;
  }
  await kill();
}

const hookFinding = async (json, id) => (await json('doctor')).findings.find((finding) => finding.id === `hook:${id}`);

// The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('the notice of unfinished work reaches the model', () => {
  test('of Codex, once the user has trusted the hook', async () => {
    const { api, box, json } = await installedAfterCut();
    await box.run(CODEX, ['exec', 'Hello.']);
    expect(api.lastTurn.all).not.toMatch(NOTICE);
    expect((await hookFinding(json, 'codex-SessionStart')).fix).toContain('/hooks');

    await trustHooksInCodex(box);
    await box.run(CODEX, ['exec', 'Hello again.']);
    expect(api.lastTurn.all).toMatch(NOTICE);
    expect(api.lastTurn.all).not.toContain('additionalContext');
    expect((await hookFinding(json, 'codex-SessionStart')).message).toContain('last ran');
  });

  test.each([
    ['copilot', 'sessionStart', installCopilot],
    ['gemini', 'SessionStart', installGemini],
  ])("of %s, and is not taken for the user's words", async (client, event, addClient) => {
    const { api, box, json } = await installedAfterCut(addClient);
    await box.run(client, ['-p', 'Hello.']);
    expect(api.lastTurn.all).toMatch(NOTICE);
    expect((await json('--client', client)).requests).toMatchObject([{ text: 'Hello.' }]);
    expect((await hookFinding(json, `${client}-${event}`)).message).toContain('last ran');
    expect((await json('doctor')).findings.filter(({ fix }) => fix)).toEqual([]);
  });
});

describe.runIf(process.platform === 'linux')('the person sees a line about unfinished work', () => {
  // Codex and Copilot CLI run the hook only with the first message.
  test.each([
    { name: 'Claude Code', argv: [CLAUDE] },
    { name: 'Gemini CLI', argv: ['gemini'], addClient: installGemini },
    { name: 'Codex', argv: [CODEX, 'Hello.'], trust: trustHooksInCodex },
    { name: 'Copilot CLI', argv: ['copilot', '-i', 'Hello.'], addClient: installCopilot },
  ])('in $name', async ({ argv, addClient, trust }) => {
    const { box } = await installedAfterCut(addClient);
    await trust?.(box);
    let line;
    await inTerminalUntil(box, argv, (screen) => (line = /tsuzuki: unfinished work.*/.exec(screen)?.[0]), 'showed it');
    expect(line).toContain('カートの合計を直して');
  });
});
