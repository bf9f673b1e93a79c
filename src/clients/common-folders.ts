// Folders that follow a convention, and so are the same for several clients.
import { join } from 'node:path';
import type { Host } from '../core/host.ts';

export function agentSkillsFolder({ home }: Host): string {
  return join(home, '.agents', 'skills');
}

export function xdgConfigFolder({ env, home }: Host, name: string): string {
  return join(env.XDG_CONFIG_HOME || join(home, '.config'), name);
}
