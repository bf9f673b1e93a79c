import { dirname } from 'node:path';
import { type JsonObject, recordAtOffset } from '../../core/io/json-lines.ts';
import type { Passage, RecordView } from '../../core/model/session.ts';
import { reader, text } from '../fields.ts';
import { callPassage } from '../tools.ts';
import { reportOf } from './actions.ts';
import { assistantParts, retryOf } from './assistant.ts';
import { loggedInput } from './input-log.ts';
import {
  type Block,
  blocksOf,
  readAttachment,
  readCallStarted,
  readMessage,
  readPlace,
  readQueueOperation,
  readResultMarks,
  readSystem,
  readTitle,
  readUser,
  textOf,
  textsOf,
  timeOf,
} from './records.ts';
import { hasWordsBeside, userWordsIn } from './results.ts';
import type { Provenance } from './sender.ts';
import { isSummary, unwrapSummary } from './summary.ts';
import { classifyUserText } from './user-text.ts';

const readEditDetails = reader({ originalFile: text });

export async function recordAt(path: string, at: number): Promise<RecordView | undefined> {
  const record = await recordAtOffset(path, at);
  if (record && 'display' in record) return loggedInput(record, dirname(path));
  return record && viewOf(record);
}

export function viewOf(record: JsonObject): RecordView {
  return { time: timeOf(record), passages: passagesOf(record), branch: readPlace(record).gitBranch };
}

/** The text in one record, told without knowing the records around it. */
export function passagesOf(record: JsonObject): Passage[] {
  switch (record.type) {
    case 'user':
      return userPassages(record);
    case 'assistant':
      return assistantParts(record, 0, false).flatMap((part): Passage[] => {
        if ('call' in part && 'input' in part) {
          const report = reportOf(part.call.name, part.input);
          return [report ? { role: 'assistant', text: report } : callPassage(part.call.name, part.input)];
        }
        if ('body' in part) return [{ role: 'assistant', text: part.body().text }];
        return 'cause' in part ? [{ role: 'client', text: part.text }] : [];
      });
    case 'call-started': {
      const { name = '', input } = readCallStarted(record);
      return [callPassage(name, input)];
    }
    case 'queue-operation':
      return spoken(blocksOf(readQueueOperation(record).content), {});
    case 'attachment': {
      const attachment = readAttachment(record.attachment);
      if (attachment.type === 'max_turns_reached') return [{ role: 'client', text: attachment.type }];
      return attachment.type === 'queued_command' ? spoken(blocksOf(attachment.prompt), attachment) : [];
    }
    case 'system': {
      const { subtype, content, error } = readSystem(record);
      return [{ role: 'client', text: subtype === 'api_error' ? retryOf(error, 0).text : (content ?? subtype ?? '') }];
    }
    case 'ai-title':
    case 'custom-title': {
      const { aiTitle = '', customTitle = aiTitle } = readTitle(record);
      return [{ role: 'title', text: customTitle }];
    }
    default:
      return [];
  }
}

function userPassages(record: JsonObject): Passage[] {
  const user = readUser(record);
  const blocks = blocksOf(readMessage(user.message).content);
  const raw = textsOf(blocks).join('\n');
  if (isSummary(user, raw)) return [{ role: 'summary', text: unwrapSummary(raw) }];
  const results = blocks.flatMap((block): Passage[] => {
    if (block.type !== 'tool_result') return [];
    const words = userWordsIn(block, readResultMarks(record), 0);
    return [
      ...words.map(({ text }): Passage => ({ role: 'user', text })),
      { role: 'result', text: textOf(block.content) },
    ];
  });
  // The model never saw this, but it may be the last copy of the file.
  const { originalFile } = readEditDetails(record.toolUseResult);
  if (originalFile) results.push({ role: 'result', label: 'originalFile', text: originalFile });
  return results.length === 0 || hasWordsBeside(blocks) ? [...results, ...spoken(blocks, user)] : results;
}

function spoken(blocks: Block[], marks: Provenance): Passage[] {
  const said = classifyUserText(blocks, marks);
  if (said.type === 'typed') return [{ role: 'user', text: said.text }];
  if (said.type === 'shellInput') return [{ role: 'call', label: 'Bash', text: said.command }];
  if (said.type === 'shellOutput') return [{ role: 'result', text: said.text }];
  return textsOf(blocks).map((text) => ({ role: 'client', text }));
}
