import type { Runner } from './row.ts';

/** Before Cargo 1.77 the profile's name stood bare: `Finished dev [unoptimized] target(s)`. */
const FINISHED = /^Finished (?:`[\w-]+` profile|[\w-]+) \[[a-z +]+\] target\(s\) in \d/;
const NOT_COMPILED = /^error: could not compile `/;

export const RUST: Runner[] = [
  {
    tool: 'cargo test',
    toolchain: 'cargo',
    kind: 'test',
    command: /^cargo (?:\+\S+ )?(?:test|t|nextest run)(?: |$)(?!.*--(?:no-run|list)\b)/,
    failed: [
      /^test result: FAILED\. \d+ passed; /,
      /^error: (?:doc)?test failed, to rerun pass /,
      /^error: \d+ targets? failed:$/,
      /^Summary \[ *[\d.]+s\] [\d/]+ tests? run: .*\b[1-9]\d* (?:failed|exec failed|timed out)/,
      /^error: test run failed$/,
    ],
    passed: [/^test result: ok\. \d+ passed; /, /^Summary \[ *[\d.]+s\] \d+ tests? run: \d+ passed/],
    // Most crates end on such a tally, for their doc tests.
    empty: [/^test result: ok\. 0 passed; /, /^Summary \[ *[\d.]+s\] 0 tests run: /],
    complaints: [/^test \S+ \.\.\. FAILED$/, /^FAIL \[ *[\d.]+s\] \S/],
    inParts: true,
  },
  {
    tool: 'cargo build',
    toolchain: 'cargo',
    kind: 'build',
    command: /^cargo (?:\+\S+ )?(?:build|b|check|c|test .*--no-run)(?: |$)/,
    failed: [NOT_COMPILED, /^error: failed to run custom build command for `/],
    passed: [FINISHED],
    complaints: [/^(?:\S+\.rs:\d+:\d+: )?error\[E\d{4}\]: /],
    step: true,
  },
  {
    tool: 'clippy',
    toolchain: 'cargo',
    kind: 'lint',
    command: /^cargo (?:\+\S+ )?clippy\b/,
    complaints: [/^= note: `(?:-D |#\[deny\()clippy::/],
    ifNamed: { failed: [NOT_COMPILED], passed: [FINISHED] },
  },
  {
    tool: 'rustfmt',
    kind: 'lint',
    command: /^(?:cargo (?:\+\S+ )?fmt|rustfmt) .*--check\b/,
    complaints: [/^Diff in \S.*\.rs(?::| at line )\d+:$/],
  },
];
