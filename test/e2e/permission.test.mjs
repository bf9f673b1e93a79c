import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from './checkout.mjs';
import { bash, CLAUDE, skillCommand } from './rig/claude-code.mjs';
import { newMachine } from './rig/machine.mjs';
import { DOWN, ENTER, inTerminalUntil } from './rig/terminal.mjs';

const SAMPLE = `--projects-dir ${join(ROOT, 'fixtures', 'sample', 'projects')} --session b793a86f`;

/** Runs `install` at a terminal, pressing these keys at its question. Gives what is left on the screen. */
async function install(box, ...keys) {
  const argv = ['sh', '-c', `node '${join(ROOT, 'scripts', 'tsuzuki.cjs')}' install; echo "exit $?"; sleep 60`];
  let shown;
  const answer = (screen) => (screen.includes('Yes, allow them') ? keys.shift() : undefined);
  await inTerminalUntil(box, argv, (screen) => (shown = /exit \d/.test(screen) && screen), 'ended', answer);
  return shown;
}

/** What the model is left with when it picks the skill itself. In print mode, a call that would ask is refused. */
async function afterPickingSkill({ api, box }, input) {
  api.script({ calls: [['Skill', { skill: 'continue-work', ...input }]] }, (request) =>
    request.all.includes('# Continue earlier work') ? bash(`${skillCommand(request)} ${SAMPLE}`) : { text: 'Refused.' },
  );
  await box.run(CLAUDE, ['-p', '前回の続きを進めて']);
  return api.lastTurn.last;
}

// The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('install asks whether to allow the skills', () => {
  test('after a yes, Claude Code uses the skill with no dialog', async () => {
    const machine = await newMachine();
    await install(machine.box, DOWN, ENTER);
    for (const input of [{}, { args: 'b793a86f' }])
      expect(await afterPickingSkill(machine, input)).toContain('## Where it stopped');
  });

  test('Ctrl+C changes nothing, Enter alone is a no, and the question is not asked again', async () => {
    const machine = await newMachine();
    const { box } = machine;
    expect(await install(box, '\x03')).toMatch(/Nothing was changed[\s\S]*exit 2/);
    expect(existsSync(join(box.home, '.tsuzuki', 'program'))).toBe(false);
    expect(await install(box, ENTER)).toMatch(/Allow them in every folder\? No[\s\S]*exit 0/);
    expect(await install(box)).not.toContain('Allow them');
    expect(readFileSync(join(box.home, '.claude', 'settings.json'), 'utf8')).not.toContain('Skill(');
    expect(await afterPickingSkill(machine)).not.toContain('## Where it stopped');
  });
});
