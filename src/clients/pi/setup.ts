import { join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { isDirectory } from '../../core/io/files.ts';
import type { ClientSetup } from '../client-setup.ts';
import { agentSkillsFolder } from '../common-folders.ts';

const KNOWN = {
  types: `session model_change thinking_level_change usage compaction context_edit branch_summary custom custom_message
    label session_info message/system message/user message/assistant message/toolResult message/bashExecution
    message/custom message/hookMessage block/text block/image block/thinking block/toolCall
    stop/stop stop/length stop/toolUse stop/error stop/aborted stop/deferred`,
  // An extension's tools cannot be told from pi's own, so no tool is noted.
  tools: '',
  fields: 'role toolCallId toolName content details usage nestedCalls isError durationMs timestamp',
};

export function piSetup(host: Host, dataDirectory: string): ClientSetup {
  return {
    name: 'pi',
    product: 'pi',
    dataDirectory,
    isPresent: () => isDirectory(dataDirectory),
    skillsFolder: agentSkillsFolder(host),
    hasRichSkills: false,
    mcpFiles: [join(dataDirectory, 'mcp.json')],
    hasPlugin: () => false,
    startWith: (prompt) => ['pi', prompt],
    sessionVariables: ['PI_CODING_AGENT', 'PI_SESSION_ID', 'PI_SESSION_FILE'],
    survey: { known: KNOWN, noteNames: async (...args) => (await import('./survey.ts')).noteNames(...args) },
  };
}
