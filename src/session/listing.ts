// The little that a list of sessions shows.
import type { ListedSession, SessionLabel } from '../core/model/briefing.ts';
import { isUnderWay } from '../core/words/labels.ts';
import { agentsOf, needsRetry } from './agents.ts';
import { openCallsIn } from './calls.ts';
import { endingOf } from './ending.ts';
import { userWordsOf } from './speech.ts';
import { openTasksOf } from './tasks.ts';
import type { Transcript } from './transcript.ts';

export function listingOf(transcript: Transcript): ListedSession {
  const agents = agentsOf(transcript);
  const words = userWordsOf(transcript);
  const said = [...words.values()];
  const sure = said.filter(({ mark }) => mark !== 'doubtful');
  const last = sure.findLast(({ source, resumes }) => source === 'prompt' && !resumes) ?? sure.at(-1);
  return {
    ...labelOf(transcript),
    ending: endingOf(transcript, agents),
    // A list has no room for a mark, so a doubtful message is named by its shape alone.
    firstRequest: sure[0]?.text ?? [...words.keys()][0]?.doubt ?? '',
    lastRequest: last?.text ?? '',
    open: {
      calls: openCallsIn(transcript).length,
      tasks: openTasksOf(transcript).length,
      agents: agents.filter(needsRetry).length,
    },
  };
}

export function labelOf({
  session,
  title,
  presence,
}: Pick<Transcript, 'session' | 'title' | 'presence'>): SessionLabel {
  const { id, shortId, client, cwd, branch, lastActive } = session;
  return {
    id,
    shortId,
    client,
    cwd,
    branch: branch ?? null,
    lastActive,
    running: presence === 'open',
    title: title ?? null,
  };
}

/** The next move is the user's: the work stopped unfinished, or on a question to them. */
export function isLeftToUser(session: ListedSession): boolean {
  const { running, dismissed, ending } = session;
  if (running || dismissed || isUnderWay(ending)) return false;
  return isUnfinished(session) || ending.cause === 'waiting_on_user';
}

export function isUnfinished({ ending, open, dismissed }: ListedSession): boolean {
  if (dismissed || ending.cause === 'continued') return false;
  return ending.reason !== 'completed' || open.tasks + open.agents > 0;
}
