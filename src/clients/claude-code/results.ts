import type { Call, Event, Outcome, Request, Result } from '../../core/model/event.ts';
import { changeIn } from '../../core/model/event.ts';
import { mayBeBriefing, withoutBriefings } from '../../core/own-output.ts';
import { anything, count, flag, listOf, reader, text } from '../fields.ts';
import { briefingLinks, taskStatus } from '../tools.ts';
import { reportOf } from './actions.ts';
import { answersIn, hasAnswers } from './answers.ts';
import { changedFiles } from './edit-diffs.ts';
import { jobStatus } from './notifications.ts';
import { type Block, blocksOf, readResultMarks, textOf, textsOf } from './records.ts';

/** A call that waits for its result. `input` is absent for those that the skim passed over. */
export interface PendingCall {
  call: Call;
  input?: unknown;
}

type Marks = ReturnType<typeof readResultMarks>;

const readLaunch = reader({ status: text, agentId: text, name: text, content: anything, taskId: text, runId: text });
const readBackground = reader({ backgroundTaskId: text, backgroundOutputPath: text });
const readPlan = reader({ plan: text, filePath: text });
const readResumption = reader({ resumedAgentId: text });
const readTaskResult = reader({ task: anything, success: flag });
const readTask = reader({
  id: text,
  taskId: text,
  subject: text,
  description: text,
  content: text,
  status: text,
  todos: anything,
});
const readJobId = reader({ task_id: text, shell_id: text, bash_id: text });
const readJob = reader({ status: text, output: text, stdout: text, exitCode: count });

// Up to 2.1.29 an interrupted command reads like a failure, with the marker on its second line.
const STOPPED = /^(?:Exit code \d+\n)?\[Request interrupted by user/;
const LOST =
  /^(?:\[(?:Tool|Agent) call |(?:<tool_use_error>)?(?:Sibling tool call errored|Cancelled: parallel tool call))/;
const REFUSED =
  /^(?:The user doesn't want to (?:proceed|take this action)|Claude requested permissions to|Permission (?:to use|for this)|This (?:Bash )?command (?:requires approval|contains multiple operations))/;

// 2.0 has the second wording.
const FEEDBACK = /(?:the user said|reason for the rejection):\s*([\s\S]+?)(?:\n\nNote: The user's next[\s\S]*)?$/;

/** The client's own words for questions that the user set aside. Only the answers below them are the user's. */
const SET_ASIDE = /^The user (?:wants to clarify these questions|has indicated they have provided enough answers)/;
const ANSWERED = /^- "(.*)"\n +Answer: (.+)/gm;

/** A successful result that opens like this says more than "it worked", so the skim must parse it. */
export const NOTABLE_OPENING = /^(?:Command |\[Request interrupted)/;

export function opensAsCreation(output: string): boolean {
  return output.startsWith('File created');
}

export function mayPrintBriefing({ name, action }: Call): boolean {
  return mayBeBriefing(action.type === 'command' ? action.command : name);
}

/** Whether the user wrote the text that a record holds beside its results. A tool that is loaded comes with the client's. */
export function hasWordsBeside(blocks: Block[]): boolean {
  const loadsTool = ({ content }: Block): boolean => blocksOf(content).some(({ type }) => type === 'tool_reference');
  return textsOf(blocks).length > 0 && !blocks.some(loadsTool);
}

export function resultEvents({ call, input }: PendingCall, block: Block, record: unknown, at: number): Event[] {
  const marks = readResultMarks(record);
  const whole = textOf(block.content);
  const links = mayPrintBriefing(call) ? briefingLinks(whole, at, call) : [];
  const output = links.length > 0 ? withoutBriefings(whole) : whole;
  const outcome = outcomeOf(block, marks, output);
  const result: Result = { kind: 'result', at, call, outcome, output: () => output };
  if (changeIn(call.action)) result.created = opensAsCreation(output);
  if (call.action.type === 'command') result.changed = changedFiles(marks.toolUseResult);
  const following = outcome === 'ok' ? consequences(result, input, marks.toolUseResult) : [];
  const closing = outcome === 'ok' ? closingEvents(result, input, marks) : [];
  return [result, ...links, ...following, ...userWordsIn(block, marks, at, call.name), ...closing];
}

/** A report that was accepted is the model's reply. Not every version marks its result as the turn's end. */
function closingEvents({ call, at }: Result, input: unknown, marks: Marks): Event[] {
  const text = readTaskResult(marks.toolUseResult).success === false ? undefined : reportOf(call.name, input);
  if (text)
    return [
      { kind: 'reply', at: call.at, response: call.response, isReport: true, body: () => ({ text, final: true }) },
    ];
  return marks.toolEndsTurn ? [{ kind: 'turnEnd', at, pendingJobs: 0, byCall: true }] : [];
}

function outcomeOf(block: Block, marks: Marks, output: string): Outcome {
  if (STOPPED.test(output)) return 'stopped';
  if (!block.is_error) return 'ok';
  if (marks.toolCallEnded === 'end_unknown' || LOST.test(output)) return 'lost';
  if (marks.toolCallEnded === 'stopped_during_run') return 'stopped';
  return marks.toolDenialKind || REFUSED.test(output) ? 'refused' : 'failed';
}

/** Feedback typed into a permission dialog, and answers to the model's questions. */
export function userWordsIn(block: Block, marks: Marks, at: number, tool = ''): Request[] {
  if (block.is_error) {
    const output = textOf(block.content);
    const said = REFUSED.test(output) ? FEEDBACK.exec(output) : null;
    const feedback = (marks.userFeedback ?? said?.[1])?.trim();
    if (feedback && SET_ASIDE.test(feedback))
      return [...feedback.matchAll(ANSWERED)].map(([, about, text = '']) => ({
        kind: 'request',
        at,
        text,
        source: 'answer',
        about,
      }));
    return feedback ? [{ kind: 'request', at, text: feedback, source: 'feedback', about: tool }] : [];
  }
  const isAnswer = tool ? tool === 'AskUserQuestion' : hasAnswers(marks.toolUseResult);
  return isAnswer ? answersIn(marks.toolUseResult, textOf(block.content), at) : [];
}

/** The jobs and tasks that a successful call started, changed or ended. Completes `result` where it learns more. */
function consequences(result: Result, input: unknown, details: unknown): Event[] {
  const { at, call } = result;
  switch (call.action.type === 'agent' || call.action.type === 'command' ? call.action.type : call.name) {
    case 'agent': {
      const { status, agentId, name, content } = readLaunch(details);
      result.agentId = agentId;
      if (status === 'async_launched' || status === 'teammate_spawned') {
        result.background = true;
        return [{ kind: 'jobStart', at, id: agentId ?? call.id, type: 'agent', call, alias: name }];
      }
      // On 2.1.358 the text that the model sees has a long preamble.
      if (content !== undefined) result.output = () => textOf(content);
      return [];
    }
    case 'command': {
      const output = result.output();
      if (!NOTABLE_OPENING.test(output)) return [];
      const job = readBackground(details);
      const id = job.backgroundTaskId ?? /^Command [^\n]*background[^\n]* ID: (\w+)/.exec(output)?.[1];
      if (!id) return [];
      result.background = true;
      const outputPath = job.backgroundOutputPath ?? /written to: (\S+\.output)/.exec(output)?.[1];
      return [{ kind: 'jobStart', at, id, type: 'command', call, outputPath }];
    }
    case 'ExitPlanMode': {
      // The user can edit a plan before approving it.
      const { plan, filePath } = readPlan(details);
      const { action } = call;
      if (action.type === 'plan') call.action = { ...action, text: plan || action.text, path: action.path ?? filePath };
      return [];
    }
    case 'Workflow': {
      const { taskId, runId } = readLaunch(details);
      return taskId ? [{ kind: 'jobStart', at, id: taskId, type: 'workflow', call, alias: runId }] : [];
    }
    case 'SendMessage': {
      const id = readResumption(details).resumedAgentId;
      return id ? [{ kind: 'jobStart', at, id, type: 'agent', call }] : [];
    }
    case 'TaskStop':
    case 'KillShell':
    case 'KillBash':
      return [{ kind: 'jobEnd', at, id: jobIdOf(input), status: 'stopped', delivered: true, text: '' }];
    case 'TaskOutput':
    case 'BashOutput': {
      const job = readJob(readTaskResult(details).task ?? details);
      const status = job.exitCode ? 'failed' : jobStatus(job.status);
      const text = job.output ?? job.stdout ?? '';
      return status ? [{ kind: 'jobEnd', at, id: jobIdOf(input), status, delivered: true, text }] : [];
    }
    case 'TodoWrite': {
      const todos = listOf(readTask(input).todos).map(readTask);
      const tasks = todos.map(({ content = '', status }) => ({ subject: content, status: taskStatus(status) }));
      return [{ kind: 'taskList', at, tasks }];
    }
    case 'TaskCreate': {
      const id = readTask(readTaskResult(details).task).id ?? /#(\w+)/.exec(result.output())?.[1] ?? call.id;
      const { subject, description } = readTask(input);
      return [{ kind: 'task', at, id, subject, description, status: 'pending' }];
    }
    case 'TaskUpdate': {
      const { taskId, subject, status } = readTask(input);
      if (!taskId || readTaskResult(details).success === false) return [];
      return [{ kind: 'task', at, id: taskId, subject, status: status === undefined ? undefined : taskStatus(status) }];
    }
    default:
      return [];
  }
}

function jobIdOf(input: unknown): string {
  const { task_id, shell_id, bash_id } = readJobId(input);
  return task_id ?? shell_id ?? bash_id ?? '';
}
