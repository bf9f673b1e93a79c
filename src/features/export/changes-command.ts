import { relative } from 'node:path';
import * as z from 'zod/mini';
import { EXIT, type Problem, TsuzukiError } from '../../core/errors.ts';
import { NotChanged } from '../../core/io/together.ts';
import type { SentChanges } from '../../core/model/export.ts';
import { paragraph, serialise } from '../../core/text/markdown.ts';
import { printable } from '../../core/text/text.ts';
import type { Language } from '../../core/words/language.ts';
import type { View } from '../../core/words/view.ts';
import { chooseSession } from '../../session/choose.ts';
import { command } from '../../session/command/command.ts';
import { flag, NOTICE, project, redact, SOURCES, session } from '../../session/command/fields.ts';
import { applyPatch, hasOnlyPlainFiles } from './apply/apply.ts';
import { Misfit } from './apply/misfit.ts';
import { changesWords } from './changes-words.ts';
import { leftOutLine } from './left-out-text.ts';
import { patchIn } from './open.ts';
import { splitPatch } from './patch.ts';

interface Changes extends Pick<SentChanges, 'leftOut' | 'unnamed'> {
  files: string[];
  patch?: string;
  /** `already`: the checkout had them. */
  applied?: 'now' | 'already';
  /** The files that had their changes, when only the others were applied. */
  had?: string[];
}

export default command({
  words: changesWords,
  examples: ['tsuzuki changes --session cart.tsuzuki', 'tsuzuki changes --session cart.tsuzuki --apply'],
  input: z.object({ session, apply: flag(), project, ...SOURCES, ...NOTICE, redact }),
  async run({ apply, ...target }, context): Promise<Changes> {
    const { lang } = context.view;
    const words = changesWords[lang];
    const [{ exported, shortId }] = await chooseSession(context, target);
    if (!exported?.changes) throw new TsuzukiError(EXIT.notFound, words.none(shortId));
    const { base, leftOut, unnamed } = exported.changes;
    const patch = patchIn(exported.file, lang);
    if (!patch?.length && leftOut.length === 0) throw new TsuzukiError(EXIT.notFound, words.none(shortId));
    if (!patch?.length) return { files: [], leftOut, unnamed };
    const files = splitPatch(patch).map(({ path }) => path);
    if (!apply) return { files, patch: printable(patch.toString()), leftOut, unnamed };

    const root = context.project.repository?.checkout;
    if (!root) throw new TsuzukiError(EXIT.wrongCall, words.noRepository(context.project.directory));
    if (!hasOnlyPlainFiles(patch)) throw new TsuzukiError(EXIT.wrongCall, words.notPlain);
    const { changed, had } = await applyPatch(root, patch).catch((error: Error) => {
      throw new TsuzukiError(EXIT.wrongCall, problemOf(error, root, base, lang));
    });
    if (changed.length === 0) return { files: had, applied: 'already', leftOut, unnamed };
    return { files: changed, applied: 'now', had, leftOut, unnamed };
  },
  layout: 'verbatim',
  text({ files, patch, applied, had = [], leftOut, unnamed }, view) {
    const missing = leftOutText({ count: files.length, leftOut, unnamed }, view);
    // Git passes over text before a patch.
    if (patch !== undefined) return missing ? `${missing}\n${patch}` : patch;
    const words = changesWords[view.lang];
    if (files.length === 0) return `${words.allLeftOut}\n${missing}`;
    return listed(applied === 'now' ? words.applied : words.already, files) + listed(words.had, had) + missing;
  },
  exitCode: ({ files }) => (files.length > 0 ? EXIT.done : EXIT.notFound),
});

function listed(title: string, paths: string[]): string {
  return paths.length > 0 ? `${[title, ...paths.map((path) => printable(path))].join('\n  ')}\n` : '';
}

function leftOutText(changes: SentChanges, view: View): string {
  const line = leftOutLine(changes, view);
  return line ? serialise(paragraph(line)) : '';
}

function problemOf(error: Error, root: string, base: string | undefined, lang: Language): Problem {
  const words = changesWords[lang];
  if (error instanceof Misfit) {
    const isOtherState = ['differs', 'noBase', 'missing', 'inTheWay'].includes(error.why);
    const hint = base && isOtherState ? words.madeOn(base.slice(0, 12)) : undefined;
    return { message: words.misfit(printable(error.path), words.misfits[error.why]), hint };
  }
  if (!(error instanceof NotChanged)) return words.failed(printable(error.message.trim()));
  const named = (path: string): string => printable(relative(root, path));
  const reason = `${named(error.path)}: ${printable(error.failure?.message ?? words.changedMeanwhile)}`;
  return error.stuck.length > 0 ? words.stuck(reason, error.stuck.map(named)) : words.failed(reason);
}
