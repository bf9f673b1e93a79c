import type { Host, TerminalSize } from '../core/host.ts';
import { CLIENTS } from './registry.ts';

/** Set by agents whose sessions we do not read. The first is a convention that several share. */
const OTHER_AGENTS = ['AI_AGENT', 'COPILOT_AGENT', 'CURSOR_AGENT'];

export function isRunByAgent({ env }: Host): boolean {
  // Claude Code's editor extensions set this in the person's own terminals, and its commands have the others too.
  const { CLAUDECODE: _, ...telling } = env;
  return Object.values(CLIENTS).some(({ caller }) => caller(telling)) || OTHER_AGENTS.some((name) => env[name]);
}

/** The terminal at a stream, if a person reads it. Gemini CLI and others run their agent's commands in one too. */
export function personAt(host: Host, stream: 'in' | 'out' | 'err'): TerminalSize | undefined {
  const size = host.terminal(stream);
  return size && !isRunByAgent(host) ? size : undefined;
}

/** One that text is laid out for. A dumb terminal gets what a pipe does. */
export function screenAt(host: Host, stream: 'out' | 'err'): TerminalSize | undefined {
  return host.env.TERM === 'dumb' ? undefined : personAt(host, stream);
}
