// A client may give its agent's commands a terminal. The agent must still get the Markdown, and no pager.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from './checkout.mjs';
import { CODEX } from './rig/codex.mjs';
import { geminiShell, installGemini } from './rig/gemini.mjs';
import { newMachine } from './rig/machine.mjs';
import { inTerminalUntil } from './rig/terminal.mjs';

const SAMPLE = join(ROOT, 'fixtures', 'sample', 'projects');
const BRIEF = `node '${join(ROOT, 'scripts', 'tsuzuki.cjs')}' --projects-dir '${SAMPLE}' --session b793a86f`;
// The clients' own TERM and PAGER are put aside, so that only their names keep the layout off.
const COMMAND = `test -t 1 && expr 6 \\* 7 && TERM=xterm PAGER='sleep 600' ${BRIEF}`;
const WHOLE = /42[\s\S]*# b793a86f ·[\s\S]*- \*\*User\*\* [\s\S]*`tsuzuki show REF/;

describe.runIf(process.platform === 'linux')('an agent with a terminal gets the plain briefing', () => {
  test('in Gemini CLI', async () => {
    const { api, box } = await newMachine();
    installGemini(box);
    api.script(geminiShell(COMMAND), { text: 'Going on.' });
    const hasResult = () => api.lastTurn?.last.includes('Output:');
    await inTerminalUntil(box, ['gemini', '--yolo', '-i', 'Go on.'], hasResult, 'ran the command');
    expect(api.lastTurn.last).toMatch(WHOLE);
  });

  test('in Codex', async () => {
    const { api, box } = await newMachine();
    const script = `text((await tools.exec_command(${JSON.stringify({ cmd: COMMAND, tty: true })})).output);`;
    api.script({ calls: [['exec', script]] }, { text: 'Going on.' });
    await box.run(CODEX, ['exec', 'Go on.']);
    expect(api.lastTurn.last).toMatch(WHOLE);
  });
});
