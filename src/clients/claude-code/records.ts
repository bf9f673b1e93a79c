// The fields that we read from Claude Code's records.
import { anything, count, flag, reader, text } from '../fields.ts';

export const readEnvelope = reader({ type: text, uuid: text, parentUuid: text, isSidechain: flag });
export const readPlace = reader({
  cwd: text,
  gitBranch: text,
  timestamp: text,
  entrypoint: text,
  version: text,
  sessionId: text,
});
export const readMove = reader({ relocatedCwd: text, worktreeSession: anything });
export const readWorktree = reader({ worktreePath: text });

export const readUser = reader({
  message: anything,
  isMeta: flag,
  isCompactSummary: flag,
  origin: anything,
  promptSource: text,
  sourceToolUseID: text,
  planContent: text,
  queueTranscriptOnly: flag,
});
export const readResultMarks = reader({
  toolUseResult: anything,
  toolDenialKind: text,
  toolCallEnded: text,
  toolEndsTurn: flag,
  userFeedback: text,
});
export const readAssistant = reader({
  message: anything,
  isApiErrorMessage: flag,
  isAbortedMidStream: flag,
  error: anything,
  version: text,
  cwd: text,
  gitBranch: text,
  slug: text,
});
export const readMessage = reader({ id: text, model: text, stop_reason: text, content: anything });
export const readSystem = reader({
  subtype: text,
  content: text,
  error: anything,
  pendingBackgroundAgentCount: count,
  pendingWorkflowCount: count,
});
export const readAttachment = reader({
  type: text,
  prompt: anything,
  commandMode: text,
  origin: anything,
  isMeta: flag,
});
export const readProgress = reader({ hookEvent: text });
export const readQueueOperation = reader({ operation: text, content: anything, reason: text });
export const readCallStarted = reader({ toolUseId: text, name: text, input: anything, promptUuid: text });
export const readTitle = reader({ aiTitle: text, customTitle: text, summary: text, leafUuid: text });

const readBlock = reader({
  type: text,
  text,
  id: text,
  name: text,
  input: anything,
  tool_use_id: text,
  content: anything,
  is_error: flag,
});
export type Block = ReturnType<typeof readBlock>;

/** Content is a string or a list of blocks. */
export function blocksOf(content: unknown): Block[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.map(readBlock) : [];
}

export function textsOf(blocks: Block[]): string[] {
  return blocks.filter((block) => block.type === 'text' && block.text).map((block) => block.text ?? '');
}

export function textOf(content: unknown): string {
  return typeof content === 'string' ? content : textsOf(blocksOf(content)).join('\n');
}

export function isAtLeast(version: string | undefined, other: string): boolean {
  const rank = (text = ''): number => {
    const [major = 0, minor = 0, patch = 0] = text.split('.').map(Number);
    return major * 1e8 + minor * 1e4 + patch;
  };
  return rank(version) >= rank(other);
}

export function timeOf(record: unknown): number | undefined {
  return Date.parse(readPlace(record).timestamp ?? '') || undefined;
}
