import { parseJson } from '../../core/io/files.ts';
import type { HookCall } from '../../core/model/hook.ts';
import { reader, text } from '../fields.ts';

const readInput = reader({ hook_event_name: text, source: text, session_id: text, transcript_path: text, cwd: text });

const MOMENTS = new Map<string, HookCall['moment']>([
  ['SessionStart startup', 'startup'],
  ['SessionStart clear', 'startup'],
  ['SessionStart compact', 'compaction'],
  ['UserPromptSubmit', 'prompt'],
  ['Stop', 'turnEnd'],
  ['SessionEnd', 'sessionEnd'],
]);

/** Undefined unless the text is a hook's JSON. */
export function parseHookCall(input: string): HookCall | undefined {
  const {
    hook_event_name: event,
    source,
    session_id: sessionId,
    transcript_path: transcript,
    cwd,
  } = readInput(parseJson(input));
  if (!event || !/^[A-Za-z]{1,40}$/.test(event)) return undefined;
  return {
    event,
    moment: MOMENTS.get(`${event} ${source}`) ?? MOMENTS.get(event) ?? 'other',
    sessionId,
    transcript,
    cwd,
  };
}
