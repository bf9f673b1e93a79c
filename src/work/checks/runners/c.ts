import type { Runner } from './row.ts';

export const C: Runner[] = [
  {
    tool: 'ctest',
    kind: 'test',
    command: /^ctest(?: |$)(?!.*(?:-N|--show-only|--version)\b)/,
    failed: [
      /^\d+% tests passed, [1-9]\d* tests? failed out of \d+$/,
      /^The following tests FAILED:$/,
      /^Errors while running CTest$/,
    ],
    passed: [/^100% tests passed(?:, 0 tests failed)? out of \d+$/],
    empty: [/^No tests were found!!!$/],
    complaints: [/^\d+\/\d+ Test +#\d+: .*\*\*\*(?:Failed|Exception|Timeout)/],
    source: 'run',
    examples: [
      { output: '100% tests passed, 0 tests failed out of 1', status: 'passed' },
      { output: '50% tests passed, 1 tests failed out of 2', status: 'failed' },
      { output: '\t  2 - rounds (Failed)\nErrors while running CTest', status: 'failed' },
      { output: '2/2 Test #2: rounds ...........................***Failed    0.01 sec', status: 'failed' },
      { output: 'No tests were found!!!', status: 'unclear' },
    ],
  },
  {
    tool: 'googletest',
    kind: 'test',
    failed: [/^\[ {2}FAILED {2}\] \d+ tests?, listed below:$/, /^\d+ FAILED TESTS?$/],
    passed: [/^\[ {2}PASSED {2}\] [1-9]\d* tests?\.$/],
    empty: [/^\[ {2}PASSED {2}\] 0 tests\.$/],
    complaints: [/^\[ {2}FAILED {2}\] [\w/]+\.[\w/]+ \(\d+ ms\)$/],
    source: 'run',
    examples: [
      { output: '[  PASSED  ] 1 test.', status: 'passed' },
      { output: '[  PASSED  ] 1 test.\n[  FAILED  ] 1 test, listed below:', status: 'failed' },
      { output: '[  FAILED  ] Cart.Rounds\n\n 1 FAILED TEST', status: 'failed' },
      { output: '[  PASSED  ] 0 tests.', status: 'unclear' },
    ],
  },
  {
    tool: 'cmocka',
    kind: 'test',
    failed: [/^\[ {2}FAILED {2}\] (?:\S+: )?\d+ test\(s\), listed below:$/, /^\d+ FAILED TEST\(S\)$/],
    passed: [/^\[ {2}PASSED {2}\] [1-9]\d* test\(s\)\.$/],
    source: 'run',
    examples: [
      { output: '[  PASSED  ] 1 test(s).', status: 'passed' },
      { output: '[  PASSED  ] 0 test(s).\n[  FAILED  ] 1 test(s), listed below:', status: 'failed' },
    ],
  },
  {
    tool: 'catch2',
    kind: 'test',
    failed: [/^test cases: +\d+ \|.* [1-9]\d* failed(?: \||$)/],
    passed: [
      /^All tests passed \(\d+ assertions? in \d+ test cases?\)$/,
      /^test cases: +\d+ \| +[1-9]\d* passed(?: \| +\d+ (?:skipped|failed as expected))*$/,
    ],
    source: 'run',
    examples: [
      { output: 'All tests passed (1 assertion in 1 test case)', status: 'passed' },
      { output: 'test cases: 2 | 1 passed | 1 failed as expected', status: 'passed' },
      { output: 'test cases: 3 | 1 passed | 1 failed | 1 failed as expected', status: 'failed' },
      { output: 'test cases: 1 | 1 failed\nassertions: 1 | 1 failed', status: 'failed' },
    ],
  },
  {
    tool: 'check',
    kind: 'test',
    failed: [/^\d+%: Checks: \d+, (?!Failures: 0, Errors: 0)Failures: \d+, Errors: \d+$/],
    passed: [/^100%: Checks: [1-9]\d*, Failures: 0, Errors: 0$/],
    source: 'run',
    examples: [
      { output: '100%: Checks: 1, Failures: 0, Errors: 0', status: 'passed' },
      { output: '0%: Checks: 1, Failures: 1, Errors: 0', status: 'failed' },
    ],
  },
  {
    // A line for each count, which only the wide padding tells from other programs' lines.
    tool: 'meson',
    kind: 'test',
    command: /^(?:meson|ninja (?:-C \S+)?) ?test\b/,
    failed: [/^(?:Fail: {14,15}|Timeout: {11,12}|Unexpected Pass: {3,4})[1-9]\d*$/],
    passed: [/^Fail: {14,15}0$/],
    source: 'run',
    examples: [
      { output: 'Ok:                 1\nExpected Fail:      0\nFail:               0', status: 'passed' },
      { output: 'Ok:                 1\nExpected Fail:      0\nFail:               1', status: 'failed' },
    ],
  },
  {
    tool: 'clang-tidy',
    kind: 'lint',
    command: /^(?:run-)?clang-tidy(?:-\d+)?(?: (?!--version)|$)/,
    failed: [/^[1-9]\d* warnings? treated as errors?$/],
    complaints: [/^\S+:\d+:\d+: error: .*,-warnings-as-errors\]$/],
    ifNamed: { failed: [/^Found compiler error\(s\)\.$/, /^Error while processing \S/] },
    source: 'run',
    examples: [{ output: '1 warning treated as error', status: 'failed' }],
  },
  {
    tool: 'cc',
    kind: 'build',
    command: /^(?:cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(?:-\d+)? .*\.(?:c|cc|cpp|cxx|o)(?: |$)/,
    failed: [
      /^collect2: error: ld returned \d+ exit status$/,
      /^clang(?:\+\+)?(?:-\d+)?: error: linker command failed /,
      /^(?:\d+ warnings? and )?[1-9]\d* errors? generated\.$/,
    ],
    complaints: [/^\S+\.(?:c|cc|cpp|cxx|h|hh|hpp|m|mm):\d+:\d+: (?:fatal )?error: /],
    step: true,
    source: 'run',
    examples: [
      { output: 'cart.c:1:19: error: ‘y’ undeclared (first use in this function)', status: 'failed' },
      { output: 'collect2: error: ld returned 1 exit status', status: 'failed' },
      { output: '1 error generated.', status: 'failed' },
      { output: 'clang: error: linker command failed with exit code 1 (use -v to see invocation)', status: 'failed' },
    ],
  },
  {
    // CMake drives either, so they share a row.
    tool: 'make',
    kind: 'build',
    command: /^(?:cmake --build |meson compile\b|(?:g?make|ninja)(?: -[Cj] ?[^\s-]\S*| -[jksv])*(?: all| build)?$)/,
    // Make runs any chore, so unasked only the targets of a build count.
    failed: [
      /^g?make(?:\[\d+\])?: \*\*\* \[(?:\S+ )?(?:\S+\.o|\S+\.dir\/all|all|build)\] Error \d+$/,
      /^ninja: build stopped: subcommand failed\.$/,
    ],
    passed: [/^\[100%\] Built target \S+$/, /^ninja: no work to do\.$/],
    ifNamed: {
      failed: [/^g?make(?:\[\d+\])?: \*\*\* (?!.*\(ignored\)$)/, /^ninja: error: /, /^FAILED: \S/],
      passed: [/^g?make: (?:Nothing to be done for |\S+ is up to date\.$)/, /^\[(\d+)\/\1\] Linking /],
    },
    step: true,
    source: 'run',
    examples: [
      { output: '[100%] Linking C executable shop\n[100%] Built target shop', status: 'passed' },
      { output: 'gmake[2]: *** [CMakeFiles/Makefile2:110: CMakeFiles/shop.dir/all] Error 2', status: 'failed' },
      { command: 'make', output: 'make: *** [<builtin>: shop] Error 1', status: 'failed' },
      { command: 'make -j4', output: "make: 'shop' is up to date.", status: 'passed' },
      { command: 'ninja -C build', output: '[2/2] Linking C executable shop', status: 'passed' },
      { output: 'ninja: no work to do.', status: 'passed' },
      { output: 'ninja: build stopped: subcommand failed.', status: 'failed' },
    ],
  },
];
