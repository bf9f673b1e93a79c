// What Claude Code writes that a briefing can do without. The doctor names whatever is neither read nor listed here.

/** Bookkeeping, which holds nothing that was said. */
export const IDLE_TYPES = `
  agent-color agent-name agent-setting api-request api-request-blob api-request-route api-request-shape
  artifact-autoreact-ledger artifact-comment-monitor atis-latch attribution-snapshot bridge-session
  content-replacement continued-in cost-state declined-call ended-by-model file-history-delta file-history-snapshot
  fork-context-ref frame-link history-suppression isolation-latch last-prompt mode observer-ref permission-mode
  pr-link progress relocated tag tools-used worktree-state`.trim();

/** Of `system` records. */
export const IDLE_SUBTYPES = `
  bridge_status informational model_fallback`.trim();

/** The client's own prompts and reminders. */
export const IDLE_ATTACHMENTS = `
  agent_listing_delta auto_mode command_permissions compact_file_reference companion_intro date date_change
  deferred_tools_delta deferred_tools_record diagnostics edited_text_file environment file goal_status
  hook_additional_context hook_non_blocking_error hook_success hook_system_message mcp_instructions_delta model
  opened_file_in_ide plan_mode plan_mode_exit plan_mode_reentry prompt_snapshot remote_session_change session_context
  silent_turn_reminder skill_listing structured_output task_reminder task_status total_tokens_reminder`.trim();

/** Tools that are told well enough by their arguments and their result's text. */
export const PLAIN_TOOLS = `
  Artifact CronDelete CronList EnterPlanMode EnterWorktree ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LS LSP
  McpTaskCheck Monitor PushNotification ReadMcpResourceTool RemoteTrigger ReportFindings Skill TaskGet TaskList
  TeamCreate TeamDelete ToolSearch WebFetch WebSearch`.trim();

/** Of a result's record and of its `toolUseResult`: counts, display hints, and repeats of the input or of the text. */
export const IDLE_FIELDS = `
  adviceNotes agent_id agent_type agentType artifactRead assistantAutoBackgrounded awaitingLeaderApproval
  backgroundCwdHint backgroundedByUser backgroundEndsWithFinalResponse backgroundWakesOwner cancelledWakeups
  canContinueAgent canReadOutputFile cell_id cell_type clampedDelaySeconds classifierBoundary classifierMetaLines color command
  dangerouslyDisableSandbox description durable edit_mode edits endsTurnWhenAlone entrypoint error exitMeaning
  feedbackTyped filePath firstPage ghRateLimitHint gitDiff gitOperation harnessNoteCount harnessSectionHash
  harnessTailCount hash hasTaskTool holdsPersonsWords humanSchedule id interrupted is_splitpane isAgent
  isAsync isImage language maxAgeMs mcpMeta memdirStamped model modelsUsed new_source newString newTodos
  nextFireAt noOutputExpected notebook_path old_cell_type old_source oldString oldTodos openBlockers
  original_file otherOneShots outputFile outsideLoop pages permissionDecision persistedOutputPath
  persistedOutputSize pin plan plan_mode_required planWasEdited prompt promptId questions rawOutputPath
  recurring replaceAll reportsToCaller requestId resolvedModel retrieval_status returnCodeInterpretation
  revivedAgentId routing sandboxed scheduledFor scriptPath sessionUrl shell_id shellId sourceToolAssistantUUID
  staged staleReadFileStateHint staleRecovered statusChange stderr stderrLines stdoutLines stopped
  structuredContent summary task_id task_type taskType team_name teammate_id timedOutAfterMs tmux_pane_id
  tmux_session_name tmux_window_name toolDenialBeforeRun toolDenialByPerson toolInputInvalid toolLimits
  toolResultFileRefusal toolResultForClaude toolResultParts toolResultRemedy toolResultScreened
  toolResultWriteKind toolStats toolsUsed toolsUsedLine totalDurationMs totalTokens totalToolUseCount
  transcriptDir updated_file updatedFields usage userType verificationNudgeNeeded warning wasClamped
  workflowName worktreeBranch worktreePath`.trim();
