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
  },
  {
    // Laravel's `artisan test` prints the same. The count of assertions tells the tally from Jest's.
    tool: 'pest',
    kind: 'test',
    command: /^(?:php \S*)?(?:pest|artisan test)(?: (?!--version)|$)/,
    failed: [/^Tests: +(?:\d+ [a-z]+, )*[1-9]\d* failed(?:, \d+ [a-z]+)* \(\d+ assertions?\)$/],
    passed: [/^Tests: +(?:\d+ [a-z]+, )*[1-9]\d* passed \(\d+ assertions?\)$/],
  },
  {
    tool: 'phpstan',
    kind: 'lint',
    command: /^(?:php \S*)?phpstan(?:\.phar)?(?: (?!--version|clear)|$)/,
    failed: [/^\[ERROR\] Found [1-9]\d* errors?$/],
    passed: [/^\[OK\] No errors$/],
  },
  {
    tool: 'psalm',
    kind: 'lint',
    command: /^(?:php \S*)?psalm(?:\.phar)?(?: (?!--version|--init)|$)/,
    complaints: [/^ERROR: [A-Z]\w+ - \S+\.php:\d+:\d+ - /],
    ifNamed: { failed: [/^[1-9]\d* errors? found$/], passed: [/^No errors found!$/] },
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
  },
  {
    tool: 'php -l',
    kind: 'lint',
    command: /^php -l /,
    failed: [/^Errors parsing \S.*\.php$/],
    passed: [/^No syntax errors detected in \S/],
  },
];
