import { safeQuote } from '../../core/secrets/cuts.ts';
import { linesOf, withoutTimestamp } from '../../core/text/output-lines.ts';

const EXCERPT_LINES = 6;
/** What is looked for, the most telling first. */
const TELLING = [
  /^\s*(?:--- )?FAIL(?:ED)?\b.|^\s*(?:\(fail\)|not ok) |\berror TS\d+|^error\[[\w-]+\]:|^\S+:\d+:\d+: error|^\*\* \(\w+/,
  /^E {2,}|^error: |^\s+\d+\) |^\s*[^\s:]+\.\w+:\d+|^\s*\w*(?:Error|Exception): /,
  /error|fail|fatal|panic|exception|assert|expected|denied|cannot|not found|timed out|[✗✕×]/i,
];
/** A passing test may have "error" in its name. */
const HARMLESS = /\bPASSED\b|^npm warn|^\s*(?:[✓✔√]|\(pass\)|ok \d|--- PASS|=== RUN)|\.\.\. ok$/;

/** The few lines of an output that say most: the first complaints, and the end. */
export function excerptOf(output: string): string {
  const text = output.replace(/<\/?tool_use_error>/g, '');
  return safeQuote(mostTelling(linesOf(text).map(withoutTimestamp)).join('\n'), text);
}

function mostTelling(lines: string[]): string[] {
  if (lines.length <= EXCERPT_LINES) return lines;
  const kept = new Set([lines.length - 2, lines.length - 1]);
  const seen = new Set(lines.slice(-2));
  for (const pattern of TELLING) {
    // Mere words are no help beside lines in the shape of a complaint.
    if (pattern === TELLING.at(-1) && kept.size > EXCERPT_LINES - 2) break;
    for (const [index, line] of lines.entries()) {
      if (kept.size === EXCERPT_LINES) break;
      if (seen.has(line) || !pattern.test(line) || HARMLESS.test(line)) continue;
      kept.add(index);
      seen.add(line);
    }
  }
  for (let index = lines.length - 3; kept.size < EXCERPT_LINES; index--) kept.add(index);
  return lines.filter((_, index) => kept.has(index));
}
