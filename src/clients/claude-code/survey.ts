// The names in Claude Code's transcripts, for the doctor. No transcript text leaves here.
import { join } from 'node:path';
import { isObject, type JsonObject, recordsFromEnd } from '../../core/io/json-lines.ts';
import type { NoteName, Survey } from '../client-setup.ts';
import { filesBelow, sessionFolder } from './agents.ts';
import { IDLE_ATTACHMENTS, IDLE_FIELDS, IDLE_SUBTYPES, IDLE_TYPES, PLAIN_TOOLS } from './noise.ts';
import { READ_ATTACHMENTS, READ_TYPES } from './parse.ts';
import { blocksOf, readAttachment, readMessage, readSystem } from './records.ts';

const SURVEYED_BYTES = 1024 * 1024;
const SURVEYED_AGENTS = 10;

const READ_SUBTYPES = `api_error away_summary compact_boundary local_command scheduled_task_fire stop_hook_summary
  turn_duration`;
/** Only these have their results' fields surveyed. Of any other tool, the text that the model saw is all that counts. */
const READ_TOOLS = `Agent AskUserQuestion Bash BashOutput CronCreate Edit ExitPlanMode exit_plan_mode KillBash KillShell
  MultiEdit NotebookEdit PowerShell Read ScheduleWakeup SendMessage StructuredOutput SubagentHandback Task TaskCreate
  TaskOutput TaskStop TaskUpdate TodoWrite Workflow Write`;
const READ_FIELDS = `afkTimeoutMs response
  agentId annotations answers backgroundOutputPath backgroundTaskId bashEditDiff content cwd exitCode
  file forkedFrom gitBranch isMeta isSidechain message name origin originalFile originalFileContents output parentUuid
  resumedAgentId runId sessionId session_id slug status stdout structuredPatch success task taskId timestamp
  toolCallEnded toolDenialKind toolEndsTurn toolUseResult type userFeedback userModified uuid version`;
const READ_TOOL_NAMES = new Set(READ_TOOLS.split(/\s+/));

export const survey: Survey = {
  newestKnownVersion: '2.1.358',
  known: {
    types: [
      ...READ_TYPES,
      IDLE_TYPES,
      `${READ_SUBTYPES} ${IDLE_SUBTYPES}`.replace(/\S+/g, 'system/$&'),
      [...READ_ATTACHMENTS, IDLE_ATTACHMENTS].join(' ').replace(/\S+/g, 'attachment/$&'),
    ].join(' '),
    tools: `${READ_TOOLS} ${PLAIN_TOOLS}`,
    fields: `${READ_FIELDS} ${IDLE_FIELDS}`,
  },
  async noteNames(sessions, note) {
    for (const session of sessions) {
      // Subagents have tools that the session has not.
      const agents = filesBelow(join(sessionFolder(session), 'subagents')).slice(-SURVEYED_AGENTS);
      for (const { path } of [session, ...agents]) await noteFile(path, note);
    }
  },
};

async function noteFile(path: string, note: NoteName): Promise<void> {
  // The file is read backwards, so a result comes before its call.
  const results = new Map<unknown, JsonObject>();
  for await (const record of recordsFromEnd(path, SURVEYED_BYTES)) {
    note('types', typeOf(record));
    note('versions', record.version);
    for (const { type, id, name = '', tool_use_id } of blocksOf(readMessage(record.message).content)) {
      if (type === 'tool_result') results.set(tool_use_id, record);
      if (type === 'tool_use' && !name.startsWith('mcp__')) noteCall(name, results.get(id) ?? {}, note);
    }
  }
}

function typeOf(record: JsonObject): unknown {
  const subtype = record.type === 'system' ? readSystem(record).subtype : readAttachment(record.attachment).type;
  return subtype ? `${record.type}/${subtype}` : record.type;
}

function noteCall(tool: string, result: JsonObject, note: NoteName): void {
  const { toolUseResult: details } = result;
  // The model can call a tool that does not exist.
  if (typeof details === 'string' && details.includes('No such tool available')) return;
  note('tools', tool);
  for (const field of Object.keys(result)) note('fields', field);
  // The fields of a structured answer are the user's own.
  if (!READ_TOOL_NAMES.has(tool) || tool === 'StructuredOutput' || !isObject(details)) return;
  for (const field of Object.keys(details)) note('fields', field, tool);
}
