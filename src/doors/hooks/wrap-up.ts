import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { HookCall } from '../../core/model/hook.ts';
import { dropOldMarks, saveSession } from '../../features/memory/journal/save.ts';
import type { Context } from '../../session/context.ts';

/** Saves to the journal after a turn or a session. */
export async function wrapUp(context: Context, { moment, transcript }: HookCall): Promise<void> {
  const { client, config, host, project } = context;
  const isOver = moment === 'sessionEnd';
  try {
    if (config.journal.enabled && transcript && existsSync(transcript))
      await saveSession(context, await client.probe(client.fileAt(transcript)), isOver);
    if (isOver) dropOldMarks(context);
  } finally {
    // All hooks at a session's end share 1.5 s, so slow work goes on in a process of its own.
    if (isOver && (config.archive.auto || config.memory.autoSync || config.journal.summarizer !== 'off')) {
      const { spawn } = await import('node:child_process');
      const args = [join(host.packageRoot, 'scripts', 'tsuzuki.cjs'), 'chores', '--project', project.directory];
      spawn(process.execPath, args, { env: host.env, stdio: 'ignore', detached: true, windowsHide: true })
        .on('error', () => {})
        .unref();
    }
  }
}
