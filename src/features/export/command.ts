import { lstatSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { tsuzukiHome } from '../../core/config/load.ts';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { ifPresent } from '../../core/io/files.ts';
import { writeSafely } from '../../core/io/write.ts';
import { EXPORT_ENDING } from '../../core/model/export.ts';
import type { Session } from '../../core/model/session.ts';
import { command } from '../../session/command/command.ts';
import { flag, NOTICE, query, redact, SCOPE, session, text } from '../../session/command/fields.ts';
import { type Context, shellWord } from '../../session/context.ts';
import { withCaller } from '../../session/find.ts';
import { checkoutOf } from '../../session/project.ts';
import { chooseTarget, timeLine } from '../search/index.ts';
import { buildExport } from './build.ts';
import { sendableChanges } from './changes.ts';
import type { Uncommitted } from './patch.ts';
import { type ExportSummary, renderExport } from './text.ts';
import { exportWords } from './words.ts';

export default command({
  words: exportWords,
  examples: ['tsuzuki export', 'tsuzuki export --session 4d5611e5 --with-changes --out ../cart.tsuzuki'],
  input: z.object({ out: text('file'), withChanges: flag(), session, query, ...SCOPE, ...NOTICE, redact }),
  async run({ out, withChanges, ...target }, context): Promise<ExportSummary> {
    const words = exportWords[context.view.lang];
    // An agent that is asked to hand its work over means its own session, unless it names another.
    const own = target.query === undefined ? context.client.callers.find(({ id }) => id)?.id : undefined;
    const [chosen, { unanswered = [], evidence }] = await chooseTarget(withCallerUnlessExcluded(context), {
      ...target,
      session: target.session ?? own,
    });
    if (evidence?.time) context.warn(timeLine(evidence.time, context.view));
    if (chosen.gone) throw new TsuzukiError(EXIT.notFound, words.gone(chosen.shortId));
    const path = out === undefined ? defaultPath(context, chosen) : resolve(context.host.cwd, out);
    if (ifPresent(() => lstatSync(path))) throw new TsuzukiError(EXIT.wrongCall, words.exists(path));

    // Turning redaction off in the settings is for one's own screen. This file leaves the machine.
    const redacts = target.redact !== false;
    const offered = withChanges ? await changesOf(context, chosen, redacts) : undefined;
    const { bytes, facts, changes, ...built } = await buildExport(context, chosen, { redacts, changes: offered });
    // The tsuzuki home may itself lie in a repository, such as one of dotfiles.
    if (out === undefined) writeSafely(join(dirname(path), '.gitignore'), '*\n', { isPrivate: true });
    writeSafely(path, bytes, { isPrivate: true });
    if (unanswered.length > 0) context.warn(words.lacksUnanswered(unanswered.map(({ shortId }) => shortId).join(', ')));
    return {
      path,
      handle: shellWord(path),
      bytes: bytes.length,
      redacted: redacts,
      ...built,
      title: facts.session.title ?? facts.requests.find(({ from, mark }) => !from && mark !== 'doubtful')?.text ?? '',
      requests: facts.requests.length,
      agents: facts.agents.length,
      hasPlan: facts.plan !== undefined,
      changes: changes && {
        base: changes.base,
        files: changes.files.map((file) => file.path),
        leftOut: changes.leftOut,
      },
    };
  },
  layout: 'markdown',
  text: renderExport,
  json: ({ handle: _handle, title: _title, ...summary }) => summary,
});

/** An earlier export stays as it is, since a session that continued it reads it again. */
function defaultPath({ host }: Context, { shortId }: Session): string {
  const stem = join(tsuzukiHome(host), 'exports', shortId.replace(/[^\w-]/g, '_'));
  for (let number = 1; ; number++) {
    const path = `${stem}${number > 1 ? `-${number}` : ''}${EXPORT_ENDING}`;
    if (!ifPresent(() => lstatSync(path))) return path;
  }
}

function withCallerUnlessExcluded(context: Context): Context {
  return { ...withCaller(context), settings: context.settings };
}

function changesOf(context: Context, chosen: Session, redacts: boolean): Promise<Uncommitted> {
  const root = checkoutOf(context, chosen);
  if (!root) throw new TsuzukiError(EXIT.wrongCall, exportWords[context.view.lang].noRepository(chosen.cwd));
  return sendableChanges(root, redacts, { context, session: chosen });
}
