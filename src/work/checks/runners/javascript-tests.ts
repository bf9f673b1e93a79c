import type { Runner } from './row.ts';

export const JAVASCRIPT_TESTS: Runner[] = [
  {
    tool: 'vitest',
    kind: 'test',
    command: /^vitest(?! list\b)(?: |$)/,
    failed: [/^Tests {2,}[1-9]\d* failed/, /^Test Files {2,}[1-9]\d* failed/, /^Errors {2,}[1-9]\d* errors?$/],
    passed: [/^Tests {2,}[1-9]\d* passed/, /^Test Files {2,}[1-9]\d* passed/],
    empty: [/^No test files found, exiting/, /^Tests {2,}\d+ skipped \(/],
    complaints: [/^FAIL {2}\S.* > /],
    source: 'run',
    examples: [
      {
        output: ' Test Files  1 passed (1)\n      Tests  1 passed (1)\n   Start at  09:10:55',
        status: 'passed',
        verdict: 'Tests  1 passed (1)',
      },
      {
        output: ' Test Files  1 failed | 1 passed (2)\n      Tests  1 failed | 1 passed (2)',
        status: 'failed',
        verdict: 'Tests  1 failed | 1 passed (2)',
      },
      {
        output: ' Test Files  2 skipped (2)\n      Tests  2 skipped (2)',
        status: 'unclear',
        verdict: 'Tests  2 skipped (2)',
      },
      { output: 'No test files found, exiting with code 1', status: 'unclear' },
    ],
  },
  {
    tool: 'jest',
    kind: 'test',
    command: /^(?:jest|react-scripts test)(?: |$)/,
    failed: [/^Tests: +[1-9]\d* failed, .*total$/, /^Test Suites: +[1-9]\d* failed/, /^Jest: .*threshold.* not met/],
    passed: [/^Tests: +(?:\d+ \w+, ){0,2}[1-9]\d* passed, \d+ total$/, /^Test Suites: .*\d passed, /],
    empty: [/^No tests found, exiting/, /^Tests: +(?:\d+ skipped, )?\d+ total$/],
    complaints: [/^FAIL \S+\.[cm]?[jt]sx?(?: \(|$)/],
    source: 'run',
    examples: [
      {
        output: 'Test Suites: 1 passed, 1 total\nTests:       1 passed, 1 total\nSnapshots:   0 total',
        status: 'passed',
        verdict: 'Tests:       1 passed, 1 total',
      },
      {
        output: 'PASS j/ok.test.js\nTest Suites: 1 failed, 1 passed, 2 total\nTests:       1 failed, 1 passed, 2 total',
        status: 'failed',
        verdict: 'Tests:       1 failed, 1 passed, 2 total',
      },
      { output: 'No tests found, exiting with code 1', status: 'unclear' },
    ],
  },
  {
    tool: 'cypress',
    kind: 'test',
    command: /^cypress run/,
    failed: [/^✖ +\d+ of \d+ failed \(\d+%\)/],
    passed: [/^✔ +All specs passed!/],
    source: 'docs',
    examples: [
      {
        output: '    ✔  All specs passed!                        00:02        3        3        -        -        -',
        status: 'passed',
      },
      {
        output: '    ✖  1 of 2 failed (50%)                      00:07        5        4        1        -        -',
        status: 'failed',
      },
    ],
  },
  {
    tool: 'mocha',
    kind: 'test',
    command: /^_?mocha(?: |$)/,
    failed: [/^[1-9]\d* failing$/],
    passed: [/^[1-9]\d* passing \(\d+\w+\)$/],
    empty: [/^0 passing \(/],
    source: 'run',
    examples: [
      { output: '  ✔ adds\n\n  1 passing (2ms)', status: 'passed', verdict: '1 passing (2ms)' },
      {
        output: '  1 passing (4ms)\n  1 failing\n\n  1) rounds:\n     Error: off by one',
        status: 'failed',
        verdict: '1 failing',
      },
    ],
  },
  {
    tool: 'node --test',
    kind: 'test',
    command: /^(?:node|tsx)(?: \S+){0,4} --test(?: |$)/,
    failed: [/^[#ℹ] fail [1-9]\d*$/, /^[#ℹ] cancelled [1-9]\d*$/, /^✖ failing tests:$/],
    passed: [/^[#ℹ] pass [1-9]\d*$/, /^[#ℹ] fail 0$/],
    empty: [/^[#ℹ] pass 0$/],
    source: 'run',
    examples: [
      { output: 'ℹ tests 1\nℹ suites 0\nℹ pass 1\nℹ fail 0\nℹ cancelled 0', status: 'passed', verdict: 'ℹ pass 1' },
      {
        output: '1..2\n# tests 2\n# suites 0\n# pass 1\n# fail 1\n# cancelled 0',
        status: 'failed',
        verdict: '# fail 1',
      },
    ],
  },
  {
    tool: 'bun test',
    kind: 'test',
    command: /^bun test(?: |$)/,
    failed: [/^[1-9]\d* fail$/],
    passed: [/^[1-9]\d* pass$/, /^0 fail$/],
    empty: [/^0 pass$/, /^The following filters did not match any test files/],
    complaints: [/^\(fail\) /],
    source: 'run',
    examples: [
      {
        output: '(pass) adds [0.05ms]\n\n 1 pass\n 0 fail\nRan 1 test across 1 file. [4.00ms]',
        status: 'passed',
        verdict: '1 pass',
      },
      {
        output: '(fail) rounds [0.25ms]\n 1 pass\n 1 fail\nRan 2 tests across 2 files. [4.00ms]',
        status: 'failed',
        verdict: '1 fail',
      },
      {
        output: 'The following filters did not match any test files:\n zzz',
        status: 'unclear',
        verdict: 'The following filters did not match any test files:',
      },
    ],
  },
  {
    tool: 'deno test',
    kind: 'test',
    command: /^deno test(?: |$)/,
    failed: [/^FAILED \| \d+ passed/],
    passed: [/^ok \| [1-9]\d* passed/],
    empty: [/^ok \| 0 passed/],
    source: 'docs',
    examples: [
      {
        output: 'adds ... ok (8ms)\n\nok | 1 passed | 0 failed (14ms)',
        status: 'passed',
        verdict: 'ok | 1 passed | 0 failed (14ms)',
      },
      { output: 'FAILED | 1 passed | 1 failed (20ms)', status: 'failed' },
    ],
  },
  {
    tool: 'ava',
    kind: 'test',
    command: /^ava(?: |$)/,
    ifNamed: {
      failed: [/^[1-9]\d* tests? failed$/, /^[1-9]\d* uncaught exceptions?$/],
      passed: [/^[1-9]\d* tests? passed$/],
    },
    source: 'run',
    examples: [
      { command: 'ava', output: '  ✔ adds\n  ─\n\n  1 test passed', status: 'passed', verdict: '1 test passed' },
      {
        command: 'ava',
        output: '  Error: off by one\n  ─\n\n  1 test failed',
        status: 'failed',
        verdict: '1 test failed',
      },
    ],
  },
  {
    tool: 'playwright',
    kind: 'test',
    command: /^playwright test(?: |$)/,
    complaints: [/^(?:\d+\) )?(?:\[[^\]]+\] › )?\S+:\d+:\d+ › /],
    ifNamed: { failed: [/^[1-9]\d* failed$/, /^[1-9]\d* interrupted$/] },
    passed: [/^[1-9]\d* passed \([\d.]+(?:ms|s|m|h)\)$/],
    source: 'run',
    examples: [
      {
        output: 'Running 1 test using 1 worker\n  ✓  1 ok.spec.mjs:1:40 › adds (8ms)\n  1 passed (1.2s)',
        status: 'passed',
        verdict: '1 passed (1.2s)',
      },
      {
        output: '  1 failed\n    bad.spec.mjs:1:40 › rounds ─────\n  1 passed (2.9s)',
        status: 'failed',
        verdict: '1 failed',
      },
    ],
  },
];
