import { existsSync } from 'node:fs';
import type { HookCall } from '../../core/model/hook.ts';
import { localTime, zonedTime } from '../../core/time.ts';
import { age } from '../../core/words/view.ts';
import type { Context } from '../../session/context.ts';
import { hookWords } from './words.ts';

/** The time, the gap since the last message, and the context in use. */
export async function promptClock({ client, host, view }: Context, { transcript }: HookCall): Promise<string> {
  const session = transcript && existsSync(transcript) ? await client.probe(client.fileAt(transcript)) : undefined;
  const tokens = session && (await client.contextTokens(session));
  const zone = zonedTime(host.now).slice(-6);
  return `${hookWords[view.lang].clock(`${localTime(host.now)} (UTC${zone})`, session?.hasRequest ? age(session.lastActive, view) : undefined, tokens)}\n`;
}
