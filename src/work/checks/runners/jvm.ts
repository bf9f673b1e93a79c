import type { Runner } from './row.ts';

// Maven, Gradle and sbt close every task with the same words, so only the command tells a test from a build.
// Their success counts only for a named task, as `clean` or a list of dependencies ends in it too.
const MAVEN = {
  failed: [/^\[INFO\] BUILD FAILURE$/, /^\[ERROR\] Failed to execute goal /, /^\[ERROR\] \[Help 1\] http\S+\/MAVEN\//],
  passed: [/^\[INFO\] BUILD SUCCESS$/],
};
const GRADLE = {
  failed: [/^BUILD FAILED in \d/, /^FAILURE: Build (?:failed with an exception|completed with \d+ failures)\.$/],
  passed: [/^BUILD SUCCESSFUL in \d/],
};
const SBT = { failed: [/^\[error\] (?:Total|elapsed) time: \d/], passed: [/^\[success\] (?:Total|elapsed) time: \d/] };

export const JVM: Runner[] = [
  {
    tool: 'maven',
    kind: 'test',
    command:
      /^mvn[wd]?(?!.* -D(?:skipTests|maven\.test\.skip)(?:=true)?(?: |$)).* (?:test|verify|integration-test)(?: |$)/,
    failed: [
      /^(?:\[[A-Z]+\] )?Tests run: \d+, (?!Failures: 0, Errors: 0,)Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/,
    ],
    passed: [/^(?:\[[A-Z]+\] )?Tests run: \d+, Failures: 0, Errors: 0, Skipped: \d+(?:, Flakes: \d+)?$/],
    empty: [/^(?:\[[A-Z]+\] )?Tests run: (\d+), Failures: 0, Errors: 0, Skipped: \1$/],
    // The tally of one class, which a second try may overturn.
    complaints: [/^(?:\[ERROR\] )?Tests run: \d+, .* <<< (?:FAILURE|ERROR)!/],
    ifNamed: MAVEN,
    inParts: true,
  },
  {
    tool: 'maven',
    kind: 'lint',
    command: /^mvn[wd]? (?:.* )?(?:checkstyle|spotless|spotbugs|pmd|ktlint|detekt):check\b/,
    ifNamed: MAVEN,
  },
  {
    tool: 'maven',
    kind: 'build',
    command: /^mvn[wd]? (?:.* )?(?:compile|test-compile|package|install)(?: |$)/,
    failed: MAVEN.failed,
    complaints: [/^\[ERROR\] \S+\.(?:java|kt):\[\d+,\d+\] /],
    ifNamed: { passed: MAVEN.passed },
    step: true,
  },
  {
    tool: 'gradle',
    kind: 'test',
    // `-x test` leaves the task out, and `testClasses` only compiles.
    command:
      /^gradlew?\b.*(?<! -x| --exclude-task) (?:[\w:-]*:)?(?:test|check|(?!compile|assemble)[a-z]\w*Tests?)(?: |$)/,
    failed: [/^\d+ tests? completed, [1-9]\d* failed/, /^> There were failing tests\. /],
    ifNamed: { passed: GRADLE.passed },
  },
  {
    tool: 'gradle',
    kind: 'lint',
    command: /^gradlew?\b.*(?<! -x| --exclude-task) (?:[\w:-]*:)?(?:lint|detekt|checkstyle|ktlintCheck|spotlessCheck)/,
    failed: [/^Execution failed for task '(?::[\w-]+)*:(?:lint|detekt|checkstyle|ktlint|spotless)\w*'\.$/],
    ifNamed: GRADLE,
  },
  {
    tool: 'gradle',
    kind: 'build',
    command: /^gradlew? (?:.* )?(?:[\w:-]*:)?(?:build|jar|bootJar|classes|testClasses|(?:assemble|compile)\w*)(?: |$)/,
    failed: GRADLE.failed,
    ifNamed: { passed: GRADLE.passed },
    step: true,
  },
  {
    tool: 'junit',
    kind: 'test',
    command: /^java .*(?:junit-platform-console|ConsoleLauncher|JUnitCore)/,
    failed: [/^\[ +[1-9]\d* (?:tests|containers) failed +\]$/, /^Tests run: \d+, {2}Failures: [1-9]\d*$/],
    passed: [/^\[ +[1-9]\d* tests successful +\]$/, /^OK \([1-9]\d* tests?\)$/],
    empty: [/^\[ +0 tests found +\]$/, /^OK \(0 tests\)$/],
  },
  {
    tool: 'sbt',
    kind: 'test',
    command: /^sbtn? (?:.*[ "'/;])?test(?:Only|Quick|Full)?(?:[ "';]|$)/,
    failed: [
      /^(?:\[info\] )?Tests: succeeded \d+, failed [1-9]/,
      /^(?:\[info\] )?\*\*\* \d+ (?:TESTS? FAILED|SUITES? ABORTED) \*\*\*$/,
      /^\[error\] (?:Failed|Error): Total \d+, Failed \d+, /,
      /^\[error\] .*sbt\.TestsFailedException/,
    ],
    passed: [/^(?:\[info\] )?Tests: succeeded [1-9]\d*, failed 0, /, /^\[info\] Passed: Total [1-9]\d*, Failed 0, /],
    empty: [/^(?:\[info\] )?Tests: succeeded 0, failed 0, /],
    ifNamed: SBT,
  },
  {
    tool: 'sbt',
    kind: 'build',
    command: /^sbtn? (?:.*[ "'/;])?(?:compile|package|assembly)(?:[ "';]|$)/,
    failed: SBT.failed,
    ifNamed: { passed: SBT.passed },
    step: true,
  },
  {
    tool: 'javac',
    kind: 'build',
    command: /^javac (?!--?version)/,
    complaints: [/^\S+\.java:\d+: error: /],
    ifNamed: { failed: [/^[1-9]\d* errors?$/] },
    step: true,
  },
  {
    tool: 'kotlinc',
    kind: 'build',
    command: /^kotlinc (?!-version)/,
    complaints: [/^\S+\.kts?:\d+:\d+: error: /, /^e: \S+\.kts?:(?:\d+:\d+ | \(\d+, \d+\))/],
    step: true,
  },
  {
    tool: 'ktlint',
    kind: 'lint',
    command: /^ktlint(?: (?!--version)|$)/,
    failed: [/^Summary error count \(descending\) by rule:$/],
    complaints: [/^\S+\.kts?:\d+:\d+:? .* \(standard:[a-z-]+\)$/],
  },
  {
    tool: 'detekt',
    kind: 'lint',
    command: /^detekt(?:-cli)?(?: (?!--version)|$)/,
    failed: [/^(?:> )?(?:Analysis|Build) failed with [1-9]\d* weighted issues?\b/],
    ifNamed: { failed: [/^Analysis failed with [1-9]\d* issues?\.$/] },
  },
  {
    tool: 'checkstyle',
    kind: 'lint',
    command: /^(?:checkstyle |java .*-jar \S*checkstyle)/,
    // No line says that it passed: `Audit done.` closes a failure too, and the count goes to standard error.
    failed: [/^Checkstyle ends with [1-9]\d* errors\.$/],
  },
];
