import { describe, expect, test } from 'vitest';
import { RUNNERS } from '../../../src/work/checks/runners/index.ts';
import { UNKNOWN_OTHERS, UNKNOWN_TESTS } from '../../../src/work/checks/runners/unknown.ts';
import { checksOf } from '../../../src/work/checks/verdict.ts';
import { cuesOf, holdsAll } from '../../../src/work/checks/verdicts/cue.ts';

const ROWS = [...RUNNERS, ...UNKNOWN_TESTS, ...UNKNOWN_OTHERS];
const patternsOf = ({ command, failed, passed, empty, complaints, ifNamed }) =>
  [command, failed, passed, empty, complaints, ifNamed?.failed, ifNamed?.passed].flat().filter(Boolean);
const eachLine = (output, change) => output.split('\n').map(change).join('\n');
const DISGUISES = {
  'as printed': (output) => output,
  'in colour, with CRLF': (output) => eachLine(output, (line) => `\x1b[32m${line}\x1b[0m\r`),
  'behind docker compose': (output) => eachLine(output, (line) => `app-1  | ${line}`),
  'behind turbo': (output) => eachLine(output, (line) => `@shop/api:test: ${line}`),
};

describe.each(ROWS.map((row) => [`${row.tool} (${row.kind})`, row]))('%s', (_, row) => {
  test('the whole table gives each example its verdict', () => {
    expect(row.examples).not.toEqual([]);
    for (const { command = './dev ci', output, status, verdict } of row.examples) {
      for (const [disguise, change] of Object.entries(DISGUISES)) {
        const checks = checksOf(command, change(output), false);
        const about = `${disguise}: ${command}\n${output}\n${JSON.stringify(checks)}`;
        const isOwn = ({ tool, kind }) =>
          row.launcher || row.tool === 'unknown' || (tool === row.tool && kind === row.kind);
        const own = checks.find(isOwn);
        expect(own?.status, about).toBe(status);
        if (verdict !== undefined && disguise === 'as printed')
          expect(verdict, about).toContain(own.verdict || undefined);
        if (status !== 'failed')
          expect(
            checks.map((check) => check.status),
            about,
          ).not.toContain('failed');
      }
    }
  });

  test('a saved copy of an example is no run', () => {
    for (const { output } of row.examples) expect(checksOf('tail -50 ci.log', output, false)).toEqual([]);
  });

  test('its patterns keep no state, hold their cues, and match no long line of noise', () => {
    const lines = row.examples.flatMap(({ command = '', output }) => [
      command,
      ...output.split('\n').map((line) => line.trim()),
    ]);
    for (const pattern of patternsOf(row)) {
      const [cues] = cuesOf([pattern]);
      expect(pattern.global || pattern.sticky).toBe(false);
      for (const line of lines.filter((text) => pattern.test(text)))
        expect(holdsAll(line, cues), `${pattern}: ${line}`).toBe(true);
      for (const unit of ['1', ' ', 'a', '=', '1 a, ', 'a:1:'])
        expect(unit.repeat(1000).slice(0, 1000)).not.toMatch(pattern);
    }
  });
});

test.each([
  [/^\p{Letter}+ passed$/u, 'é passed'],
  [/^\u2714 passed \x41ll$/, '✔ passed All'],
  [/^(?<count>\d+) of \k<count> passed$/, '3 of 3 passed'],
  [/^[\]ab]c tests? (?:all (?:of them )?)?passed{1,2}$/, ']c test passed'],
  [/^passed|^failed/, 'failed'],
  [/^passed/i, 'PASSED'],
])('a new row may use %s: its cues do not rule out %j', (pattern, line) => {
  expect([pattern.test(line), holdsAll(line, cuesOf([pattern])[0])]).toEqual([true, true]);
});
