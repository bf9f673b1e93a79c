import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { HOUR, NOW } from '../../support/world.mjs';

export const ID = 'abcd1234-1111-4222-8333-bbbbbbbbbbbb';

/** Builds a session's file record by record, as Gemini CLI writes it. */
export class Chat {
  constructor(world) {
    this.world = world;
    this.time = NOW - 5 * HOUR;
    this.projectHash = createHash('sha256').update(world.cwd).digest('hex');
    this.records = [{ sessionId: ID, projectHash: this.projectHash, startTime: this.tick() }];
    this.ids = [];
  }

  tick() {
    this.time += 1000;
    return new Date(this.time).toISOString();
  }

  add(...records) {
    this.records.push(...records);
    return this;
  }

  touch() {
    return this.add({ $set: { lastUpdated: this.tick() } });
  }

  message(type, content, fields) {
    this.ids.push(`message-${this.ids.length}`);
    this.last = { id: this.ids.at(-1), timestamp: this.tick(), type, content, ...fields };
    return this.add(this.last).touch();
  }

  user(text, fields) {
    return this.message('user', [{ text }], fields);
  }

  reply(text, fields) {
    return this.message('gemini', text, { model: 'gemini-2.5-pro', ...fields });
  }

  call(name, args, output, fields) {
    const message = this.reply('').last;
    const call = { id: `call-${message.id}`, name, args, status: 'scheduled' };
    const result = [{ functionResponse: { id: call.id, name, response: { output } } }];
    this.add({ ...message, toolCalls: [call] });
    this.add({ ...message, toolCalls: [{ ...call, status: 'success', result, ...fields }] });
    return this.message('user', result);
  }

  save() {
    const folder = join(this.world.home, '.gemini', 'tmp', 'shop');
    this.world.write(join(folder, '.project_root'), this.world.cwd);
    const lines = this.records.map((record) => `${JSON.stringify(record)}\n`).join('');
    return this.world.write(join(folder, 'chats', 'session-2026-06-15T07-00-abcd1234.jsonl'), lines, this.time);
  }

  /** As one JSON document in a folder named by the project's hash. */
  saveDocument() {
    const messages = new Map(this.records.filter(({ id }) => id).map((message) => [message.id, message]));
    const folder = join(this.world.home, '.gemini', 'tmp', this.projectHash, 'chats');
    const document = JSON.stringify({ ...this.records[0], messages: [...messages.values()] }, null, 2);
    return this.world.write(join(folder, 'session-2026-06-15T07-00-abcd1234.json'), document, this.time);
  }

  facts() {
    this.save();
    return this.world.json();
  }
}
