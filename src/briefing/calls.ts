import type { OpenCall, Step } from '../model/briefing.ts';
import type { Action, Call, Change, Event, Result } from '../model/event.ts';
import type { RefMaker } from '../model/ref.ts';

export interface Open {
  call: Call;
  result: Result | undefined;
}

const KEPT_STEPS = 10;
/** The latest steps are kept even if they only looked at something. */
const KEPT_LOOKS = 3;

/** The last turn's steps, and the calls that were cut off at its end. */
export class Calls {
  private waiting: Open[] = [];
  private recent: Open[] = [];
  private count = 0;

  take(event: Event): void {
    switch (event.kind) {
      case 'request':
        if (event.source !== 'prompt') break;
        // A call left without a result by a kill is bypassed by the next prompt.
        this.waiting = this.waiting.filter(({ result }) => result);
        this.recent = [];
        this.count = 0;
        break;
      case 'rewind':
        this.waiting = [];
        break;
      case 'reply':
      case 'thinking':
      case 'call':
        if (this.waiting.length > 0) this.waiting = this.waiting.filter((open) => staysOpen(open, event));
        if (event.kind === 'call') this.begin(event);
        break;
      case 'result': {
        const open = this.waiting.find(({ call }) => call === event.call);
        const step = open ?? this.recent.find(({ call }) => call === event.call);
        if (step) step.result = event;
        if (event.outcome === 'ok' || event.outcome === 'failed') this.waiting = this.waiting.filter((o) => o !== open);
        break;
      }
    }
  }

  open(): Open[] {
    return this.waiting;
  }

  openCalls(ref: RefMaker): OpenCall[] {
    return this.waiting.map((open) => {
      const { action } = open.call;
      return { ...stepOf(open, ref), change: action.type === 'edit' ? describeChange(action.change()) : undefined };
    });
  }

  steps(ref: RefMaker): { last: Step[]; count: number } {
    const done = this.recent.filter((step) => !this.waiting.includes(step));
    return { last: done.map((step) => stepOf(step, ref)), count: this.count - (this.recent.length - done.length) };
  }

  private begin(call: Call): void {
    const open = { call, result: undefined };
    this.waiting.push(open);
    if (call.action.type === 'housekeeping') return;
    this.count++;
    if (this.recent.push(open) <= KEPT_STEPS) return;
    const look = this.recent.findIndex(({ call }) => call.action.type === 'read' || call.action.type === 'other');
    this.recent.splice(look >= 0 && look < KEPT_STEPS - KEPT_LOOKS ? look : 0, 1);
  }
}

// Later blocks of the same response were written without knowing the call's fate.
function staysOpen({ call, result }: Open, output: { kind: string; response: string | undefined }): boolean {
  if (call.response !== undefined && output.response !== undefined) return call.response === output.response;
  return !result && output.kind === 'call';
}

function stepOf({ call, result }: Open, ref: RefMaker): Step {
  const outcome = result?.background ? 'background' : (result?.outcome ?? 'unanswered');
  const at = outcome === 'ok' || outcome === 'failed' ? (result?.at ?? call.at) : call.at;
  return { name: call.name, subject: subjectOf(call.action), ref: ref(at), outcome };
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

function describeChange(change: Change): string | undefined {
  if (change.type === 'opaque') return undefined;
  if (change.type === 'write') return marked('+', change.content.trimEnd().split('\n'));
  return change.replacements
    .map(({ before, after }) => differingLines(before.split('\n'), after.split('\n')))
    .join('\n');
}

// An edit repeats lines around its change to find its place; those are left out.
function differingLines(before: string[], after: string[]): string {
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const removed = marked('-', before.slice(head, before.length - tail));
  return [removed, marked('+', after.slice(head, after.length - tail))].filter(Boolean).join('\n');
}

function marked(sign: string, lines: string[]): string {
  return lines.map((line) => sign + line).join('\n');
}
