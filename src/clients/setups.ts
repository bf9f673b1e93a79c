import type { Host } from '../core/host.ts';
import { CLIENT_NAMES, type ClientName } from '../core/model/session.ts';
import { claudeCodeSetup } from './claude-code/setup.ts';
import type { ClientSetup } from './client-setup.ts';
import { codexSetup } from './codex/setup.ts';
import { copilotSetup } from './copilot/setup.ts';
import { geminiSetup } from './gemini/setup.ts';
import { opencodeSetup } from './opencode/setup.ts';
import { piSetup } from './pi/setup.ts';
import { homesOf } from './registry.ts';

const SETUPS: Record<ClientName, (host: Host, dataDirectory: string) => ClientSetup> = {
  'claude-code': claudeCodeSetup,
  codex: codexSetup,
  opencode: opencodeSetup,
  copilot: copilotSetup,
  pi: piSetup,
  gemini: geminiSetup,
};

export function allSetups(host: Host, projectsDir?: string): ClientSetup[] {
  const homes = homesOf(host, projectsDir);
  return CLIENT_NAMES.map((name) => SETUPS[name](host, homes[name].dataDirectory));
}

export function setupOf(name: ClientName, host: Host): ClientSetup {
  return SETUPS[name](host, homesOf(host)[name].dataDirectory);
}

/** With no client on this machine yet, the first is taken to be the one to come. */
export function presentSetups(host: Host, projectsDir?: string): ClientSetup[] {
  const all = allSetups(host, projectsDir);
  const present = all.filter((client) => client.isPresent());
  return present.length > 0 ? present : all.slice(0, 1);
}
