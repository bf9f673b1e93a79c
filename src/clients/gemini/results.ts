// What became of a call. Its status says only whether the tool ran, and the rest is in the text for the model.
import { parseJson } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import type { Outcome } from '../../core/model/event.ts';
import { asText } from '../fields.ts';
import { responseOf, type ToolCall, textsIn } from './records.ts';

export interface Ended {
  outcome: Outcome;
  output: string;
  /** The process of a command that went on in the background. */
  pid?: string;
}

const OPENING_TAG = /^<untrusted_context[^>\n]*>\n/;
/** How each text begins and ends that hooks and the client put after a tool's own output, outermost first. */
const ADDITIONS: [start: string, end: string][] = [
  ['\n\n<hook_context>', '</hook_context>'],
  ['\n\n[System] Tool input parameters', ' before execution.'],
  ['\n\n--- Newly Discovered Project Context ---', '--- End Project Context ---'],
];
/** The client escapes this tag within the output. */
const CLOSING_TAG = '\n</untrusted_context>';
const REFUSED = /^\[Operation Cancelled\] Reason: User denied|^Tool execution .*denied by policy/;
const DECLINED = /^(?:Plan rejected\.|User cancelled the plan|User dismissed ask_user)/;
const BACKGROUND = /^Command (?:moved to background \(|is running in background\. )PID: (\d+)/;
const STATUS_LINE = /^(Exit Code|Signal|Background PIDs|Process Group PGID): (.*)$|^Error: \(none\)$/;
/** Older versions repeat the command first. */
const BEFORE_OUTPUT = /^(?:Command: [\s\S]*?\nDirectory: .*\n)?(?:Output|Stdout): /;
const AGENT_REPORT = /^.*finished\.\nTermination Reason: (\w+)\nResult:\n([\s\S]*)/i;

export function endOf(call: ToolCall): Ended {
  const { name, status, result, resultDisplay } = call;
  const response = responseOf(call);
  const whole = asText(response.error ?? response.output ?? textsIn(result).join('\n'));
  const output = ownOutput(whole);
  if (status !== 'success' && REFUSED.test(output)) return { outcome: 'refused', output };
  if (status === 'cancelled') return { outcome: 'stopped', output };
  if (status === 'error' || response.error) return { outcome: 'failed', output: output || asText(resultDisplay) };
  if (name === 'run_shell_command') return commandEnd(output, resultDisplay);
  if (name === 'read_file') return { outcome: 'ok', output };
  const [, reason, report = ''] = AGENT_REPORT.exec(output) ?? [];
  if (!reason) return { outcome: DECLINED.test(output) ? 'refused' : 'ok', output };
  if (reason === 'GOAL') return { outcome: 'ok', output: reportIn(parseJson(report) ?? report) };
  return { outcome: reason === 'ABORTED' ? 'stopped' : 'failed', output };
}

function ownOutput(whole: string): string {
  let text = whole;
  for (const [start, end] of ADDITIONS)
    if (text.endsWith(end) && text.includes(start)) text = text.slice(0, text.lastIndexOf(start));
  const isWrapped = OPENING_TAG.test(text) ? text.includes(CLOSING_TAG) : text.endsWith(CLOSING_TAG);
  return isWrapped ? text.slice(0, text.lastIndexOf(CLOSING_TAG)).replace(OPENING_TAG, '') : text;
}

/** A subagent hands in an object, which often has its text as the only field. */
export function reportIn(value: unknown): string {
  const fields = isObject(value) ? Object.values(value) : [];
  return fields.length === 1 ? reportIn(fields[0]) : asText(value, 2);
}

function commandEnd(text: string, display: unknown): Ended {
  if (text.startsWith('Command was cancelled by user')) return { outcome: 'stopped', output: text };
  if (text.startsWith('Command was automatically cancelled')) return { outcome: 'failed', output: text };
  const pid = BACKGROUND.exec(text)?.[1];
  if (pid) return { outcome: 'ok', output: text, pid };
  // In a JSON document, an old output is replaced by a preview, with the status somewhere in it.
  if (text.startsWith('<tool_output_masked>'))
    return { outcome: /^\[?(?:Exit Code|Signal): -?[1-9]/m.test(text) ? 'failed' : 'ok', output: text };
  const body = text.replace(BEFORE_OUTPUT, '');
  // What the user was shown is the command's own output, even where that ends like a status line.
  const shown = typeof display === 'string' && body.startsWith(`${display}\n`) ? display : '';
  const lines = body.slice(shown.length).split('\n');
  const status = new Map<string | undefined, string | undefined>();
  for (let line = STATUS_LINE.exec(lines.at(-1) ?? ''); line && !status.has(line[1]); ) {
    status.set(line[1], line[2]);
    lines.pop();
    line = STATUS_LINE.exec(lines.at(-1) ?? '');
  }
  const isSet = (name: string): boolean => !['0', '(none)', undefined].includes(status.get(name));
  const output = (shown + lines.join('\n')).replace(/^\(empty\)$/, '');
  return { outcome: isSet('Exit Code') || isSet('Signal') ? 'failed' : 'ok', output };
}

/** A command that the user ran with `!`, which the client tells the model of in the user's name. */
export function usersCommand(text: string): Ended & { command: string } {
  const [, command = '', output = ''] =
    /```sh\n([\s\S]*?)\n```\n\nThis produced the following result:\n```\n([\s\S]*)\n```$/.exec(text) ?? [];
  if (output.startsWith('Command was cancelled')) return { command, output, outcome: 'stopped' };
  const hasFailed = /^Command (?:exited with code|terminated by signal)/.test(output);
  return { command, output, outcome: hasFailed ? 'failed' : 'ok' };
}
