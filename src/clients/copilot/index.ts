import type { Host } from '../../core/host.ts';
import type { Client } from '../client.ts';
import { oneFileReader } from '../one-file.ts';

export function copilot(_host: Host, _home: string, _warn: (error: Error) => void): Client {
  const unread = async (): Promise<never> => {
    throw new Error('Copilot CLI sessions are not read yet');
  };
  return {
    ...oneFileReader({
      viewOf: () => ({ time: undefined, passages: [] }),
      partName: () => '',
      usageOf: () => undefined,
    }),
    listFiles: () => [],
    probe: unread,
    read: unread,
  };
}
