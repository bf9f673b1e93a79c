// `/goal` starts work with no user message, and the client then repeats the objective to the model turn after turn.
import { leadingTag } from '../envelope.ts';
import { anything, count, reader, tagged, text } from '../fields.ts';
import { inputOf, type Payload } from './records.ts';
import { toolCallsIn } from './script.ts';
import { type Utterance, unescaped } from './user-text.ts';

const readGoal = reader({ goal: anything, objective: text, createdAt: count });

const CONTINUATION =
  /^(?:<codex_internal_context source="goal">|<goal_context>|Continue working toward the active thread goal)/;

/** Makes each objective that the user set one request. */
export class GoalParser {
  /** When each objective was set, if that is known. */
  private readonly known = new Map<string, number | undefined>();
  /** The desktop app may send an objective as a message too, just before or after setting it. */
  private latest: { text: string; as: 'goal' | 'message' } | undefined;

  updated(event: unknown): Utterance[] {
    const { objective = '', createdAt } = readGoal(readGoal(event).goal);
    return this.stated(objective.trim(), createdAt);
  }

  /** Older versions record the objective only here. */
  continued(message: string): Utterance[] {
    if (!CONTINUATION.test(message)) return [];
    const body = leadingTag(message)?.body ?? message;
    const objective = unescaped(tagged(body, 'objective') || tagged(body, 'untrusted_objective'));
    const asked = this.stated(objective, undefined);
    return asked.length > 0 ? asked : [{ kind: 'wake', text: body }];
  }

  /** A goal that the model gives itself is nobody's request. */
  called(call: Payload): void {
    const scripted = call.name === 'exec' && call.input?.includes('create_goal') ? toolCallsIn(call.input) : [];
    for (const { tool, input } of call.name === 'create_goal'
      ? [{ tool: call.name, input: inputOf(call) }]
      : scripted) {
      if (tool === 'create_goal') this.known.set(readGoal(input).objective?.trim() ?? '', undefined);
    }
  }

  typed(utterance: Utterance): Utterance {
    if (utterance.kind !== 'request') return utterance;
    const text = utterance.text.replace(/^\/goal\s+/, '');
    const isEcho = this.latest?.as === 'goal' && this.latest.text === text;
    this.latest = isEcho ? undefined : { text, as: 'message' };
    return isEcho ? { kind: 'wake', text } : utterance;
  }

  private stated(objective: string, createdAt: number | undefined): Utterance[] {
    const earlier = this.known.get(objective);
    const isSetAgain = earlier !== undefined && createdAt !== undefined && earlier !== createdAt;
    const isNew = objective !== '' && (!this.known.has(objective) || isSetAgain);
    this.known.set(objective, createdAt ?? earlier);
    if (!isNew || (this.latest?.as === 'message' && this.latest.text === objective)) return [];
    this.latest = { text: objective, as: 'goal' };
    return [{ kind: 'request', text: objective }];
  }
}
