// What a call sets out to do. In code mode that is a script, whose calls are read from its literals.

import type { Action, TaskStatus } from '../../model/event.ts';
import { anything, asText, listOf, reader, text } from '../fields.ts';
import { patchEdits } from '../patch.ts';
import { otherAction, taskStatus } from '../tools.ts';

export interface Intent {
  name: string;
  action: Action;
  /** The plan that it sets, if it succeeds. */
  tasks?: { subject: string; status: TaskStatus }[];
}

const readArguments = reader({
  cmd: text,
  command: anything,
  input: text,
  plan: anything,
  task_name: text,
  message: text,
  agent_type: text,
  questions: anything,
});
const readStep = reader({ step: text, status: text, question: text });

const LITERAL = String.raw`"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'|\x60(?:[^\x60\\]|\\[\s\S])*\x60`;
/** A literal, with the key before it; or a call of a tool. */
const TOKEN = new RegExp(
  String.raw`(?:(?:["']?)\b(cmd|step|status)["']?\s*:\s*)?(?<!\\)(${LITERAL})|\btools\.(\w+)\(`,
  'g',
);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };

export function intentsOf(name: string, input: unknown, cwd: string): Intent[] {
  const { cmd, command, input: patch, plan, task_name, message = '', agent_type, questions } = readArguments(input);
  const intents = ((): Intent[] => {
    switch (name) {
      case 'exec':
        return intentsOfScript(asText(input), cwd);
      case 'apply_patch':
        return patchIntents(patch ?? asText(input), cwd);
      case 'exec_command':
      case 'shell':
      case 'shell_command':
        return [{ name, action: { type: 'command', command: cmd ?? commandLine(command) } }];
      case 'update_plan':
        return [planIntent(listOf(plan).map(readStep))];
      case 'spawn_agent': {
        // OpenAI's own provider encrypts the task.
        const prompt = /^gAAAA[\w=-]{40,}$/.test(message) ? '' : message;
        return [
          {
            name,
            action: {
              type: 'agent',
              description: task_name ?? prompt.split('\n', 1)[0] ?? '',
              agentType: agent_type,
              prompt,
            },
          },
        ];
      }
      case 'request_user_input':
        return [
          {
            name,
            action: {
              type: 'question',
              text: listOf(questions)
                .map((item) => readStep(item).question)
                .join('\n'),
            },
          },
        ];
      default:
        return [];
    }
  })();
  return intents.length > 0
    ? intents
    : [{ name, action: otherAction(() => (typeof input === 'string' ? { input } : input)) }];
}

/** `["bash", "-lc", "ls"]` is the command `ls`. */
export function commandLine(command: unknown): string {
  const words = listOf(command).map((word) => asText(word));
  if (typeof command === 'string') return command;
  return /^-(?:l?c|Command)$/.test(words.at(-2) ?? '') ? (words.at(-1) ?? '') : words.join(' ');
}

function patchIntents(patch: string, cwd: string): Intent[] {
  return patchEdits(patch, cwd).map((action) => ({ name: 'apply_patch', action }));
}

function planIntent(steps: { step?: string | undefined; status?: string | undefined }[]): Intent {
  const tasks = steps.map(({ step = '', status }) => ({ subject: step, status: taskStatus(status) }));
  return { name: 'update_plan', action: { type: 'housekeeping', subject: '' }, tasks };
}

function intentsOfScript(script: string, cwd: string): Intent[] {
  const intents: Intent[] = [];
  const fields = { step: [] as string[], status: [] as string[] };
  let setsPlan = false;
  for (const [, key, literal = '', tool] of script.matchAll(TOKEN)) {
    const value = literal
      .slice(1, -1)
      .replace(/\\(?:u([0-9a-fA-F]{4})|([\s\S]))/g, (_, code, letter) =>
        code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[letter] ?? letter),
      );
    if (key === 'cmd') intents.push({ name: 'exec_command', action: { type: 'command', command: value } });
    else if (key === 'step' || key === 'status') fields[key].push(value);
    else if (value.trimStart().startsWith('*** Begin Patch')) intents.push(...patchIntents(value, cwd));
    else if (tool === 'update_plan') setsPlan = true;
    else if (tool?.startsWith('mcp__')) intents.push({ name: tool, action: { type: 'other', subject: () => '' } });
  }
  return setsPlan && fields.step.length > 0
    ? [planIntent(fields.step.map((step, index) => ({ step, status: fields.status[index] }))), ...intents]
    : intents;
}
