// The calls that were cut off at the end of a conversation, and calls as a briefing names them.
import type { OpenCall, Step, Steps } from '../core/model/briefing.ts';
import type { Action, Call } from '../core/model/event.ts';
import type { RefMaker } from '../core/ref.ts';
import { backwards, type Conversation, type Entry, isPrompt, liveTurns } from './transcript.ts';

const KEPT_STEPS = 10;
/** The latest steps are kept even if they only looked at something. */
const KEPT_LOOKS = 3;

type Output = Extract<Entry, { kind: 'reply' | 'thinking' | 'call' }>;

/** Whether the model wrote it. */
export function isOutput(entry: Entry): entry is Output {
  return entry.kind === 'reply' || entry.kind === 'thinking' || (entry.kind === 'call' && !entry.byUser);
}

/** Whether the call ran to its end, well or badly. */
export function hasEnded({ result }: Call): boolean {
  return result?.outcome === 'ok' || result?.outcome === 'failed';
}

/** The calls that were left unanswered, stopped or refused, and after which the model wrote nothing. */
export function openCallsIn(conversation: Conversation): Call[] {
  const open: Call[] = [];
  const later: Output[] = [];
  let isPromptLater = false;
  for (const entry of backwards(liveTurns(conversation))) {
    isPromptLater ||= isPrompt(entry) && !entry.doubt;
    if (!isOutput(entry)) continue;
    // A call that a kill left without a result is bypassed by the next prompt.
    if (entry.kind === 'call' && !hasEnded(entry) && (entry.result || !isPromptLater))
      if (later.every((output) => wasWrittenBlind(output, entry))) open.unshift(entry);
    if (later.some((output) => endsEveryEarlierCall(output, entry))) break;
    later.push(entry);
  }
  return open;
}

/** Later blocks of the same response were written without knowing the call's fate. */
function wasWrittenBlind(output: Output, call: Call): boolean {
  if (call.response !== undefined && output.response !== undefined) return call.response === output.response;
  return output.kind === 'call' && (call.result?.at ?? Infinity) > output.at;
}

/** Once two outputs are of different responses, nothing before them can be open. */
function endsEveryEarlierCall(output: Output, earlier: Output): boolean {
  if (output.response === undefined) return output.kind !== 'call';
  return earlier.response !== undefined && earlier.response !== output.response;
}

export function openCallsOf(conversation: Conversation): OpenCall[] {
  return openCallsIn(conversation).map((call) => ({
    ...stepOf(call, conversation.ref),
    change: call.action.type === 'edit' ? call.action.change() : undefined,
  }));
}

/** The last turn's latest steps, without the calls that were cut off. Of older ones, those that only looked go first. */
export function lastSteps(conversation: Conversation): Steps {
  const calls: Call[] = [];
  for (const entry of backwards(liveTurns(conversation))) {
    if (isPrompt(entry) && !entry.doubt) break;
    if (entry.kind === 'call' && entry.action.type !== 'housekeeping') calls.push(entry);
  }
  const isLook = ({ action }: Call): boolean => action.type === 'read' || action.type === 'other';
  const weighty = calls.filter((call, age) => age <= KEPT_LOOKS || !isLook(call));
  const kept = new Set([...new Set([...weighty, ...calls])].slice(0, KEPT_STEPS));
  const open = openCallsIn(conversation);
  const done = calls.filter((call) => !open.includes(call)).reverse();
  return {
    last: done.filter((call) => kept.has(call)).map((call) => stepOf(call, conversation.ref)),
    count: done.length,
  };
}

export function stepOf(call: Call, ref: RefMaker): Step {
  const { name, action, result } = call;
  const outcome = result?.background ? 'background' : (result?.outcome ?? 'unanswered');
  const at = outcome === 'ok' || outcome === 'failed' ? (result?.at ?? call.at) : call.at;
  const step: Step = { name, type: action.type, subject: subjectOf(action), ref: ref(at), outcome };
  if (action.type === 'command') step.directory = action.directory;
  if (action.type === 'other') Object.assign(step, { searches: action.searches, detail: action.detail });
  if (hasEnded(call) && outcome !== 'background') step.output = result?.output;
  if (action.type === 'edit' && outcome === 'ok') step.edit = action.change;
  return step;
}

export function subjectOf(action: Action): string {
  switch (action.type) {
    case 'read':
    case 'edit':
      return action.path;
    case 'command':
      return action.command;
    case 'agent':
      return action.description;
    case 'question':
      return action.text;
    case 'plan':
      return action.path ?? '';
    case 'housekeeping':
      return action.subject;
    case 'other':
      return action.subject();
  }
}
