import { cutPoint } from '../secrets/cuts.ts';
import { printable } from './text.ts';

/** A verdict stands near the end and a first error near the start, so the middle of a long output is not read. */
const HEAD_CHARS = 16_000;
const TAIL_CHARS = 48_000;
const LINE_CHARS = 1000;

/** Letters or digits of any script, as opposed to rules and boxes. */
const HAS_WORDS = /[A-Za-z\d\xc0-\u1fff\u3041-\ud7ff]/;
const CLIENT_NOTE = /^(?:Shell cwd was reset|\(Bash completed with no output\)|<\/?[\w-]+>$)/;
/** GitHub Actions stamps each line with seven decimals, and `gh` puts the job and the step before that. */
const CI_STAMP = /^(?:[^\t]*\t[^\t]*\t)?\ufeff?\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z ?/;
const TIMESTAMP = /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d| [AP]M)?\]? /;
/** What a wrapper puts before each line of the tool that it runs. */
const PREFIXES = [
  /^\d+[→\t]/, // a file read with line numbers
  /^[a-z][\w.-]* +\| /, // docker compose
  /^#\d+ \d+\.\d+ /, // docker build
  /^[@a-z][\w@./-]*[: ][\w:-]{0,30}(?:test|lint|build|check|e2e)[\w:-]{0,30}: /, // turbo, pnpm -r
  /^[@\w][\w@./-]* \| /, // moon, foreman
  /^\[[\w@:./ -]{1,60}\] +(?:\| )?/, // mise, concurrently, act
  TIMESTAMP,
];
const MAX_PREFIXES = 3;
const PREFIX = new RegExp(PREFIXES.map(({ source }) => source).join('|'));

/** The lines of an output that hold words, without colour or notes of the client's. */
export function linesOf(output: string): string[] {
  return printable(endsOf(output))
    .split('\n')
    .filter((line) => HAS_WORDS.test(line) && !CLIENT_NOTE.test(line))
    .map((line) => line.slice(0, cutPoint(line, LINE_CHARS)));
}

export function isFromCi(line: string): boolean {
  return line.includes('Z') && CI_STAMP.test(line);
}

export function withoutTimestamp(line: string): string {
  return line.replace(CI_STAMP, '').replace(TIMESTAMP, '');
}

/** What looks like a wrapper's prefix may be the tool's own, so a line is tried whole, then with one less each time. */
export function formsOf(line: string): string[] {
  const forms = [line];
  for (let rest = line; forms.length <= MAX_PREFIXES && PREFIX.test(rest); forms.push(rest))
    rest = rest.replace(PREFIX, '').trimStart();
  return forms;
}

/** A line as it is quoted: without the rules around it. */
export function tidy(line: string): string {
  return line.replace(/^[\s=-]+|(?<![\s=])[\s=]+$/g, '');
}

function endsOf(output: string): string {
  if (output.length <= HEAD_CHARS + TAIL_CHARS) return output;
  // Half a line could pass for a whole one: "10 failed" would become "0 failed".
  const head = output.slice(0, HEAD_CHARS);
  const tail = output.slice(cutPoint(output, output.length - TAIL_CHARS));
  return `${head.slice(0, head.lastIndexOf('\n') + 1 || undefined)}\n${tail.slice(tail.indexOf('\n') + 1)}`;
}
