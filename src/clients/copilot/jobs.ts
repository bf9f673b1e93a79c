// Commands and agents that go on in the background. A job's id is that of the call which began it.
import type { Call, JobEnd, Visit } from '../../core/model/event.ts';
import { count, reader, text } from '../fields.ts';
import { type End, printedBy, readInput } from './tools.ts';

const AGENT_STARTED = /^Agent\b.{0,80}\bbackground\b.{0,80}?\bagent_id: "?([\w-]+)/;
const AGENT_STATUS = /^Agent .*\bstatus: (idle|completed|failed|cancelled)\b/;
const AGENT_ENDS: Record<string, JobEnd['status']> = { failed: 'failed', cancelled: 'stopped' };

const readNotice = reader({ type: text, shellId: text, exitCode: count, agentId: text, status: text });

interface Job {
  id: string;
  /** Of the conversation that started it. */
  visit: Visit;
  hasEnded: boolean;
}

export class Jobs {
  /** Both by the name that the model knows them by, which a later job may take over. */
  private readonly shells = new Map<string, Job>();
  private readonly agents = new Map<string, Job>();

  /** Starts the job that a call's result announces, and says whether there is one. */
  start(call: Call, { outcome, output, exitCode, shellId }: End, at: number, visit: Visit): boolean {
    const { type } = call.action;
    if (outcome !== 'ok' || (type !== 'command' && type !== 'agent')) return false;
    const [jobs, name] = type === 'command' ? [this.shells, shellId] : [this.agents, AGENT_STARTED.exec(output)?.[1]];
    if (name === undefined) return false;
    jobs.delete(name);
    if (type === 'command' && exitCode !== undefined) return false;
    jobs.set(name, { id: call.id, visit, hasEnded: false });
    visit({ kind: 'jobStart', at, id: call.id, type, call });
    return true;
  }

  /** Takes the result of a call that reads, stops or writes to a job. */
  follow(call: Call, input: unknown, end: End, at: number): void {
    if (end.outcome !== 'ok') return;
    const { shellId = end.shellId ?? '', agent_id = '' } = readInput(input);
    const [shell, agent] = [this.shells.get(shellId), this.agents.get(agent_id)];
    const status = AGENT_STATUS.exec(end.output)?.[1];
    if (/^(?:read|write)_(?:bash|powershell)$/.test(call.name) && end.exitCode !== undefined)
      finish(shell, { at, status: end.exitCode === 0 ? 'completed' : 'failed', text: printedBy(end), isReport: true });
    else if (/^stop_(?:bash|powershell)$/.test(call.name) && !shell?.hasEnded)
      finish(shell, { at, status: 'stopped', text: '' });
    else if (call.name === 'read_agent' && status)
      finish(agent, { at, status: AGENT_ENDS[status] ?? 'completed', text: end.output });
    else if (call.name === 'write_agent' && agent) {
      agent.hasEnded = false;
      agent.visit({ kind: 'jobStart', at, id: agent.id, type: 'agent', call });
    }
  }

  /** A detached command's notice has no exit code. The client reads its output next, which has. */
  notify(kind: unknown, text: string, at: number): void {
    const { type, shellId = '', exitCode, agentId = '', status = '' } = readNotice(kind);
    if (type === 'agent_completed' || type === 'agent_idle')
      finish(this.agents.get(agentId), { at, status: AGENT_ENDS[status] ?? 'completed', text });
    else if (exitCode !== undefined)
      finish(this.shells.get(shellId), { at, status: exitCode === 0 ? 'completed' : 'failed', text: '' });
  }

  /** Those whose end the model has not heard of. */
  pendingAgents(): number {
    return [...this.agents.values()].filter(({ hasEnded }) => !hasEnded).length;
  }
}

function finish(job: Job | undefined, end: Omit<JobEnd, 'kind' | 'id' | 'delivered'>): void {
  if (!job) return;
  job.hasEnded = true;
  job.visit({ kind: 'jobEnd', id: job.id, delivered: true, ...end });
}
