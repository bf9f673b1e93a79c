// Who said what in a rollout. Events and passages both come from here.
import { parseJson } from '../../core/io/files.ts';
import { isObject, type JsonObject } from '../../core/io/json-lines.ts';
import { anything, asText, listOf, reader, text } from '../fields.ts';
import { GoalParser } from './goals.ts';
import { type Item, inputOf, itemIn, type Payload, readLine, readPayload, textOf, textsOf } from './records.ts';
import { type Provenance, type Utterance, utterancesOf } from './user-text.ts';

const readMessage = reader({ internal_chat_message_metadata_passthrough: anything });
const readMarks = reader({
  content_item_kinds: anything,
  content_item_metadata: anything,
  provenance: anything,
  type: text,
});
const readQuestion = reader({ questions: anything, answers: anything, id: text, question: text });
const readReview = reader({ user_facing_hint: text });

/** What an import writes as the agent's messages: its own marker, and the other client's calls. */
const IMPORT_NOTE = /^(?:<EXTERNAL SESSION IMPORTED>$|\[external_agent_tool_(?:call|result)\b)/;
/** With the time and the length, this much of a message tells it from others. */
const KEY_LENGTH = 200;

/**
 * Whose a text is depends only on earlier records that hold the same text.
 * So a search, which reads just the lines that match, hears what a full reading does.
 */
export class SpeechParser {
  private readonly goals = new GoalParser();
  private readonly seen = new Set<string>();
  private readonly questions = new Map<string | undefined, string | undefined>();
  /** The open calls that asked the user nothing, whatever their output looks like. */
  private readonly otherCalls = new Set<string | undefined>();
  private turnId = '';
  /** The model's copy of a user message comes just before the event, and only the copy says who sent it. */
  private sent: { text: string; provenance: Provenance | undefined } | undefined;
  private last: { text: string; type: string | undefined; dialect: string | undefined } | undefined;
  private isReviewing = false;

  /** What is said in a record, or undefined if the record is written a second time. */
  hear(record: JsonObject): Utterance[] | undefined {
    const { type, payload: raw, timestamp = '' } = readLine(record);
    if (type !== 'event_msg' && type !== 'response_item') return [];
    const payload = readPayload(raw);
    const item = type === 'event_msg' ? itemIn(raw) : {};
    if (payload.type === 'task_started') this.turnId = payload.turn_id ?? '';
    if (this.isRepeat(payload, item, timestamp)) return undefined;
    return type === 'event_msg' ? this.event(payload, item, raw) : this.responseItem(payload, raw);
  }

  private isRepeat(
    { type, call_id, turn_id, message, author, content }: Payload,
    item: Item,
    timestamp: string,
  ): boolean {
    const words = message ?? (author && textOf(content));
    const name = item.id ?? call_id ?? (words ? `${words.length}:${words.slice(0, KEY_LENGTH)}` : turn_id);
    if (name === undefined) return false;
    // A message's own id names it whenever it is written. Other ids can be used again, as by a provider for its calls.
    const time = item.id && item.type?.endsWith('Message') ? '' : timestamp;
    const key = [this.turnId, time, type, item.type, item.kind, name].join(' ');
    if (this.seen.has(key)) return true;
    this.seen.add(key);
    return false;
  }

  private event(payload: Payload, item: Item, raw: unknown): Utterance[] {
    if (payload.type === 'thread_goal_updated') return this.goals.updated(raw);
    if (payload.type === 'task_complete' || payload.type === 'turn_aborted') this.isReviewing = false;
    switch (item.type) {
      case 'Plan':
        return [{ kind: 'plan', text: item.text?.trim() ?? '' }];
      case 'EnteredReviewMode':
        this.isReviewing = true;
        return [{ kind: 'request', text: `/review ${readReview(payload.item ?? raw).user_facing_hint ?? ''}`.trim() }];
      case 'ExitedReviewMode':
        this.isReviewing = false;
        return [];
      case 'UserMessage':
      case 'AgentMessage':
        return this.message(item, payload.type);
      default:
        return [];
    }
  }

  private message({ type, content, phase }: Item, dialect: string | undefined): Utterance[] {
    const text = textOf(content).trim();
    const isEcho = this.last?.text === text && this.last.type === type && this.last.dialect !== dialect;
    this.last = isEcho ? undefined : { text, type, dialect };
    if (isEcho) return [{ kind: 'context', text }];
    if (type === 'AgentMessage')
      return [IMPORT_NOTE.test(text) ? { kind: 'context', text } : { kind: 'reply', text, phase }];
    const said = utterancesOf(text, this.sent?.text === text ? this.sent.provenance : undefined);
    // The prompt that the client writes for `/review` shows in the parent's file as a user message.
    if (this.isReviewing) return said.map((utterance) => ({ kind: 'context', text: utterance.text }));
    return said.map((utterance) => this.goals.typed(utterance));
  }

  private responseItem(payload: Payload, raw: unknown): Utterance[] {
    if (payload.type === 'message' && payload.role !== 'assistant') {
      if (payload.role === 'user') this.sent = { text: textOf(payload.content).trim(), provenance: provenanceOf(raw) };
      return textsOf(payload.content).flatMap((block) => this.goals.continued(block.trim()));
    }
    if (payload.type?.endsWith('_call')) this.goals.called(payload);
    if (payload.name === 'request_user_input') {
      this.otherCalls.delete(payload.call_id);
      for (const { id, question } of listOf(readQuestion(inputOf(payload)).questions).map(readQuestion))
        this.questions.set(id, question);
    } else if (payload.type === 'function_call') this.otherCalls.add(payload.call_id);
    const mayAnswer = payload.type === 'function_call_output' && !this.otherCalls.delete(payload.call_id);
    return mayAnswer ? this.answersIn(textOf(payload.output)) : [];
  }

  private answersIn(output: string): Utterance[] {
    const { answers } = readQuestion(output.startsWith('{"answers"') ? parseJson(output) : undefined);
    return Object.entries(isObject(answers) ? answers : {}).flatMap(([id, answer]) => {
      const choices = listOf(readQuestion(answer).answers).map((choice) => asText(choice).replace(/^user_note: /, ''));
      return choices.length > 0 ? [{ kind: 'answer', text: choices.join(', '), question: this.questions.get(id) }] : [];
    });
  }
}

/** 0.177 gives each block a kind, such as `user.text` or `shell.user_command`, and a sender. */
function provenanceOf(message: unknown): Provenance | undefined {
  const marks = readMarks(readMessage(message).internal_chat_message_metadata_passthrough);
  const kinds = listOf(marks.content_item_kinds)
    .map((kind) => asText(kind))
    .filter((kind) => kind !== 'unknown');
  const senders = listOf(marks.content_item_metadata).map((block) => readMarks(readMarks(block).provenance).type);
  if (kinds.some((kind) => /\b(?:heartbeat|automation)\b/.test(kind))) return 'timer';
  if (senders.length > 0 && senders.every((sender) => sender === 'harness')) return 'client';
  if (kinds.length === 0) return undefined;
  return kinds.some((kind) => kind.startsWith('user.')) ? 'user' : 'client';
}
