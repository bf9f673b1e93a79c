// For tools that have no row. These are tried last, and only on the end of an output.
import type { Runner } from './row.ts';

/** A label or a mark, then the counts that come first: `Results: 3 passed, `. */
const LEAD = String.raw`^(?:[^\w\s"'\`|>+-]{1,3} )?(?:[A-Za-z ]{1,20}: +)?(?:\d+ [a-z]+(?: [a-z]+)?(?:[,;]| [|/]) +){0,5}`;
const tally = (rest: RegExp): RegExp => new RegExp(LEAD + rest.source);

const TEST: Runner = {
  tool: 'unknown',
  kind: 'test',
  // With no test in the command, a line must count both passes and failures, or say that it counts tests.
  failed: [
    tally(/\d+ passed[,;] +[1-9]\d* failed\b/),
    tally(/[1-9]\d* failed[,;] +\d+ passed\b/),
    tally(/[1-9]\d* tests? failed\b/),
  ],
  passed: [
    tally(/[1-9]\d* passed[,;] +0 failed\b(?!.*[1-9]\d* error)/),
    /^(?:\W{1,3} )?All (?:\d+ )?tests passed\W*$/,
    tally(/[1-9]\d* tests? passed\b/),
  ],
  empty: [/^No tests? (?:were |files )?(?:found|ran|run|executed)\b/],
  ifNamed: {
    failed: [
      tally(/[1-9]\d* (?:failed|failing|failures?|errors?)(?:$|[,.;]| \(| in )/),
      /\b(?:Failures|Failed|failures|failed)[:=] *[1-9]/,
    ],
    passed: [
      tally(/[1-9]\d* (?:passed|passing)\b/),
      tally(/[1-9]\d* \w+, 0 failures\b/),
      /\bPassed[:=] *[1-9]/,
      /^(?:OK|PASS)$/,
    ],
  },
  complaints: [/^FAIL(?:ED)?\b/, /^not ok \d+ (?!.*# TODO)/],
};

const OTHER: Runner = {
  tool: 'unknown',
  kind: 'lint',
  ifNamed: {
    failed: [
      tally(/[1-9]\d* errors?(?:$|[,.;]| \(| in | found)/),
      /\b[Ff]ound [1-9]\d* (?:errors?|diagnostics?)\b/,
      /^(?:Build|Compilation|BUILD) (?:failed|FAILED|error)/,
    ],
    passed: [
      /^(?:\W{1,3} )?All checks passed/,
      /\b[Ff]ound (?:0|no) (?:errors|issues|problems)\b/,
      /^(?:\W{1,3} )?No (?:issues|problems|errors) found/,
      /^(?:\W{1,3} )?Build (?:complete|succeeded|success)/,
    ],
  },
  complaints: [/^error(?:\[[\w-]+\])?: /, /^\S+:\d+:\d+: error\b/, /^[\w.+-]+ ?: (?:fatal )?error(?: [A-Z]+\d+)?: /],
};

export const UNKNOWN_TESTS: Runner[] = [TEST];
export const UNKNOWN_OTHERS: Runner[] = [OTHER];
