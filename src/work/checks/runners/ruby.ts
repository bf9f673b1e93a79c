import type { Runner } from './row.ts';

export const RUBY: Runner[] = [
  {
    tool: 'rspec',
    kind: 'test',
    command: /^(?:rspec(?: (?!-v$|--version|--init)|$)|rake spec\b)/,
    failed: [/^\d+ examples?, [1-9]\d* failures?\b/, /^\d+ examples?, .* errors? occurred outside of examples$/],
    passed: [/^\d+ examples?, 0 failures(?:, \d+ pending)?$/],
    empty: [/^0 examples, 0 failures$/, /^(\d+) examples?, 0 failures, \1 pending$/],
    // These follow the tally, so they are all that `tail` leaves.
    complaints: [/^rspec '?\.\/\S+\.rb[:[][\d:\]']+ # /],
  },
  {
    tool: 'minitest',
    kind: 'test',
    command: /^(?:rails|rake) test\b/,
    // The second word is `tests` under minitest-reporters.
    failed: [/^\d+ (?:runs|tests), \d+ assertions, (?!0 failures, 0 errors)\d+ failures, \d+ errors, \d+ skips$/],
    passed: [/^\d+ (?:runs|tests), \d+ assertions, 0 failures, 0 errors, \d+ skips$/],
    empty: [/^(\d+) (?:runs|tests), 0 assertions, 0 failures, 0 errors, \1 skips$/],
  },
  {
    tool: 'test-unit',
    kind: 'test',
    failed: [/^\d+ tests, \d+ assertions, (?!0 failures, 0 errors)\d+ failures, \d+ errors, \d+ pendings, /],
    passed: [/^\d+ tests, \d+ assertions, 0 failures, 0 errors, \d+ pendings, /],
    empty: [/^0 tests, 0 assertions, 0 failures, 0 errors, 0 pendings, /],
  },
  {
    tool: 'rubocop',
    kind: 'lint',
    command: /^(?:rubocop|standardrb)(?: (?!-[vV]$|--version)|$)/,
    // It passes when it has corrected as many as it found.
    failed: [/^\d+ files? inspected, (\d+) offenses? detected(?!, \1 offenses? corrected)/],
    passed: [/^\d+ files? inspected, (?:no offenses detected|(\d+) offenses? detected, \1 offenses? corrected)$/],
    empty: [/^0 files inspected, /],
  },
  {
    tool: 'sorbet',
    kind: 'lint',
    command: /^srb (?:tc|typecheck)\b/,
    passed: [/^No errors! Great job\.$/],
    complaints: [/^\S+\.rbi?:\d+: .* https:\/\/srb\.help\/\d+$/],
    ifNamed: { failed: [/^Errors: [1-9]\d*$/] },
  },
];
