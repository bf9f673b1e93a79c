import type { Runner } from './row.ts';

export const PYTHON: Runner[] = [
  {
    tool: 'pytest',
    kind: 'test',
    command: /^(?:pytest|py\.test)(?: |$)/,
    failed: [
      /^(?:=+ )?(?:\d+ \w+, ){0,6}[1-9]\d* (?:failed|errors?)(?:, \d+ [a-z ]+){0,8} in [\d.]+s/,
      /^FAIL Required test coverage/,
    ],
    passed: [/^(?:=+ )?[1-9]\d* passed(?:, \d+ [a-z ]+){0,8} in [\d.]+s/],
    empty: [/^(?:=+ )?no tests ran in /, /^(?:=+ )?\d+ (?:deselected|skipped)(?:, \d+ \w+){0,3} in [\d.]+s/],
    complaints: [
      /^(?:FAILED|ERROR) \S+\.py(?:::| - |$)/,
      /^[^\s:]+\.py::\S+ FAILED\b/,
      /^ImportError while loading conftest/,
    ],
  },
  {
    tool: 'unittest',
    kind: 'test',
    command: /^(?:unittest|manage\.py test)(?: |$)/,
    // Its closing "OK" is too plain to name it, so the count before it stands for a pass, unless a failure follows.
    failed: [/^FAILED \((?:failures|errors|unexpected successes)=\d/],
    passed: [/^Ran [1-9]\d* tests? in [\d.]+s$/],
    empty: [/^Ran 0 tests in /],
    complaints: [/^(?:FAIL|ERROR): test\w* \([\w.]+\)/],
  },
  {
    tool: 'tox',
    kind: 'test',
    failed: [/^evaluation failed :\( /],
    passed: [/^congratulations :\)/],
    launcher: true,
  },
  {
    tool: 'ruff',
    kind: 'lint',
    command: /^ruff check(?: |$)/,
    failed: [/^Found \d+ errors? \(\d+ fixed, [1-9]\d* remaining\)/],
    complaints: [/^\[\*\] \d+ fixable with the `--fix` option/, /^No fixes available \(\d+ hidden fix/],
    passed: [/^All checks passed!$/, /^Found \d+ errors? \(\d+ fixed, 0 remaining\)/],
    ifNamed: { failed: [/^Found [1-9]\d* errors?\.$/] },
  },
  {
    tool: 'ruff format',
    kind: 'lint',
    command: /^ruff format(?: .*)? --(?:check|diff)/,
    failed: [/^[1-9]\d* files? would be reformatted(?:, \d+ files? already formatted)?$/],
    passed: [/^[1-9]\d* files? already formatted$/],
  },
  {
    tool: 'black',
    kind: 'lint',
    command: /^black(?: .*)? --check/,
    failed: [/^[1-9]\d* files? would (?:be reformatted|fail to reformat).*\.$/],
    passed: [/^[1-9]\d* files? would be left unchanged\.$/],
  },
  {
    tool: 'mypy',
    kind: 'lint',
    command: /^mypy(?: |$)/,
    failed: [/^Found [1-9]\d* errors? in \d+ files? \(/],
    passed: [/^Success: no issues found in \d/],
    complaints: [/^\S+\.pyi?:\d+: error: /],
  },
  {
    tool: 'pyright',
    kind: 'lint',
    command: /^(?:based)?pyright(?: |$)/,
    failed: [/^[1-9]\d* errors?, \d+ warnings?, \d+ (?:informations?|notes?)$/],
    passed: [/^0 errors, \d+ warnings?, \d+ (?:informations?|notes?)$/],
    complaints: [/^\S+\.pyi?:\d+:\d+ - error: /],
  },
  {
    tool: 'ty',
    kind: 'lint',
    command: /^ty check(?: |$)/,
    // Its pass reads like Ruff's.
    ifNamed: { failed: [/^error\[[a-z-]+\]/], passed: [/^All checks passed!$/] },
  },
  {
    tool: 'flake8',
    kind: 'lint',
    command: /^flake8(?: |$)/,
    // Ruff's short form is the same.
    ifNamed: { failed: [/^\S+\.py:\d+:\d+: [A-Z]+\d{3} /] },
  },
  {
    tool: 'pylint',
    kind: 'lint',
    command: /^pylint(?: |$)/,
    // A lower score may still be above the project's limit, so it is the messages that fail a run.
    failed: [/^\S+\.py:\d+:\d+: [CRWEF]\d{4}: /],
    passed: [/^Your code has been rated at 10\.00\/10/],
  },
];
