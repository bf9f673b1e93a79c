// The names in Codex's rollouts that are read, and those that are known to add nothing to them.
import type { Survey } from '../client-setup.ts';

const below = (parent: string, names: string): string => names.replace(/\S+/g, `${parent}/$&`);

const READ_TYPES = [
  'compacted session_meta token_usage_record turn_context',
  below(
    'event_msg',
    `agent_message entered_review_mode error exec_command_end exited_review_mode mcp_tool_call_end patch_apply_end
    sub_agent_activity task_complete task_started thread_goal_updated thread_rolled_back token_count turn_aborted
    user_message`,
  ),
  below(
    'item',
    `AgentMessage CommandExecution EnteredReviewMode ExitedReviewMode FileChange McpToolCall Plan SubAgentActivity
    UserMessage`,
  ),
  below(
    'response_item',
    'agent_message custom_tool_call custom_tool_call_output function_call function_call_output local_shell_call message',
  ),
];

/** Settings, thinking, searches of the web, and events that repeat a call or a record that is read. */
const IDLE_TYPES = [
  'inter_agent_communication_metadata world_state',
  below(
    'event_msg',
    `agent_reasoning agent_reasoning_raw_content context_compacted thread_name_updated
    thread_settings_applied view_image_tool_call web_search_end`,
  ),
  below('item', 'CollabAgentToolCall ContextCompaction Extension ImageView Reasoning WebSearch'),
  below(
    'response_item',
    `additional_tools compaction configuration_update ghost_snapshot reasoning tool_search_call tool_search_output
    web_search_call`,
  ),
];

const READ_TOOLS = `apply_patch assign_task close_agent create_goal exec exec_command followup_task interrupt_agent
  list_agents request_user_input send_input shell shell_command spawn_agent update_plan wait wait_agent write_stdin`;
/** Shown by name, with their first text and their output. */
const PLAIN_TOOLS = `get_goal list_mcp_resource_templates list_mcp_resources read_mcp_resource send_message update_goal
  view_image`;

const READ_FIELDS = `aggregated_output call_id changes command cwd error exit_code id last_agent_message output process_id
  reason source started_at status success turn_id type`;
const IDLE_FIELDS = `completed_at duration duration_ms formatted_output internal_chat_message_metadata_passthrough name
  parsed_cmd root_turn_id stderr stdout time_to_first_token_ms`;

export const KNOWN: Survey['known'] = {
  types: [...READ_TYPES, ...IDLE_TYPES].join(' '),
  tools: `${READ_TOOLS} ${PLAIN_TOOLS}`,
  fields: `${READ_FIELDS} ${IDLE_FIELDS}`,
};
