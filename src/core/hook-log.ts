// When each hook last ran and last failed, for the doctor.
import { join } from 'node:path';
import { tsuzukiHome } from './config/load.ts';
import type { Host } from './host.ts';
import { ifReadable, readText } from './io/files.ts';
import { writeSafely } from './io/write.ts';
import type { HookRecord } from './model/hook.ts';
import type { ClientName } from './model/session.ts';

/** Stands for the event when the input did not name one. */
export const INVALID_INPUT = 'invalid-input';
const MESSAGE_LENGTH = 500;

export function stateDirectory(host: Host): string {
  return join(tsuzukiHome(host), 'state');
}

/** Several clients have events of one name, and a run in one says nothing of another. */
export function hookName(client: ClientName, event: string): string {
  return client === 'claude-code' ? event : `${client}-${event}`;
}

/** A home that cannot be written is no reason to fail a hook; the doctor sees that for itself. */
export function recordHookRun(host: Host, event: string, failure: string): void {
  const write = (): void => {
    const base = join(stateDirectory(host), event);
    const options = { isPrivate: true, isDisposable: true };
    writeSafely(`${base}.ran`, String(host.now), options);
    if (failure) writeSafely(`${base}.failed`, `${host.now} ${failure.slice(0, MESSAGE_LENGTH)}`, options);
  };
  ifReadable(write);
}

export function hookRecord(host: Host, event: string): HookRecord {
  const read = (ending: string): string => ifReadable(() => readText(join(stateDirectory(host), event + ending))) ?? '';
  const [, time, message = ''] = /^(\d{1,15}) (.*)$/s.exec(read('.failed')) ?? [];
  return {
    event,
    ran: Number(read('.ran').slice(0, 15)) || undefined,
    failed: time ? { time: Number(time), message } : undefined,
  };
}
