import { personAt } from '../../clients/person.ts';
import { loadBundle } from '../../core/bundles.ts';
import type { Host } from '../../core/host.ts';
import type * as prompts from './prompts.ts';

export type Terminal = typeof prompts & { columns: number };

/** The way to ask a person, if one is there. */
export function terminalOf(host: Host): Terminal | undefined {
  const screen = personAt(host, 'in') && personAt(host, 'out');
  return screen && { ...loadBundle<typeof prompts>(host, 'prompts'), ...screen };
}
