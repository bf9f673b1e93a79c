import type { Call, Change, Event, Lazy } from '../model/event.ts';
import { subjectOf } from './calls.ts';

/** One thing said or done. */
export interface Line {
  at: number;
  speaker: 'user' | 'assistant' | 'summary' | 'client' | 'call';
  text: Lazy<string>;
  /** Set if the record lies in this agent's file. */
  agentId?: string | undefined;
  /** For a call: the tool, and where and how it ended. */
  call?: { name: string; change?: Lazy<Change> | undefined; resultAt?: number; failed?: boolean };
}

export interface DialogueTurn {
  /** Counts from 1. Rewound turns keep their numbers, so that a number stays valid as the file grows. */
  number: number;
  at: number;
  lines: Line[];
  rewound: boolean;
}

/** A conversation turn by turn, with its bulk left on disk. */
export class Dialogue {
  readonly turns: DialogueTurn[] = [];
  private readonly waiting = new Map<Call, Line>();

  take(event: Event): void {
    const { at } = event;
    switch (event.kind) {
      case 'request':
      case 'assignment':
        this.said(
          { at, speaker: 'user', text: () => event.text },
          event.kind === 'assignment' || event.source === 'prompt',
        );
        break;
      case 'reply':
        this.add({ at, speaker: 'assistant', text: () => event.body().text, agentId: event.agentId });
        break;
      case 'summary':
      case 'apiError':
        this.add({ at, speaker: event.kind === 'summary' ? 'summary' : 'client', text: () => event.text });
        break;
      case 'call':
        this.waiting.set(
          event,
          this.add({
            at,
            speaker: 'call',
            text: () => subjectOf(event.action),
            call: { name: event.name, change: event.action.type === 'edit' ? event.action.change : undefined },
          }),
        );
        break;
      case 'result': {
        const line = this.waiting.get(event.call);
        if (line) line.call = { ...line.call, name: event.call.name, resultAt: at, failed: event.outcome !== 'ok' };
        this.waiting.delete(event.call);
        break;
      }
      case 'rewind':
        for (const turn of this.turns) turn.rewound ||= turn.at >= event.from;
        break;
    }
  }

  /** The turn that the record at this offset belongs to. */
  turnAt(at: number): DialogueTurn | undefined {
    return this.turns.findLast((turn) => turn.at <= at) ?? this.turns[0];
  }

  private said(line: Line, beginsTurn: boolean): void {
    const [first] = this.turns;
    // A client can write the first reply before its prompt.
    if (first && first.lines[0]?.speaker !== 'user' && first.lines[0]?.speaker !== 'summary') first.lines.unshift(line);
    else {
      if (beginsTurn) this.begin(line.at);
      this.add(line);
    }
  }

  private begin(at: number): DialogueTurn {
    const turn = { number: this.turns.length + 1, at, lines: [], rewound: false };
    this.turns.push(turn);
    return turn;
  }

  private add(line: Line): Line {
    (this.turns.at(-1) ?? this.begin(line.at)).lines.push(line);
    return line;
  }
}
