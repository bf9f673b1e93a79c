import type { Runner } from './row.ts';

export const PHP: Runner[] = [
  {
    tool: 'phpunit',
    kind: 'test',
    command: /^(?:php \S*)?(?:phpunit|paratest)(?: (?!--version)|$)/,
    failed: [/^Tests: \d+, Assertions: \d+, (?:Errors|Failures): [1-9]/],
    // The long form is also printed when tests were only skipped, risky or deprecated.
    passed: [/^OK \(\d+ tests?, \d+ assertions?\)$/, /^Tests: \d+, Assertions: \d+, [A-Z][\w ,:]+\.$/],
    empty: [/^No tests executed!$/, /^Tests: (\d+), Assertions: 0, Skipped: \1\.$/],
    source: 'run',
    examples: [
      { output: 'OK (1 test, 1 assertion)', status: 'passed' },
      {
        output: 'OK, but incomplete, skipped, or risky tests!\nTests: 2, Assertions: 1, Skipped: 1.',
        status: 'passed',
      },
      { output: 'FAILURES!\nTests: 1, Assertions: 1, Failures: 1.', status: 'failed' },
      { output: 'ERRORS!\nTests: 4, Assertions: 2, Errors: 1, Failures: 1, Skipped: 1.', status: 'failed' },
      { output: 'Tests: 1, Assertions: 0, Skipped: 1.', status: 'unclear' },
      { output: 'No tests executed!', status: 'unclear' },
    ],
  },
  {
    // Laravel's `artisan test` prints the same. The count of assertions tells the tally from Jest's.
    tool: 'pest',
    kind: 'test',
    command: /^(?:php \S*)?(?:pest|artisan test)(?: (?!--version)|$)/,
    failed: [/^Tests: +(?:\d+ [a-z]+, )*[1-9]\d* failed(?:, \d+ [a-z]+)* \(\d+ assertions?\)$/],
    passed: [/^Tests: +(?:\d+ [a-z]+, )*[1-9]\d* passed \(\d+ assertions?\)$/],
    source: 'docs',
    examples: [
      { output: '  Tests:    1 skipped, 6 passed (11 assertions)\n  Duration: 0.31s', status: 'passed' },
      { output: '  Tests:    2 failed, 5 passed (11 assertions)\n  Duration: 0.31s', status: 'failed' },
    ],
  },
  {
    tool: 'phpstan',
    kind: 'lint',
    command: /^(?:php \S*)?phpstan(?:\.phar)?(?: (?!--version|clear)|$)/,
    failed: [/^\[ERROR\] Found [1-9]\d* errors?$/],
    passed: [/^\[OK\] No errors$/],
    source: 'docs',
    examples: [
      { output: ' [OK] No errors', status: 'passed' },
      { output: ' [ERROR] Found 2 errors', status: 'failed' },
    ],
  },
  {
    tool: 'psalm',
    kind: 'lint',
    command: /^(?:php \S*)?psalm(?:\.phar)?(?: (?!--version|--init)|$)/,
    complaints: [/^ERROR: [A-Z]\w+ - \S+\.php:\d+:\d+ - /],
    ifNamed: { failed: [/^[1-9]\d* errors? found$/], passed: [/^No errors found!$/] },
    source: 'docs',
    examples: [
      { command: 'vendor/bin/psalm', output: '       No errors found!', status: 'passed' },
      { command: 'vendor/bin/psalm', output: '2 errors found', status: 'failed' },
      { output: 'ERROR: UndefinedVariable - src/Cart.php:4:12 - Cannot find referenced variable $y', status: 'failed' },
    ],
  },
  {
    tool: 'phpcs',
    kind: 'lint',
    command: /^(?:php \S*)?phpcs(?:\.phar)?(?: (?!--version|-i$)|$)/,
    // Whether warnings alone fail it is a setting, so they are left to the exit status.
    failed: [
      /^FOUND [1-9]\d* ERRORS? (?:AND \d+ WARNINGS? )?AFFECTING \d/,
      /^A TOTAL OF [1-9]\d* ERRORS? AND \d+ WARN/,
    ],
    source: 'run',
    examples: [
      { output: 'FOUND 1 ERROR AFFECTING 1 LINE', status: 'failed' },
      { output: 'A TOTAL OF 1 ERROR AND 0 WARNINGS WERE FOUND IN 1 FILE', status: 'failed' },
    ],
  },
  {
    tool: 'php -l',
    kind: 'lint',
    command: /^php -l /,
    failed: [/^Errors parsing \S.*\.php$/],
    passed: [/^No syntax errors detected in \S/],
    source: 'run',
    examples: [
      { output: 'No syntax errors detected in src/Cart.php', status: 'passed' },
      { output: 'Errors parsing src/Tax.php\nNo syntax errors detected in src/Cart.php', status: 'failed' },
    ],
  },
];
