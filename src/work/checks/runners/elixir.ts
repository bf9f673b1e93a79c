import type { Runner } from './row.ts';

export const ELIXIR: Runner[] = [
  {
    // Elixir 1.20 has a new tally, `Result: …`. A test is invalid when its module's setup failed.
    tool: 'exunit',
    kind: 'test',
    command: /^mix test(?: |$)/,
    failed: [
      /^(?:\d+ (?:doctests?|tests?|propert(?:y|ies)|features?), )+(?:[1-9]\d* failures?(?:, \d| \(\d|$)|0 failures.*\d invalid)/,
      /^Result: (\d+)\/(?!\1 )\d+ passed(?: \(\d|, \d+ (?:skipped|excluded|invalid)|$)/,
      /^Result: \d+ (?:passed|tests).*, \d+ invalid/,
    ],
    passed: [
      /^(?:\d+ (?:doctests?|tests?|propert(?:y|ies)|features?), )+0 failures(?:,? \(?\d+ (?:excluded|skipped)\)?)*$/,
      /^Result: [1-9]\d* passed(?: \(\d[\w ,]+\))?(?:, \d+ (?:skipped|excluded))*$/,
    ],
    // Before 1.19 the count of tests included the excluded ones.
    empty: [/^0 tests, 0 failures/, /^(\d+) tests?, 0 failures, \1 (?:excluded|skipped)$/],
    complaints: [/^\d+\) (?:test|doctest|property) .* \([A-Z][\w.]*Test\)$/],
    ifNamed: {
      failed: [
        /^The --only option was given to "mix test" but no test was executed$/,
        /^\*\* \(Mix\) Could not start application /,
      ],
    },
    source: 'run',
    examples: [
      { output: '1 doctest, 3 tests, 0 failures, 3 excluded', status: 'passed' },
      { output: '1 test, 0 failures (3 excluded)', status: 'passed' },
      { output: '1 doctest, 3 tests, 1 failure, 1 skipped', status: 'failed' },
      { output: '0 tests, 0 failures (4 excluded)', status: 'unclear' },
      { output: '  1) test rounds (ShopTest)\n     test/shop_test.exs:3', status: 'failed' },
      // The new tally's lines are from public reports, not from a run.
      { output: 'Result: 6 passed, 2 excluded', status: 'passed' },
      { output: 'Result: 5/6 passed, 2 excluded\nFailed: 1 test', status: 'failed' },
    ],
  },
  {
    tool: 'mix compile',
    kind: 'build',
    command: /^mix compile\b/,
    failed: [
      /^== Compilation error in file \S+ ==$/,
      /^Compilation failed due to warnings while using /,
      /^\*\* \(CompileError\) /,
    ],
    // Printed for each dependency too, so it is weak evidence behind another task.
    ifNamed: { passed: [/^Generated \w+ app$/] },
    step: true,
    source: 'run',
    examples: [
      { command: 'mix compile', output: 'Compiling 1 file (.ex)\nGenerated shop app', status: 'passed' },
      { output: '== Compilation error in file lib/cart.ex ==', status: 'failed' },
      {
        output: '** (CompileError) lib/cart.ex: cannot compile module Cart (errors have been logged)',
        status: 'failed',
      },
      { output: 'Compilation failed due to warnings while using the --warnings-as-errors option', status: 'failed' },
    ],
  },
  {
    tool: 'mix format',
    kind: 'lint',
    command: /^mix format .*--check-formatted\b/,
    failed: [/^\*\* \(Mix\) mix format failed due to --check-formatted\.$/],
    source: 'run',
    examples: [{ output: '** (Mix) mix format failed due to --check-formatted.', status: 'failed' }],
  },
  {
    tool: 'credo',
    kind: 'lint',
    command: /^mix credo(?: (?!explain|gen\.)|$)/,
    failed: [/^\d+ mods\/funs, found [1-9]/],
    passed: [/^\d+ mods\/funs, found no issues/],
    complaints: [/^┃ \[[CDFRW]\] [↑↗→↘↓] /],
    source: 'docs',
    examples: [
      { output: '42 mods/funs, found no issues.', status: 'passed' },
      { output: '42 mods/funs, found 1 warning, 2 code readability issues.', status: 'failed' },
      { output: '┃ [R] → Modules should have a @moduledoc tag.', status: 'failed' },
    ],
  },
  {
    tool: 'dialyzer',
    kind: 'lint',
    command: /^(?:mix |rebar3 )?dialyzer(?: |$)(?!.*--(?:build_)?plt$)/,
    // The total includes the errors that the ignore file skips.
    failed: [/^Total errors: (\d+), Skipped: (?!\1\b)\d/, /^done \(warnings were emitted\)$/],
    passed: [/^Total errors: (\d+), Skipped: \1\b/, /^done \(passed successfully\)$/],
    ifNamed: { failed: [/^\S+\.ex:\d+(?::\d+)?:[a-z_]+(?: |$)/] },
    source: 'docs',
    examples: [
      { output: 'Total errors: 4, Skipped: 4, Unnecessary Skips: 0\ndone (passed successfully)', status: 'passed' },
      { output: 'Total errors: 4, Skipped: 1, Unnecessary Skips: 0', status: 'failed' },
      { output: 'done (warnings were emitted)\nHalting VM with exit status 2', status: 'failed' },
      { command: 'mix dialyzer | grep cart', output: 'lib/cart.ex:4:7:no_return', status: 'failed' },
    ],
  },
];
