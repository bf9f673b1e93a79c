// The names in Copilot CLI's records that are read, and those that are known to add nothing to them.
import type { Survey } from '../client-setup.ts';

const READ_TYPES = `abort assistant.message session.compaction_complete session.context_changed session.error
  session.resume session.start session.task_complete session.usage_record subagent.completed
  subagent.failed subagent.started system.notification tool.execution_complete tool.execution_start
  tool.user_requested user.message`;
const IDLE_TYPES = `assistant.fusion_phase_completed assistant.fusion_phase_failed assistant.reasoning
  assistant.turn_end assistant.turn_start external_tool.requested hook.end hook.start
  human_response.recorded mcp.oauth_recovery_completed permission.assentDetected
  permission.carriedForward permission.completed permission.contextualAuthorization
  permission.messageAuthorization permission.messageAuthorizationDegraded
  permission.messageAuthorizationRead permission.requested session.auto_mode_resolved
  session.autopilot_objective_changed session.binary_asset session.canvas.recorded
  session.canvas.removed session.compaction_start session.completion_receipt session.context_cleared
  session.fusion_change_checkpoint session.fusion_commit_started session.fusion_completed
  session.fusion_handoff session.fusion_resolved session.fusion_route_failed session.handoff
  session.info session.mode_changed session.mode_notice_delivered session.model_change
  session.model_deselected session.permission_recovery session.permissions_changed
  session.plan_changed session.remote_steerable_changed session.request_body_compression_disabled
  session.schedule_cancelled session.schedule_created session.schedule_rearmed
  session.session_limits_changed session.shutdown session.truncation session.usage_checkpoint
  session.warning session.workspace_file_changed skill.context_delivered skill.context_delivered_ref
  skill.invoked skill.invoked_ref subagent.configured subagent.deselected subagent.selected
  system.message tool_search.activated`;

const READ_TOOLS = `apply_patch ask_user bash create edit exit_plan_mode local_shell powershell read_agent read_bash
  read_powershell sql stop_bash stop_powershell str_replace str_replace_editor task task_complete
  update_todo view write_agent write_bash write_powershell`;
const PLAIN_TOOLS = `fetch_copilot_cli_documentation glob grep list_agents list_bash list_powershell lsp report_intent
  rg session_store_sql skill store_memory web_fetch web_search`;

const READ_FIELDS = `error parentToolCallId result shellExecution success toolCallId toolTelemetry`;
const IDLE_FIELDS = `fileEdits fusion interactionId isUserRequested mcpMeta model rte sandboxed toolDescription
  toolUsage turnId`;

export const KNOWN: Survey['known'] = {
  types: `${READ_TYPES} ${IDLE_TYPES}`,
  tools: `${READ_TOOLS} ${PLAIN_TOOLS}`,
  fields: `${READ_FIELDS} ${IDLE_FIELDS}`,
};
