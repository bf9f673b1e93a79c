// shapes/README.md explains the notation.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RUNNERS } from '../../../src/work/checks/runners/index.ts';
import { UNKNOWN_OTHERS, UNKNOWN_TESTS } from '../../../src/work/checks/runners/unknown.ts';
import { evidenceIn } from '../../../src/work/checks/verdicts/evidence.ts';
import { toolIn } from '../../../src/work/checks/verdicts/starts.ts';

const ROWS = [...RUNNERS, ...UNKNOWN_TESTS, ...UNKNOWN_OTHERS];
const FOLDER = new URL('shapes/', import.meta.url);
const BLOCKS = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.txt'))
  .flatMap((name) =>
    readFileSync(new URL(name, FOLDER), 'utf8')
      .trim()
      .split(/\r?\n\r?\n/),
  )
  .map((block) => {
    const [heading, ...lines] = block.split(/\r?\n/);
    return [heading.slice(2), lines.map((line) => /^(\S+) (.*)$/.exec(line).slice(1))];
  });
const nameOf = ({ tool, kind }) => `${tool} (${kind})`;
const textsOf = (shape) => spellings(shape.replaceAll('…', ''));
/** With larger counts. `collect2`, `[Help 1]` and the start of `1..2` are no counts. */
const widened = (line) => line.replace(/(?<!\d|collect)[1-9](?!\d|\] http|\.\.\d)/g, '$&05');
const isOpenEnded = (shape) => shape.endsWith('…');

/** Texts that use every choice of a shape at least once. `«a|b»` is either text, and `«a»` is optional. */
function spellings(shape) {
  const parts = shape.split(/«(.*?)»/s).map((part, index) => {
    if (index % 2 === 0) return [part];
    return part.includes('|') ? part.split('|') : ['', part];
  });
  const length = Math.max(...parts.map((choices) => choices.length));
  return Array.from({ length }, (_, turn) => parts.map((choices) => choices[turn % choices.length]).join(''));
}

test('every row has its shapes', () => {
  expect(BLOCKS.map(([name]) => name).sort()).toEqual(ROWS.map(nameOf).sort());
});

test.each(BLOCKS)('%s', (name, shapes) => {
  const row = ROWS.find((candidate) => nameOf(candidate) === name);
  const table = [row];
  const meaningOf = (line, named = table) => {
    const [evidence] = evidenceIn([line], table, named);
    if (!evidence) return 'other';
    if (!evidence.tallied) return 'complaint';
    return evidence.status === 'unclear' ? 'empty' : evidence.status;
  };
  const wrong = [];
  const hold = (text, found, expected) => found === expected || wrong.push(`${text} is ${found}, not ${expected}`);

  for (const [word, shape] of shapes) {
    const texts = textsOf(shape);
    if (word === 'starts' || word === 'idle') {
      for (const text of texts) hold(text, toolIn(text)?.rows.includes(row) ? 'starts' : 'idle', word);
      for (const text of [`echo ${texts[0]}`, ...(word === 'idle' || isOpenEnded(shape) ? [] : [`${texts[0]}x`])])
        hold(text, row.command.test(text), false);
      continue;
    }
    const meaning = word.replace('?', '');
    for (const text of texts) {
      for (const line of [text, widened(text)]) hold(line, meaningOf(line), meaning);
      hold(`unnamed, ${text}`, meaningOf(text, []), word === meaning ? meaning : 'other');
      const spoiled = [shape.startsWith('…') ? [] : `it said ${text}`, isOpenEnded(shape) ? [] : `${text} x`].flat();
      for (const line of spoiled) hold(line, meaningOf(line), 'other');
    }
  }
  expect(wrong).toEqual([]);

  const { command, failed, passed, empty, complaints, ifNamed } = row;
  const patterns = [command, failed, passed, empty, complaints, ifNamed?.failed, ifNamed?.passed].flat();
  const all = shapes.flatMap(([, shape]) => textsOf(shape));
  expect(patterns.filter((pattern) => pattern && !all.some((text) => pattern.test(text)))).toEqual([]);
});
