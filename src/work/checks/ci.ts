import type { Facts } from '../../core/model/briefing.ts';
import { hasEnded } from '../../session/calls.ts';
import { backwards, type Conversation, isPrompt } from '../../session/transcript.ts';
import type { Files } from '../files/files.ts';

const ASKS_CI = /\b(?:gh (?:pr checks|run (?:watch|list|view(?![^|;&\n]{0,200}--log)))|glab ci (?:status|get|list))\b/;
const STATE_FIELD = /"(conclusion|bucket|state|status)": ?"(\w+)"/g;
/** A briefing has room for about this much of the answer. */
const WHOLE_CHARS = 250;

/** The last look at a CI service. It says nothing of this tree, so it is no check, but the next step may wait on it. */
export function lastLookAtCi({ turns, ref }: Conversation, files: Files): Facts['ci'] {
  let promptsSince = 0;
  for (const entry of backwards(turns)) {
    if (isPrompt(entry)) promptsSince++;
    if (entry.kind !== 'call' || !hasEnded(entry)) continue;
    const { action, result } = entry;
    if (!result || result.background || action.type !== 'command' || !ASKS_CI.test(action.command)) continue;
    const editedSince = files.changedSince(result.at);
    const text = (/ --json\b/.test(action.command) && statesIn(result.output())) || result.output();
    return { command: action.command, text, ref: ref(result.at), promptsSince, editedSince };
  }
  return undefined;
}

/** Counts the states in a long JSON answer. A cut from it would show any step, and most steps of a failed run succeed. */
function statesIn(output: string): string {
  if (output.length <= WHOLE_CHARS) return '';
  const fields = new Map<string, Map<string, number>>();
  for (const [, field = '', value = ''] of output.matchAll(STATE_FIELD)) {
    const counts = fields.get(field) ?? new Map<string, number>();
    fields.set(field, counts.set(value, (counts.get(value) ?? 0) + 1));
  }
  return [...fields]
    .map(([field, counts]) => `${field}: ${[...counts].map(([value, count]) => `${value} ×${count}`).join(', ')}`)
    .join('\n');
}
