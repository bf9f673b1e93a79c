import type { Runner } from './row.ts';

export const SHELL: Runner[] = [
  {
    tool: 'bats',
    kind: 'test',
    command: /^bats(?: |$)/,
    // Piped, it prints TAP and no tally. Its plan comes first, so where that shows, no failure was cut off above.
    complaints: [/^# \(in test file \S+\.bats, line \d/],
    ifNamed: {
      failed: [/^\d+ tests?, [1-9]\d* failures?/, /^not ok \d+ (?!.*# TODO)/],
      passed: [/^[1-9]\d* tests?, 0 failures/, /^1\.\.[1-9]\d*$/],
    },
    inParts: true,
    source: 'run',
    examples: [
      { output: '1..2\nok 1 adds\nnot ok 2 rounds\n# (in test file t.bats, line 2)', status: 'failed' },
      {
        command: 'bats t.bats',
        output: '1..2\nok 1 adds\nnot ok 2 rounds\n# (in test file t.bats, line 2)',
        status: 'failed',
        verdict: 'not ok 2 rounds',
      },
      { command: 'bats -p t.bats', output: '2 tests, 1 failure', status: 'failed' },
      { command: 'bats t.bats', output: '1..1\nok 1 adds', status: 'passed', verdict: '1..1' },
      { command: 'bats t.bats | tail -1', output: 'ok 1 adds', status: 'unclear' },
    ],
  },
  {
    tool: 'mise',
    kind: 'build',
    failed: [/^\[[\w:.-]+\] ERROR task failed$/],
    launcher: true,
    source: 'docs',
    examples: [{ command: 'mise run lint', output: '[lint] ERROR task failed', status: 'failed' }],
  },
  {
    tool: 'shellcheck',
    kind: 'lint',
    command: /^shellcheck /,
    complaints: [/^\^-*\^? SC\d{4} \(\w+\): /, /^https:\/\/www\.shellcheck\.net\/wiki\/SC\d{4} /],
    source: 'run',
    examples: [
      {
        output:
          'In s.sh line 2:\necho $1\n     ^-- SC2086 (info): Double quote to prevent globbing and word splitting.',
        status: 'failed',
        verdict: '^-- SC2086 (info): Double quote to prevent globbing and word splitting.',
      },
    ],
  },
];
