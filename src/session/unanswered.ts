// Sessions in which the model never took up the request, as when a usage limit came first.
import type { Call } from '../core/model/event.ts';
import { lastAnsweredAt } from './ending.ts';
import { entriesOf, type Transcript } from './transcript.ts';

const OWN_NAME = /tsuzuki|continue-work/i;
/** Our program as the command that is run, perhaps after a `cd`, and not as an argument of another. */
const OWN_COMMAND =
  /^\s*(?:cd [^;&|\n]+(?:&&|;)\s*)?(?:& )?(?:(?:node|npx)(?: -\S+)* )?(?:"[^"]*|'[^']*|\S*)\btsuzuki(?:\.cjs|@\S+)?["']?(?:\s|$)/;
const OWN_SKILL_FILE = /continue-work[\\/]SKILL\.md/;

/** Fetching a briefing, with a remark on the way, is no answer yet. */
export function isUnanswered(transcript: Transcript): boolean {
  const { turns, agents, session } = transcript;
  if (session.gone || agents.length > 0 || entriesOf(turns, 'summary').length > 0) return false;
  const calls = entriesOf(turns, 'call').filter(({ byUser }) => !byUser);
  if (calls.length === 0) return entriesOf(turns, 'reply').length === 0;
  return calls.every(fetchesBriefing) && lastAnsweredAt(transcript) < 0;
}

function fetchesBriefing({ name, action }: Call): boolean {
  switch (action.type) {
    case 'command':
      return OWN_COMMAND.test(action.command.slice(0, 1000)) || OWN_SKILL_FILE.test(action.command);
    case 'read':
      return OWN_SKILL_FILE.test(action.path);
    case 'other':
      return !action.searches && OWN_NAME.test(`${name} ${action.subject()}`);
    default:
      return false;
  }
}
