// Compiling the table's hundreds of patterns would take longer than the rest of a briefing. So a pattern is run only
// on text that holds its cues: the runs of plain characters that every match must have.

const ESCAPE_OR_CLASS = /\\(?:[pPu]\{[^}]*\}|u\w{4}|x\w\w|k<\w+>|.)|\[(?:\\.|[^\\\]\n])*\]/g;
const INNERMOST_GROUP = /\([^()\n]*\)/g;
const OPTIONAL_OR_SPECIAL = /.(?:[?*]|\{[\d,]+\})|[\^$.+?]/g;
/** Stands for anything that is not plain. */
const GAP = '\t';
const RUN = /[^\t]{2,}/g;

/** The cues of each pattern. They are found for all at once, which is many times faster. */
export function cuesOf(patterns: RegExp[]): string[][] {
  let sources = patterns.map(({ source, ignoreCase }) => (ignoreCase ? '' : source)).join('\n');
  sources = sources.replace(ESCAPE_OR_CLASS, GAP);
  for (let before = ''; before !== sources; sources = sources.replace(INNERMOST_GROUP, GAP)) before = sources;
  const plain = sources.replace(OPTIONAL_OR_SPECIAL, GAP).split('\n');
  return plain.map((source) => (source.includes('|') ? [] : (source.match(RUN) ?? [])));
}

export function holdsAll(text: string, cues: string[]): boolean {
  // Not an iterator: this runs thousands of times before V8 would optimise one away.
  for (let index = 0; index < cues.length; index++) if (!text.includes(cues[index] ?? '')) return false;
  return true;
}
