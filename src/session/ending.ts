// How a conversation ended. Only its last turn decides.

import type { AgentState, Cause, Ending, Reason } from '../core/model/briefing.ts';
import type { ApiFailure, Call, Reply } from '../core/model/event.ts';
import { isOutput, openCallsIn } from './calls.ts';
import { endingNow } from './running.ts';
import {
  backwards,
  type Conversation,
  type Entry,
  entriesOf,
  isPrompt,
  liveTurns,
  type Transcript,
} from './transcript.ts';

const CASCADE_RETRIES = 3;
/** A question mark near the end of the last line: a short aside or closing marks may follow it. */
const ENDS_ON_QUESTION = /[?？][^\n.。!！]{0,60}[.。!！]?[\s*_)）」]*$/;
const ENDS_ON_COLON = /[:：][\s*_]*$/;
const SENTENCE_BREAK = /\n|[.!?]\s|[。！？](?!$)/;
const ANNOUNCES = /^(?:(?:now|next|first|then),? )?(?:let me|let's|I'll|I will|I need to) |します。$/i;
/** An offer, a request or a recommendation is worded like an announcement. */
const LEAVES_TO_USER = /\b(?:know|you|your|if|once|wait|leave|stop)\b|なら|れば|場合|お願い|推奨|勧め|すすめ/i;
/** A remark between steps is seldom longer. */
const REMARK_LENGTH = 200;

const WORDLESS_REPLY: Pick<Reply, 'body'> = { body: () => ({ text: '', final: true }) };

/** What came after the model's last output, or after the last prompt if the model never answered that. */
interface Aftermath {
  /** Set if the model's text, or a call that closed the turn, is the last thing that happened. */
  reply?: Pick<Reply, 'body'> | undefined;
  isClosed?: boolean;
  /** Background agents that the client counted when the turn closed. */
  pendingJobs: number;
  stop?: 'interrupt' | 'turnLimit';
  error?: ApiFailure;
  retries: number;
  /** The user said why they refused a call. */
  isAdvised?: boolean;
}

/** `agents` are the transcript's, as `agentsOf` gives them. */
export function endingOf(transcript: Transcript, agents: AgentState[]): Ending {
  // Never `completed`, since nothing shows that it was.
  if (transcript.session.gone) return { reason: 'interrupted', cause: 'transcript_gone', error: undefined, retries: 0 };
  const own = turnEndingOf(transcript);
  const cause = causeInAgents(transcript, own, agents);
  const ending: Ending = cause ? { ...own, reason: 'interrupted', cause } : own;
  // A frozen session keeps its cut for good, while the work goes on in its copy.
  const isCarriedOn = transcript.session.continuedIn !== undefined && ending.reason !== 'completed';
  return isCarriedOn
    ? { ...ending, reason: 'interrupted', cause: 'continued' }
    : endingNow(ending, transcript.presence);
}

/** How the last turn ended, whatever became of the agents that it started. */
export function turnEndingOf(conversation: Conversation): Ending {
  const entries = sinceLastPrompt(conversation);
  const aftermath = aftermathOf(entries);
  const [reason, cause] = judge(conversation, entries, aftermath);
  const { error, retries } = aftermath;
  return { reason, cause, error: error && { text: error.text, ref: conversation.ref(error.at) }, retries };
}

/** The offset of the last prompt whose turn closed with a reply. */
export function lastAnsweredAt(conversation: Conversation): number {
  let entries: Entry[] = [];
  for (const entry of backwards(liveTurns(conversation))) {
    entries.push(entry);
    if (!isSurePrompt(entry)) continue;
    const { reply } = aftermathOf(entries.reverse());
    if (reply && reply.body().final !== false) return entry.at;
    entries = [];
  }
  return -1;
}

function causeInAgents(transcript: Transcript, { reason, cause }: Ending, agents: AgentState[]): Cause | undefined {
  // A cut call that changes nothing, such as a wait for the agents, matters less than they do.
  const isIdle =
    cause === 'between_steps' ||
    (cause === 'in_tool' && openCallsIn(transcript).every(({ action }) => action.type === 'other'));
  if (reason === 'error_cascade' || (reason === 'interrupted' && !isIdle)) return undefined;
  const hasRunningWorkflow = transcript.jobs.some(({ start, end }) => start.type === 'workflow' && !end);
  if (hasRunningWorkflow || agents.some(({ leftRunning }) => leftRunning)) return 'agents_running';
  // The turn closed to wait for agents. They ended, but the model never heard.
  const isUnread =
    agents.some(({ delivered }) => !delivered) && aftermathOf(sinceLastPrompt(transcript)).pendingJobs > 0;
  return isUnread ? 'results_unread' : undefined;
}

/** A program may have written a doubtful prompt, so only an answer to it counts. */
function isSurePrompt(entry: Entry): boolean {
  return isPrompt(entry) && !entry.doubt;
}

function sinceLastPrompt(conversation: Conversation): Entry[] {
  const entries: Entry[] = [];
  for (const entry of backwards(liveTurns(conversation))) {
    entries.push(entry);
    if (isSurePrompt(entry)) break;
  }
  return entries.reverse();
}

function aftermathOf(entries: Entry[]): Aftermath {
  const last = entries.findLastIndex(isOutput);
  const output = entries[last];
  const after: Aftermath = { reply: output?.kind === 'reply' ? output : undefined, pendingJobs: 0, retries: 0 };
  for (const entry of entries.slice(last + 1)) {
    switch (entry.kind) {
      case 'request':
        if (entry.doubt || entry.source === 'undelivered') break;
        after.reply = undefined;
        after.isAdvised = entry.source === 'feedback';
        break;
      case 'wake':
        after.reply = undefined;
        break;
      case 'turnEnd':
        if (entry.byCall) after.reply = WORDLESS_REPLY;
        after.isClosed = true;
        after.pendingJobs = entry.pendingJobs;
        break;
      case 'interrupt':
      case 'turnLimit':
        // Esc after the turn has closed can only have cut a local command.
        if (!(after.reply && after.isClosed)) after.stop = entry.kind;
        break;
      case 'retry':
        if (after.reply || after.error?.kind === 'apiError') break;
        after.retries++;
        after.error = entry;
        break;
      case 'apiError':
        after.error = entry;
        break;
    }
  }
  return after;
}

function judge(conversation: Conversation, entries: Entry[], after: Aftermath): [Reason, Cause] {
  const { error, stop, reply } = after;
  if (error && (error.kind === 'apiError' || after.retries >= CASCADE_RETRIES)) return ['error_cascade', error.cause];
  if (stop === 'turnLimit') return ['interrupted', 'turn_limit'];
  const requests = entries.filter((entry) => entry.kind === 'request');
  if (!entries.some(isOutput)) {
    const isOnlyDoubtful = requests.some(({ doubt }) => doubt) && !requests.some(isSurePrompt);
    if (isOnlyDoubtful) return ['interrupted', 'no_reply'];
    return stop ? ['interrupted', 'stopped_by_user'] : ['abandoned', 'no_reply'];
  }
  const open = openCallsIn(conversation);
  if (open.length > 0) return ['interrupted', causeOfOpen(open, after)];
  if (stop) return ['interrupted', 'stopped_by_user'];
  const body = reply?.body();
  if (!body || body.final === false) return ['interrupted', 'between_steps'];
  const isConfirmed = body.final || after.isClosed;
  const closingWords = body.text.slice(-200);
  if (!isConfirmed && leadsOn(conversation, body.text)) return ['interrupted', 'between_steps'];
  if (requests.some(({ source, doubt }) => source === 'undelivered' && !doubt)) return ['abandoned', 'no_reply'];
  if (ENDS_ON_QUESTION.test(closingWords)) return ['completed', 'waiting_on_user'];
  return ['completed', isConfirmed ? 'finished' : 'unconfirmed'];
}

/** Whether more was coming after the last text, where the client records a remark and a closing reply alike. */
function leadsOn(conversation: Conversation, text: string): boolean {
  const closingWords = text.slice(-REMARK_LENGTH);
  if (ENDS_ON_COLON.test(closingWords)) return true;
  // A subagent's report often ends on what is to be done next.
  if (conversation.agentId || ENDS_ON_QUESTION.test(closingWords)) return false;
  const isShort = text.length <= REMARK_LENGTH;
  // Such a hook would have left its record after this turn too.
  if (isShort && entriesOf(conversation.turns, 'turnEnd').some(({ byHook }) => byHook)) return true;
  const sentence = closingWords.split(SENTENCE_BREAK).at(-1)?.trim() ?? '';
  // Japanese describes and announces in the same form.
  const mayDescribe = sentence.endsWith('。') && !isShort;
  return ANNOUNCES.test(sentence) && !LEAVES_TO_USER.test(sentence) && !mayDescribe;
}

function causeOfOpen(open: Call[], { isAdvised }: Aftermath): Cause {
  const outcomes = open.map(({ result }) => result?.outcome);
  if (outcomes.includes('stopped')) return 'stopped_by_user';
  const types = open.map(({ action }) => action.type);
  // A plan that is approved into a fresh session is recorded just as one that is closed with Esc.
  if (outcomes.includes('refused')) return types.includes('plan') && !isAdvised ? 'plan_closed' : 'refused';
  if (types.includes('question')) return 'question_pending';
  if (types.includes('plan')) return 'plan_pending';
  return types.includes('agent') ? 'agents_running' : 'in_tool';
}
