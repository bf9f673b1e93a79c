import type { Facts } from '../../core/model/briefing.ts';
import { hasEnded } from '../../session/calls.ts';
import { backwards, type Conversation, isPrompt } from '../../session/transcript.ts';
import type { Files } from '../files/files.ts';

const ASKS_CI = /\b(?:gh (?:pr checks|run (?:watch|list|view(?![^|;&\n]{0,200}--log)))|glab ci (?:status|get|list))\b/;

/** The last look at a CI service. It says nothing of this tree, so it is no check, but the next step may wait on it. */
export function lastLookAtCi({ turns, ref }: Conversation, files: Files): Facts['ci'] {
  let promptsSince = 0;
  for (const entry of backwards(turns)) {
    if (isPrompt(entry)) promptsSince++;
    if (entry.kind !== 'call' || !hasEnded(entry)) continue;
    const { action, result } = entry;
    if (!result || result.background || action.type !== 'command' || !ASKS_CI.test(action.command)) continue;
    const editedSince = files.changedSince(result.at);
    return { command: action.command, text: result.output(), ref: ref(result.at), promptsSince, editedSince };
  }
  return undefined;
}
