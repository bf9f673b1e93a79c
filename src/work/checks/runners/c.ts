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
  },
  {
    tool: 'googletest',
    kind: 'test',
    failed: [/^\[ {2}FAILED {2}\] \d+ tests?, listed below:$/, /^\d+ FAILED TESTS?$/],
    passed: [/^\[ {2}PASSED {2}\] [1-9]\d* tests?\.$/],
    empty: [/^\[ {2}PASSED {2}\] 0 tests\.$/],
    complaints: [/^\[ {2}FAILED {2}\] [\w/]+\.[\w/]+ \(\d+ ms\)$/],
  },
  {
    tool: 'cmocka',
    kind: 'test',
    failed: [/^\[ {2}FAILED {2}\] (?:\S+: )?\d+ test\(s\), listed below:$/, /^\d+ FAILED TEST\(S\)$/],
    passed: [/^\[ {2}PASSED {2}\] [1-9]\d* test\(s\)\.$/],
  },
  {
    tool: 'catch2',
    kind: 'test',
    failed: [/^test cases: +\d+ \|.* [1-9]\d* failed(?: \||$)/],
    passed: [
      /^All tests passed \(\d+ assertions? in \d+ test cases?\)$/,
      /^test cases: +\d+ \| +[1-9]\d* passed(?: \| +\d+ (?:skipped|failed as expected))*$/,
    ],
  },
  {
    tool: 'check',
    kind: 'test',
    failed: [/^\d+%: Checks: \d+, (?!Failures: 0, Errors: 0)Failures: \d+, Errors: \d+$/],
    passed: [/^100%: Checks: [1-9]\d*, Failures: 0, Errors: 0$/],
  },
  {
    // A line for each count, which only the wide padding tells from other programs' lines.
    tool: 'meson',
    kind: 'test',
    command: /^(?:meson|ninja (?:-C \S+)?) ?test\b/,
    failed: [/^(?:Fail: {14,15}|Timeout: {11,12}|Unexpected Pass: {3,4})[1-9]\d*$/],
    passed: [/^Fail: {14,15}0$/],
  },
  {
    tool: 'clang-tidy',
    kind: 'lint',
    command: /^(?:run-)?clang-tidy(?:-\d+)?(?: (?!--version)|$)/,
    failed: [/^[1-9]\d* warnings? treated as errors?$/],
    complaints: [/^\S+:\d+:\d+: error: .*,-warnings-as-errors\]$/],
    ifNamed: { failed: [/^Found compiler error\(s\)\.$/, /^Error while processing \S/] },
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
  },
];
