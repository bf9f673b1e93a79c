// The names in OpenCode's stores that are read, and those that are known to add nothing to them.
import type { Survey } from '../client-setup.ts';

const READ_MESSAGES = 'assistant compaction idle location-switched shell synthetic user';
const IDLE_MESSAGES = 'agent-switched model-switched skill system';
const READ_PARTS = 'patch reasoning subtask text tool';
const IDLE_PARTS = 'agent compaction file retry snapshot step-finish step-start';

/** Only these have their results' fields surveyed. Of any other tool, the text that the model saw is all that counts. */
export const READ_TOOLS = 'apply_patch bash edit patch question read shell subagent task todoread todowrite write';
const PLAIN_TOOLS = 'batch codesearch execute glob grep invalid list lsp skill webfetch websearch';

const READ_FIELDS = 'answers exists exit filediff sessionID sessionId shellID signal status timeout';
const IDLE_FIELDS = `description diagnostics diff display filepath files loaded model output outputPath parentSessionId
  preview summary todos truncated`;

export const KNOWN: Survey['known'] = {
  types: `${READ_MESSAGES} ${IDLE_MESSAGES} ${`${READ_PARTS} ${IDLE_PARTS}`.replace(/\S+/g, 'part/$&')}`,
  tools: `${READ_TOOLS} ${PLAIN_TOOLS}`,
  fields: `${READ_FIELDS} ${IDLE_FIELDS}`,
};
