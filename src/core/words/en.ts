import type { ConfigProblem } from '../config/types.ts';
import type { Problem } from '../errors.ts';
import type { Cause, Effect, Step } from '../model/briefing.ts';
import type { Speaker } from '../model/search.ts';
import type { Role } from '../model/session.ts';
import { LAST_LINES, PREAMBLES } from '../own-output.ts';
import type { TimeProblem } from '../time.ts';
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
  maybe_running: 'may still be running: it wrote in the last three minutes and recorded no ending',
  continued: 'carried on in another session',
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
  finished: 'take up what the last reply or the state below leaves open; if you find nothing, say so.',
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
  no_reply: "the record ends at the user's last message. Take it as the request.",
  maybe_running: 'ask the user whether it has stopped, before you repeat a step or change the same files.',
  continued: 'read the briefing of the session that carried it on. Do not repeat its steps from here.',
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
  configProblem: (problem: ConfigProblem): string => {
    const { file } = problem;
    if (problem.type === 'unreadable') return `${file} is ignored: it cannot be read (${problem.reason})`;
    if (problem.type === 'syntax') return `${file} is ignored: line ${problem.line} is not JSON in UTF-8`;
    if (problem.type === 'untrusted')
      return `${file}: "${problem.key}" is ignored: only the user's own configuration may set it`;
    return `${file}: "${problem.key}" is ignored: ${problem.type === 'key' ? 'there is no such key' : 'its value is wrong'}; allowed: ${problem.allowed}`;
  },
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
  more: (count: number): string => `${count} more left out`,
  andMore: (count: number): string => ` and ${count} more`,
  cut: 'Cut to fit. ',
  cutHow: 'For more: ',
  showHow: LAST_LINES.en,

  outcomes: {
    ok: 'Ran',
    failed: 'Failed',
    refused: 'Refused or stopped',
    stopped: 'Stopped',
    lost: 'Outcome unknown',
    unanswered: 'No result',
    background: 'Started in the background',
  } satisfies Record<Step['outcome'], string>,
  marks: { rewound: '(rewound)', undelivered: '(never delivered)', doubtful: '(may be from a program)' },
  asked: 'Asked',
  approvedPlan: "(the agent's plan, which the user approved)",
  agent: 'Agent',
  subagent: 'Subagent',
  ranIn: [' (in ', ')'],
  parentheses: [' (', ')'],
  moreMessages: (count: number): string => `… ${counted(count, 'message')} of the user's left out`,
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

  unresolved: 'Failed',

  effects: { commit: 'Committed', push: 'Pushed', pull_request: 'Opened pull request' } satisfies Record<
    Effect['kind'],
    string
  >,
  running: 'still open',
  working: 'still running',
  maybeWorking: 'may still be running',
  dismissed: 'dismissed',
  cutCommit: (hash: string): string => `the cut-off commit is in the repository (${hash})`,
  openCounts: (calls: number, tasks: number, agents: number): string =>
    [
      calls && counted(calls, 'cut-off call'),
      tasks && counted(tasks, 'open task'),
      agents && counted(agents, 'unfinished agent'),
    ]
      .filter(Boolean)
      .join(', '),
  roles: {
    user: 'User',
    assistant: 'Assistant',
    summary: 'Compact summary',
    call: 'Call',
    result: 'Result',
    title: 'Title',
    client: 'Client',
  } satisfies Record<Role, string>,
  unreadable: (reason: string): string => `skipped something that could not be read: ${reason}`,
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
      hint: 'Sessions appear once you have used a coding agent on this machine. If it keeps them elsewhere, set its variable, such as CLAUDE_CONFIG_DIR or CODEX_HOME, or pass --projects-dir.',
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
