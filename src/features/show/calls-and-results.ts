import type { Call } from '../../core/model/event.ts';
import type { RecordView } from '../../core/model/session.ts';
import { GAP } from '../../core/text/clip.ts';
import { subjectOf } from '../../session/calls.ts';
import { type Conversation, entriesOf } from '../../session/transcript.ts';
import type { Counterparts, NamedCall } from './types.ts';

/** The results of one record's calls, and the calls of its results. */
export function counterpartsOf(
  { turns, ref }: Conversation,
  { at, passages }: RecordView & { at: number },
): Counterparts {
  const calls = entriesOf(turns, 'call');
  const named = (call: Call): NamedCall => ({ name: call.name, subject: subjectOf(call.action), ref: ref(call.at) });
  // One call of the model's may stand for several of ours, numbered after a `#`.
  const isAnswered = (call: Call): boolean =>
    call.result?.at === at || (call.at < at && passages.some(({ callId }) => callId === call.id.split('#')[0]));
  return {
    calls: calls
      .filter((call) => call.at === at)
      .map((call) => {
        const { result } = call;
        if (!result) return { ...named(call), result: null };
        const outcome = result.background ? 'background' : result.outcome;
        return {
          ...named(call),
          result: { outcome, text: withoutPlan(result.output(), call, passages), ref: ref(result.at) },
        };
      }),
    answers: calls.filter((call) => call.at !== at && isAnswered(call)).map(named),
  };
}

/** The approval of a plan repeats it. One that the user edited differs from the call's, and stays. */
function withoutPlan(output: string, { action }: Call, passages: RecordView['passages']): string {
  const plan = action.type === 'plan' && action.text.trim();
  return plan && passages.some(({ text }) => text.includes(plan)) ? output.replace(plan, GAP) : output;
}
