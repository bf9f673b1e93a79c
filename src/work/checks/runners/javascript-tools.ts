import type { Runner } from './row.ts';

const TSC_TALLY = /^Found [1-9]\d* errors? in (?:\d+ files\.|the same file, .*|\S+:\d+)$/;
const TSC_ERRORS = [/^\S+\(\d+,\d+\): error TS\d+: /, /^\S+:\d+:\d+ - error TS\d+: /, /^error TS\d+: /];

export const JAVASCRIPT_TOOLS: Runner[] = [
  {
    tool: 'tsc',
    kind: 'lint',
    command: /^(?:vue-tsc|tsc|tsgo)(?: .*)? --noEmit/,
    failed: [TSC_TALLY],
    complaints: TSC_ERRORS,
    step: true,
    source: 'run',
    examples: [
      { output: "l/a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.", status: 'failed' },
      {
        output:
          "l/a.ts:1:7 - error TS2322: Type 'string' is not assignable to type 'number'.\n\nFound 1 error in l/a.ts:1",
        status: 'failed',
        verdict: 'Found 1 error in l/a.ts:1',
      },
    ],
  },
  {
    tool: 'tsc',
    kind: 'build',
    command: /^(?:vue-tsc|tsc|tsgo)(?!.* --noEmit)(?: |$)/,
    ifNamed: { failed: [TSC_TALLY, ...TSC_ERRORS] },
    step: true,
    source: 'run',
    examples: [
      {
        command: 'tsc -b',
        output: "l/a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.",
        status: 'failed',
      },
    ],
  },
  {
    tool: 'eslint',
    kind: 'lint',
    command: /^(?:eslint|next lint)(?: |$)/,
    failed: [/^✖ \d+ problems? \([1-9]\d* errors?, /, /^ESLint found too many warnings/],
    passed: [/^✖ \d+ problems? \(0 errors, /, /^✔ No ESLint warnings or errors/],
    complaints: [/^\d+:\d+ +error {2}\S/],
    source: 'run',
    examples: [
      {
        output:
          "  2:1  error    Unexpected 'debugger' statement           no-debugger\n\n✖ 2 problems (1 error, 1 warning)",
        status: 'failed',
        verdict: '✖ 2 problems (1 error, 1 warning)',
      },
      { output: '✖ 1 problem (0 errors, 1 warning)', status: 'passed' },
      {
        output: '✖ 1 problem (0 errors, 1 warning)\nESLint found too many warnings (maximum: 0).',
        status: 'failed',
        verdict: 'ESLint found too many warnings (maximum: 0).',
      },
    ],
  },
  {
    tool: 'biome',
    kind: 'lint',
    command: /^biome (?:check|lint|ci)(?: |$)/,
    passed: [/^Checked [1-9]\d* files? in \d+\S+ (?:No fixes|Fixed)/],
    empty: [/^Checked 0 files in /],
    complaints: [/^× Some (?:errors|warnings) were emitted while /],
    ifNamed: { failed: [/^Found [1-9]\d* errors?\.$/] },
    source: 'run',
    examples: [
      { output: 'Checked 36 files in 69ms. Fixed 1 file.', status: 'passed' },
      {
        output: 'Checked 1 file in 11ms. No fixes applied.\nFound 2 errors.\nFound 1 warning.',
        status: 'failed',
        verdict: 'Found 2 errors.',
      },
      {
        output:
          'Checked 1 file in 11ms. No fixes applied.\nFound 2 errors.\nFound 1 warning.\ncheck ━━━━━━━━\n\n  × Some errors were emitted while running checks.',
        status: 'failed',
        verdict: 'Found 2 errors.',
      },
    ],
  },
  {
    tool: 'oxlint',
    kind: 'lint',
    command: /^oxlint(?: |$)/,
    failed: [/^Found \d+ warnings? and [1-9]\d* errors?\.$/],
    passed: [/^Found \d+ warnings? and 0 errors\.$/],
    source: 'run',
    examples: [
      {
        output: 'Found 0 warnings and 0 errors.\nFinished in 30ms on 1 file with 96 rules using 2 threads.',
        status: 'passed',
        verdict: 'Found 0 warnings and 0 errors.',
      },
      { output: 'Found 0 warnings and 5 errors.', status: 'failed' },
    ],
  },
  {
    tool: 'prettier',
    kind: 'lint',
    command: /^prettier(?: .*)? (?:--check|-c)(?: |$)/,
    failed: [/Code style issues found in .*Prettier/],
    passed: [/^All matched files use Prettier code style!/],
    source: 'run',
    examples: [
      {
        output: 'Checking formatting...\nAll matched files use Prettier code style!',
        status: 'passed',
        verdict: 'All matched files use Prettier code style!',
      },
      {
        output: '[warn] l/b.js\n[warn] Code style issues found in the above file. Run Prettier with --write to fix.',
        status: 'failed',
        verdict: '[warn] Code style issues found in the above file. Run Prettier with --write to fix.',
      },
    ],
  },
  {
    tool: 'deno lint',
    kind: 'lint',
    command: /^deno lint(?: |$)/,
    ifNamed: { failed: [/^Found [1-9]\d* problems?/], passed: [/^Checked [1-9]\d* files?$/] },
    source: 'run',
    examples: [
      {
        command: 'deno lint',
        output: 'Found 3 problems\nChecked 1 file',
        status: 'failed',
        verdict: 'Found 3 problems',
      },
    ],
  },
  {
    tool: 'vite',
    kind: 'build',
    command: /^vite build/,
    failed: [/^[✗x] Build failed in \d/, /^error during build:$/],
    passed: [/^✓ built in \d/],
    source: 'run',
    examples: [
      { output: '✓ 4 modules transformed.\n✓ built in 111ms', status: 'passed', verdict: '✓ built in 111ms' },
      {
        output: '✓ 4 modules transformed.\n✗ Build failed in 55ms\nerror during build:',
        status: 'failed',
        verdict: '✗ Build failed in 55ms',
      },
    ],
  },
  {
    tool: 'next',
    kind: 'build',
    command: /^next build/,
    // "Compiled successfully" comes before the type check and the pages, so only the closing legend is a pass.
    failed: [
      /^Failed to compile\.$/,
      /^> Build error occurred/,
      /^> Build failed because of /,
      /^Next\.js build worker exited with code/,
    ],
    passed: [/^[○ƒ●λ] +\((?:Static|Dynamic|SSG|Server)\) /],
    source: 'docs',
    examples: [
      {
        output: ' ✓ Compiled successfully\n○  (Static)  prerendered as static content',
        status: 'passed',
        verdict: '○  (Static)  prerendered as static content',
      },
      {
        output: ' ✓ Compiled successfully\n   Linting and checking validity of types ...\nFailed to compile.',
        status: 'failed',
        verdict: 'Failed to compile.',
      },
    ],
  },
  {
    tool: 'esbuild',
    kind: 'build',
    command: /^esbuild /,
    complaints: [/^[✘X] \[ERROR\] Could not resolve /],
    ifNamed: { failed: [/^[1-9]\d* errors?$/], passed: [/^(?:⚡ )?Done in \d+ms$/] },
    step: true,
    source: 'run',
    examples: [
      {
        command: 'esbuild a.js',
        output: '  o.js  40b \n\n⚡ Done in 2ms',
        status: 'passed',
        verdict: '⚡ Done in 2ms',
      },
      { output: '✘ [ERROR] Could not resolve "./no.js"', status: 'failed' },
    ],
  },
  {
    tool: 'webpack',
    kind: 'build',
    command: /^webpack(?! serve)(?: |$)/,
    failed: [/^webpack .*compiled with [1-9]\d* errors?/],
    passed: [/^webpack .*compiled (?:successfully|with \d+ warnings?)/],
    source: 'run',
    examples: [
      { output: 'webpack 5.114.3 compiled successfully in 392 ms', status: 'passed' },
      { output: 'webpack 5.114.3 compiled with 1 error in 444 ms', status: 'failed' },
    ],
  },
  {
    tool: 'tsup',
    kind: 'build',
    command: /^tsup(?: |$)/,
    failed: [/^(?:ESM|CJS|IIFE|DTS) Build (?:failed|error)$/],
    passed: [/^(?:ESM|CJS|IIFE|DTS) \S+ Build success in \d/],
    inParts: true,
    step: true,
    source: 'docs',
    examples: [
      { output: 'ESM ⚡️ Build success in 12ms', status: 'passed' },
      { output: 'ESM ⚡️ Build success in 12ms\nDTS Build error', status: 'failed', verdict: 'DTS Build error' },
    ],
  },
  {
    tool: 'turbo',
    kind: 'build',
    failed: [/^Failed: +\S+#\S/, /^ERROR +run failed: /],
    passed: [/^Tasks: +([1-9]\d*) successful, \1 total$/],
    launcher: true,
    source: 'run',
    examples: [
      {
        command: 'turbo run build',
        output: ' Tasks:    1 successful, 1 total\nCached:    0 cached, 1 total',
        status: 'passed',
        verdict: 'Tasks:    1 successful, 1 total',
      },
      {
        command: 'turbo run test',
        output: ' Tasks:    0 successful, 1 total\nFailed:    a#test\n ERROR  run failed: command  exited (1)',
        status: 'failed',
        verdict: 'Failed:    a#test',
      },
    ],
  },
  {
    tool: 'npm',
    kind: 'build',
    failed: [/^npm (?:error|ERR!) Lifecycle script /, /^npm (?:error|ERR!) (?:code|command failed|Test failed)/],
    launcher: true,
    source: 'run',
    examples: [
      {
        command: 'npm test -w a',
        output: 'npm error Lifecycle script `test` failed with error:\nnpm error code 1',
        status: 'failed',
        verdict: 'npm error Lifecycle script `test` failed with error:',
      },
    ],
  },
  {
    tool: 'pnpm',
    kind: 'build',
    failed: [/^\[?ELIFECYCLE\]?\s+(?:Command|Test) failed/, /^(?:Error: |\[)?ERR_PNPM_RECURSIVE_\w*FAIL/],
    launcher: true,
    source: 'run',
    examples: [
      {
        command: 'pnpm lint',
        output: '$ exit 1\n[ELIFECYCLE] Command failed with exit code 1.',
        status: 'failed',
        verdict: '[ELIFECYCLE] Command failed with exit code 1.',
      },
      { command: 'pnpm -r test', output: 'Error: ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL', status: 'failed' },
    ],
  },
  {
    tool: 'node',
    kind: 'build',
    // Its last words after an uncaught error.
    failed: [/^Node\.js v\d+\.\d+\.\d+$/],
    launcher: true,
    source: 'run',
    examples: [{ command: 'npm test', output: 'Error: off by one\n\nNode.js v20.20.2', status: 'failed' }],
  },
  {
    tool: 'yarn',
    kind: 'build',
    failed: [/^error Command failed with exit code \d/],
    launcher: true,
    source: 'run',
    examples: [
      {
        command: 'yarn lint',
        output: '$ exit 1\nerror Command failed with exit code 1.',
        status: 'failed',
        verdict: 'error Command failed with exit code 1.',
      },
    ],
  },
  {
    tool: 'bun',
    kind: 'build',
    failed: [/^error: script "[^"]+" exited with code \d/],
    launcher: true,
    source: 'run',
    examples: [
      {
        command: 'bun run lint',
        output: '$ exit 1\nerror: script "lint" exited with code 1',
        status: 'failed',
        verdict: 'error: script "lint" exited with code 1',
      },
    ],
  },
];
