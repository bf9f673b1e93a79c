import { ifReadable, readBytes, statsOf, withFile } from '../../core/io/files.ts';
import type { ClientPaths } from '../client.ts';
import { settingPath } from './setting-path.ts';

const HEADER_START = /^\uFEFF?\{\s*"type":\s*"session"\s*,/;

export const piPaths: ClientPaths = {
  dataDirectory: (host) => settingPath(host, host.env.PI_CODING_AGENT_DIR || '~/.pi/agent'),
  // 0.74.2 gives no id.
  caller: (env) => (env.PI_SESSION_ID || env.PI_CODING_AGENT ? { id: env.PI_SESSION_ID || undefined } : undefined),
  partNames: /^sessions\/[^/]+\.jsonl$/,
  // `pi --session PATH` gives a transcript any name.
  ownsPath: (path) =>
    path.endsWith('.jsonl') &&
    statsOf(path) !== undefined &&
    HEADER_START.test(ifReadable(() => withFile(path, (fd) => readBytes(fd, 0, 64).toString())) ?? ''),
  open: async (...args) => (await import('./index.ts')).pi(...args),
};
