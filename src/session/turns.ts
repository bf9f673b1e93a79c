// Makes turns of a client's events. Rewinds, late messages, results and background jobs are settled here, for every client.

import type { Call, Event, Job, JobEnd, JobStart } from '../core/model/event.ts';
import { changeIn } from '../core/model/event.ts';
import { dropExpired, RECENT_ENTRIES } from './expiry.ts';
import { printsOwnBriefing } from './own-briefing.ts';
import { type Conversation, type Entry, entriesOf, type Opening, type Turn, turnAt } from './transcript.ts';

export class TurnBuilder {
  readonly conversation: Conversation;
  title: { text: string; byUser: boolean } | undefined;
  private readonly jobs = new Map<string, Job>();
  private readonly runningCommands = new Set<Job>();
  private readonly planPaths = new Set<string>();
  /** The number of entries that may be added before expired ones are dropped. */
  private room: number;

  constructor(source: Pick<Conversation, 'path' | 'agentId' | 'ref'>, abridged = false) {
    this.room = abridged ? 2 * RECENT_ENTRIES : Infinity;
    this.conversation = { ...source, turns: [], jobs: [], damaged: new Set() };
  }

  take(event: Event): void {
    const { conversation } = this;
    switch (event.kind) {
      case 'request':
        if (event.source === 'prompt') this.begin(event);
        // That a message was never delivered shows only at the end. It goes back to the turn in which it was typed.
        else (turnAt(conversation, event.at) ?? this.current(event.at)).entries.push(event);
        break;
      case 'assignment':
      case 'scheduled':
        this.begin(event);
        break;
      case 'call':
        this.add(event);
        this.setPlanApart(event);
        break;
      case 'result':
        event.call.result = event;
        this.setPlanApart(event.call);
        // The user's own command is known only by its result.
        if (event.call.byUser) this.add(event.call);
        break;
      case 'jobStart':
        this.startJob(event);
        break;
      case 'jobEnd':
        this.endJob(event);
        break;
      case 'rewind':
        for (const turn of conversation.turns)
          turn.rewound ||= turn.at >= event.from && turn.at < (event.to ?? Infinity);
        break;
      case 'title':
        if (event.byUser || !this.title?.byUser) this.title = event;
        break;
      case 'damage':
        conversation.damaged.add(event.at);
        break;
      case 'link':
        if (!event.call || printsOwnBriefing(event.call)) this.add({ ...event, call: undefined });
        break;
      default:
        this.add(event);
    }
  }

  private begin(request: Opening): void {
    const [first, second] = this.conversation.turns;
    if (!first || second || first.request || first.entries.some(({ kind }) => kind === 'summary')) {
      this.newTurn(request.at, request).entries.push(request);
      return;
    }
    // What comes before the first request belongs to its turn. A client can even write the first reply before its prompt.
    const answer = first.entries.findIndex(
      (entry) => entry.kind === 'reply' || (entry.kind === 'call' && !entry.byUser),
    );
    first.entries.splice(answer < 0 ? first.entries.length : answer, 0, request);
    first.request = request;
  }

  private add(entry: Entry): void {
    this.current(entry.at).entries.push(entry);
    // The room grows with what is kept, so that all the sweeps together take linear time.
    if (--this.room === 0) this.room = RECENT_ENTRIES + Math.floor(dropExpired(this.conversation.turns) / 8);
  }

  /** What follows a rewind with no new request is not taken back with it. */
  private current(at: number): Turn {
    const last = this.conversation.turns.at(-1);
    return last && !last.rewound ? last : this.newTurn(at, undefined);
  }

  private newTurn(at: number, request: Opening | undefined): Turn {
    const { turns } = this.conversation;
    const turn: Turn = { number: turns.length + 1, at, request, entries: [], rewound: false };
    turns.push(turn);
    return turn;
  }

  /** A plan's file may lie anywhere, and is named only once it has been written. Writing it is no edit of the project. */
  private setPlanApart(call: Call): void {
    const { action } = call;
    if (action.type === 'edit' && this.planPaths.has(action.path)) {
      call.action = { type: 'housekeeping', subject: action.path, change: changeIn(action) };
    } else if (action.type === 'plan' && action.path && !this.planPaths.has(action.path)) {
      this.planPaths.add(action.path);
      for (const earlier of entriesOf(this.conversation.turns, 'call')) this.setPlanApart(earlier);
    }
  }

  private startJob(start: JobStart): void {
    const job: Job = { start, reports: [], end: undefined };
    if (start.type === 'command') {
      this.stopEarlierRun(start);
      this.runningCommands.add(job);
    }
    // An agent that is given more work starts again under its old id.
    const { jobs } = this.conversation;
    const earlier = this.jobs.get(start.id);
    if (earlier) {
      jobs.splice(jobs.indexOf(earlier), 1);
      this.runningCommands.delete(earlier);
    }
    jobs.push(job);
    this.jobs.set(start.id, job);
    start.call.job = job;
  }

  /** A server or a watcher that is started again was stopped in some way that left no record. */
  private stopEarlierRun({ at, call }: JobStart): void {
    for (const { start } of this.runningCommands) {
      if (start.call !== call && isSameCommand(start.call, call))
        this.endJob({
          kind: 'jobEnd',
          at,
          id: start.id,
          status: 'stopped',
          isPresumed: true,
          delivered: true,
          text: '',
        });
    }
  }

  private endJob(report: JobEnd): void {
    const job = this.jobs.get(report.id) ?? findJob(this.conversation, report.id);
    if (!job) return;
    const { end } = job;
    // Only one of the reports may carry the output.
    const keepsText = end && !report.isReport && (end.isReport || end.text.length > report.text.length);
    const { text, isReport = false } = keepsText ? end : report;
    const at = end && text === end.text ? end.at : report.at;
    job.end = { ...report, at, text, isReport, delivered: report.delivered || (end?.delivered ?? false) };
    job.reports.push(report);
    this.runningCommands.delete(job);
  }
}

/** By its id, or by the other name that its end or its agents go by. */
export function findJob({ jobs }: Conversation, name: string): Job | undefined {
  return jobs.find(({ start }) => start.id === name) ?? jobs.findLast(({ start }) => start.alias === name);
}

function isSameCommand({ action: a }: Call, { action: b }: Call): boolean {
  return a.type === 'command' && b.type === 'command' && a.command === b.command && a.directory?.() === b.directory?.();
}
