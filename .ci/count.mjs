// Adds up vitest's JSON reports.
import { existsSync, readFileSync } from 'node:fs';

let passed = 0;
let failed = 0;
for (const path of process.argv.slice(2)) {
  // A suite that could not start leaves no report.
  if (!existsSync(path)) {
    failed++;
    continue;
  }
  for (const { status, assertionResults } of JSON.parse(readFileSync(path, 'utf8')).testResults) {
    const count = (wanted) => assertionResults.filter((result) => result.status === wanted).length;
    passed += count('passed');
    // A file that fails to load or to set up has no failed test of its own.
    failed += count('failed') || Number(status === 'failed');
  }
}
console.log(`${passed} passed, ${failed} failed`);
