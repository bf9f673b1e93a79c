import type { JsonObject } from '../../core/io/json-lines.ts';
import type { Call, Request, Visit } from '../../core/model/event.ts';
import { briefingLinks, resultWithLinks } from '../tools.ts';
import { Forks } from './forks.ts';
import { endedJobs } from './notifications.ts';
import { InputQueue, LOCAL_COMMAND } from './queue.ts';
import { type Block, blocksOf, readAttachment, readEnvelope, readPlace, readUser, textOf, textsOf } from './records.ts';
import { originShape } from './sender.ts';
import { assignmentOf, classifyUserText, PLAN_LEAD, type UserText } from './user-text.ts';

interface Prompt {
  id: string | undefined;
  at: number;
}

/** Everything that reaches the model in the user's role: decides who said it, and what became of it. */
export class InputParser {
  lastPrompt: Prompt = { id: undefined, at: -1 };
  readonly forks = new Forks();
  private readonly emit: Visit;
  private readonly queue = new InputQueue();
  private shellCall: Call | undefined;
  /** A command that looked local. It was a request if the client expanded it and the model answered. */
  private command: { text: string; record: JsonObject; at: number; isExpanded: boolean } | undefined;
  private awaitsAssignment: boolean;
  private timerFired = false;

  constructor(emit: Visit, isAgent: boolean) {
    this.emit = emit;
    this.awaitsAssignment = isAgent;
  }

  /** The text of a `user` record. Beside a call's result, it was typed into a permission dialog. */
  message(record: JsonObject, blocks: Block[], at: number, besideResult: boolean): void {
    const user = readUser(record);
    const raw = textsOf(blocks).join('\n');
    const said = this.withTimers(classifyUserText(blocks, user), raw, !!user.isMeta);
    if (said.type !== 'interrupt') this.queue.delivered(raw, said);
    this.followCommand(said, record, at, !!user.isMeta);
    if (this.awaitsAssignment && (said.type === 'typed' || said.type === 'teammate')) {
      const text = assignmentOf(raw);
      this.awaitsAssignment = text === undefined;
      if (text !== undefined) this.emit({ kind: 'assignment', at, text });
    } else if (said.type !== 'typed') this.notTyped(said, record, at, !user.queueTranscriptOnly);
    else if (besideResult) this.emit({ kind: 'request', at, text: said.text, source: 'mid_turn', doubt: said.doubt });
    else this.prompt(said, record, at);
    if (said.type === 'typed' && !said.doubt) for (const link of briefingLinks(said.text, at)) this.emit(link);
  }

  /** A message that was taken from the queue into the running turn. */
  attachment(record: JsonObject, at: number): void {
    const attachment = readAttachment(record.attachment);
    const said = classifyUserText(blocksOf(attachment.prompt), attachment);
    const queued = this.queue.attached(textOf(attachment.prompt), said);
    if (said.type !== 'typed') {
      if (queued?.told) queued.told.doubt = originShape(attachment);
      this.notTyped(said, record, at, true);
    } else if (!queued?.told && (attachment.commandMode ?? 'prompt') === 'prompt')
      this.emit({ kind: 'request', at: queued?.at ?? at, text: said.text, source: 'mid_turn', doubt: said.doubt });
  }

  queueOperation(record: JsonObject, at: number): void {
    for (const event of this.queue.apply(record, at)) this.emit(event);
  }

  localCommand(content: string): void {
    this.queue.delivered(content, { type: 'localCommand', text: content });
  }

  /** The model set a timer that will send this prompt. */
  schedule(prompt: string): void {
    this.queue.scheduled.add(prompt.trim());
  }

  fireTimer(): void {
    this.timerFired = true;
  }

  /** Called before each output of the model, which shows what had reached it. */
  answered(at: number, isText: boolean): void {
    if (this.command?.isExpanded) this.prompt(this.command, this.command.record, this.command.at);
    this.command = undefined;
    this.timerFired = false;
    this.forks.answered(at);
    if (isText) this.queue.replied(at);
    this.emitAll(this.queue.midTurn());
  }

  finish(): void {
    this.emitAll([...this.queue.midTurn(), ...this.queue.undelivered()]);
    for (const rewind of this.forks.rewinds()) this.emit(rewind);
  }

  // Before `promptSource`, only the notice just before a scheduled prompt tells it from any other hidden text.
  private withTimers(said: UserText, raw: string, isMeta: boolean): UserText {
    const text = said.type === 'typed' ? said.text : raw.trim();
    const isFired = this.timerFired && (said.type === 'noise' ? isMeta : this.queue.scheduled.has(text));
    if (!isFired && said.type !== 'scheduled') return said;
    this.timerFired = false;
    this.schedule(text);
    return { type: 'scheduled', text };
  }

  private followCommand(said: UserText, record: JsonObject, at: number, isMeta: boolean): void {
    const { command } = this;
    const expands =
      isMeta && said.type === 'noise' && !!record.parentUuid && record.parentUuid === command?.record.uuid;
    if (said.type === 'localCommand' && !LOCAL_COMMAND.test(said.text))
      this.command = { text: said.text, record, at, isExpanded: false };
    else if (command && expands) command.isExpanded = true;
    else if (said.type !== 'noise') this.command = undefined;
  }

  private prompt({ text, doubt }: Pick<Request, 'text' | 'doubt'>, record: JsonObject, at: number): void {
    this.emitAll(this.queue.midTurn());
    this.queue.beginTurn();
    this.forks.prompt(record, at, doubt !== undefined);
    this.lastPrompt = { id: readEnvelope(record).uuid, at };
    this.emit({ kind: 'request', at, text, source: 'prompt', doubt, isPlan: text.startsWith(PLAN_LEAD) });
  }

  private notTyped(said: UserText, record: JsonObject, at: number, wakes: boolean): void {
    switch (said.type) {
      case 'interrupt':
        this.emit({ kind: 'interrupt', at });
        break;
      case 'scheduled':
        this.emit({ kind: 'scheduled', at, text: said.text });
        break;
      case 'notification':
      case 'teammate':
        for (const job of endedJobs(said.text, at, true)) this.emit(job);
        if (wakes) this.emit({ kind: 'wake', at });
        break;
      case 'shellInput': {
        const { cwd } = readPlace(record);
        const action = { type: 'command', command: said.command, directory: () => cwd } as const;
        this.shellCall = { kind: 'call', at, id: `!${at}`, name: 'Bash', action, response: undefined, byUser: true };
        break;
      }
      case 'shellOutput':
        if (this.shellCall) resultWithLinks({ at, call: this.shellCall, outcome: 'ok' }, said.text).forEach(this.emit);
        this.shellCall = undefined;
        break;
    }
  }

  private emitAll(requests: Request[]): void {
    for (const request of requests) this.emit(request);
  }
}
