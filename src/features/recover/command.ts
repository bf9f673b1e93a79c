import * as z from 'zod/mini';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { printable } from '../../core/text/text.ts';
import { command } from '../../session/command/command.ts';
import { all, argument, flag, OUTPUT, project, SOURCES, session, text } from '../../session/command/fields.ts';
import { renderRecovery } from './every-file-text.ts';
import { recoverOneFile } from './one-file.ts';
import { oneFileWords } from './one-file-words.ts';
import { everyFileWords, recoverWords } from './words.ts';

/** It writes secrets to disk and has no `mcp`, on purpose. */
export default command({
  words: recoverWords,
  examples: [
    'tsuzuki recover src/cart.js',
    'tsuzuki recover src/cart.js --out cart.recovered.js',
    'tsuzuki recover --every-file --out ../recovered',
  ],
  input: z.object({
    file: argument(text('file')),
    everyFile: flag(),
    out: text('path'),
    session,
    project,
    all,
    ...SOURCES,
    ...OUTPUT,
  }),
  quoting: 'exact',
  async run({ file, everyFile, out, session }, context) {
    if (file !== undefined && !everyFile && out !== '') return recoverOneFile(context, { file, session, out });
    if (file !== undefined || !everyFile || !out)
      throw new TsuzukiError(EXIT.wrongCall, everyFileWords[context.view.lang].usage);
    const { recoverEveryFile } = await import('./every-file.ts');
    return context.clean(await recoverEveryFile(context, { session, out }));
  },
  layout: 'verbatim',
  text(found, view) {
    if (!('content' in found)) return renderRecovery(found, view);
    return found.saved ? `${oneFileWords[view.lang].saved(printable(found.saved))}\n` : found.content;
  },
  onScreen: (found, view, screen) =>
    'content' in found ? undefined : screen.markdown(renderRecovery(found, view), { fencesAreCommands: true }),
  json: async (found) => ('content' in found ? (await import('./json.ts')).recoveredJson(found) : found),
  exitCode: (found) => ('content' in found || found.files.some(({ saved }) => saved) ? EXIT.done : EXIT.notFound),
});
