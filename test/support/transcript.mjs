import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** Builds a transcript with the fields and the key order that Claude Code writes, so that the skim takes it up. */
export class Transcript {
  constructor(path, { id, cwd, time, branch = 'main', version = '2.1.358', entrypoint = 'cli', agentId }) {
    Object.assign(this, { path, id, cwd, time, branch, version, entrypoint, agentId });
    this.shortId = id.slice(0, 8);
    this.records = [];
    this.parent = null;
    this.serial = 0;
  }

  next(prefix) {
    return `${prefix}${this.agentId ?? this.id.slice(0, 8)}${String(++this.serial).padStart(6, '0')}`;
  }

  /** A record outside the parent chain. */
  raw(record) {
    this.records.push(record);
    return this;
  }

  chained(body, after) {
    const { parent: parentUuid, agentId, cwd, id: sessionId, version, branch: gitBranch, entrypoint } = this;
    this.parent = this.next('u-');
    this.latest = this.parent;
    this.time += 1000;
    const place = { uuid: this.parent, timestamp: new Date(this.time).toISOString() };
    const session = { entrypoint, cwd, sessionId, version, gitBranch };
    return this.raw({ parentUuid, isSidechain: Boolean(agentId), agentId, ...body, ...place, ...after, ...session });
  }

  /** A second prompt under one parent is a rewind, which the client marks. */
  user(content, after) {
    const parent = after?.parentUuid ?? this.parent;
    const isSibling = ({ type, parentUuid }) => type === 'user' && parentUuid === parent;
    if (parent && parent !== this.latest && this.records.some(isSibling))
      this.raw({ type: 'last-prompt', explicit: true });
    return this.chained({ type: 'user', message: { role: 'user', content } }, after);
  }

  assistant(block, stop_reason, after) {
    const message = { model: 'claude', id: this.next('msg_'), type: 'message', role: 'assistant', content: [block] };
    return this.chained({ message: { ...message, stop_reason }, type: 'assistant' }, after);
  }

  reply(text) {
    return this.assistant({ type: 'text', text }, 'end_turn');
  }

  /** Text that a call follows. */
  remark(text) {
    return this.assistant({ type: 'text', text }, 'tool_use');
  }

  apiError(text) {
    return this.assistant({ type: 'text', text }, 'stop_sequence', { isApiErrorMessage: true });
  }

  call(name, input) {
    this.callId = this.next('toolu_');
    return this.assistant({ type: 'tool_use', id: this.callId, name, input }, 'tool_use');
  }

  result(content, { failed, ...after } = {}) {
    return this.user([{ tool_use_id: this.callId, type: 'tool_result', content, is_error: failed }], after);
  }

  bash(command, output, failed) {
    return this.call('Bash', { command }).result(output, { failed });
  }

  file(path) {
    return resolve(this.cwd, path);
  }

  beginEdit(path, old_string, new_string, replace_all = false) {
    return this.call('Edit', { replace_all, file_path: this.file(path), old_string, new_string });
  }

  edit(path, before, after, all) {
    return this.beginEdit(path, before, after, all).result(`The file ${this.file(path)} has been updated.`);
  }

  beginWrite(path, content) {
    return this.call('Write', { file_path: this.file(path), content });
  }

  write(path, content) {
    return this.beginWrite(path, content).result(`File created successfully at: ${this.file(path)}`);
  }

  /** A whole read, or one from line `offset` on. */
  read(path, whole, offset) {
    const lines = whole.split('\n');
    const startLine = offset ?? 1;
    const shown = lines.slice(startLine - 1);
    const filePath = this.file(path);
    const file = { filePath, content: shown.join('\n'), numLines: shown.length, startLine, totalLines: lines.length };
    const numbered = shown.map((line, index) => `${startLine + index}\t${line}`).join('\n');
    return this.call('Read', { file_path: filePath, offset }).result(numbered, {
      toolUseResult: { type: 'text', file },
    });
  }

  todos(statuses) {
    const todos = Object.entries(statuses).map(([content, status]) => ({ content, status }));
    return this.call('TodoWrite', { todos }).result('Todos have been modified successfully.');
  }

  compact(summary) {
    this.parent = null;
    this.chained({ type: 'system', subtype: 'compact_boundary' });
    const lead = 'This session is being continued from a previous conversation that ran out of context.';
    return this.user(`${lead}\nSummary:\n${summary}`, { isCompactSummary: true });
  }

  /** Launches a background agent, whose own transcript `work` fills. */
  agent(description, prompt, work) {
    const agentId = this.next('a');
    const base = join(dirname(this.path), this.id, 'subagents', `agent-${agentId}`);
    this.call('Agent', { description, subagent_type: 'general-purpose', prompt });
    work(new Transcript(`${base}.jsonl`, { ...this, agentId }).user(prompt)).save();
    const meta = { agentType: 'general-purpose', description, toolUseId: this.callId };
    writeFileSync(`${base}.meta.json`, JSON.stringify(meta));
    this.lastAgentId = agentId;
    return this.result('Async agent launched.', { toolUseResult: { status: 'async_launched', agentId } });
  }

  notify(status = 'completed') {
    const fields = `<task-id>${this.lastAgentId}</task-id>\n<status>${status}</status>`;
    return this.user(`<task-notification>\n${fields}\n</task-notification>`, { origin: { kind: 'task-notification' } });
  }

  /** Finished steps of about this many bytes, to push what came before out of the window. */
  bulk(bytes) {
    for (let left = bytes; left > 0; left -= 20_000) this.bash('cat app.log', 'INFO served /cart\n'.repeat(1100));
    return this;
  }

  toString() {
    return this.records.map((record) => `${JSON.stringify(record)}\n`).join('');
  }

  save(content = this.toString()) {
    mkdirSync(dirname(this.path), { recursive: true });
    writeFileSync(this.path, content);
    utimesSync(this.path, this.time / 1000, this.time / 1000);
    return this;
  }
}
