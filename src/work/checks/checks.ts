import type { Check, Failure } from '../../core/model/briefing.ts';
import type { Job } from '../../core/model/event.ts';
import type { RefMaker } from '../../core/ref.ts';
import { safeQuote } from '../../core/secrets/cuts.ts';
import { subjectOf } from '../../session/calls.ts';
import { type Happening, happeningsIn } from '../../session/outcomes.ts';
import type { Conversation } from '../../session/transcript.ts';
import type { Files } from '../files/files.ts';
import { excerptOf } from './excerpt.ts';
import { FailedCalls, isNoFailure } from './failed-calls.ts';
import { outputOf, type Run, Runs } from './runs.ts';
import { standingOf } from './standing.ts';

/** The last result of each test, build and lint runner, and the failures that nothing resolved. */
export function checksIn(conversation: Conversation, files: Files): { checks: Check[]; failures: Failure[] } {
  const checks = new Checks(conversation);
  for (const happening of happeningsIn(conversation)) checks.take(happening);
  return checks.finish(files, conversation.ref);
}

class Checks {
  private readonly runs = new Runs();
  /** Those of this turn: an older failure that is no check's was a probe. */
  private readonly failedCalls = new FailedCalls();
  private readonly jobs: Map<string, Job>;

  constructor({ jobs }: Conversation) {
    this.jobs = new Map(jobs.map((job) => [job.start.id, job]));
  }

  take(event: Happening): void {
    if (event.kind === 'result') {
      const { call, at, outcome, output, background } = event;
      if (!background && (outcome === 'ok' || outcome === 'failed'))
        this.add({ call, at, failed: outcome === 'failed', outputs: [output] });
    } else if (event.kind === 'jobStart' && event.type === 'command') {
      this.runs.add({ call: event.call, at: event.at, failed: false, isUnderWay: true, outputs: [] }, event.outputPath);
    } else if (event.kind === 'jobEnd') {
      const { start, end } = this.jobs.get(event.id) ?? {};
      if (start?.type !== 'command' || !end || end.status === 'stopped') return;
      this.add({ call: start.call, at: end.at, failed: end.status === 'failed', outputs: [() => end.text] });
    } else if (event.kind === 'request' && event.source === 'prompt') {
      this.failedCalls.clear();
    }
  }

  finish(files: Files, ref: RefMaker): { checks: Check[]; failures: Failure[] } {
    const { latest, failing, explained } = standingOf(this.runs.all());
    const checks = latest.map(({ run, finding: { kind, tool, status, verdict } }): Check => {
      const editedSince = files.changedSince(run.call.at);
      return {
        kind,
        tool,
        command: subjectOf(run.call.action),
        directory: run.call.action.type === 'command' ? run.call.action.directory?.() : undefined,
        escalated: run.call.action.type === 'command' && !!run.call.action.escalated,
        status,
        verdict: safeQuote(verdict, outputOf(run)),
        ref: ref(run.at),
        editedSince,
        at: run.at,
      };
    });
    const others = this.failedCalls
      .runs()
      .filter((run) => !explained.has(run.call) && !isNoFailure(run.call, outputOf(run)));
    const failures = [...failing, ...others]
      .sort((a, b) => a.at - b.at)
      .map((run): Failure => {
        return {
          name: run.call.name,
          subject: subjectOf(run.call.action),
          text: excerptOf(outputOf(run)),
          ref: ref(run.at),
        };
      });
    return { checks, failures };
  }

  private add(run: Run): void {
    const { type } = run.call.action;
    if (type === 'agent' || type === 'housekeeping') return;
    this.runs.add(run);
    this.failedCalls.take(run);
  }
}
