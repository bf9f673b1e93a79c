import { enMemory } from '../../features/memory/words/en.ts';
import { enSetup } from '../../features/setup/words/en.ts';
import type { Evidence, Hole } from '../../work/files/rebuild.ts';
import type { Problem } from '../errors.ts';
import type { Agent, Cause, Check, Choice, Effect, OnDisk, Plan, Rival, Step, Workspace } from '../model/briefing.ts';
import type { Speaker } from '../model/search.ts';
import type { Role } from '../model/session.ts';
import { LAST_LINES, PREAMBLES } from '../own-output.ts';
import type { TimeProblem } from '../time.ts';
import { enContinuity } from './continuity.ts';
import { counted } from './counted.ts';

export type TimeUnit = 'minute' | 'hour' | 'day';

const details: Record<Cause, string> = {
  finished: 'the last turn finished',
  unconfirmed: 'unconfirmed: it ends on a reply, but this client version does not record whether more was coming',
  waiting_on_user: 'waiting on the user',
  in_tool: 'during a tool call',
  between_steps: 'between steps',
  stopped_by_user: 'stopped by the user',
  refused: 'the user refused or stopped a call',
  question_pending: 'a question to the user is unanswered',
  plan_pending: 'a plan awaits approval',
  plan_closed: 'a plan was closed with no comment: declined, or approved into a fresh session',
  agents_running: 'subagents were still running',
  results_unread: 'subagents ended, but their results were never read',
  turn_limit: 'the turn limit was reached',
  no_reply: 'the last message got no reply',
  running: 'still running in another terminal',
  transcript_gone: 'unknown. The transcript is gone, so this is partial: only what the user typed is left',
  overloaded: 'the API was overloaded',
  usage_limit: 'a usage or rate limit was reached',
  billing: 'a billing error',
  prompt_too_long: 'the prompt was too long',
  output_limit: 'the output limit was reached',
  connection: 'the connection failed',
  api_error: 'an API error',
};

const afterError = 'then go on with the last request from the last step that finished.';
const nextMoves: Record<Cause, string> = {
  finished: 'nothing was cut off. Take up what the last reply leaves open; if nothing, say so.',
  unconfirmed: 'if the last reply announces a step, do it. Otherwise take up what it leaves open.',
  waiting_on_user: 'the last reply asks the user something. Use their answer if they gave one; otherwise ask again.',
  in_tool: 'check whether the cut-off call took effect, redo it if not, then finish the last request.',
  between_steps: 'go on with the last request after the last step of the thread. Do not repeat the steps that worked.',
  stopped_by_user:
    'the user cut this on purpose. Go on with the last request, but repeat the cut step only if it is still needed.',
  refused: 'do not repeat that call unless the user now wants it. Finish the last request another way, or ask.',
  question_pending: "use the user's answer if they gave one; otherwise ask the question again.",
  plan_pending: 'show the plan and get it approved before editing.',
  plan_closed:
    'look for a later session that carried out the plan (tsuzuki --list). If there is none, ask before editing.',
  agents_running: 'keep the finished results, relaunch only the unfinished subagents, then finish the last request.',
  results_unread: "read the subagents' results, then finish the last request.",
  turn_limit: 'go on with the last request after the last step of the thread.',
  no_reply: "nothing was done for the user's last message. Take it as the request.",
  running: 'this work has not stopped. Do not repeat it; tell the user, and ask before you change the same files.',
  transcript_gone:
    'take none of it for done. Check each request against the files and git, and go on with what is missing.',
  overloaded: `the fault was the service's, not the work's. Check the files, ${afterError}`,
  usage_limit: `check that the limit has reset, ${afterError}`,
  billing: `check that the account has credit, ${afterError}`,
  prompt_too_long: `find what filled the context and avoid loading it again, ${afterError}`,
  output_limit: `plan to write in smaller pieces, ${afterError}`,
  connection: `check that the connection is back, ${afterError}`,
  api_error: `find the cause of the error before any retry, ${afterError}`,
};

const timeProblems: Record<TimeProblem, string> = {
  unreadable: 'is not a time; write 2026-12-01, 2026/12/01 09:30, 3d or yesterday',
  no_such_day: 'is not on the calendar or the clock',
  day_or_month: 'is ambiguous: either number could be the month; write the year first, as in 2026-12-01',
  minutes_or_months: 'is ambiguous: write min for minutes or mo for months',
  short_year: 'is ambiguous: the year could be first or last; write it first and in full, as in 2026-12-01',
};

export const en = {
  ...enSetup,
  memory: enMemory,
  continuity: enContinuity,
  ago: (count: number, unit: TimeUnit): string => (count === 0 ? 'just now' : `${counted(count, unit)} ago`),
  comma: ', ',
  stop: '.',
  space: ' ',
  preamble: PREAMBLES.en,
  headings: {
    stopped: 'Where it stopped',
    standing: 'Standing rules',
    thread: 'The thread',
    state: 'State now',
    agents: 'Subagents',
    memory: 'Memory',
  },
  reasons: {
    completed: 'completed',
    interrupted: 'interrupted',
    error_cascade: 'error cascade',
    abandoned: 'abandoned',
  },
  ending: (reason: string, detail: string): string => `${reason}, ${detail}`,
  details,
  nextMoves,
  next: 'Next: ',
  nextOpenWork: 'the last turn finished, but work is still open below. Check it against the files and go on with it.',
  nextUnfinished:
    'nothing is left of this question. Unless the user means it, go on with the unfinished work named above.',
  nextOnDisk: {
    applied: 'the cut-off edit is on disk, so do not repeat it. Finish the last request.',
    not_applied: 'redo that edit, then finish the last request.',
  },
  onDisk: {
    applied: 'On disk: applied.',
    not_applied: 'On disk: not applied.',
    unknown: 'On disk: unknown.',
  } satisfies Record<OnDisk, string>,
  from: (shortId: string): string => ` (from ${shortId})`,
  chain: {
    continues: 'It continues ',
    forked: 'forked',
    partial: 'transcript gone, typed input only',
    gone: 'transcript gone',
  },
  expires: (days: number): string =>
    `The client's clean-up deletes this transcript ${days < 1 ? 'within a day' : `in ${counted(days, 'day')}`}; tsuzuki archive keeps a copy.`,
  more: (count: number): string => `${count} more left out`,
  andMore: (count: number): string => ` and ${count} more`,
  cut: 'Cut to fit. ',
  dropped: (names: string): string => `Left out: ${names}. `,
  cutHow: 'For more: ',
  showHow: LAST_LINES.en,

  chosenBy: {
    id: '',
    latest: 'The latest session of this project.',
    query: 'The best match for the query.',
  } satisfies Record<Choice['by'], string>,
  stillRunning: 'It is still open in another terminal, so its work may not have stopped.',
  rivals: 'Also: ',
  rivalWhy: {
    running: 'open in another terminal',
    machine_started: 'started by a program',
    other_checkout: 'another worktree',
    close: 'close in time',
    match: 'also matches',
  } satisfies Record<Rival['why'], string>,
  renamedFrom: 'The project has moved since. Paths below may use its old place, ',
  shellWasIn: 'Its shell was last in ',
  skipped: (count: number): string => `${counted(count, 'damaged line')} skipped.`,

  retries: (count: number): string => `after ${count} ${count === 1 ? 'retry' : 'retries'}`,
  apiSaid: 'The API said',
  outcomes: {
    ok: 'Ran',
    failed: 'Failed',
    refused: 'Refused or stopped',
    stopped: 'Stopped',
    lost: 'Outcome unknown',
    unanswered: 'No result',
    background: 'Started in the background',
  } satisfies Record<Step['outcome'], string>,
  someSteps: (count: number): string => `Of the last turn's ${count} steps, the latest:`,

  midTurn: '(mid-turn)',
  marks: { rewound: '(rewound)', undelivered: '(never delivered)', doubtful: '(may be from a program)' },
  asked: 'Asked',
  approvedPlan: "(the agent's plan, which the user approved)",
  agent: 'Agent',
  subagent: 'Subagent',
  scheduled: 'A scheduled prompt',
  summary: 'The client compacted the history into this lossy summary',
  parentheses: [' (', ')'],
  inAll: 'In all: ',
  semicolon: '; ',
  soFar: 'In this turn so far: ',
  rewoundTurn: 'A turn that the user rewound may have left these changes. ',
  moreMessages: (count: number): string => `… ${counted(count, 'message')} of the user's left out`,
  moreSteps: (count: number): string => `… ${count} left out`,
  stepOutcomes: {
    failed: 'failed',
    refused: 'refused or stopped',
    stopped: 'stopped',
    lost: 'outcome unknown',
    unanswered: 'no result',
    background: 'started in the background',
  },
  changes: {
    created: 'Created ',
    edited: 'Edited ',
    written: 'Wrote ',
    moved: 'Moved to ',
    removed: 'Removed ',
    restored: 'Restored ',
  },
  decisionStatus: { confirmed: 'Decision, confirmed by the user: ', proposed: 'Proposed, not confirmed: ' },
  unfinishedElsewhere: 'This session was only a side question. Unfinished work is in ',
  briefThat: 'To continue that: ',
  runningAgent: 'Subagent still running: ',
  compactionLead:
    'From this session\'s transcript, as the summary may have dropped or reworded it. Only lines marked "User" are requests.',
  afterRefusing: ['(after stopping ', ')'],
  refusing: (tool: string): string => `(refusing ${tool})`,

  taskStatus: { pending: 'Pending', in_progress: 'In progress', completed: 'Marked done' },
  planStatus: {
    approved: 'Plan, approved',
    rejected: 'Plan, rejected',
    pending: 'Plan, not yet approved',
  } satisfies Record<Plan['status'], string>,
  backgroundCommand: 'Background command, no end recorded',
  outputIn: 'output in ',

  agentStates: {
    completed: 'completed',
    failed: 'failed',
    interrupted: 'interrupted',
    relaunched: 'already relaunched',
  } satisfies Record<Agent['state'] | 'relaunched', string>,
  agentCount: (count: number, state: string): string => `${count} ${state}`,
  undeliveredResult: 'completed, but the result never reached the parent',
  agentAt: 'cut off in ',
  agentChanged: 'changed ',
  none: 'none',
  left: (count: number): string => `${count} more: `,
  retryHow: 'For a packet to relaunch each unfinished one: ',
  collectHow: 'To save every result to a file: ',
  collectAndRetryHow: 'To save the results and get a packet for each retry: ',
  saved: (results: number, packets: number): string =>
    `Saved ${counted(results, 'result')} and ${counted(packets, 'packet')} in `,
  packet: {
    count: (count: number): string =>
      count === 0 ? 'No subagent needs a retry' : `${counted(count, 'subagent')} to retry`,
    stopped: 'Why it stopped: ',
    launchedIn: 'Launched in the earlier session ',
    inWorkflow: 'Part of a workflow. Relaunch it alone: running the workflow again would repeat the finished agents.',
    nested: 'Started by another agent to retry, which may start it again: ',
    children: (count: number): string => `${count} of its own subagents finished; use their results.`,
    changed: 'Changed: ',
    error: 'Error:',
    lastOutput: 'Last output:',
    prompt: 'Original prompt:',
    followUp: 'Later message:',
    noPrompt: 'Its prompt was not recorded.',
    tooLarge: (bytes: number): string => `This packet has ${bytes} bytes, over the budget. To save it: `,
  },

  checkStatus: { passed: 'passed', failed: 'FAILED', unclear: 'no verdict printed' } satisfies Record<
    Check['status'],
    string
  >,
  bySubagent: ' (in a subagent)',
  noTests: 'No test run is recorded, so the edits are untested.',
  noChecks: 'No test, build or lint run is recorded, so the edits are unchecked.',
  editedSince: ' (edited since)',
  ranIn: [' (in ', ')'],
  escalated: ' (outside the sandbox)',
  silent: 'printed nothing',
  fresh: 'No edit since.',
  ci: 'CI, when last asked: ',
  lastLine: 'last line ',
  stale: 'Stale, edited since: ',
  unresolved: 'Failed',

  changedFiles: 'Changed in this session: ',
  changedUncommitted: 'Changed in this session, with no commit recorded: ',
  alsoRan: 'Other checks: ',
  sinceCommit: 'No commit is recorded for the last edits to ',
  read: 'Read ',
  effects: { commit: 'Committed', push: 'Pushed', pull_request: 'Opened pull request' } satisfies Record<
    Effect['kind'],
    string
  >,
  gitNow: 'Git now: ',
  detached: 'detached HEAD',
  ahead: (count: number): string => `${count} ahead`,
  behind: (count: number): string => `${count} behind`,
  clean: 'clean',
  uncommitted: 'uncommitted: ',
  log: 'Log: ',
  drift: {
    directory: 'Drift: you are in another directory, ',
    branch: 'Drift: the branch has changed, ',
    commits: (count: number, orMore: boolean): string =>
      `Drift: ${orMore && count > 1 ? 'at least ' : ''}${counted(count, 'commit')} since: `,
    changed: 'Drift: changed again since: ',
    reverted: 'Drift: its edits were reverted in ',
    deleted: 'Drift: no longer on disk: ',
    others: "Uncommitted, and not from its edits (a shell command's, or someone else's): ",
  },
  noGit: {
    no_directory: 'No git state: the directory is not on this machine.',
    no_repository: 'No git state: the directory is not in a repository.',
    git_failed: 'No git state: git did not run. ',
  } satisfies Record<Extract<Workspace, { why: string }>['why'], string>,

  summaryOvertaken: ' What it lists as pending may have been done since.',
  recap: "The client's recap",

  listHeading: 'Recent sessions',
  running: 'still open',
  working: 'still running',
  openCounts: (calls: number, tasks: number, agents: number): string =>
    [
      calls && counted(calls, 'cut-off call'),
      tasks && counted(tasks, 'open task'),
      agents && counted(agents, 'unfinished agent'),
    ]
      .filter(Boolean)
      .join(', '),
  briefHow: 'To brief one: ',

  roles: {
    user: 'User',
    assistant: 'Assistant',
    summary: 'Compact summary',
    call: 'Call',
    result: 'Result',
    title: 'Title',
    client: 'Client',
  } satisfies Record<Role, string>,
  nextPage: 'Next page: ',
  turn: (number: number | string): string => `Turn ${number}`,
  turnCount: (count: number): string => counted(count, 'turn'),
  callCount: (count: number): string => ` (${counted(count, 'call')})`,
  compacted: '(compacted here)',
  deeper: {
    sessions: "For a project's sessions: ",
    outline: 'For a line a turn: ',
    turns: 'To read a turn, or a range N-M: ',
    turn: 'To read the whole turn: ',
    full: 'For the whole conversation: ',
  },
  projectsHeading: 'Projects',
  sessionCount: (count: number): string => counted(count, 'session'),
  speakers: {
    user: 'user',
    assistant: 'assistant',
    subagent: 'subagent',
    summary: 'summary',
    tool: 'tool',
    memory: 'memory',
  } satisfies Record<Speaker, string>,
  search: {
    count: (count: number, hasMore: boolean): string =>
      hasMore ? `The best ${counted(count, 'hit')} (--limit N for more)` : counted(count, 'hit'),
    before: 'Before:',
    after: 'After:',
  },

  holes: {
    clipped: 'the record may lack long lines, or the end of the file',
    altered: 'the user changed an edit before it was applied, and the record has only the proposal',
    misfit: 'an edit does not fit the known content and is left out',
    differs: 'a later read differs from the known content, so something else changed the file',
    cut_off: 'an edit was cut off and is left out',
    command: 'a later shell command may have changed the file',
  } satisfies Record<Hole['cause'], string>,
  recoveredOther: (path: string): string => `no file at that very path is recorded; this is ${path}`,
  wasRedacted: 'secrets were redacted; pass --no-redact for the exact content',
  wasMadePrintable: 'control characters were removed for the terminal; redirect to a file for the exact content',
  editsHeading: 'What the record has, oldest first',
  evidence: {
    content: 'A part was read',
    edit: 'Edit',
    cut_off: 'Edit, cut off',
    command: 'Shell command',
  } satisfies Record<Evidence['type'], string>,

  unreadable: (reason: string): string => `skipped something that could not be read: ${reason}`,
  unknownOpenCode: (path: string, evidence: string): string =>
    `OpenCode's sessions are left out: ${path} is from a version of OpenCode that this tsuzuki cannot read (${evidence}). Update tsuzuki.`,

  systemHints: {
    ENOENT: 'If it was moved or deleted just now, run this again.',
    ENOSPC: 'The disk is full. What was stored before is unchanged.',
    EROFS: 'That place is read-only. TSUZUKI_HOME moves what tsuzuki stores.',
  } as Record<string, string | undefined>,

  problems: {
    noDataDirectory: (path: string): Problem => ({
      message: `no session folder at ${path}`,
      hint: 'If a client keeps its data elsewhere, set CLAUDE_CONFIG_DIR, CODEX_HOME or XDG_DATA_HOME, or pass --projects-dir.',
    }),
    noSession: (project: string | undefined, path: string): Problem => ({
      message: `no earlier session${project ? ` of ${project}` : ''} in ${path}`,
      hint: 'Try --project DIR, or --list --all. Claude Code deletes transcripts after cleanupPeriodDays (30 by default).',
    }),
    noMatch: (query: string, project: string | undefined, path: string): Problem => ({
      message: `no session${project ? ` of ${project}` : ''} in ${path} mentions "${query}"`,
      hint: 'Every word must match. Try fewer words, or --all for every project.',
    }),
    unknownSession: (id: string, path: string): Problem => ({
      message: `no session "${id}" in ${path}`,
      hint: 'Try --list --all. Claude Code deletes transcripts after cleanupPeriodDays (30 by default), and sessions of other machines are not here.',
    }),
    ambiguousSession: (id: string, ids: string[]): Problem => ({
      message: `"${id}" fits ${ids.length} sessions: ${ids.slice(0, 5).join(', ')}${ids.length > 5 ? ', …' : ''}`,
      hint: 'Give more of the id with --session.',
    }),
    emptySession: (path: string): Problem => ({
      message: `no request in ${path}`,
      hint: 'Try --list for the sessions that have one.',
    }),
    emptyQuery: (): Problem => ({ message: 'the query is empty' }),
    badTime: (text: string, why: TimeProblem): Problem => ({ message: `"${text}" ${timeProblems[why]}` }),
    noHit: (query: string, project: string | undefined, path: string, hasPhrase: boolean): Problem => ({
      message: `nothing${project ? ` of ${project}` : ''} in ${path} matches "${query}"`,
      hint: `Every term must be in one message. Try ${hasPhrase ? 'the words without quotes, ' : ''}fewer terms, --tools${project ? ' or --all' : ''}.`,
    }),
    noSuchTurn: (turns: number): Problem => ({ message: `no such turn: the last is ${turns}` }),
    unknownRef: (text: string): Problem => ({
      message: `no record at ${text}; copy the ref whole, as in 4d5611e5:1k3f`,
    }),
    deletedTranscript: (ref: string, shortId: string): Problem => ({
      message: `the transcript that held ${ref} was deleted`,
      hint: `What the user typed is still in the client's log: tsuzuki show ${shortId}`,
    }),
    missingTranscript: (ref: string, path: string): Problem => ({
      message: `the transcript that held ${ref} is not in ${path}: it was deleted, or is on another machine`,
      hint: 'Claude Code deletes transcripts after cleanupPeriodDays (30 by default). tsuzuki archive keeps copies.',
    }),
    noSuchPage: (page: number, pages: number): Problem => ({ message: `no page ${page}: the last is ${pages}` }),
    fileNotRecorded: (file: string, path: string): Problem => ({
      message: `no read or edit of ${file} is recorded in ${path}`,
      hint: 'Try --all for every project. What shell commands wrote is never recorded.',
    }),
    ambiguousFile: (file: string, paths: string[]): Problem => ({
      message: `"${file}" fits ${paths.length} files: ${paths.slice(0, 5).join(', ')}`,
      hint: 'Give more of the path.',
    }),
    noBase: (path: string): Problem => ({
      message: `${path} was never written or read whole, so there is nothing to start from`,
    }),
    badSettings: (path: string): Problem => ({
      message: `${path} is not valid settings JSON`,
      hint: 'Correct it, then run this again. Nothing was changed.',
    }),
    notAnId: (name: string): Problem => ({ message: `"${name}" is a path`, hint: 'Give a session id or a ref.' }),
    unknownProject: (path: string): Problem => ({
      message: `${path} is not a known project`,
      hint: 'Give its path exactly as the list of projects, or of all memory, has it.',
    }),
    foreignSkill: (path: string): Problem => ({
      message: `${path} exists, and tsuzuki did not put it there`,
      hint: 'Move or rename it, then install again. Nothing was changed.',
    }),
  },
};

export type Messages = typeof en;
