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
  },
  {
    tool: 'mise',
    kind: 'build',
    failed: [/^\[[\w:.-]+\] ERROR task failed$/],
    launcher: true,
  },
  {
    tool: 'shellcheck',
    kind: 'lint',
    command: /^shellcheck /,
    complaints: [/^\^-*\^? SC\d{4} \(\w+\): /, /^https:\/\/www\.shellcheck\.net\/wiki\/SC\d{4} /],
  },
];
