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
    source: 'run',
    examples: [
      { output: '1 example, 0 failures', status: 'passed' },
      { output: '3 examples, 1 failure, 1 pending', status: 'failed' },
      { output: '0 examples, 0 failures, 1 error occurred outside of examples', status: 'failed' },
      { output: 'Failed examples:\n\nrspec ./spec/cart_spec.rb[1:2] # Cart rounds', status: 'failed' },
      { output: '0 examples, 0 failures', status: 'unclear' },
    ],
  },
  {
    tool: 'minitest',
    kind: 'test',
    command: /^(?:rails|rake) test\b/,
    // The second word is `tests` under minitest-reporters.
    failed: [/^\d+ (?:runs|tests), \d+ assertions, (?!0 failures, 0 errors)\d+ failures, \d+ errors, \d+ skips$/],
    passed: [/^\d+ (?:runs|tests), \d+ assertions, 0 failures, 0 errors, \d+ skips$/],
    empty: [/^(\d+) (?:runs|tests), 0 assertions, 0 failures, 0 errors, \1 skips$/],
    source: 'run',
    examples: [
      { output: '1 runs, 1 assertions, 0 failures, 0 errors, 0 skips', status: 'passed' },
      { output: '3 runs, 2 assertions, 1 failures, 0 errors, 1 skips', status: 'failed' },
      { output: '0 runs, 0 assertions, 0 failures, 0 errors, 0 skips', status: 'unclear' },
    ],
  },
  {
    tool: 'test-unit',
    kind: 'test',
    failed: [/^\d+ tests, \d+ assertions, (?!0 failures, 0 errors)\d+ failures, \d+ errors, \d+ pendings, /],
    passed: [/^\d+ tests, \d+ assertions, 0 failures, 0 errors, \d+ pendings, /],
    empty: [/^0 tests, 0 assertions, 0 failures, 0 errors, 0 pendings, /],
    source: 'run',
    examples: [
      {
        output: '1 tests, 1 assertions, 0 failures, 0 errors, 0 pendings, 0 omissions, 0 notifications\n100% passed',
        status: 'passed',
      },
      {
        output: '2 tests, 2 assertions, 1 failures, 0 errors, 0 pendings, 0 omissions, 0 notifications\n50% passed',
        status: 'failed',
      },
    ],
  },
  {
    tool: 'rubocop',
    kind: 'lint',
    command: /^(?:rubocop|standardrb)(?: (?!-[vV]$|--version)|$)/,
    // It passes when it has corrected as many as it found.
    failed: [/^\d+ files? inspected, (\d+) offenses? detected(?!, \1 offenses? corrected)/],
    passed: [/^\d+ files? inspected, (?:no offenses detected|(\d+) offenses? detected, \1 offenses? corrected)$/],
    empty: [/^0 files inspected, /],
    source: 'run',
    examples: [
      { output: '1 file inspected, no offenses detected', status: 'passed' },
      { output: '1 file inspected, 2 offenses detected, 2 offenses corrected', status: 'passed' },
      { output: '1 file inspected, 2 offenses detected, 2 offenses autocorrectable', status: 'failed' },
      {
        output:
          '1 file inspected, 2 offenses detected, 1 offense corrected, 1 more offense can be corrected with `rubocop -A`',
        status: 'failed',
      },
    ],
  },
  {
    tool: 'sorbet',
    kind: 'lint',
    command: /^srb (?:tc|typecheck)\b/,
    passed: [/^No errors! Great job\.$/],
    complaints: [/^\S+\.rbi?:\d+: .* https:\/\/srb\.help\/\d+$/],
    ifNamed: { failed: [/^Errors: [1-9]\d*$/] },
    source: 'docs',
    examples: [
      { output: 'No errors! Great job.', status: 'passed' },
      { output: 'lib/cart.rb:4: Method `sum` does not exist on `Cart` https://srb.help/7003', status: 'failed' },
      { command: 'srb tc | tail -1', output: 'Errors: 1', status: 'failed' },
    ],
  },
];
