import { fstatSync } from 'node:fs';
import { parseJson, readBytes, withFile } from '../../core/io/files.ts';
import { MAX_LINE_BYTES } from '../../core/io/lines.ts';
import { readPlace } from './records.ts';

const DESKTOP_ENTRYPOINTS = new Set<string | undefined>(['claude-desktop', 'claude-desktop-3p', 'local-agent']);
const FIRST_LOOK_BYTES = 32 * 1024;

/** Whether a session was started, or last continued, in the desktop app or Cowork. */
export function isDesktopSession(path: string): boolean {
  return withFile(path, (fd) =>
    (['start', 'end'] as const).some((side) => DESKTOP_ENTRYPOINTS.has(entrypointAt(fd, side))),
  );
}

function entrypointAt(fd: number, side: 'start' | 'end'): string | undefined {
  const { size } = fstatSync(fd);
  for (let length = FIRST_LOOK_BYTES; length <= MAX_LINE_BYTES; length *= 4) {
    const bytes = readBytes(fd, side === 'start' ? 0 : Math.max(0, size - length), length);
    const lines = new TextDecoder().decode(bytes).split('\n');
    for (const line of side === 'start' ? lines : lines.reverse()) {
      const { entrypoint, cwd } = readPlace(parseJson(line));
      // A client that names its entry point does so beside every directory, and older ones never do.
      if (entrypoint || cwd) return entrypoint;
    }
    if (length >= size) break;
  }
  return undefined;
}
