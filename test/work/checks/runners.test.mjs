// Holds the table of runners against fixtures/runners, whose README explains the notation.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checksOfEach } from '../../support/checks.mjs';
import { ROOT } from '../../support/world.mjs';

function textsIn(folder, ending) {
  const names = readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(ending));
  return names.map((name) => readFileSync(join(ROOT, folder, name), 'utf8'));
}

const ROWS = textsIn('fixtures/runners', '.json').flatMap((text) => JSON.parse(text));
const SHAPES = new Map(
  textsIn('fixtures/runners', '.txt')
    .flatMap((text) => text.trim().split(/\r?\n\r?\n/))
    .map((block) => block.split(/\r?\n/))
    .map(([heading, ...lines]) => [heading.slice(2), lines.map((line) => /^(\S+) (.*)$/.exec(line).slice(1))]),
);
const UNKNOWN_WRAPPER = './dev ci';
const STATUS = { failed: 'failed', complaint: 'failed', passed: 'passed', empty: 'unclear' };

const eachLine = (output, change) => output.split('\n').map(change).join('\n');
const DISGUISES = [
  (output) => output,
  (output) => eachLine(output, (line) => `\x1b[32m${line}\x1b[0m\r`),
  (output) => eachLine(output, (line) => `app-1  | ${line}`),
  (output) => eachLine(output, (line) => `@shop/api:test: ${line}`),
];

const nameOf = ({ tool, kind }) => `${tool} (${kind})`;
/** A row's twin goes by its own name. */
const isCommandOf = ({ tool }, command) => tool === command || tool === 'xcodebuild';
/** With larger counts. `collect2`, `[Help 1]` and the start of `1..2` are no counts. */
const widened = (line) => line.replace(/(?<!\d|collect)[1-9](?!\d|\] http|\.\.\d)/g, '$&05');

/** Texts that use every choice of a shape at least once. `«a|b»` is either text, and `«a»` is optional. */
function spellings(shape) {
  const parts = shape
    .replaceAll('…', '')
    .split(/«(.*?)»/s)
    .map((part, index) => {
      if (index % 2 === 0) return [part];
      return part.includes('|') ? part.split('|') : ['', part];
    });
  const length = Math.max(...parts.map((choices) => choices.length));
  return Array.from({ length }, (_, turn) => parts.map((choices) => choices[turn % choices.length]).join(''));
}

/** Each run has `holds`, which is given its checks. */
async function expectAll(runs) {
  const found = await checksOfEach(runs);
  const wrong = runs.flatMap(({ command, output, holds }, index) =>
    holds(found[index]) ? [] : `${command} → ${output} → ${JSON.stringify(found[index].map(summary))}`,
  );
  expect(wrong).toEqual([]);
}

const summary = ({ kind, tool, status }) => `${kind} ${tool} ${status}`;

test('every row of the table has examples and shapes', () => {
  const source = textsIn('src/work/checks/runners', '.ts').join('');
  const names = [...source.matchAll(/tool: '(.+)',\s+(?:toolchain: .+\s+)?kind: '(\w+)'/g)].map(([, tool, kind]) =>
    nameOf({ tool, kind }),
  );
  expect(ROWS.flatMap((row) => (row.examples.length > 0 ? nameOf(row) : [])).sort()).toEqual(names.sort());
  expect([...SHAPES.keys()].sort()).toEqual(names);
});

describe.each(ROWS.map((row) => [nameOf(row), row]))('%s', (name, row) => {
  // A launcher's lines and a common tally go by the name of the task that was run.
  const isNameless = row.launcher || row.tool === 'unknown';
  const ownOf = (checks) => checks.find((check) => isNameless || nameOf(check) === name);
  const shapes = SHAPES.get(name);
  const [, start] = shapes.find(([word]) => word === 'starts') ?? [];
  const naming = start && !isNameless ? spellings(start)[0] : `just ${row.kind}`;

  test('each example has its verdict, also in colour and behind a wrapper, and a saved copy is no run', () =>
    expectAll(
      row.examples.flatMap(({ command = UNKNOWN_WRAPPER, output, status, verdict }) => [
        ...DISGUISES.map((disguised, index) => ({
          command,
          output: disguised(output),
          holds: (checks) =>
            ownOf(checks)?.status === status &&
            (index > 0 || verdict === undefined || verdict.includes(ownOf(checks).verdict || undefined)) &&
            (status === 'failed' || checks.every((check) => check.status !== 'failed')),
        })),
        { command: 'tail -50 ci.log', output, holds: (checks) => checks.length === 0 },
      ]),
    ));

  function commandRuns(word, shape) {
    const texts = spellings(shape);
    const others = word === 'idle' || shape.endsWith('…') ? [] : [`${texts[0]}x`];
    const run = (starts) => (command) => ({
      command,
      output: '',
      holds: (checks) => checks.some((check) => nameOf(check) === name || isCommandOf(check, command)) === starts,
    });
    return [...texts.map(run(word === 'starts')), ...[`echo ${texts[0]}`, ...others].map(run(false))];
  }

  function lineRuns(word, shape) {
    const status = STATUS[word.replace('?', '')];
    // Far from the end, a line is not taken for the tally of an unknown tool.
    const after = row.tool === 'unknown' ? '' : '\nnoise'.repeat(30);
    const run = (command, line, expected = 'unclear') => ({
      command,
      output: line + after,
      holds: (checks) => (ownOf(checks)?.status ?? 'unclear') === expected,
    });
    // Where the command names the tool, its compiler's complaints would count as well.
    const strict = isNameless || word.endsWith('?') || word === 'other' ? naming : UNKNOWN_WRAPPER;
    return spellings(shape).flatMap((text, index) => {
      const spoiled = [shape.startsWith('…') ? [] : `it said ${text}`, shape.endsWith('…') ? [] : `${text} x`].flat();
      const unnamed = isNameless ? [] : [run(UNKNOWN_WRAPPER, text, STATUS[word])];
      if (word === 'foreign') return run(UNKNOWN_WRAPPER, text);
      if (index > 0) return run(naming, text, status);
      return [
        run(naming, text, status),
        run(naming, widened(text), status),
        ...unnamed,
        ...spoiled.map((line) => run(strict, line)),
      ];
    });
  }

  test('each shape has its meaning, and long lines of noise have none', () =>
    expectAll([
      ...shapes.flatMap(([word, shape]) => (/starts|idle/.test(word) ? commandRuns : lineRuns)(word, shape)),
      {
        command: naming,
        output: ['1', ' ', 'a', '=', '1 a, ', 'a:1:'].map((unit) => unit.repeat(1000).slice(0, 1000)).join('\n'),
        holds: (checks) => checks.every(({ status }) => status === 'unclear'),
      },
    ]));
});
