import type { Runner } from './row.ts';

export const DOTNET: Runner[] = [
  {
    // Four printers: VSTest's short and long forms, the terminal logger, and Microsoft.Testing.Platform.
    tool: 'dotnet test',
    kind: 'test',
    command: /^dotnet test\b(?!.* --list-tests)/,
    failed: [
      /^Failed! +- Failed: +\d+, Passed: /,
      /^Test Run (?:Failed|Aborted)\.$/,
      /^Test summary: total: \d+, failed: [1-9]/,
      /^Test run summary: Failed!/,
    ],
    passed: [
      /^Passed! +- Failed: +0, Passed: /,
      /^Test Run Successful\.$/,
      /^Test summary: total: \d+, failed: 0, succeeded: [1-9]/,
      /^Test run summary: Passed!/,
    ],
    empty: [
      /^Skipped! +- Failed: +0, Passed: +0, /,
      /^No test (?:matches the given testcase filter|is available in) /,
      /^Test summary: total: \d+, failed: 0, succeeded: 0, /,
      /^Test run summary: Zero tests ran/,
    ],
    complaints: [/^\[xUnit\.net [\d:.]+\] .* \[FAIL\]$/],
    inParts: true,
    source: 'docs',
    examples: [
      {
        output:
          'Passed!  - Failed:     0, Passed:     7, Skipped:     0, Total:     7, Duration: 41 ms - Shop.Tests.dll (net8.0)',
        status: 'passed',
      },
      {
        output:
          'Failed!  - Failed:     1, Passed:     6, Skipped:     0, Total:     7, Duration: 41 ms - Shop.Tests.dll (net8.0)',
        status: 'failed',
      },
      { output: 'Test Run Successful.\nTotal tests: 7', status: 'passed' },
      { output: 'Test Run Failed.\nTotal tests: 7', status: 'failed' },
      { output: 'Test summary: total: 7, failed: 0, succeeded: 6, skipped: 1, duration: 1.2s', status: 'passed' },
      { output: 'Test summary: total: 7, failed: 1, succeeded: 6, skipped: 0, duration: 1.2s', status: 'failed' },
      { output: 'Test run summary: Passed!\n  total: 7\n  failed: 0', status: 'passed' },
      { output: 'Test run summary: Failed!\n  total: 7\n  failed: 1', status: 'failed' },
      {
        output: 'No test matches the given testcase filter `Refund` in /home/dev/shop/Shop.Tests.dll',
        status: 'unclear',
      },
    ],
  },
  {
    tool: 'dotnet build',
    kind: 'build',
    command: /^(?:dotnet (?:build|publish|pack|msbuild)|msbuild)(?: |$)/,
    failed: [/^Build FAILED\.$/, /^Build failed with \d+ error\(s\)/, /^[1-9]\d* Error\(s\)$/],
    passed: [/^Build succeeded\.$/, /^Build succeeded (?:with \d+ warning\(s\) )?in [\d.,]+s$/],
    complaints: [/^\S.*\.(?:cs|fs|vb|razor|cshtml|xaml)\(\d+,\d+\): error [A-Z]+\d+: /],
    ifNamed: { passed: [/^0 Error\(s\)$/] },
    step: true,
    source: 'run',
    examples: [
      { output: 'Build succeeded.\n    1 Warning(s)\n    0 Error(s)', status: 'passed' },
      { output: 'Build FAILED.\n    0 Warning(s)\n    1 Error(s)', status: 'failed' },
      { output: 'Build succeeded in 3.4s', status: 'passed' },
      { output: 'Build failed with 1 error(s) in 3.3s', status: 'failed' },
      { command: 'dotnet build | tail -3', output: '    0 Error(s)\n\nTime Elapsed 00:00:10.48', status: 'passed' },
      {
        output: "/home/dev/shop/Cart.cs(1,24): error CS0103: The name 'y' does not exist in the current context",
        status: 'failed',
      },
    ],
  },
  {
    tool: 'dotnet format',
    kind: 'lint',
    command: /^dotnet format .*--verify-no-changes\b/,
    complaints: [/^\S.*\(\d+,\d+\): error (?:WHITESPACE|ENDOFLINE|FINALNEWLINE|CHARSET|IMPORTS): /],
    source: 'run',
    examples: [
      {
        output: "/home/dev/shop/Cart.cs(1,22): error WHITESPACE: Fix whitespace formatting. Insert '\\s'.",
        status: 'failed',
      },
    ],
  },
];
