import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Host } from '../host.ts';
import { IS_WINDOWS } from '../paths.ts';

/** Shows the text in the user's pager. False if there is none, or it failed, so that the text is still to be printed. */
export async function page(text: string, { env, cwd }: Host): Promise<boolean> {
  const chosen = env.PAGER?.trim();
  if (chosen === '' || chosen === 'cat' || (chosen === undefined && IS_WINDOWS)) return false;
  // `R` lets colours through, and `X` leaves the text on the screen, from where its commands can be copied.
  const less = { LESS: `-R ${env.LESS ?? '-FX'}`, LESSCHARSET: 'utf-8' };
  // The trap keeps the shell waiting for a pager that takes Ctrl+C as a key.
  const line = chosen && (IS_WINDOWS ? chosen : `trap : INT; ${chosen}`);
  const pager = spawn(line ?? 'less', {
    shell: !!line,
    cwd,
    env: { ...env, ...less },
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  // Quitting before the end closes the pipe.
  pager.stdin.on('error', () => {}).end(text);
  // To end before the pager would leave it and the shell's prompt sharing the terminal.
  let wasInterrupted = false;
  const wait = (): void => {
    wasInterrupted = true;
  };
  process.on('SIGINT', wait);
  const [code] = await once(pager, 'exit').catch(() => []);
  process.off('SIGINT', wait);
  return code === 0 || wasInterrupted;
}
