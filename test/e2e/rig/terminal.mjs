// A client as a person runs it. Only in a terminal does Claude Code start in auto mode; `-p` does not.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { CLAUDE } from './claude-code.mjs';

const SIZE = { cols: 120, rows: 60 };
const TIMEOUT_MS = 100_000;
export const [ENTER, DOWN] = ['\r', '\x1b[B'];
const QUESTION = /esc to cancel|Do you want to|Would you like to proceed|Allow execution/i;

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

export function screenOf({ buffer: { active }, rows }) {
  return Array.from({ length: rows }, (_, row) => active.getLine(active.baseY + row).translateToString(true)).join(
    '\n',
  );
}

/** The scripted API has no safety check, so auto mode asks before each action that needs one. The person says yes. */
function keyFor(screen) {
  if (!QUESTION.test(screen)) return undefined;
  return /❯ (?:\d\. )?No\b/.test(screen) ? DOWN : ENTER;
}

/** Runs a command in a terminal, says yes to its questions unless given another `answer`, and kills it once `isDone` with its screen. */
export async function inTerminalUntil(box, argv, isDone, what, answer = keyFor) {
  const command = `stty cols ${SIZE.cols} rows ${SIZE.rows}; TERM=xterm ${argv.map(quoted).join(' ')}`;
  const { child, kill } = box.start('script', ['--quiet', '--command', command, '/dev/null'], 'pipe');
  const terminal = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  child.stdout.on('data', (bytes) => terminal.write(bytes));
  // Some clients ask the terminal where its cursor is, and wait for the answer.
  terminal.onData((answer) => child.stdin.writable && child.stdin.write(answer));
  const deadline = Date.now() + TIMEOUT_MS;
  for (let screen = ''; !isDone(screen); screen = screenOf(terminal)) {
    if (Date.now() > deadline || child.exitCode !== null) throw new Error(`Never ${what}. Its screen:\n${screen}`);
    const key = answer(screen);
    if (key) child.stdin.write(key);
    // A key that was pressed twice would answer the next question.
    await sleep(key ? 600 : 100);
  }
  // The records that close a turn follow its text.
  await sleep(1000);
  await kill();
}

/** Gives Claude Code a prompt, and kills it once its transcripts hold all these texts. */
export function claudeUntil(box, prompt, ...texts) {
  const isDone = () => {
    const written = existsSync(join(box.home, '.claude', 'projects')) ? box.files('.claude/projects', '.jsonl') : [];
    return texts.every((text) => written.some((transcript) => transcript.includes(text)));
  };
  return inTerminalUntil(box, [CLAUDE, prompt], isDone, `wrote ${texts}`);
}
