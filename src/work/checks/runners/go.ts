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
    source: 'run',
    examples: [
      { output: '?   \texample.com/shop/cmd\t[no test files]\nok  \texample.com/shop/tax\t0.004s', status: 'passed' },
      { output: 'ok  \texample.com/shop/tax\t0.002s\tcoverage: [no statements]', status: 'passed' },
      { output: 'FAIL\texample.com/shop/cart\t0.003s\nok  \texample.com/shop/tax\t0.004s', status: 'failed' },
      { output: 'FAIL\texample.com/shop/cmd [build failed]\nok  \texample.com/shop/tax\t(cached)', status: 'failed' },
      { output: '--- FAIL: TestRounds (0.00s)\nok  \texample.com/shop/tax\t0.004s', status: 'failed' },
      { command: 'go test ./... | tail -2', output: 'ok  \texample.com/shop/tax\t0.004s\nFAIL', status: 'failed' },
      { output: 'PASS\nok  \texample.com/shop/tax\t0.002s [no tests to run]', status: 'unclear' },
      {
        output:
          '{"Time":"2025-01-06T09:10:23.033005606Z","Action":"fail","Package":"example.com/shop/cart","Elapsed":0.006}',
        status: 'failed',
      },
      { output: 'DONE 1 tests in 0.172s', status: 'passed' },
      { output: 'DONE 4 tests, 1 skipped, 1 failure in 0.447s', status: 'failed' },
      { output: 'DONE 0 tests in 0.496s', status: 'unclear' },
    ],
  },
  {
    tool: 'golangci-lint',
    kind: 'lint',
    command: /^golangci-lint run\b/,
    failed: [/^[1-9]\d* issues:$/],
    passed: [/^0 issues\.$/],
    // Version 1 has no tally. The last word names a linter, but for the few that end the compiler's messages.
    complaints: [/^\S+\.go:\d+:\d+: .* \((?!type\)|value\)|variable\)|constant\))[a-z][a-z\d]+\)$/],
    source: 'run',
    examples: [
      { output: '0 issues.', status: 'passed' },
      { output: '1 issues:\n* errcheck: 1', status: 'failed' },
      { output: 'cmd/main.go:3:43: Error return value of `os.Remove` is not checked (errcheck)', status: 'failed' },
    ],
  },
  {
    tool: 'staticcheck',
    kind: 'lint',
    command: /^staticcheck(?: |$)/,
    complaints: [/^\S+\.go:\d+:\d+: .* \((?:SA|ST|S|U|QF)\d{4}\)$/],
    source: 'run',
    examples: [{ output: 'cart/cart.go:3:6: func total is unused (U1000)', status: 'failed' }],
  },
  {
    tool: 'go build',
    kind: 'build',
    command: /^go build\b/,
    complaints: [/^\S+\.go:\d+:\d+: \S/],
    step: true,
    source: 'run',
    examples: [{ output: '# example.com/shop/cmd\ncmd/main.go:4:13: undefined: y', status: 'failed' }],
  },
  {
    tool: 'go vet',
    kind: 'lint',
    command: /^go vet\b/,
    complaints: [/^vet: \S+\.go:\d+:\d+: /],
    ifNamed: { failed: [/^\S+\.go:\d+:\d+: \S/] },
    source: 'run',
    examples: [
      { output: 'vet: cmd/main.go:4:13: undefined: y', status: 'failed' },
      {
        command: 'go vet ./...',
        output: 'cmd/main.go:3:23: fmt.Printf format %d has arg "a" of wrong type string',
        status: 'failed',
      },
    ],
  },
];
