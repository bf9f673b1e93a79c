import { join, resolve } from 'node:path';
import type { Host } from '../../core/host.ts';

/** pi expands a leading `~` itself. */
export function settingPath({ cwd, home }: Host, path: string): string {
  return /^~(?:$|[\\/])/.test(path) ? join(home, path.slice(1)) : resolve(cwd, path);
}
