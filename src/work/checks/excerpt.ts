import { safeQuote } from '../../core/secrets/cuts.ts';
import { formsOf, linesOf, withoutTimestamp } from '../../core/text/output-lines.ts';

const EXCERPT_LINES = 6;
/** What is looked for, the most telling first. */
const TELLING = [
  /^\s*(?:--- )?FAIL(?:ED)?\b.|^\s*(?:\(fail\)|not ok) |\berror TS\d+|^error\[[\w-]+\]:|^\S+:\d+:\d+: error|^\*\* \(\w+/,
  /^E {2,}|^error: |^\s+\d+\) |^\s*[^\s:]+\.\w+:\d+|^\s*\w*(?:Error|Exception): /,
  /error|fail|fatal|panic|exception|assert|expected|denied|cannot|not found|timed out|[✗✕×]/i,
];
/** A passing test may have "error" in its name. */
const HARMLESS = /\bPASSED\b|^npm warn|^\s*(?:[✓✔√]|\(pass\)|ok \d|--- PASS|=== RUN|test result: ok\.)|\.\.\. ok$/;
/** A stack frame inside a library or Node itself. */
const FOREIGN_FRAME = /^\s+at .*(?:node_modules[\\/]|node:internal\/)/;

/** The few lines of an output that say most: the first complaints, and the end. */
export function excerptOf(output: string): string {
  const text = output.replace(/<\/?tool_use_error>/g, '');
  const lines = linesOf(text).filter((line) => !FOREIGN_FRAME.test(line));
  return safeQuote(mostTelling(lines.map(withoutTimestamp)).join('\n'), text);
}

function mostTelling(lines: string[]): string[] {
  if (lines.length <= EXCERPT_LINES) return lines;
  const kept = new Set([lines.length - 2, lines.length - 1]);
  const seen = new Set(lines.slice(-2));
  const forms = lines.map(formsOf);
  for (const pattern of TELLING) {
    // Mere words are no help beside lines in the shape of a complaint.
    if (pattern === TELLING.at(-1) && kept.size > EXCERPT_LINES - 2) break;
    for (const [index, line] of lines.entries()) {
      if (kept.size === EXCERPT_LINES) break;
      const matches = (shape: RegExp): boolean => forms[index]?.some((form) => shape.test(form)) ?? false;
      // What looks like a wrapper's prefix may be a listing's line number, so only the surest shapes count behind one.
      const tells = pattern === TELLING[0] ? matches(pattern) : pattern.test(line);
      if (seen.has(line) || !tells || matches(HARMLESS)) continue;
      kept.add(index);
      seen.add(line);
    }
  }
  for (let index = lines.length - 3; kept.size < EXCERPT_LINES; index--) kept.add(index);
  return lines.filter((_, index) => kept.has(index));
}
