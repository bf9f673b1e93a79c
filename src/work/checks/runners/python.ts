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
    source: 'run',
    examples: [
      {
        output:
          'FAILED test_bad.py::T::test_a - AssertionError: 1 != 2\n========================= 1 failed, 1 passed in 0.03s ==========================',
        status: 'failed',
        verdict: '1 failed, 1 passed in 0.03s',
      },
      {
        output: '.                                                                        [100%]\n1 passed in 0.00s',
        status: 'passed',
        verdict: '1 passed in 0.00s',
      },
      { output: '============================ 2 deselected in 0.01s =============================', status: 'unclear' },
      { output: '============================ no tests ran in 0.01s =============================', status: 'unclear' },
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
    source: 'run',
    examples: [
      { output: 'Ran 2 tests in 0.005s\n\nFAILED (failures=1)', status: 'failed', verdict: 'FAILED (failures=1)' },
      { output: 'Ran 1 test in 0.000s\n\nOK', status: 'passed', verdict: 'Ran 1 test in 0.000s' },
      { output: 'Ran 0 tests in 0.000s\n\nOK', status: 'unclear', verdict: 'Ran 0 tests in 0.000s' },
    ],
  },
  {
    tool: 'tox',
    kind: 'test',
    failed: [/^evaluation failed :\( /],
    passed: [/^congratulations :\)/],
    launcher: true,
    source: 'run',
    examples: [
      {
        command: 'tox',
        output: '  py: OK (0.61=setup[0.57]+cmd[0.04] seconds)\n  congratulations :) (0.65 seconds)',
        status: 'passed',
        verdict: 'congratulations :) (0.65 seconds)',
      },
      {
        command: 'tox',
        output: '  py: FAIL code 1 (0.12=setup[0.10]+cmd[0.03] seconds)\n  evaluation failed :( (0.17 seconds)',
        status: 'failed',
        verdict: 'evaluation failed :( (0.17 seconds)',
      },
    ],
  },
  {
    tool: 'ruff',
    kind: 'lint',
    command: /^ruff check(?: |$)/,
    failed: [/^Found \d+ errors? \(\d+ fixed, [1-9]\d* remaining\)/],
    complaints: [/^\[\*\] \d+ fixable with the `--fix` option/, /^No fixes available \(\d+ hidden fix/],
    passed: [/^All checks passed!$/, /^Found \d+ errors? \(\d+ fixed, 0 remaining\)/],
    ifNamed: { failed: [/^Found [1-9]\d* errors?\.$/] },
    source: 'run',
    examples: [
      { output: 'All checks passed!', status: 'passed' },
      { output: 'Found 1 error (1 fixed, 0 remaining).', status: 'passed' },
      {
        output: 'Found 2 errors.\n[*] 2 fixable with the `--fix` option.',
        status: 'failed',
        verdict: 'Found 2 errors.',
      },
      { command: 'ruff check', output: 'Found 2 errors.', status: 'failed' },
    ],
  },
  {
    tool: 'ruff format',
    kind: 'lint',
    command: /^ruff format(?: .*)? --(?:check|diff)/,
    failed: [/^[1-9]\d* files? would be reformatted(?:, \d+ files? already formatted)?$/],
    passed: [/^[1-9]\d* files? already formatted$/],
    source: 'run',
    examples: [
      { output: '1 file would be reformatted', status: 'failed' },
      { output: '1 file already formatted', status: 'passed' },
    ],
  },
  {
    tool: 'black',
    kind: 'lint',
    command: /^black(?: .*)? --check/,
    failed: [/^[1-9]\d* files? would (?:be reformatted|fail to reformat).*\.$/],
    passed: [/^[1-9]\d* files? would be left unchanged\.$/],
    source: 'run',
    examples: [
      {
        output: 'would reformat test_bad.py\nOh no! 💥 💔 💥\n1 file would be reformatted.',
        status: 'failed',
        verdict: '1 file would be reformatted.',
      },
      {
        output: 'All done! ✨ 🍰 ✨\n1 file would be left unchanged.',
        status: 'passed',
        verdict: '1 file would be left unchanged.',
      },
    ],
  },
  {
    tool: 'mypy',
    kind: 'lint',
    command: /^mypy(?: |$)/,
    failed: [/^Found [1-9]\d* errors? in \d+ files? \(/],
    passed: [/^Success: no issues found in \d/],
    complaints: [/^\S+\.pyi?:\d+: error: /],
    source: 'run',
    examples: [
      { output: 'Found 1 error in 1 file (checked 1 source file)', status: 'failed' },
      { output: 'Success: no issues found in 1 source file', status: 'passed' },
    ],
  },
  {
    tool: 'pyright',
    kind: 'lint',
    command: /^(?:based)?pyright(?: |$)/,
    failed: [/^[1-9]\d* errors?, \d+ warnings?, \d+ (?:informations?|notes?)$/],
    passed: [/^0 errors, \d+ warnings?, \d+ (?:informations?|notes?)$/],
    complaints: [/^\S+\.pyi?:\d+:\d+ - error: /],
    source: 'run',
    examples: [
      { output: '1 error, 0 warnings, 0 informations', status: 'failed' },
      { output: '0 errors, 0 warnings, 0 informations', status: 'passed' },
    ],
  },
  {
    tool: 'ty',
    kind: 'lint',
    command: /^ty check(?: |$)/,
    // Its pass reads like Ruff's.
    ifNamed: { failed: [/^error\[[a-z-]+\]/], passed: [/^All checks passed!$/] },
    source: 'docs',
    examples: [
      { command: 'ty check', output: 'All checks passed!', status: 'passed' },
      {
        command: 'ty check',
        output: 'error[unresolved-reference]: Name `y` used when not defined\nFound 1 diagnostic',
        status: 'failed',
      },
    ],
  },
  {
    tool: 'flake8',
    kind: 'lint',
    command: /^flake8(?: |$)/,
    // Ruff's short form is the same.
    ifNamed: { failed: [/^\S+\.py:\d+:\d+: [A-Z]+\d{3} /] },
    source: 'run',
    examples: [{ command: 'flake8', output: "test_bad.py:1:1: F401 'os' imported but unused", status: 'failed' }],
  },
  {
    tool: 'pylint',
    kind: 'lint',
    command: /^pylint(?: |$)/,
    // A lower score may still be above the project's limit, so it is the messages that fail a run.
    failed: [/^\S+\.py:\d+:\d+: [CRWEF]\d{4}: /],
    passed: [/^Your code has been rated at 10\.00\/10/],
    source: 'run',
    examples: [
      {
        output: 'test_bad.py:1:0: W0611: Unused import os (unused-import)\n\nYour code has been rated at 0.00/10',
        status: 'failed',
        verdict: 'test_bad.py:1:0: W0611: Unused import os (unused-import)',
      },
      { output: 'Your code has been rated at 10.00/10 (previous run: 0.00/10, +10.00)', status: 'passed' },
    ],
  },
];
