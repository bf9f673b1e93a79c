import type { JobEnd } from '../../core/model/event.ts';
import { tagged } from '../fields.ts';

export function jobStatus(status: string | undefined): JobEnd['status'] | undefined {
  if (status === 'completed' || status === 'failed') return status;
  return status === 'killed' || status === 'stopped' ? 'stopped' : undefined;
}

/** Notes of the client's may come first. It indents every line of the report. */
const HANDBACK =
  /^<agent-message from="([^"]{1,200})"[^\n]*\n(?:(?!<\/agent-message>)[^\n]*\n){0,20}?\[Subagent hand-back\][^\n]*\n((?: {2}[^\n]*\n|\n)*)/gm;

/** The jobs that a `<task-notification>`, a `<teammate-message>` or a subagent's hand-back reports as over. */
export function endedJobs(text: string, at: number, delivered: boolean): JobEnd[] {
  const jobs: JobEnd[] = [];
  for (const notice of text.split(/^<(?:task|agent|bash)-notification>/m).slice(1)) {
    const id = /<(?:task|agent|shell)-id>([^<]+)</.exec(notice)?.[1];
    const status = jobStatus(/<status>(\w+)</.exec(notice)?.[1]);
    const summary = tagged(notice, 'summary');
    // The summary of a command that succeeded only repeats the command, and must not pass for its output.
    const isEcho = status === 'completed' && summary.startsWith('Background command');
    const report = tagged(notice, 'result') || (isEcho ? '' : summary);
    if (id && status) jobs.push({ kind: 'jobEnd', at, id, status, delivered, text: report });
  }
  for (const [, id = ''] of text.matchAll(
    /teammate_id="([^"]{1,200})"[^\n]{0,1000}\n\{"type":"(?:idle_notif|shutdown_approved)/g,
  )) {
    jobs.push({ kind: 'jobEnd', at, id, status: 'completed', delivered, text: '' });
  }
  for (const [, id = '', indented = ''] of text.matchAll(HANDBACK)) {
    const report = indented.replace(/^ {2}/gm, '').trim();
    jobs.push({ kind: 'jobEnd', at, id, status: 'completed', delivered, text: report, isReport: true });
  }
  return jobs;
}
