import type { Check } from '../model/briefing.ts';
import { printable } from '../model/text.ts';

const FAILING_TALLY =
  /(?<![\w.:/-])[1-9]\d* (?:tests? |examples? )?(?:failed|failing|failures?|errors?)\b|\b(?:Failures|Errors|Failed|failures|errors)[:=] *[1-9]|^[#ℹ] fail [1-9]|^ *[1-9]\d* fail$|\b[Ff]ound [1-9]\d* (?:diagnostic|.{0,60}(?:issue|warning|suggestion))|test result: FAILED/;
const FAILING_LINE =
  /^\s*(?:--- )?FAIL(?:ED)?\b|BUILD FAIL|\berror TS\d+|^error(?:\[[\w-]+\])?:|^\S+:\d+:\d+: error|Build error|Failed to compile|Compilation (?:error|failed)|^\*\* \(\w+|^npm (?:ERR!|error)|^make.*\*\*\*|: command not found|^Command timed out|^[^\s:]+::\S+ FAILED\b/;
const PASSING =
  /\b\d+ (?:tests? )?(?:passed|passing|pass)\b|\b0 (?:failures|errors)\b|Failures: 0|^[#ℹ] pass \d|^ok\s|^OK\b|^PASS\b|All (?:checks|tests) passed|(?:found no|no) issues|BUILD SUCCE|Build (?:complete|succeeded)|Compiled successfully|\bbuilt in \d|^\s*Finished .*target|^Generated \w+ app|^Checked \d+ files? in /;
const TELLING = /error|fail|fatal|panic|exception|assert|expected|denied|cannot|not found|[✗✕×]/i;
/** Tallies stand at the end; further up, the same words are the program's own logging. */
const TALLY_LINES = 40;
const EXCERPT_LINES = 6;

/** The lines that hold words, in any script: no rules, boxes or notes of the client's. */
function linesOf(output: string): string[] {
  return printable(output)
    .split('\n')
    .filter(
      (line) =>
        /[A-Za-z\d\xc0-\u1fff\u3041-\ud7ff]/.test(line) &&
        !/^(?:Shell cwd was reset|\(Bash completed with no output\)|<\/?[\w-]+>$)/.test(line),
    );
}

function tidy(line: string): string {
  return line.replace(/^[\s=-]+|(?<![\s=])[\s=]+$/g, '');
}

/** Reads the runner's own verdict. A clean exit proves nothing: a pipe or `|| true` hides the status. */
export function verdictOf(output: string, exitedWithError: boolean): Pick<Check, 'status' | 'verdict'> {
  const lines = linesOf(output);
  const end = lines.slice(-TALLY_LINES);
  const failing =
    end.findLast((line) => FAILING_TALLY.test(line)) ??
    lines.findLast((line) => FAILING_LINE.test(line) && line !== 'FAIL');
  if (failing || exitedWithError) return { status: 'failed', verdict: tidy(failing ?? '') };
  const passing = end.findLast((line) => PASSING.test(line));
  return { status: passing ? 'passed' : 'unclear', verdict: tidy(passing ?? lines.at(-1) ?? '') };
}

/** The few lines of a failure's output that say most: the first complaints, and the end. */
export function excerptOf(output: string): string {
  const lines = linesOf(output.replace(/<\/?tool_use_error>/g, ''));
  if (lines.length <= EXCERPT_LINES) return lines.join('\n');
  const kept = new Set([lines.length - 2, lines.length - 1]);
  for (const pattern of [FAILING_LINE, /^E {2,}|^\s+\d+\) |^\S+:\d+/, TELLING]) {
    for (const [index, line] of lines.entries()) {
      if (kept.size < EXCERPT_LINES && pattern.test(line) && !/\bPASSED\b|^npm warn/.test(line)) kept.add(index);
    }
  }
  for (let index = lines.length - 3; kept.size < EXCERPT_LINES; index--) kept.add(index);
  return lines.filter((_, index) => kept.has(index)).join('\n');
}
