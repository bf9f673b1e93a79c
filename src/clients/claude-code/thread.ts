import type { JsonObject } from '../../io/json-lines.ts';
import type { Call, Visit } from '../../model/event.ts';
import { briefingLinks } from '../tools.ts';
import { actionOf } from './actions.ts';
import { assistantParts, retryOf } from './assistant.ts';
import { openingLinks } from './links.ts';
import { endedJobs } from './notifications.ts';
import { InputQueue } from './queue.ts';
import {
  type Block,
  blocksOf,
  readAttachment,
  readCallStarted,
  readEnvelope,
  readMessage,
  readSystem,
  readTitle,
  readUser,
  textOf,
  textsOf,
  timeOf,
} from './records.ts';
import { type PendingCall, resultEvents } from './results.ts';
import { unwrapSummary } from './summary.ts';
import { assignmentOf, classifyUserText, type UserText } from './user-text.ts';

/** The record types that `Thread` reads. The skim passes over every other. */
export const READ_TYPES: ReadonlySet<string> = new Set([
  'user',
  'assistant',
  'system',
  'attachment',
  'queue-operation',
  'call-started',
  'ai-title',
  'custom-title',
  'summary',
]);
export const READ_ATTACHMENTS: ReadonlySet<string> = new Set(['queued_command', 'max_turns_reached']);

/** A result's call follows within a few records, if it comes at all. */
const MAX_EARLY_RESULTS = 64;

/** Turns the records of one conversation, the session's or a subagent's, into events. */
export class Thread {
  readonly emit: Visit;
  readonly isAgent: boolean;
  readonly pending = new Map<string, PendingCall>();
  /** Titles of 1.0 and 2.0 by the record that they describe, which may be another session's. */
  readonly leafTitles = new Map<string, string>();
  private readonly earlyResults = new Map<string, { block: Block; record: JsonObject; at: number }>();
  /** Calls that began to run before their response was written (2.1.358). */
  private readonly started = new Map<string, { call: Call; promptId: string | undefined }>();
  private readonly promptsByParent = new Map<string, { id: string | undefined; at: number }>();
  private readonly queue = new InputQueue();
  private lastPrompt: { id: string | undefined; at: number } = { id: undefined, at: -1 };
  private shellCall: Call | undefined;
  private assigned = false;
  private opened = false;

  constructor(emit: Visit, isAgent: boolean) {
    this.emit = emit;
    this.isAgent = isAgent;
  }

  take(record: JsonObject, at: number): void {
    switch (record.type) {
      case 'user':
        this.user(record, at);
        break;
      case 'assistant':
        for (const part of assistantParts(record, at, this.isAgent)) {
          if ('kind' in part) this.emit(part);
          else this.open(part);
        }
        break;
      case 'system':
        this.system(record, at);
        break;
      case 'attachment':
        this.attachment(record, at);
        break;
      case 'queue-operation':
        for (const event of this.queue.apply(record, at)) this.emit(event);
        break;
      case 'call-started':
        this.callStarted(record, at);
        break;
      case 'ai-title':
      case 'custom-title':
      case 'summary':
        this.title(record, at);
        break;
    }
  }

  open(pending: PendingCall): void {
    const { id } = pending.call;
    this.started.delete(id);
    this.pending.set(id, pending);
    this.emit(pending.call);
    const early = this.earlyResults.get(id);
    if (early && this.earlyResults.delete(id)) this.result(early.block, early.record, early.at);
  }

  /** Reports what only the end of the file can show. */
  finish(): void {
    for (const { call, promptId } of this.started.values()) {
      if (call.at > this.lastPrompt.at || promptId === this.lastPrompt.id) this.open({ call });
    }
    for (const request of this.queue.undelivered()) this.emit(request);
  }

  private user(record: JsonObject, at: number): void {
    const user = readUser(record);
    const blocks = blocksOf(readMessage(user.message).content);
    const raw = textsOf(blocks).join('\n');
    if (!this.opened && !this.isAgent && raw && !user.isMeta) {
      this.opened = true;
      for (const link of openingLinks(record, raw, at)) this.emit(link);
    }
    if (user.isCompactSummary) {
      this.emit({ kind: 'summary', at, text: unwrapSummary(raw), time: timeOf(record) });
      return;
    }
    const results = blocks.filter((block) => block.type === 'tool_result');
    for (const block of results) this.result(block, record, at);
    if (results.length > 0 && !raw) return;

    const said = classifyUserText(blocks, user);
    if (!user.isMeta && said.type !== 'interrupt') this.queue.delivered(raw);
    if (this.isAgent && !this.assigned && (said.type === 'typed' || said.type === 'teammate')) {
      const text = assignmentOf(raw);
      this.assigned = text !== undefined;
      if (text !== undefined) this.emit({ kind: 'assignment', at, text });
    } else if (said.type !== 'typed') {
      this.notTyped(said, at, !user.queueTranscriptOnly);
    } else if (results.length > 0) {
      this.emit({ kind: 'request', at, text: said.text, source: 'mid_turn' });
    } else {
      this.prompt(said.text, record, at);
    }
    // A briefing can be pasted, be a `!` command's output, or be expanded into a skill's text.
    for (const link of briefingLinks(said.type === 'shellOutput' ? said.text : raw, at)) this.emit(link);
  }

  // Two prompts with one parent are the only trace of a rewind. A broken chain alone proves nothing.
  private prompt(text: string, record: JsonObject, at: number): void {
    const { uuid: id, parentUuid } = readEnvelope(record);
    const sibling = parentUuid ? this.promptsByParent.get(parentUuid) : undefined;
    if (sibling && sibling.id === id) return;
    if (sibling) this.emit({ kind: 'rewind', at, from: sibling.at });
    this.lastPrompt = { id, at };
    if (parentUuid) this.promptsByParent.set(parentUuid, this.lastPrompt);
    this.emit({ kind: 'request', at, text, source: 'prompt' });
  }

  private notTyped(said: UserText, at: number, wakes: boolean): void {
    switch (said.type) {
      case 'interrupt':
      case 'wake':
        this.emit({ kind: said.type, at });
        break;
      case 'notification':
      case 'teammate':
        for (const job of endedJobs(said.text, at, true)) this.emit(job);
        if (wakes) this.emit({ kind: 'wake', at });
        break;
      case 'shellInput': {
        const action = { type: 'command', command: said.command } as const;
        this.shellCall = { kind: 'call', at, id: `!${at}`, name: 'Bash', action, response: undefined, byUser: true };
        break;
      }
      case 'shellOutput':
        if (this.shellCall)
          this.emit({ kind: 'result', at, call: this.shellCall, outcome: 'ok', output: () => said.text });
        this.shellCall = undefined;
        break;
    }
  }

  private result(block: Block, record: JsonObject, at: number): void {
    const id = block.tool_use_id ?? '';
    const pending = this.pending.get(id);
    if (pending) {
      this.pending.delete(id);
      for (const event of resultEvents(pending, block, record, at)) this.emit(event);
      return;
    }
    this.earlyResults.set(id, { block, record, at });
    const [oldest = id] = this.earlyResults.keys();
    if (this.earlyResults.size > MAX_EARLY_RESULTS) this.earlyResults.delete(oldest);
  }

  private system(record: JsonObject, at: number): void {
    const { subtype, content, error, pendingBackgroundAgentCount = 0, pendingWorkflowCount = 0 } = readSystem(record);
    if (subtype === 'api_error') this.emit(retryOf(error, at));
    else if (subtype === 'away_summary' && content) this.emit({ kind: 'recap', at, text: content });
    else if (subtype === 'local_command') this.queue.delivered(content ?? '');
    else if (subtype === 'turn_duration' || subtype === 'stop_hook_summary') {
      this.emit({ kind: 'turnEnd', at, pendingJobs: pendingBackgroundAgentCount + pendingWorkflowCount });
    }
  }

  private attachment(record: JsonObject, at: number): void {
    const attachment = readAttachment(record.attachment);
    if (attachment.type === 'max_turns_reached') this.emit({ kind: 'turnLimit', at });
    if (attachment.type !== 'queued_command') return;
    const said = classifyUserText(blocksOf(attachment.prompt), attachment);
    const isNews = this.queue.attached(textOf(attachment.prompt), said.type === 'typed' ? said.text : undefined);
    if (said.type !== 'typed') this.notTyped(said, at, true);
    else if (isNews && (attachment.commandMode ?? 'prompt') === 'prompt') {
      this.emit({ kind: 'request', at, text: said.text, source: 'mid_turn' });
    }
  }

  private callStarted(record: JsonObject, at: number): void {
    const { toolUseId: id, name, input, promptUuid } = readCallStarted(record);
    if (!id || !name || this.pending.has(id)) return;
    const call: Call = { kind: 'call', at, id, name, action: actionOf(name, input), response: undefined };
    this.started.set(id, { call, promptId: promptUuid });
  }

  private title(record: JsonObject, at: number): void {
    const { aiTitle, customTitle, summary, leafUuid } = readTitle(record);
    const text = customTitle ?? aiTitle;
    if (text) this.emit({ kind: 'title', at, text, byUser: customTitle !== undefined });
    else if (summary && leafUuid) this.leafTitles.set(leafUuid, summary);
  }
}
