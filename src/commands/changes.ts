import * as z from 'zod/mini';
import { changesWords } from '../locales/commands/changes.ts';
import { EXIT, TsuzukiError } from '../model/errors.ts';
import { printable } from '../model/text.ts';
import { chooseSession } from '../sessions/choose.ts';
import { patchIn } from '../sessions/exports/open.ts';
import { applyPatch, hasOnlyPlainFiles, stateOfPatch } from '../workspace/apply.ts';
import { splitPatch } from '../workspace/patch.ts';
import { command } from './command.ts';
import { flag, NOTICE, project, redact, SOURCES, session } from './fields.ts';

interface Changes {
  files: string[];
  patch?: string;
  /** `already`: the checkout had them. */
  applied?: 'now' | 'already';
}

export default command({
  words: changesWords,
  examples: ['tsuzuki changes --session cart.tsuzuki', 'tsuzuki changes --session cart.tsuzuki --apply'],
  input: z.object({ session, apply: flag(), project, ...SOURCES, ...NOTICE, redact }),
  async run({ apply, ...target }, context): Promise<Changes> {
    const { lang } = context.view;
    const words = changesWords[lang];
    const [{ exported, shortId }] = await chooseSession(context, target);
    const patch = exported?.changes && patchIn(exported.file, lang);
    if (!exported || !patch) throw new TsuzukiError(EXIT.notFound, words.none(shortId));
    const files = splitPatch(patch).map(({ path }) => path);
    if (!apply) return { files, patch: printable(patch.toString()) };

    const root = context.project.repository?.checkout;
    if (!root) throw new TsuzukiError(EXIT.wrongCall, words.noRepository(context.project.directory));
    if (!hasOnlyPlainFiles(patch)) throw new TsuzukiError(EXIT.wrongCall, words.notPlain);
    if ((await stateOfPatch(root, patch)) === 'applied') return { files, applied: 'already' };
    const changed = await applyPatch(root, patch).catch((error: Error) => {
      throw new TsuzukiError(EXIT.wrongCall, words.failed(error.message.trim(), exported.changes?.base?.slice(0, 12)));
    });
    return { files: changed, applied: 'now' };
  },
  text({ files, patch, applied }, { lang }) {
    if (patch !== undefined) return patch;
    const words = changesWords[lang];
    return `${[applied === 'now' ? words.applied : words.already, ...files].join('\n  ')}\n`;
  },
});
