import type { JsonObject } from '../../core/io/json-lines.ts';
import type { Call, Lazy, Visit } from '../../core/model/event.ts';
import { actionOf, scheduledPrompt } from './actions.ts';
import { assistantParts, retryOf } from './assistant.ts';
import { InputParser } from './input.ts';
import { openingLinks } from './links.ts';
import { isResult, leaveInputOnDisk, leaveOutputOnDisk, type OnDisk } from './on-disk.ts';
import {
  type Block,
  blocksOf,
  readAttachment,
  readCallStarted,
  readMessage,
  readProgress,
  readSystem,
  readTitle,
  readUser,
  textsOf,
  timeOf,
} from './records.ts';
import { hasWordsBeside, type PendingCall, resultEvents } from './results.ts';
import { isSummary, unwrapSummary } from './summary.ts';

/** The record types that `RecordParser` reads. The skim passes over every other. */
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
export class RecordParser {
  readonly emit: Visit;
  readonly isAgent: boolean;
  readonly pending = new Map<string, PendingCall>();
  /** Titles of 1.0 and 2.0 by the record that they describe, which may be another session's. */
  readonly leafTitles = new Map<string, string>();
  private readonly earlyResults = new Map<string, { block: Block; record: JsonObject; at: number }>();
  /** Calls that began to run before their response was written (2.1.358). */
  private readonly started = new Map<string, { call: Call; promptId: string | undefined }>();
  private readonly input: InputParser;
  /** A second compaction, or `/branch`, can write earlier records again. */
  private readonly offsets = new Map<unknown, number>();
  private opened = false;

  constructor(emit: Visit, isAgent: boolean) {
    const input = new InputParser(emit, isAgent);
    this.input = input;
    this.isAgent = isAgent;
    this.emit = (event) => {
      const { kind, at } = event;
      if (kind === 'reply' || kind === 'thinking' || kind === 'call') input.answered(at, kind === 'reply');
      emit(event);
    };
  }

  /** Whether this is the first record with this id. */
  isNew(uuid: unknown, at: number): boolean {
    if (this.offsets.has(uuid)) return false;
    if (typeof uuid === 'string') this.offsets.set(uuid, at);
    return true;
  }

  /** Notes which record a new message goes on from. Most sessions never ask for that. */
  follow(parent: Lazy<unknown>): void {
    const { forks } = this.input;
    if (forks.isInDoubt) forks.follow(this.offsets.get(parent()) ?? Infinity);
  }

  take(record: JsonObject, at: number, onDisk?: OnDisk): void {
    if (!this.isNew(record.uuid, at)) return;
    if (record.type === 'user' || record.type === 'assistant') this.follow(() => record.parentUuid);
    switch (record.type) {
      case 'user':
        this.user(record, at, onDisk);
        break;
      case 'assistant':
        for (const part of assistantParts(record, at, this.isAgent)) {
          if (onDisk && !('kind' in part)) leaveInputOnDisk(part.call, onDisk);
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
        this.input.queueOperation(record, at);
        break;
      case 'progress':
        // Stop hooks run once the turn is over. Up to 2.1.52 this may be all that says so, and it matters only at the file's end.
        if (readProgress(record.data).hookEvent === 'Stop') this.emit({ kind: 'turnEnd', at, pendingJobs: 0 });
        break;
      case 'last-prompt':
        if (record.explicit === true) this.input.forks.mark();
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
    const timed = scheduledPrompt(pending);
    if (timed) this.input.schedule(timed);
    const early = this.earlyResults.get(id);
    if (early && this.earlyResults.delete(id)) this.result(early.block, early.record, early.at);
  }

  /** Reports what only the end of the file can show. */
  finish(): void {
    const { lastPrompt } = this.input;
    for (const { call, promptId } of this.started.values()) {
      if (call.at > lastPrompt.at || promptId === lastPrompt.id) this.open({ call });
    }
    this.input.finish();
  }

  private user(record: JsonObject, at: number, onDisk: OnDisk | undefined): void {
    const user = readUser(record);
    const blocks = blocksOf(readMessage(user.message).content);
    const raw = textsOf(blocks).join('\n');
    if (!this.opened && !this.isAgent && raw && !user.isMeta) {
      this.opened = true;
      for (const link of openingLinks(record, raw, at)) this.emit(link);
    }
    if (isSummary(user, raw)) {
      this.emit({ kind: 'summary', at, text: unwrapSummary(raw), time: timeOf(record) });
      return;
    }
    const results = blocks.filter((block) => block.type === 'tool_result');
    for (const block of results) this.result(block, record, at, onDisk);
    if (results.length === 0 || hasWordsBeside(blocks)) this.input.message(record, blocks, at, results.length > 0);
  }

  private result(block: Block, record: JsonObject, at: number, onDisk?: OnDisk): void {
    const id = block.tool_use_id ?? '';
    const pending = this.pending.get(id);
    if (pending) {
      this.pending.delete(id);
      for (const event of resultEvents(pending, block, record, at)) {
        this.emit(event);
        if (onDisk && isResult(event)) leaveOutputOnDisk(event, onDisk);
      }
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
    else if (subtype === 'local_command') this.input.localCommand(content ?? '');
    else if (subtype === 'scheduled_task_fire') this.input.fireTimer();
    else if (subtype === 'turn_duration' || subtype === 'stop_hook_summary') {
      const pendingJobs = pendingBackgroundAgentCount + pendingWorkflowCount;
      this.emit({ kind: 'turnEnd', at, pendingJobs, byHook: subtype === 'stop_hook_summary' });
    }
  }

  private attachment(record: JsonObject, at: number): void {
    const { type } = readAttachment(record.attachment);
    if (type === 'max_turns_reached') this.emit({ kind: 'turnLimit', at });
    if (type === 'queued_command') this.input.attachment(record, at);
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
