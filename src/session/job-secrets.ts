// A command in the background prints its secret later: in a report of its end, or in a file that the agent reads.

import type { Call } from '../core/model/event.ts';
import type { Redactor } from '../core/secrets/redactor.ts';
import { learnFrom } from './secrets.ts';
import { conversationsOf, entriesOf, type Transcript } from './transcript.ts';

const OUTPUT_FILE = /[\w-]{1,100}\.output\b/;
const LINE_NUMBER = /^ *\d+[\t→]/gm;

export function learnFromJobs(transcript: Transcript, redactor: Redactor): void {
  for (const { jobs, turns } of conversationsOf(transcript)) {
    const byFile = new Map<string, Call>();
    // The client's own words stand among the output, so a line must look like a secret, as after a failure.
    const learn = (call: Call, output: () => string): void =>
      learnFrom({ kind: 'result', at: call.at, call, outcome: 'failed', output }, redactor);
    for (const { start, reports } of jobs.filter((job) => job.start.type === 'command')) {
      for (const { text } of reports) learn(start.call, () => text);
      const file = OUTPUT_FILE.exec(start.outputPath ?? '')?.[0];
      if (file) byFile.set(file, start.call);
    }
    for (const { action, result } of byFile.size > 0 ? entriesOf(turns, 'call') : []) {
      const subject = action.type === 'read' ? action.path : action.type === 'command' ? action.command : '';
      const call = byFile.get(OUTPUT_FILE.exec(subject)?.[0] ?? '');
      if (call && result) learn(call, () => result.output().replace(LINE_NUMBER, ''));
    }
  }
}
