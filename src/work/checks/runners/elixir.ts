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
  },
  {
    tool: 'mix format',
    kind: 'lint',
    command: /^mix format .*--check-formatted\b/,
    failed: [/^\*\* \(Mix\) mix format failed due to --check-formatted\.$/],
  },
  {
    tool: 'credo',
    kind: 'lint',
    command: /^mix credo(?: (?!explain|gen\.)|$)/,
    failed: [/^\d+ mods\/funs, found [1-9]/],
    passed: [/^\d+ mods\/funs, found no issues/],
    complaints: [/^┃ \[[CDFRW]\] [↑↗→↘↓] /],
  },
  {
    tool: 'dialyzer',
    kind: 'lint',
    command: /^(?:mix |rebar3 )?dialyzer(?: |$)(?!.*--(?:build_)?plt$)/,
    // The total includes the errors that the ignore file skips.
    failed: [/^Total errors: (\d+), Skipped: (?!\1\b)\d/, /^done \(warnings were emitted\)$/],
    passed: [/^Total errors: (\d+), Skipped: \1\b/, /^done \(passed successfully\)$/],
    ifNamed: { failed: [/^\S+\.ex:\d+(?::\d+)?:[a-z_]+(?: |$)/] },
  },
];
