import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import * as z from 'zod/mini';
import { EXIT } from '../../../core/errors.ts';
import { type CheckFinding, type Flaw, MemoryError } from '../../../core/model/memory.ts';
import { fold } from '../../../core/text/fold.ts';
import { command } from '../../../session/command/command.ts';
import { OUTPUT, project, SOURCES } from '../../../session/command/fields.ts';
import type { Context } from '../../../session/context.ts';
import { anchorTracer } from '../anchors.ts';
import { renderCheck } from '../lineage-text.ts';
import { noteFiles, readNote } from '../notes.ts';
import type { NoteLink } from '../store/document.ts';
import { nameOfFile } from '../store/store.ts';
import { checkWords } from '../words/check.ts';

const ERRORS: Flaw[] = ['dead', 'ghost', 'stale'];

export default command({
  words: checkWords,
  examples: ['tsuzuki check'],
  input: z.object({ project, ...SOURCES, ...OUTPUT }),
  async run(_, context) {
    const findings = await findFlaws(context);
    // Scripts match the line of counts, so `elsewhere` joins it only when there is one.
    const counts: Partial<Record<Flaw, number>> = { dead: 0, orphan: 0, missing: 0, ghost: 0, stale: 0 };
    for (const { kind } of findings) counts[kind] = (counts[kind] ?? 0) + 1;
    return { findings, counts };
  },
  text: ({ findings, counts }, view) => renderCheck(findings, counts, view),
  onScreen: ({ findings }, { lang }, screen) =>
    findings.length === 0 ? screen.lines(checkWords[lang].allWell) : undefined,
  json: async (report) => (await import('../json.ts')).memoryJson(report),
  exitCode: ({ counts }) => (ERRORS.some((kind) => counts[kind]) ? EXIT.errorsFound : EXIT.done),
});

async function findFlaws(context: Context): Promise<CheckFinding[]> {
  const { own, indexed, searched } = noteFiles(context);
  if (own.length + indexed.length === 0) throw new MemoryError({ type: 'no_memory', path: searched.join(', ') });
  const notes = new Map([...indexed, ...own].map((path) => [path, readNote(path)]));
  const index = indexed
    .filter((path) => nameOfFile(basename(path)) === 'memory')
    .sort((a, b) => a.length - b.length)[0];

  const byPath = new Map([...notes.keys()].reverse().map((path) => [fold(path), path]));
  const byName = new Map<string, string[]>();
  for (const [path, { fields }] of notes) {
    for (const name of [basename(path), ...(fields.name ? [String(fields.name)] : [])].map(nameOfFile))
      byName.set(name, [...(byName.get(name) ?? []), path]);
  }

  /** The note that a link leads to, true for something else that exists, or undefined. */
  const follow = (from: string, { target, isWiki }: NoteLink): string | true | undefined => {
    if (isWiki) {
      const named = byName.get(nameOfFile(basename(target))) ?? [];
      return named.find((path) => dirname(path) === dirname(from)) ?? named[0];
    }
    if (/^(?:[a-z][\w+.-]+:|#|\/\/|$)/i.test(target)) return true;
    const written = target.replace(/[#?].*$/, '').replaceAll('\\', '/');
    const spellings = [written, unescapeUrl(written)].flatMap((path) => [path, `${path}.md`]);
    const note = spellings.map((spelling) => byPath.get(fold(resolve(dirname(from), spelling)))).find(Boolean);
    const places = [dirname(from), ...(from === index ? [] : [context.project.directory])];
    return (
      note ?? (places.some((place) => spellings.some((spelling) => existsSync(resolve(place, spelling)))) || undefined)
    );
  };

  const findings: CheckFinding[] = [];
  const trace = anchorTracer(context);
  const linked = new Set<unknown>();
  const listed = new Set<unknown>();
  for (const [file, { links, anchors }] of notes) {
    for (const link of links) {
      const target = follow(file, link);
      if (!target)
        findings.push({ kind: file === index ? 'ghost' : 'dead', file, line: link.line, detail: link.target });
      if (target !== file) linked.add(target);
      if (file === index) listed.add(target);
    }
    for (const anchor of anchors) {
      const moment = await trace(anchor);
      if ('why' in moment)
        findings.push({ kind: moment.kind, file, line: anchor.line, detail: `${anchor.text}: ${moment.why}` });
    }
  }
  // The store needs no index: `memory list` is one.
  for (const file of indexed.filter((path) => path !== index)) {
    if (!linked.has(file)) findings.push({ kind: 'orphan', file, line: 1, detail: '' });
    if (!listed.has(file)) findings.push({ kind: 'missing', file, line: 1, detail: '' });
  }
  return findings;
}
