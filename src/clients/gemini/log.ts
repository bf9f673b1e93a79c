// Replays a session's file into what happened, once each and in order.
// The file tracks what the model is to see, so it also repeats and drops things that did happen.
import { isObject, type JsonObject } from '../../core/io/json-lines.ts';
import { listOf, tagged } from '../fields.ts';
import {
  callsIn,
  eachStored,
  type Message,
  readHeader,
  readMessage,
  type ToolCall,
  textsIn,
  timeOf,
} from './records.ts';
import { type Said, SUMMARY_REPLY, saidIn } from './speakers.ts';

/** What one record adds to those before it. */
export type Piece = {
  at: number;
  time?: number | undefined;
  /** Another record tells the same. A ref to this one still shows it. */
  isRepeated?: boolean;
} & (
  | (Said & { message: Known })
  | { type: 'call'; call: ToolCall; message: Known }
  | { type: 'result'; call: ToolCall }
  | { type: 'thinking'; message: Known }
  | { type: 'title'; text: string }
  | { type: 'rewind'; from: number }
  | { type: 'damage' }
);

/** A message, over all the times that it was written. */
interface Known {
  id: string;
  /** Where it, or the message that it is a copy of, was first written. */
  at: number;
  /** Its text as it was sent, with all that the client added. */
  sent: string;
  said?: Extract<Piece, Said>;
  hasCalls: boolean;
}

const FINISHED = ['success', 'error', 'cancelled'];

export class Log {
  readonly pieces: Piece[] = [];
  header: ReturnType<typeof readHeader> = {};
  /** Older versions write a call only once it has ended, so a remark before one looks like a closing reply. */
  notesCallsEarly = false;
  private readonly messages = new Map<string, Known>();
  /** The latest piece of each call. */
  private readonly calls = new Map<string, Extract<Piece, { call: ToolCall }>>();
  /** The latest messages that no model wrote just then. A patch may show them to be copies. */
  private maybeCopies: Known[] = [];
  private lastSpoken: Known | undefined;
  private lastTyped: Known | undefined;
  private byOffset: Map<number, Piece[]> | undefined;
  private rewind: Piece | undefined;

  static async of(path: string): Promise<Log> {
    const log = new Log();
    await eachStored(path, ({ at, value }) => {
      if (value) log.take(value, at);
      else log.pieces.push({ type: 'damage', at });
    });
    log.settleRewind(undefined);
    return log;
  }

  piecesAt(at: number): Piece[] {
    if (!this.byOffset) {
      this.byOffset = new Map();
      for (const piece of this.pieces) addTo(this.byOffset, piece.at, piece);
    }
    return this.byOffset.get(at) ?? [];
  }

  private take(record: JsonObject, at: number): void {
    const { $set, $patch, $rewindTo } = record;
    this.settleRewind($set);
    if (typeof $rewindTo === 'string') {
      const from = this.messages.get($rewindTo)?.at;
      if (from !== undefined) this.rewind = { type: 'rewind', at, from };
      this.maybeCopies = [];
    } else if (isObject($patch)) this.findCopies(listOf($patch.removeIds));
    else if (isObject($set)) this.takeFields($set, at);
    else if (record.id !== undefined) this.takeMessage(readMessage(record), at);
    else if (record.sessionId !== undefined) {
      this.header = readHeader(record);
      this.takeFields({ summary: record.summary }, at);
    }
  }

  /**
   * The client also rewinds by itself, to hide from the model a request that failed or was cut off.
   * The user did not take that one back. Only such a rewind is followed at once by a new `lastUpdated`.
   */
  private settleRewind(nextFields: unknown): void {
    if (!this.rewind) return;
    const wasAnswered = this.lastSpoken?.said?.type === 'reply' && !this.lastSpoken.hasCalls;
    if (wasAnswered || !isObject(nextFields) || !nextFields.lastUpdated) this.pieces.push(this.rewind);
    this.rewind = undefined;
    this.lastSpoken = undefined;
  }

  private takeFields({ summary, messages, sessionId }: JsonObject, at: number): void {
    if (typeof summary === 'string') this.pieces.push({ type: 'title', at, text: summary });
    // The session was opened again.
    if (sessionId) this.maybeCopies = [];
    // Some versions set the whole list anew. Only a summary in it is news.
    for (const message of listOf(messages).map(readMessage))
      if (saidIn(message)?.type === 'summary') this.takeMessage(message, at);
  }

  private takeMessage(message: Message, at: number): void {
    const { id = String(at), type, model, content } = message;
    const time = timeOf(message.timestamp);
    const sent = textsIn(content).join('').trim();
    const earlier = this.messages.get(id);
    const known = earlier ?? { id, at, sent, hasCalls: false };
    this.messages.set(id, known);
    if (!earlier && listOf(message.thoughts).length > 0) this.pieces.push({ type: 'thinking', at, message: known });
    if (!earlier || sent !== known.sent) this.takeText(message, Object.assign(known, { sent }), at, time);
    for (const [index, call] of callsIn(message).entries())
      this.takeCall({ id: `${id}#${index}`, ...call }, known, at, time);
    if (earlier || (type !== 'user' && type !== 'gemini')) return;
    this.lastSpoken = known;
    if (model) this.maybeCopies = [];
    else this.maybeCopies.push(known);
  }

  private takeText(message: Message, known: Known, at: number, time: number | undefined): void {
    const said = saidIn(message);
    if (!said) return;
    const previous = this.lastSpoken?.said;
    // A summary is the model's own text, so it may lack its tag or have words before it.
    if (said.type === 'context' && said.text === SUMMARY_REPLY && previous?.type === 'typed')
      Object.assign(previous, { type: 'summary', text: tagged(previous.text, 'state_snapshot') || previous.text });
    if (said.type === 'typed' && !known.said) {
      // When the client or a hook prompts the model to go on, the request is given again as the text to display.
      const { lastTyped } = this;
      const isSentAgain = known.sent === lastTyped?.sent || known.sent.includes(said.text) || said.text.startsWith('/');
      if (said.text === lastTyped?.said?.text && !isSentAgain) Object.assign(said, { type: 'nudge', text: known.sent });
      else this.lastTyped = known;
    }
    if (known.said) known.said.isRepeated = true;
    known.said = { ...said, at, time, message: known };
    this.pieces.push(known.said);
  }

  private takeCall(call: ToolCall & { id: string }, message: Known, at: number, time: number | undefined): void {
    message.hasCalls = true;
    // Older versions can give calls of different messages one id.
    const key = `${message.id} ${call.id}`;
    const earlier = this.calls.get(key);
    const add = (piece: Extract<Piece, { call: ToolCall }>): void => {
      this.calls.set(key, piece);
      this.pieces.push(piece);
    };
    if (!earlier) add({ type: 'call', at, time, call, message });
    if (!FINISHED.includes(call.status ?? '')) this.notesCallsEarly = true;
    else if (earlier?.type !== 'result' || earlier.call.status !== call.status)
      add({ type: 'result', at, time: timeOf(call.timestamp) ?? time, call });
  }

  /** To shorten its history, the client writes what it keeps again under new ids, and then removes the old ones. */
  private findCopies(removedIds: unknown[]): void {
    const removed = new Set(removedIds.flatMap((id) => this.messages.get(String(id)) ?? []));
    const originals = new Map<string, Known[]>();
    for (const known of removed) addTo(originals, known.sent, known);
    for (const known of removed.size > 0 ? this.maybeCopies.reverse() : []) {
      if (removed.has(known)) break;
      const original = originals.get(known.sent)?.pop();
      if (original) known.at = original.at;
      if (known.said && (original || known.said.type === 'reply')) known.said.isRepeated = true;
    }
    this.maybeCopies = [];
  }
}

function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key) ?? [];
  group.push(item);
  groups.set(key, group);
}
