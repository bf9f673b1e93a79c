import type { Runner } from './row.ts';

export const GO: Runner[] = [
  {
    tool: 'go test',
    kind: 'test',
    command: /^(?:go test|gotestsum)(?: |$)/,
    failed: [
      /^FAIL\s+\S+\s+(?:\d+\.\d+s|\[(?:build|setup) failed\])$/,
      // Not a mere complaint: after a `grep`, the tally that follows it may be another package's.
      /^--- FAIL: \S+ \(\d+\.\d+s\)$/,
      /^DONE \d+ tests?(?:, \d+ skipped)?, [1-9]\d* (?:failure|error)/,
      /^\{"Time":"[^"]+","Action":"fail","Package":/,
    ],
    passed: [/^ok\s+\S+\s+(?:\d+\.\d+s|\(cached\))(?:\s+coverage: |$)/, /^DONE \d+ tests?(?:, \d+ skipped)? in \d/],
    empty: [
      /^ok\s.*\[no tests to run\]$/,
      /^\?\s+\S+\s+\[no test files\]$/,
      /^DONE (?:0 tests|(\d+) tests?, \1 skipped) in \d/,
    ],
    // All that `tail` leaves of a failure in an early package. Scripts echo the word too.
    ifNamed: { failed: [/^FAIL$/] },
    inParts: true,
  },
  {
    tool: 'golangci-lint',
    kind: 'lint',
    command: /^golangci-lint run\b/,
    failed: [/^[1-9]\d* issues:$/],
    passed: [/^0 issues\.$/],
    // Version 1 has no tally. The last word names a linter, but for the few that end the compiler's messages.
    complaints: [/^\S+\.go:\d+:\d+: .* \((?!type\)|value\)|variable\)|constant\))[a-z][a-z\d]+\)$/],
  },
  {
    tool: 'staticcheck',
    kind: 'lint',
    command: /^staticcheck(?: |$)/,
    complaints: [/^\S+\.go:\d+:\d+: .* \((?:SA|ST|S|U|QF)\d{4}\)$/],
  },
  {
    tool: 'go build',
    kind: 'build',
    command: /^go build\b/,
    complaints: [/^\S+\.go:\d+:\d+: \S/],
    step: true,
  },
  {
    tool: 'go vet',
    kind: 'lint',
    command: /^go vet\b/,
    complaints: [/^vet: \S+\.go:\d+:\d+: /],
    ifNamed: { failed: [/^\S+\.go:\d+:\d+: \S/] },
  },
];
