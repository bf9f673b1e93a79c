// Pairs what calls set out to do with what the events and outputs say happened.

import { parseJson } from '../../io/files.ts';
import { isObject } from '../../io/json-lines.ts';
import type { Action, Call, Result, Visit } from '../../model/event.ts';
import { anything, asText, count, reader, text } from '../fields.ts';
import { hunksOf } from '../patch.ts';
import { resultWithLinks } from '../tools.ts';
import { commandLine, type Intent, intentsOf } from './actions.ts';
import { type Item, inputOf, type Payload, readFileChange, textOf } from './records.ts';

const readWrapped = reader({ output: text, metadata: anything, exit_code: count, agent_id: text, status: anything });
const readTarget = reader({ session_id: count, id: text, target: text });

interface Waiting extends Intent {
  call: Call;
}

/** One call of the model's. In code mode, or with a patch of several files, it stands for several of ours. */
interface Batch {
  name: string;
  input: unknown;
  waiting: Waiting[];
}

export class CallLedger {
  private readonly emit: Visit;
  private readonly batches = new Map<string, Batch>();
  private readonly running = new Set<string>();
  /** The subagents that calls have started, by the call's id. */
  private readonly spawned = new Map<string, Item>();

  constructor(emit: Visit) {
    this.emit = emit;
  }

  call(payload: Payload, at: number, cwd: string): void {
    const { name = '', call_id: id = String(at) } = payload;
    const input = inputOf(payload);
    const waiting = intentsOf(name, input, cwd).map((intent, index) => ({
      ...intent,
      call: this.begin(index === 0 ? id : `${id}#${index}`, intent, at),
    }));
    this.batches.set(id, { name, input, waiting });
  }

  /** A turn's end leaves no call waiting. */
  endTurn(): void {
    this.batches.clear();
  }

  item(item: Item, at: number): void {
    const { type, id = String(at), exit_code: code, aggregated_output: output = '', process_id: process = '' } = item;
    if (type === 'SubAgentActivity' && item.kind === 'started') this.spawned.set(id, item);
    if (type === 'SubAgentActivity' && (item.kind === 'completed' || item.kind === 'interrupted')) {
      this.emit({
        kind: 'jobEnd',
        at,
        id: item.agent_thread_id ?? '',
        status: item.kind === 'completed' ? 'completed' : 'stopped',
        delivered: false,
        text: '',
      });
    }
    if (type === 'CommandExecution' && this.running.has(process)) this.endJob(process, code, output, at);
    else if (type === 'CommandExecution') {
      const command = commandLine(item.command);
      const outcome = item.status === 'declined' ? 'refused' : code ? 'failed' : 'ok';
      this.settle(
        id,
        { name: 'exec_command', action: { type: 'command', command } },
        (action) => action.type === 'command' && action.command === command,
        { at, outcome },
        output,
      );
    }
    if (type !== 'FileChange' || !isObject(item.changes)) return;
    const outcome = item.status === 'declined' ? 'refused' : item.status === 'failed' ? 'failed' : 'ok';
    for (const [path, value] of Object.entries(item.changes)) {
      const { type: kind, content = '', unified_diff = '', move_path } = readFileChange(value);
      const edits: Action[] = [
        {
          type: 'edit',
          path,
          change: () =>
            kind === 'add'
              ? { type: 'write', content }
              : kind === 'delete' || move_path
                ? { type: 'delete' }
                : hunksOf(unified_diff),
        },
      ];
      if (move_path) edits.push({ type: 'edit', path: move_path, change: () => ({ type: 'opaque' }) });
      for (const action of edits) {
        const isIt = (other: Action): boolean =>
          other.type === 'edit' && action.type === 'edit' && other.path === action.path;
        this.settle(
          id,
          { name: 'apply_patch', action },
          isIt,
          { at, outcome, created: kind === 'add' || action !== edits[0] },
          '',
        );
      }
    }
  }

  output(payload: Payload, at: number): void {
    const id = payload.call_id ?? '';
    const batch = this.batches.get(id);
    if (!batch) return;
    this.batches.delete(id);
    const raw = textOf(payload.output);
    const wrapped = readWrapped(raw.startsWith('{') ? parseJson(raw) : undefined);
    // A script's first block is its header; a command's header ends at "Output:".
    const [header = '', ...body] = raw.split(/^Output:\n/m);
    const output = wrapped.output ?? (body.length > 0 ? body.join('Output:\n') : raw);
    const stated = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1];
    const code = readWrapped(wrapped.metadata).exit_code ?? (stated === undefined ? undefined : Number(stated));
    const process = (
      batch.name === 'exec'
        ? /"session_id": ?(\d+)/.exec(output)
        : /^Process running with session ID (\d+)/m.exec(header)
    )?.[1];
    const isStopped = /^aborted by user/m.test(header);
    const isRefused = /^[\w ]*rejected by user/m.test(header);

    for (const waiting of batch.waiting) {
      const { call, action, tasks } = waiting;
      if (isStopped || isRefused) this.finish(call, { at, outcome: isStopped ? 'stopped' : 'refused' }, output);
      else if (action.type === 'agent')
        this.launch(
          call,
          this.spawned.get(id)?.agent_thread_id ?? wrapped.agent_id,
          this.spawned.get(id)?.agent_path,
          at,
          output,
        );
      else if (action.type === 'command' && (process || header.startsWith('Script running'))) {
        this.finish(call, { at, outcome: 'ok', background: true }, output);
        if (process) this.running.add(process);
        if (process) this.emit({ kind: 'jobStart', at, id: process, type: 'command', call });
      } else {
        // In code mode, an edit that was made has had its event.
        const isEdited = batch.name !== 'exec' && /^Success\./m.test(output);
        const failed =
          action.type === 'edit'
            ? !isEdited
            : !!code || (header.startsWith('Script failed') && !(tasks && batch.waiting.length > 1));
        this.finish(
          call,
          {
            at,
            outcome: failed ? 'failed' : 'ok',
            created: action.type === 'edit' && action.change().type === 'write',
          },
          output,
        );
        if (tasks && !failed) this.emit({ kind: 'taskList', at, tasks });
      }
    }
    this.followUps(batch, wrapped.status, code, output, at);
  }

  /** Calls that only ask after a process or an agent. */
  private followUps(
    { name, input }: Batch,
    status: unknown,
    code: number | undefined,
    output: string,
    at: number,
  ): void {
    const { session_id, id, target = id } = readTarget(input);
    if (name === 'write_stdin' && code !== undefined && this.running.has(String(session_id)))
      this.endJob(String(session_id), code, output, at);
    if (name === 'close_agent' && target)
      this.emit({ kind: 'jobEnd', at, id: target, status: 'stopped', delivered: true, text: '' });
    for (const [agent, state] of Object.entries(/^wait(?:_agent)?$/.test(name) && isObject(status) ? status : {})) {
      if (isObject(state))
        this.emit({
          kind: 'jobEnd',
          at,
          id: agent,
          status: 'completed' in state ? 'completed' : 'failed',
          delivered: true,
          text: asText(state.completed ?? state.errored ?? ''),
        });
    }
  }

  private begin(id: string, { name, action }: Intent, at: number): Call {
    const call: Call = { kind: 'call', at, id, name, action, response: undefined };
    this.emit(call);
    return call;
  }

  /** A script may also do what its literals did not show. Outside any call, the event is a late echo or the user's own command. */
  private settle(
    id: string,
    intent: Intent,
    isIt: (action: Action) => boolean,
    result: Omit<Result, 'kind' | 'call' | 'output'>,
    output: string,
  ): void {
    for (const { waiting } of this.batches.values()) {
      const index = waiting.findIndex(({ action }) => isIt(action));
      const [found] = index < 0 ? [] : waiting.splice(index, 1);
      if (!found) continue;
      this.finish(found.call, result, output);
      return;
    }
    if ([...this.batches.values()].some(({ name }) => name === 'exec' || name === 'wait'))
      this.finish(this.begin(id, intent, result.at), result, output);
    else if (intent.action.type === 'edit' && result.outcome === 'ok')
      this.emit({ kind: 'changed', at: result.at, paths: [intent.action.path] });
  }

  private finish(call: Call, result: Omit<Result, 'kind' | 'call' | 'output'>, output: string): void {
    for (const event of resultWithLinks({ ...result, call }, output)) this.emit(event);
  }

  private launch(call: Call, agentId: string | undefined, alias: string | undefined, at: number, output: string): void {
    this.finish(call, { at, outcome: agentId ? 'ok' : 'failed', background: !!agentId, agentId }, output);
    if (agentId) this.emit({ kind: 'jobStart', at, id: agentId, type: 'agent', call, alias });
  }

  /** Codex kills what is left running when it exits, and records -1 or 137. */
  private endJob(id: string, code: number | undefined, text: string, at: number): void {
    this.running.delete(id);
    this.emit({
      kind: 'jobEnd',
      at,
      id,
      status: code === 0 ? 'completed' : code === -1 || code === 137 ? 'stopped' : 'failed',
      delivered: true,
      text,
    });
  }
}
