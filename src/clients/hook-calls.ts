// What each client gives a hook, and the form in which it wants the answer.
import { join } from 'node:path';
import type { Host } from '../core/host.ts';
import { ifReadable, readText } from '../core/io/files.ts';
import type { HookAnswer, HookCall } from '../core/model/hook.ts';
import { CLIENT_NAMES, type ClientName } from '../core/model/session.ts';
import { defersToPlugin } from './claude-code/plugin.ts';
import { anything, reader, text } from './fields.ts';
import { CLIENTS } from './registry.ts';

const readInput = reader({
  hook_event_name: text,
  source: text,
  session_id: text,
  sessionId: text,
  transcript_path: text,
  cwd: text,
  cursor_version: anything,
  workspace_roots: anything,
});

const MOMENTS = new Map<string, HookCall['moment']>([
  ['SessionStart startup', 'startup'],
  ['SessionStart clear', 'startup'],
  ['SessionStart compact', 'compaction'],
  ['sessionStart new', 'startup'],
  ['sessionStart startup', 'startup'],
  ['UserPromptSubmit', 'prompt'],
  ['Stop', 'turnEnd'],
  ['SessionEnd', 'sessionEnd'],
]);

/** The client that `--client` names. The plugin's hooks name none, as Codex runs them too: there the transcript tells. */
export function callingClient(args: string[], input?: unknown): ClientName {
  const named = /--client[ =](\S+)/.exec(args.join(' '))?.[1];
  const { transcript_path: path = '' } = readInput(input);
  return CLIENT_NAMES.find((name) => (named ? name === named : CLIENTS[name].ownsPath?.(path))) ?? 'claude-code';
}

/** Cursor runs Claude Code's hooks, and VS Code runs Copilot CLI's, each with input of its own. */
export function isBorrowed(client: ClientName, input: unknown): boolean {
  const { cursor_version, workspace_roots, hook_event_name } = readInput(input);
  return Boolean(cursor_version ?? workspace_roots) || (client === 'copilot' && hook_event_name !== undefined);
}

/** Undefined unless the input is a hook's. */
export function hookCallOf(client: ClientName, input: unknown): HookCall | undefined {
  const { hook_event_name, source, session_id, sessionId, transcript_path, cwd } = readInput(input);
  // Copilot CLI names no event, and only a start has a source.
  const event = client === 'copilot' ? sessionId && (source ? 'sessionStart' : 'other') : hook_event_name;
  if (!event || !/^[A-Za-z]{1,40}$/.test(event)) return undefined;
  return {
    client,
    event,
    moment: MOMENTS.get(`${event} ${source}`) ?? MOMENTS.get(event) ?? 'other',
    sessionId: session_id ?? sessionId,
    transcript: transcript_path || undefined,
    cwd,
  };
}

/** With both the plugin and an installed hook, both run, and one keeps quiet. */
export function isAnsweredElsewhere(host: Host, args: string[], { client, moment }: HookCall): boolean {
  if (client === 'claude-code') return defersToPlugin(host);
  if (client !== 'codex' || moment !== 'startup' || args.length > 0) return false;
  const installed = ifReadable(() => readText(join(CLIENTS.codex.dataDirectory(host), 'hooks.json')));
  return installed?.includes('hook --client codex') ?? false;
}

export function hookOutput({ client, event }: HookCall, { context: additionalContext, notice }: HookAnswer): string {
  if (!additionalContext || (client === 'claude-code' && !notice)) return additionalContext;
  const line = (output: object): string => `${JSON.stringify(output)}\n`;
  // Copilot CLI has no field for a message, but shows a hook's lines of progress.
  if (client === 'copilot')
    return (notice ? line({ type: 'progress', message: notice }) : '') + line({ additionalContext });
  return line({ systemMessage: notice, hookSpecificOutput: { hookEventName: event, additionalContext } });
}
