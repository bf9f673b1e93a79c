// A thread's subagents, as the thread itself hears of them. That is all we have of one whose file is gone.
import { parseJson } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import type { Call, JobEnd, Visit } from '../../core/model/event.ts';
import { baseName } from '../../core/paths.ts';
import { leadingTag } from '../envelope.ts';
import { anything, asText, listOf, reader, text } from '../fields.ts';
import { type Item, textOf, withoutCiphertext } from './records.ts';

const readAgent = reader({
  id: text,
  target: text,
  agent_id: text,
  agent_path: text,
  task_name: text,
  status: anything,
  previous_status: anything,
  agents: anything,
  agent_name: text,
  agent_status: anything,
});

interface Member {
  id: string;
  /** Its name in the team, such as `/root/price_audit`. */
  alias: string | undefined;
  hasEnded: boolean;
}

/** The tools that set an idle agent to work again. `send_message` only leaves it a note. */
const FOLLOW_UPS = new Set(['followup_task', 'assign_task', 'send_input']);

/** A message between agents, from 0.144. Its text is empty if it is encrypted. */
export function mailIn(content: unknown): { type: string | undefined; text: string } {
  const whole = textOf(content);
  const start = whole.search(/^Payload:/m);
  const text = start < 0 ? '' : withoutCiphertext(whole.slice(start + 'Payload:'.length), '').trim();
  return { type: /^Message Type: (\w+)/.exec(whole)?.[1], text };
}

export class TeamParser {
  private readonly emit: Visit;
  private readonly members: Member[] = [];

  constructor(emit: Visit) {
    this.emit = emit;
  }

  /** Answers a spawn from its output, which names the agent by id in 0.116 and by path later. */
  spawned(call: Call, output: string, at: number): void {
    const { agent_id, task_name } = readAgent(parseJson(output));
    const id = agent_id ?? task_name;
    if (id) this.launch(call, { agent_thread_id: id, agent_path: task_name }, at);
    else this.emit({ kind: 'result', at, call, outcome: 'failed', output: () => output });
  }

  launch(call: Call, { agent_thread_id: id = '', agent_path: alias }: Item, at: number): void {
    this.members.push({ id, alias, hasEnded: false });
    this.emit({ kind: 'result', at, call, outcome: 'ok', background: true, agentId: id, output: () => '' });
    this.emit({ kind: 'jobStart', at, id, type: 'agent', call, alias });
  }

  activity({ kind, agent_thread_id: id }: Item, at: number): void {
    if (kind === 'completed') this.end(id, { at, status: 'completed', delivered: false, text: '' });
    if (kind === 'interrupted') this.end(id, { at, status: 'stopped', delivered: false, text: '' });
  }

  finalAnswer(author: string | undefined, text: string, at: number): void {
    const status = text.startsWith('Agent errored: ')
      ? 'failed'
      : text === 'Agent shut down.'
        ? 'stopped'
        : 'completed';
    this.end(author, { at, status, delivered: true, text });
  }

  /** Before 0.144 an agent's end comes as a message that nobody typed. */
  notice(message: string, at: number): void {
    const tag = leadingTag(message);
    if (tag?.name !== 'subagent_notification') return;
    const { agent_id, agent_path, status } = readAgent(parseJson(tag.body));
    this.state(agent_id ?? agent_path, status, at);
  }

  /** Calls that ask after agents, give them more to do, or close them. */
  answered(call: Call, input: unknown, output: string, at: number): void {
    if (this.members.length === 0) return;
    const { id, target = id } = readAgent(input);
    const answer = output.startsWith('{') ? parseJson(output) : undefined;
    const { status, previous_status = status, agents } = readAgent(answer);
    // A refusal is plain text.
    const isAccepted = output === '' || answer !== undefined;
    const member = this.find(target);
    if (FOLLOW_UPS.has(call.name) && member?.hasEnded && isAccepted) {
      member.hasEnded = false;
      this.emit({ kind: 'jobStart', at, id: member.id, type: 'agent', call, alias: member.alias });
    } else if (call.name === 'close_agent' || call.name === 'interrupt_agent') {
      this.state(target, previous_status, at);
      this.end(target, { at, status: 'stopped', delivered: true, text: '' });
    } else if (call.name === 'list_agents') {
      for (const { agent_name, agent_status } of listOf(agents).map(readAgent))
        this.state(agent_name, agent_status, at);
    } else if (call.name === 'wait' || call.name === 'wait_agent') {
      for (const [name, state] of Object.entries(isObject(status) ? status : {})) this.state(name, state, at);
    }
  }

  private state(name: string | undefined, state: unknown, at: number): void {
    if (!isObject(state)) return;
    const text = withoutCiphertext(asText(state.completed ?? state.errored ?? ''), '');
    this.end(name, { at, status: 'completed' in state ? 'completed' : 'failed', delivered: true, text });
  }

  /** Closing an agent that has finished does not undo its work. */
  private end(name: string | undefined, end: Omit<JobEnd, 'kind' | 'id'>): void {
    const member = this.find(name);
    if (!member || (member.hasEnded && end.status === 'stopped')) return;
    member.hasEnded = true;
    this.emit({ kind: 'jobEnd', id: member.id, ...end });
  }

  private find(name: string | undefined): Member | undefined {
    return this.members.findLast(
      ({ id, alias }) => id === name || (alias && (alias === name || baseName(alias) === name)),
    );
  }
}
