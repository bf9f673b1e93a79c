// The names that Gemini CLI is known to write. The doctor reports any other.
import type { Survey } from '../client-setup.ts';

export const KNOWN: Survey['known'] = {
  types: `sessionId $set $patch $rewindTo user gemini info warning error
    status/validating status/scheduled status/awaiting_approval status/executing status/success status/error status/cancelled`,
  tools: `run_shell_command list_background_processes read_background_output read_file read_many_files write_file replace
    glob grep_search search_file_content list_directory web_fetch google_web_search invoke_agent delegate_to_agent
    codebase_investigator generalist cli_help complete_task ask_user enter_plan_mode exit_plan_mode write_todos
    tracker_create_task tracker_update_task tracker_get_task tracker_list_tasks tracker_add_dependency tracker_visualize
    activate_skill save_memory update_topic get_internal_docs list_mcp_resources read_mcp_resource`,
  fields: 'output error',
};
