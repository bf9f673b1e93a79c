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
  },
  {
    tool: 'tsc',
    kind: 'build',
    command: /^(?:vue-tsc|tsc|tsgo)(?!.* --noEmit)(?: |$)/,
    ifNamed: { failed: [TSC_TALLY, ...TSC_ERRORS] },
    step: true,
  },
  {
    tool: 'eslint',
    kind: 'lint',
    command: /^(?:eslint|next lint)(?: |$)/,
    failed: [/^✖ \d+ problems? \([1-9]\d* errors?, /, /^ESLint found too many warnings/],
    passed: [/^✖ \d+ problems? \(0 errors, /, /^✔ No ESLint warnings or errors/],
    complaints: [/^\d+:\d+ +error {2}\S/],
  },
  {
    tool: 'biome',
    kind: 'lint',
    command: /^biome (?:check|lint|ci)(?: |$)/,
    passed: [/^Checked [1-9]\d* files? in \d+\S+ (?:No fixes|Fixed)/],
    empty: [/^Checked 0 files in /],
    complaints: [/^× Some (?:errors|warnings) were emitted while /],
    ifNamed: { failed: [/^Found [1-9]\d* errors?\.$/] },
  },
  {
    tool: 'oxlint',
    kind: 'lint',
    command: /^oxlint(?: |$)/,
    failed: [/^Found \d+ warnings? and [1-9]\d* errors?\.$/],
    passed: [/^Found \d+ warnings? and 0 errors\.$/],
  },
  {
    tool: 'prettier',
    kind: 'lint',
    command: /^prettier(?: .*)? (?:--check|-c)(?: |$)/,
    failed: [/Code style issues found in .*Prettier/],
    passed: [/^All matched files use Prettier code style!/],
  },
  {
    tool: 'deno lint',
    kind: 'lint',
    command: /^deno lint(?: |$)/,
    ifNamed: { failed: [/^Found [1-9]\d* problems?/], passed: [/^Checked [1-9]\d* files?$/] },
  },
  {
    tool: 'vite',
    kind: 'build',
    command: /^vite build/,
    failed: [/^[✗x] Build failed in \d/, /^error during build:$/],
    passed: [/^✓ built in \d/],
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
  },
  {
    tool: 'esbuild',
    kind: 'build',
    command: /^esbuild /,
    complaints: [/^[✘X] \[ERROR\] Could not resolve /],
    ifNamed: { failed: [/^[1-9]\d* errors?$/], passed: [/^(?:⚡ )?Done in \d+ms$/] },
    step: true,
  },
  {
    tool: 'webpack',
    kind: 'build',
    command: /^webpack(?! serve)(?: |$)/,
    failed: [/^webpack .*compiled with [1-9]\d* errors?/],
    passed: [/^webpack .*compiled (?:successfully|with \d+ warnings?)/],
  },
  {
    tool: 'tsup',
    kind: 'build',
    command: /^tsup(?: |$)/,
    failed: [/^(?:ESM|CJS|IIFE|DTS) Build (?:failed|error)$/],
    passed: [/^(?:ESM|CJS|IIFE|DTS) \S+ Build success in \d/],
    inParts: true,
    step: true,
  },
  {
    tool: 'turbo',
    kind: 'build',
    failed: [/^Failed: +\S+#\S/, /^ERROR +run failed: /],
    passed: [/^Tasks: +([1-9]\d*) successful, \1 total$/],
    launcher: true,
  },
  {
    tool: 'npm',
    kind: 'build',
    failed: [/^npm (?:error|ERR!) Lifecycle script /, /^npm (?:error|ERR!) (?:code|command failed|Test failed)/],
    launcher: true,
  },
  {
    tool: 'pnpm',
    kind: 'build',
    failed: [/^\[?ELIFECYCLE\]?\s+(?:Command|Test) failed/, /^(?:Error: |\[)?ERR_PNPM_RECURSIVE_\w*FAIL/],
    launcher: true,
  },
  {
    tool: 'node',
    kind: 'build',
    // Its last words after an uncaught error.
    failed: [/^Node\.js v\d+\.\d+\.\d+$/],
    launcher: true,
  },
  {
    tool: 'yarn',
    kind: 'build',
    failed: [/^error Command failed with exit code \d/],
    launcher: true,
  },
  {
    tool: 'bun',
    kind: 'build',
    failed: [/^error: script "[^"]+" exited with code \d/],
    launcher: true,
  },
];
