import type { Runner } from './row.ts';

export const SWIFT: Runner[] = [
  {
    // One run prints the tallies of XCTest and of Swift Testing, whose lines open with a symbol that varies by system.
    tool: 'swift test',
    kind: 'test',
    command: /^(?:swift test\b(?! list)|xcodebuild (?:.* )?test(?:-without-building)?(?: |$))/,
    failed: [
      /^Executed \d+ tests?, with (?:\d+ tests? skipped and )?[1-9]\d* failures? \(/,
      /^(?:\S{1,2} +)?Test run with \d+ tests? (?:in \d+ suites? )?failed after /,
      /^\*\* TEST (?:EXECUTE )?FAILED \*\*/,
    ],
    passed: [
      /^Executed \d+ tests?, with (?:\d+ tests? skipped and )?0 failures \(/,
      /^(?:\S{1,2} +)?Test run with [1-9]\d* tests? (?:in \d+ suites? )?passed after /,
      /^\*\* TEST (?:EXECUTE )?SUCCEEDED \*\*/,
    ],
    empty: [
      /^Executed (?:0 tests, with|(\d+) tests?, with \1 tests? skipped and) 0 failures /,
      /^(?:\S{1,2} +)?Test run with 0 tests /,
    ],
    complaints: [/^Test [Cc]ase '[^']+' failed (?:\(|on ')/, /^\S{1,2} +Test .* recorded an issue at \S+\.swift:\d/],
    // A crash leaves only the tallies of the suites before it.
    ifNamed: { failed: [/^error: .*[Ee]xited with (?:unexpected )?signal code \d/, /^error: fatalError$/] },
    inParts: true,
    source: 'docs',
    examples: [
      {
        output: '\t Executed 7 tests, with 1 test skipped and 0 failures (0 unexpected) in 0.012 (0.014) seconds',
        status: 'passed',
      },
      {
        output:
          '\t Executed 7 tests, with 1 failure (0 unexpected) in 0.012 (0.014) seconds\n✔ Test run with 0 tests passed after 0.001 seconds.',
        status: 'failed',
      },
      {
        output:
          '\t Executed 0 tests, with 0 failures (0 unexpected) in 0.000 (0.001) seconds\n✔ Test run with 7 tests in 2 suites passed after 0.012 seconds.',
        status: 'passed',
      },
      { output: '✘ Test run with 7 tests failed after 0.012 seconds with 1 issue.', status: 'failed' },
      { output: '✔ Test run with 0 tests passed after 0.001 seconds.', status: 'unclear' },
      { output: "Test Case '-[ShopTests.CartTests testRounds]' failed (0.004 seconds).", status: 'failed' },
      { output: '** TEST SUCCEEDED **', status: 'passed' },
      { output: '** TEST FAILED **', status: 'failed' },
    ],
  },
  {
    tool: 'swiftlint',
    kind: 'lint',
    command: /^swiftlint(?: (?!version|rules|--version|--fix)|$)/,
    // Only serious violations fail it, and `--strict` counts all as serious.
    failed: [/^Done linting! Found \d+ violations?, [1-9]\d* serious /],
    passed: [/^Done linting! Found \d+ violations?, 0 serious /],
    complaints: [/^\S.*\.swift:\d+(?::\d+)?: error: [\w -]+ Violation: /],
    source: 'docs',
    examples: [
      { output: 'Done linting! Found 3 violations, 0 serious in 12 files.', status: 'passed' },
      { output: 'Done linting! Found 3 violations, 1 serious in 12 files.', status: 'failed' },
    ],
  },
  {
    tool: 'swift build',
    kind: 'build',
    command: /^(?:swift build\b|xcodebuild (?:.* )?(?:build|build-for-testing|archive)(?: |$))/,
    failed: [/^\*\* (?:BUILD|TEST BUILD|ARCHIVE) FAILED \*\*/, /^The following build commands failed:$/],
    passed: [
      /^Build (?:of (?:product|target):? '[^']+' )?complete! \([\d.,]+ ?s/,
      /^\*\* (?:BUILD|TEST BUILD|ARCHIVE) SUCCEEDED \*\*/,
    ],
    complaints: [/^\S.*\.swift:\d+:\d+: error: (?![\w -]+ Violation: )/],
    ifNamed: { passed: [/^Build complete!$/] },
    step: true,
    source: 'docs',
    examples: [
      { output: 'Build complete! (2.41s)', status: 'passed' },
      { output: "/home/dev/shop/Sources/Cart.swift:3:12: error: cannot find 'y' in scope", status: 'failed' },
      { output: '** BUILD SUCCEEDED **', status: 'passed' },
      { output: '** BUILD FAILED **', status: 'failed' },
    ],
  },
];
