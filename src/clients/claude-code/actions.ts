import type { Action, Call, Change, Lazy } from '../../core/model/event.ts';
import { baseName } from '../../core/paths.ts';
import { anything, asText, flag, listOf, reader, text } from '../fields.ts';
import { otherAction } from '../tools.ts';

const readFileInput = reader({ file_path: text, notebook_path: text, content: text, edits: anything });
const readRange = reader({ offset: anything, limit: anything });
const readReplacement = reader({ old_string: text, new_string: text, replace_all: flag });
const readCommandInput = reader({ command: text });
const readAgentInput = reader({ description: text, subagent_type: text, prompt: text, model: text });
const readPlanInput = reader({ plan: text, planFilePath: text });
const readQuestionInput = reader({ questions: anything });
const readQuestion = reader({ question: text, options: anything });
const readOption = reader({ label: text });
const readHandback = reader({ message: text });

const HOUSEKEEPING_TOOL = /^(?:TodoWrite|Task(?:Create|Update|List|Get)|ToolSearch|EnterPlanMode)$/;
/** The model gives its answer as the input of one of these, and not as text. */
export const REPORT_TOOL = /^(?:SubagentHandback|StructuredOutput)$/;
export const FILE_SEARCH = /^(?:Grep|Glob|LS)$/;
const CLIENT_FILE =
  /[\\/](?:\.(?:config[\\/])?claude[\w.-]*[\\/]plans|projects[\\/](?:-|[A-Za-z]--)[\w-]*[\\/](?:[\w-]+[\\/]session-)?memory)[\\/]/;

/** `slug` is the name that the client gives the session's plan, wherever it keeps plans. */
export function actionOf(
  name: string,
  input: unknown,
  { cwd, gitBranch, slug }: { cwd?: string; gitBranch?: string; slug?: string } = {},
): Action {
  switch (name) {
    case 'Read':
    case 'Write':
    case 'Edit':
    case 'MultiEdit':
    case 'NotebookEdit': {
      const { file_path, notebook_path } = readFileInput(input);
      const path = file_path ?? notebook_path;
      if (path && slug && baseName(path) === `${slug}.md`) return clientFileAction(name, path, () => input);
      if (path) return fileAction(name, path, () => input);
      break;
    }
    case 'Bash':
    case 'PowerShell':
      return {
        type: 'command',
        command: readCommandInput(input).command ?? '',
        directory: () => cwd,
        branch: () => gitBranch,
      };
    case 'Task':
    case 'Agent': {
      const { description = '', subagent_type, prompt = '', model } = readAgentInput(input);
      return { type: 'agent', description, agentType: subagent_type, prompt, model };
    }
    case 'ExitPlanMode':
    case 'exit_plan_mode': {
      const { plan = '', planFilePath } = readPlanInput(input);
      return { type: 'plan', text: plan, path: planFilePath };
    }
    case 'AskUserQuestion':
      return { type: 'question', text: listOf(readQuestionInput(input).questions).map(questionLine).join('\n') };
  }
  // A report is told as a reply, and not again as a step.
  return HOUSEKEEPING_TOOL.test(name) || REPORT_TOOL.test(name)
    ? { type: 'housekeeping', subject: '' }
    : otherAction(() => input, FILE_SEARCH.test(name));
}

/** The answer that a call hands over, if it is of a tool for that. */
export function reportOf(name: string, input: unknown): string | undefined {
  if (!REPORT_TOOL.test(name)) return undefined;
  return ((name === 'SubagentHandback' && readHandback(input).message) || asText(input)).trim();
}

/** The prompt that a call sets a timer to send. */
export function scheduledPrompt({ call, input }: { call: Call; input?: unknown }): string | undefined {
  return call.name === 'CronCreate' || call.name === 'ScheduleWakeup' ? readAgentInput(input).prompt : undefined;
}

export function fileAction(name: string, path: string, input: Lazy<unknown>): Action {
  if (CLIENT_FILE.test(path)) return clientFileAction(name, path, input);
  if (name === 'Read') return { type: 'read', path, whole: () => Object.keys(readRange(input())).length === 0 };
  return { type: 'edit', path, change: () => changeOf(name, input()) };
}

export function clientFileAction(name: string, path: string, input: Lazy<unknown>): Action {
  return { type: 'housekeeping', subject: path, change: name === 'Read' ? undefined : () => changeOf(name, input()) };
}

function changeOf(name: string, input: unknown): Change {
  const { content, edits } = readFileInput(input);
  if (name === 'Write' && content !== undefined) return { type: 'write', content };
  const replacements = [];
  for (const edit of name === 'MultiEdit' ? listOf(edits) : [input]) {
    const { old_string, new_string, replace_all = false } = readReplacement(edit);
    if (old_string === undefined || new_string === undefined) return { type: 'opaque' };
    const takesLineBreak = new_string === '' && !old_string.endsWith('\n');
    replacements.push({ before: old_string, after: new_string, all: replace_all, takesLineBreak });
  }
  return { type: 'replace', replacements };
}

function questionLine(value: unknown): string {
  const { question = '', options } = readQuestion(value);
  const labels = listOf(options).map((option) => readOption(option).label);
  return labels.length > 0 ? `${question} (${labels.join(' / ')})` : question;
}
