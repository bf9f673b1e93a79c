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
  },
  {
    tool: 'dotnet format',
    kind: 'lint',
    command: /^dotnet format .*--verify-no-changes\b/,
    complaints: [/^\S.*\(\d+,\d+\): error (?:WHITESPACE|ENDOFLINE|FINALNEWLINE|CHARSET|IMPORTS): /],
  },
];
