// Holds the lines of an output against rows of the table.
import type { Check } from '../../../core/model/briefing.ts';
import { formsOf } from '../../../core/text/output-lines.ts';
import type { Runner } from '../runners/row.ts';
import { cuesOf, holdsAll } from './required-text.ts';

/** What an output shows of one row's tool. */
export interface Evidence {
  row: Runner;
  status: Check['status'];
  line: string;
  /** The place of its last line. */
  at: number;
  /** False if it rests on complaints alone. */
  tallied: boolean;
  /** It has tallies that passed as well as signs of failure. */
  isMixed: boolean;
}

type Meaning = 'failed' | 'empty' | 'passed' | 'complaint';

interface Hit {
  meaning: Meaning;
  line: string;
  at: number;
  /** Its pattern's place in the table. */
  rank: number;
}

/** One pattern of a row. */
interface Rule {
  row: Runner;
  meaning: Meaning;
  pattern: RegExp;
  rank: number;
  onlyIfNamed: boolean;
  cues: string[];
  /** The longest of them, which rules out the most. */
  cue: string;
}

const rulesByTable = new Map<Runner[], Rule[]>();

/** Each line goes to the first row of `table` that knows it, and `named` rows are asked first. */
export function evidenceIn(lines: string[], table: Runner[], named: Runner[]): Evidence[] {
  const cued = rulesByLine(lines, rulesOf(table));
  const found = readLines(lines, cued, named);
  // A tool that has shown itself is as good as named: "Found 2 errors." is Biome's after "Checked 9 files".
  const shown = found.map(({ row }) => row).filter((row) => row.ifNamed && !named.includes(row));
  return shown.length > 0 ? readLines(lines, cued, [...named, ...shown]) : found;
}

/** The rules whose cues a line holds. One search of the whole text for each rule is far faster than one of each line. */
function rulesByLine(lines: string[], rules: Rule[]): Map<string, Rule[]> {
  const text = `${[...new Set(lines)].join('\n')}\n`;
  const cued = new Map<string, Rule[]>();
  rules.forEach((rule) => {
    for (let at = text.indexOf(rule.cue); at >= 0 && at < text.length; ) {
      const end = text.indexOf('\n', at);
      const line = text.slice(text.lastIndexOf('\n', at) + 1, end);
      if (holdsAll(line, rule.cues)) cued.set(line, (cued.get(line) ?? []).concat(rule));
      at = text.indexOf(rule.cue, end + 1);
    }
  });
  return cued;
}

function readLines(lines: string[], cued: Map<string, Rule[]>, named: Runner[]): Evidence[] {
  const done = new Set<Runner>();
  const turnOf = ({ row }: Rule): number => {
    if (done.has(row)) return named.length + 1;
    return named.includes(row) ? named.indexOf(row) : named.length;
  };
  const hitsByRow = new Map<Runner, Hit[]>();
  lines.forEach((whole, at) => {
    const rules = cued.get(whole)?.filter(({ row, onlyIfNamed }) => !onlyIfNamed || named.includes(row));
    if (!rules?.length) return;
    const forms = formsOf(whole);
    for (const { row, meaning, pattern, rank } of rules.sort((a, b) => turnOf(a) - turnOf(b))) {
      const line = forms.find((form) => pattern.test(form));
      if (line === undefined) continue;
      const hits = hitsByRow.get(row) ?? [];
      hits.push({ meaning, line, at, rank });
      hitsByRow.set(row, hits);
      // In `cargo build && cargo clippy` both print the same lines. Once one has passed, they are the next one's.
      if (meaning === 'passed' && handsOn(row, named)) done.add(row);
      return;
    }
  });
  return [...hitsByRow].map(([row, hits]) => weigh(row, hits)).sort((a, b) => a.at - b.at);
}

/** Whether another command of the row's own toolchain is named after it. */
function handsOn(row: Runner, named: Runner[]): boolean {
  const at = named.indexOf(row);
  const { toolchain } = row;
  return at >= 0 && toolchain !== undefined && named.slice(at + 1).some((next) => next.toolchain === toolchain);
}

function rulesOf(table: Runner[]): Rule[] {
  const known = rulesByTable.get(table);
  if (known) return known;
  const rules: Rule[] = [];
  for (const row of table) {
    const add = (meaning: Meaning, patterns: RegExp[] | undefined, onlyIfNamed = false): void =>
      patterns?.forEach((pattern) => {
        rules.push({ row, meaning, pattern, rank: rules.length, onlyIfNamed, cues: [], cue: '' });
      });
    add('failed', row.failed);
    add('failed', row.ifNamed?.failed, true);
    add('empty', row.empty);
    add('passed', row.passed);
    add('passed', row.ifNamed?.passed, true);
    add('complaint', row.complaints);
  }
  const cues = cuesOf(rules.map(({ pattern }) => pattern));
  for (const rule of rules) {
    rule.cues = cues[rule.rank] ?? [];
    // A search is slow for a text that starts with a character as common as the space.
    rule.cue = rule.cues.reduce((a, b) => (b.length > a.length ? b : a), '').trimStart();
  }
  rulesByTable.set(table, rules);
  return rules;
}

function weigh(row: Runner, hits: Hit[]): Evidence {
  const at = hits.at(-1)?.at ?? 0;
  const lastTally = hits.findLastIndex(({ meaning }) => meaning !== 'complaint');
  const best = (meaning: Meaning): Hit | undefined => mostTelling(hits.filter((hit) => hit.meaning === meaning));
  const failed = best('failed') ?? hits[lastTally + 1];
  const passed = best('passed');
  if (failed) return { row, status: 'failed', line: failed.line, at, tallied: lastTally >= 0, isMixed: !!passed };
  const empty = best('empty');
  // "0 fail" or a bare "OK" beside "Ran 0 tests" is no pass, while a count of one package is.
  const isPass = passed && (!empty || /[1-9]|cached/.test(passed.line));
  return {
    row,
    status: isPass ? 'passed' : 'unclear',
    line: (isPass ? passed : empty)?.line ?? '',
    at,
    tallied: true,
    isMixed: false,
  };
}

/** By the row's order; then the largest suite of several; then the last. */
function mostTelling(hits: Hit[]): Hit | undefined {
  const size = ({ line }: Hit): number => Number(/(?<!\d)(\d+) pass/.exec(line)?.[1] ?? 0);
  return hits.sort((a, b) => a.rank - b.rank || size(b) - size(a) || b.at - a.at)[0];
}
