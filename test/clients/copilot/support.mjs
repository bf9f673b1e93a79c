import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { HOUR, NOW } from '../../support/world.mjs';

/** A session of Copilot CLI, built record by record. */
export class CopilotSession {
  constructor(world, cwd = world.cwd) {
    this.world = world;
    this.id = randomUUID();
    this.folder = join(world.home, '.copilot', 'session-state', this.id);
    this.records = [];
    this.add('session.start', { sessionId: this.id, version: 1, context: { cwd, branch: 'main' } });
  }

  /** Records are a subagent's while `agentId` is set. */
  add(type, data) {
    const timestamp = new Date(NOW - HOUR + this.records.length * 1000).toISOString();
    this.records.push({ type, data, id: randomUUID(), timestamp, agentId: this.agentId });
    return this;
  }

  user(content, more) {
    return this.add('user.message', { content, delivery: 'idle', ...more });
  }

  reply(content, more) {
    return this.add('assistant.message', { content, toolRequests: [], ...more }).add('assistant.turn_end', {});
  }

  /** With no `result`, the call stays open. A text is the content of a result that worked. */
  call(name, input, result) {
    const toolCallId = `call_${this.records.length}`;
    this.lastCall = toolCallId;
    this.add('assistant.message', { content: '', toolRequests: [{ toolCallId, name, arguments: input }] });
    this.add('tool.execution_start', { toolCallId, toolName: name, arguments: input });
    const end = typeof result === 'string' ? { success: true, result: { content: result } } : result;
    return end ? this.add('tool.execution_complete', { toolCallId, ...end }) : this;
  }

  save() {
    const lines = this.records.map((record) => `${JSON.stringify(record)}\n`);
    return this.world.write(join(this.folder, 'events.jsonl'), lines.join(''));
  }

  facts() {
    this.save();
    return this.world.json('--session', this.id);
  }

  briefing() {
    this.save();
    return this.world.text('--session', this.id);
  }
}
