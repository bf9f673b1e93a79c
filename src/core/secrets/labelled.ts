// Values that a name gives away. `names.ts` knows the names, and each file of `ties/` one way to tie a value to them.
import { NAME_CUE, type Name, namesIn } from './names.ts';
import { inOriginal, withoutMargins } from './readings.ts';
import { type Rule, type Span, spanOf } from './rule.ts';
import { assignedTo } from './ties/assignments.ts';
import { POSITION_CUE, passedByPosition, passedWith } from './ties/calls.ts';
import { inKubernetesSecrets, listedUnder } from './ties/collections.ts';
import { inPairs, SECRET_MARKER } from './ties/pairs.ts';
import { inInserts, inTables } from './ties/tables.ts';
import type { Value } from './value.ts';

function besideNames(text: string): Value[] {
  const names = namesIn(text);
  return [...following(text, names), ...inTables(text, names)];
}

function following(text: string, names: Name[]): Value[] {
  const values: Value[] = [];
  let done = 0;
  for (const name of names) {
    if (name.to < done) continue;
    for (const value of [...assignedTo(text, name), ...listedUnder(text, name), ...passedWith(text, name)]) {
      values.push(value);
      done = Math.max(done, value.end());
    }
  }
  return values;
}

function inFileLines(...finders: ((text: string) => Value[])[]): Rule['find'] {
  return (text): Span[] => {
    const lines = withoutMargins(text);
    return inOriginal(lines, finders.flatMap((find) => find(lines.text)).map(spanOf));
  };
}

export const LABELLED: Rule[] = [
  {
    name: "a value that is tied to a secret's name",
    cue: NAME_CUE,
    find: inFileLines(besideNames, inPairs, inInserts, inKubernetesSecrets),
  },
  { name: 'a record that is marked as secret', cue: SECRET_MARKER, find: inFileLines(inPairs) },
  {
    name: 'an argument that is always a secret',
    cue: POSITION_CUE,
    find: (text) => passedByPosition(text).map(spanOf),
  },
];
