import * as z from 'zod/mini';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { lostSecret } from '../../core/model/export.ts';
import { redact } from '../../core/secrets/redact.ts';
import { printable } from '../../core/text/text.ts';
import { receivedWords } from '../../core/words/received.ts';
import { command } from '../../session/command/command.ts';
import { all, argument, flag, OUTPUT, project, SOURCES, session, text } from '../../session/command/fields.ts';
import type { Context } from '../../session/context.ts';
import { type Hole, rebuild } from '../../work/files/rebuild.ts';
import { renderEdits } from './edits-text.ts';
import { renderRecovery } from './every-file-text.ts';
import { evidenceOf } from './one-file.ts';
import { oneFileWords } from './one-file-words.ts';
import { everyFileWords, recoverWords } from './words.ts';

/** It writes secrets to disk and has no `mcp`, on purpose. */
export default command({
  words: recoverWords,
  examples: [
    'tsuzuki recover src/cart.js',
    'tsuzuki recover cart.js --no-redact > cart.recovered.js',
    'tsuzuki recover --every-file --out ../recovered',
  ],
  input: z.object({
    file: argument(text('file')),
    everyFile: flag(),
    out: text('dir'),
    session,
    project,
    all,
    ...SOURCES,
    ...OUTPUT,
  }),
  quoting: 'exact',
  async run({ file, everyFile, out, session }, context) {
    if (file !== undefined && !everyFile && out === undefined) return oneFile(context, file, session);
    if (file !== undefined || !everyFile || !out)
      throw new TsuzukiError(EXIT.wrongCall, everyFileWords[context.view.lang].usage);
    const { recoverEveryFile } = await import('./every-file.ts');
    return context.clean(await recoverEveryFile(context, { session, out }));
  },
  text: (found, view) => ('content' in found ? found.content : renderRecovery(found, view)),
  json: async (found) => ('content' in found ? (await import('./json.ts')).recoveredJson(found) : found),
  exitCode: (found) => ('content' in found || found.files.some(({ saved }) => saved) ? EXIT.done : EXIT.notFound),
});

/** A file's last known content, exactly. Doubts about it go to stderr. */
async function oneFile(
  context: Context,
  file: string,
  session: string | undefined,
): Promise<{ path: string; content: string; holes: Hole[]; redacted: boolean }> {
  const { host, settings, view, warn } = context;
  const { say } = view;
  const { path, isExact, evidence, sources } = await evidenceOf(context, file, session);
  const { content: exact, holes } = rebuild(evidence);
  if (exact === undefined) {
    const offer = renderEdits(context.clean(evidence), view);
    throw new TsuzukiError(EXIT.notFound, { ...say.problems.noBase(path), hint: offer });
  }

  const content = host.terminal('out') && !settings.json ? printable(exact) : exact;
  const redacted = settings.redact === true && redact(content) !== content;
  if (!isExact) warn(oneFileWords[view.lang].recoveredOther(path));
  for (const { cause, ref } of holes) warn(`${oneFileWords[view.lang].holes[cause]}${ref && ` [${ref}]`}`);
  const isLost = sources.some((source) => lostSecret(source, exact));
  if (isLost) warn(receivedWords[view.lang].notExact);
  else if (redacted) warn(oneFileWords[view.lang].wasRedacted);
  if (content !== exact) warn(oneFileWords[view.lang].wasMadePrintable);
  return { path, content, holes, redacted: redacted || isLost };
}
