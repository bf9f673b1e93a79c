import type { Runner } from './row.ts';

const XCODE_REFUSES = /^xcodebuild: error: /;

export const SWIFT: Runner[] = [
  {
    // One run prints the tallies of XCTest and of Swift Testing, whose lines open with a symbol that varies by system.
    tool: 'swift test',
    kind: 'test',
    twin: 'xcodebuild',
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
    ifNamed: {
      failed: [/^error: .*[Ee]xited with (?:unexpected )?signal code \d/, /^error: fatalError$/, XCODE_REFUSES],
    },
    inParts: true,
  },
  {
    tool: 'swiftlint',
    kind: 'lint',
    command: /^swiftlint(?: (?!version|rules|--version|--fix)|$)/,
    // Only serious violations fail it, and `--strict` counts all as serious.
    failed: [/^Done linting! Found \d+ violations?, [1-9]\d* serious /],
    passed: [/^Done linting! Found \d+ violations?, 0 serious /],
    complaints: [/^\S.*\.swift:\d+(?::\d+)?: error: [\w -]+ Violation: /],
  },
  {
    tool: 'swift build',
    kind: 'build',
    twin: 'xcodebuild',
    command: /^(?:swift build\b|xcodebuild (?:.* )?(?:build|build-for-testing|archive)(?: |$))/,
    failed: [/^\*\* (?:BUILD|TEST BUILD|ARCHIVE) FAILED \*\*/, /^The following build commands failed:$/],
    passed: [
      /^Build (?:of (?:product|target):? '[^']+' )?complete! \([\d.,]+ ?s/,
      /^\*\* (?:BUILD|TEST BUILD|ARCHIVE) SUCCEEDED \*\*/,
    ],
    complaints: [/^\S.*\.swift:\d+:\d+: error: (?![\w -]+ Violation: )/],
    ifNamed: { failed: [XCODE_REFUSES], passed: [/^Build complete!$/] },
    step: true,
  },
];
