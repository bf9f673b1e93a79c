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
    source: 'run',
    examples: [
      { output: '[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS', status: 'passed' },
      { output: '[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0\n[INFO] BUILD FAILURE', status: 'failed' },
      {
        output:
          '[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.121 s <<< FAILURE! - in CartTest',
        status: 'failed',
      },
      { command: 'mvn test | tail -5', output: '[INFO] BUILD SUCCESS\n[INFO] Total time:  11.924 s', status: 'passed' },
    ],
  },
  {
    tool: 'maven',
    kind: 'lint',
    command: /^mvn[wd]? (?:.* )?(?:checkstyle|spotless|spotbugs|pmd|ktlint|detekt):check\b/,
    ifNamed: MAVEN,
    source: 'docs',
    examples: [
      { command: 'mvn spotless:check', output: '[INFO] BUILD SUCCESS', status: 'passed' },
      { command: 'mvn checkstyle:check', output: '[INFO] BUILD FAILURE', status: 'failed' },
    ],
  },
  {
    tool: 'maven',
    kind: 'build',
    command: /^mvn[wd]? (?:.* )?(?:compile|test-compile|package|install)(?: |$)/,
    failed: MAVEN.failed,
    complaints: [/^\[ERROR\] \S+\.(?:java|kt):\[\d+,\d+\] /],
    ifNamed: { passed: MAVEN.passed },
    step: true,
    source: 'run',
    examples: [
      { command: 'mvn package -DskipTests', output: '[INFO] BUILD SUCCESS', status: 'passed' },
      { output: '[INFO] BUILD FAILURE', status: 'failed' },
      {
        command: 'mvn -q compile | tail -1',
        output: '[ERROR] [Help 1] http://cwiki.apache.org/confluence/display/MAVEN/MojoFailureException',
        status: 'failed',
      },
      { output: '[ERROR] /home/dev/shop/src/main/java/Cart.java:[1,36] cannot find symbol', status: 'failed' },
    ],
  },
  {
    tool: 'gradle',
    kind: 'test',
    // `-x test` leaves the task out, and `testClasses` only compiles.
    command:
      /^gradlew?\b.*(?<! -x| --exclude-task) (?:[\w:-]*:)?(?:test|check|(?!compile|assemble)[a-z]\w*Tests?)(?: |$)/,
    failed: [/^\d+ tests? completed, [1-9]\d* failed/, /^> There were failing tests\. /],
    ifNamed: { passed: GRADLE.passed },
    source: 'run',
    examples: [
      { output: 'CartTest > rounds FAILED\n2 tests completed, 1 failed\nBUILD FAILED in 10s', status: 'failed' },
      { command: './gradlew test --tests CartTest.adds', output: 'BUILD SUCCESSFUL in 5s', status: 'passed' },
      { command: './gradlew :app:testDebugUnitTest | tail -2', output: 'BUILD FAILED in 10s', status: 'failed' },
    ],
  },
  {
    tool: 'gradle',
    kind: 'lint',
    command: /^gradlew?\b.*(?<! -x| --exclude-task) (?:[\w:-]*:)?(?:lint|detekt|checkstyle|ktlintCheck|spotlessCheck)/,
    failed: [/^Execution failed for task '(?::[\w-]+)*:(?:lint|detekt|checkstyle|ktlint|spotless)\w*'\.$/],
    ifNamed: GRADLE,
    source: 'docs',
    examples: [
      { command: './gradlew ktlintCheck', output: 'BUILD SUCCESSFUL in 5s', status: 'passed' },
      { output: "Execution failed for task ':app:ktlintMainSourceSetCheck'.\nBUILD FAILED in 10s", status: 'failed' },
      { command: './gradlew :app:lintDebug', output: 'BUILD FAILED in 10s', status: 'failed' },
    ],
  },
  {
    tool: 'gradle',
    kind: 'build',
    command: /^gradlew? (?:.* )?(?:[\w:-]*:)?(?:build|jar|bootJar|classes|testClasses|(?:assemble|compile)\w*)(?: |$)/,
    failed: GRADLE.failed,
    ifNamed: { passed: GRADLE.passed },
    step: true,
    source: 'run',
    examples: [
      {
        command: 'gradle assemble',
        output: 'BUILD SUCCESSFUL in 5s\n3 actionable tasks: 1 executed, 2 up-to-date',
        status: 'passed',
      },
      { command: './gradlew build -x test', output: 'BUILD SUCCESSFUL in 5s', status: 'passed' },
      { output: 'FAILURE: Build failed with an exception.\nBUILD FAILED in 10s', status: 'failed' },
    ],
  },
  {
    tool: 'junit',
    kind: 'test',
    command: /^java .*(?:junit-platform-console|ConsoleLauncher|JUnitCore)/,
    failed: [/^\[ +[1-9]\d* (?:tests|containers) failed +\]$/, /^Tests run: \d+, {2}Failures: [1-9]\d*$/],
    passed: [/^\[ +[1-9]\d* tests successful +\]$/, /^OK \([1-9]\d* tests?\)$/],
    empty: [/^\[ +0 tests found +\]$/, /^OK \(0 tests\)$/],
    source: 'run',
    examples: [
      { output: '[         1 tests successful      ]\n[         0 tests failed          ]', status: 'passed' },
      { output: '[         1 tests successful      ]\n[         1 tests failed          ]', status: 'failed' },
      { output: 'OK (0 tests)', status: 'unclear' },
      { output: 'FAILURES!!!\nTests run: 2,  Failures: 1', status: 'failed' },
    ],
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
    source: 'docs',
    examples: [
      { output: '[info] Tests: succeeded 4, failed 0, canceled 0, ignored 0, pending 0', status: 'passed' },
      { output: '[info] Tests: succeeded 3, failed 1, canceled 0, ignored 0, pending 0', status: 'failed' },
      { output: '[info] Passed: Total 4, Failed 0, Errors 0, Passed 4', status: 'passed' },
      { output: '[error] Failed: Total 4, Failed 1, Errors 0, Passed 3', status: 'failed' },
    ],
  },
  {
    tool: 'sbt',
    kind: 'build',
    command: /^sbtn? (?:.*[ "'/;])?(?:compile|package|assembly)(?:[ "';]|$)/,
    failed: SBT.failed,
    ifNamed: { passed: SBT.passed },
    step: true,
    source: 'docs',
    examples: [
      {
        command: 'sbt compile',
        output: '[success] Total time: 4 s, completed Jan 6, 2025, 9:10:23 AM',
        status: 'passed',
      },
      { output: '[error] Total time: 2 s, completed Jan 6, 2025, 9:10:23 AM', status: 'failed' },
    ],
  },
  {
    tool: 'javac',
    kind: 'build',
    command: /^javac (?!--?version)/,
    complaints: [/^\S+\.java:\d+: error: /],
    ifNamed: { failed: [/^[1-9]\d* errors?$/] },
    step: true,
    source: 'run',
    examples: [
      { output: 'src/main/java/Cart.java:1: error: cannot find symbol', status: 'failed' },
      { command: 'javac Cart.java | tail -1', output: '1 error', status: 'failed' },
    ],
  },
  {
    tool: 'kotlinc',
    kind: 'build',
    command: /^kotlinc (?!-version)/,
    complaints: [/^\S+\.kts?:\d+:\d+: error: /, /^e: \S+\.kts?:(?:\d+:\d+ | \(\d+, \d+\))/],
    step: true,
    source: 'docs',
    examples: [
      { output: "src/Cart.kt:3:12: error: unresolved reference 'y'.", status: 'failed' },
      { output: "e: file:///home/dev/shop/src/Cart.kt:3:12 Unresolved reference 'y'.", status: 'failed' },
    ],
  },
  {
    tool: 'ktlint',
    kind: 'lint',
    command: /^ktlint(?: (?!--version)|$)/,
    failed: [/^Summary error count \(descending\) by rule:$/],
    complaints: [/^\S+\.kts?:\d+:\d+:? .* \(standard:[a-z-]+\)$/],
    source: 'docs',
    examples: [
      { output: 'src/Cart.kt:3:12: Unnecessary semicolon (standard:no-semi)', status: 'failed' },
      { output: 'Summary error count (descending) by rule:\n  standard:no-semi: 1', status: 'failed' },
    ],
  },
  {
    tool: 'detekt',
    kind: 'lint',
    command: /^detekt(?:-cli)?(?: (?!--version)|$)/,
    failed: [/^(?:> )?(?:Analysis|Build) failed with [1-9]\d* weighted issues?\b/],
    ifNamed: { failed: [/^Analysis failed with [1-9]\d* issues?\.$/] },
    source: 'docs',
    examples: [{ output: '> Analysis failed with 2 weighted issues.', status: 'failed' }],
  },
  {
    tool: 'checkstyle',
    kind: 'lint',
    command: /^(?:checkstyle |java .*-jar \S*checkstyle)/,
    // No line says that it passed: `Audit done.` closes a failure too, and the count goes to standard error.
    failed: [/^Checkstyle ends with [1-9]\d* errors\.$/],
    source: 'run',
    examples: [{ output: 'Audit done.\nCheckstyle ends with 9 errors.', status: 'failed' }],
  },
];
