// What the user and the model said and did not rewind, and the client's summaries of it.
import type { Facts, Quote, UserWords } from '../core/model/briefing.ts';
import type { Call, Reply, Request } from '../core/model/event.ts';
import { markOf } from '../core/model/mark.ts';
import { refMaker } from '../core/ref.ts';
import { stepOf } from './calls.ts';
import { backwards, entriesOf, liveTurns, type Transcript } from './transcript.ts';

const LAST_REPLIES = 3;

/** Oldest first. */
export function userWordsOf(transcript: Transcript): Map<Request, UserWords> {
  const { ref, session } = transcript;
  const words = new Map<Request, UserWords>();
  let refused: Call | undefined;
  let prompt: UserWords | undefined;
  for (const entry of entriesOf(liveTurns(transcript), 'request', 'reply', 'call', 'link')) {
    if (entry.kind === 'request') {
      const { text, source, at, about, isPlan } = entry;
      const said: UserWords = { text, ref: ref(at), source, about, mark: markOf(entry), isPlan };
      if (session.exported?.isImported) said.imported = true;
      if (source === 'prompt' && refused) said.refused = stepOf(refused, ref);
      if (source === 'prompt') prompt = said;
      words.set(entry, said);
      refused = undefined;
    } else if (entry.kind === 'link') {
      if (prompt && entry.via === 'briefing') prompt.resumes = true;
    } else if (entry.kind === 'reply') refused = undefined;
    else if (entry.result) refused = ['refused', 'stopped'].includes(entry.result.outcome) ? entry : undefined;
  }
  return words;
}

export function lastRepliesOf(transcript: Transcript): Quote[] {
  return entriesOf(liveTurns(transcript), 'reply')
    .slice(-LAST_REPLIES)
    .map((reply) => ({ text: reply.body().text, ref: refOfReply(transcript, reply) }))
    .filter(({ text }) => text);
}

/** A reply of the session's may lie in an agent's file. */
export function refOfReply({ session, ref }: Transcript, { agentId, at }: Reply): string {
  return (agentId ? refMaker(session.shortId, agentId) : ref)(at);
}

/** The client's own short account of the session, unless the user has spoken since. */
export function recapOf(transcript: Transcript): Quote | undefined {
  const last = entriesOf(liveTurns(transcript), 'recap', 'request').at(-1);
  return last?.kind === 'recap' ? { text: last.text, ref: transcript.ref(last.at) } : undefined;
}

/** The text of the summary that the transcript begins with, as a fork of a compacted session does. */
export function openingSummaryOf({ turns }: Transcript): string | undefined {
  const [first] = entriesOf(turns.slice(0, 1), 'summary', 'request');
  return first?.kind === 'summary' ? first.text : undefined;
}

export function lastSummaryOf(transcript: Transcript): Facts['compactSummary'] {
  let callsSince = 0;
  for (const entry of backwards(liveTurns(transcript))) {
    if (entry.kind === 'call') callsSince++;
    if (entry.kind !== 'summary') continue;
    const isOpening = openingSummaryOf(transcript) !== undefined;
    return { text: entry.text, ref: transcript.ref(entry.at), callsSince, isOpening };
  }
  return null;
}
