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
    source: 'run',
    examples: [
      {
        output: [
          'test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 2 filtered out; finished in 0.00s',
          'test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s',
        ].join('\n'),
        status: 'passed',
        verdict: 'test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 2 filtered out; finished in 0.00s',
      },
      {
        output: 'test result: FAILED. 1 passed; 1 failed; 1 ignored; 0 measured; 0 filtered out; finished in 0.18s',
        status: 'failed',
      },
      {
        output: 'test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 3 filtered out; finished in 0.00s',
        status: 'unclear',
      },
      { output: 'test adds ... ok\ntest rounds ... FAILED', status: 'failed' },
      { output: 'error: test failed, to rerun pass `--lib`', status: 'failed' },
      {
        command: 'cargo test | tail -1',
        output: 'error: could not compile `shop` (lib test) due to 1 previous error',
        status: 'failed',
      },
      { output: '     Summary [   0.027s] 1 test run: 1 passed, 2 skipped', status: 'passed' },
      { output: '     Summary [   0.068s] 2 tests run: 1 passed, 1 failed, 1 skipped', status: 'failed' },
      { output: '        FAIL [   0.058s] (2/2) shop rounds\nerror: test run failed', status: 'failed' },
      { output: '     Summary [   0.001s] 0 tests run: 0 passed, 3 skipped', status: 'unclear' },
    ],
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
    source: 'run',
    examples: [
      {
        output:
          'warning: `shop` (lib) generated 1 warning\n    Finished `dev` profile [unoptimized + debuginfo] target(s) in 1.11s',
        status: 'passed',
      },
      { output: 'error: could not compile `shop` (lib) due to 1 previous error; 1 warning emitted', status: 'failed' },
      { output: 'error[E0308]: mismatched types\n --> src/lib.rs:5:17', status: 'failed' },
      { output: 'src/lib.rs:5:17: error[E0308]: mismatched types: expected `u32`, found `&str`', status: 'failed' },
    ],
  },
  {
    tool: 'clippy',
    toolchain: 'cargo',
    kind: 'lint',
    command: /^cargo (?:\+\S+ )?clippy\b/,
    complaints: [/^= note: `(?:-D |#\[deny\()clippy::/],
    ifNamed: { failed: [NOT_COMPILED], passed: [FINISHED] },
    source: 'run',
    examples: [
      {
        command: 'cargo clippy',
        output:
          'warning: `shop` (lib) generated 2 warnings\n    Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.45s',
        status: 'passed',
      },
      {
        command: 'cargo clippy -- -D warnings',
        output: 'error: could not compile `shop` (lib) due to 2 previous errors',
        status: 'failed',
      },
      { output: '  = note: `-D clippy::ptr-arg` implied by `-D warnings`', status: 'failed' },
    ],
  },
  {
    tool: 'rustfmt',
    kind: 'lint',
    command: /^(?:cargo (?:\+\S+ )?fmt|rustfmt) .*--check\b/,
    complaints: [/^Diff in \S.*\.rs(?::| at line )\d+:$/],
    source: 'run',
    examples: [{ output: 'Diff in /home/dev/shop/src/lib.rs:1:', status: 'failed' }],
  },
];
