// One file's last known content: printed or saved to the byte, or not at all.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { isDirectory } from '../../core/io/files.ts';
import { lostSecret } from '../../core/model/export.ts';
import { baseName } from '../../core/paths.ts';
import { redact } from '../../core/secrets/redact.ts';
import { printable } from '../../core/text/text.ts';
import type { Context } from '../../session/context.ts';
import { asRead } from '../../work/files/changes.ts';
import { type Doubt, replay } from '../../work/files/replay.ts';
import { renderEdits } from './edits-text.ts';
import { findFile } from './find-file.ts';
import { oneFileWords } from './one-file-words.ts';
import { outputPath, writeWhole } from './output.ts';
import { placesOf } from './sources.ts';
import { everyFileWords } from './words.ts';

export interface OneFile {
  path: string;
  /** Empty if it was saved. */
  content: string;
  holes: Doubt[];
  redacted: boolean;
  saved?: string;
}

/** Doubts about the content go to stderr. */
export async function recoverOneFile(
  context: Context,
  given: { file: string; session: string | undefined; out: string | undefined },
): Promise<OneFile> {
  const { host, settings, view, warn } = context;
  const words = oneFileWords[view.lang];
  const { path, isExact, records, names, ledgers } = await findFile(context, given.file, given.session);
  const copies = placesOf(context, ledgers[0], names).copiesOf(names);
  const { content, doubts, isFromGit, mayBeUndone } = await replay(records, copies, { followsReads: true });
  if (content === undefined)
    throw new TsuzukiError(EXIT.notFound, {
      message: words.noBase(path),
      hint: renderEdits(context.clean(records), view),
    });

  const isLost = ledgers.some(({ transcript }) => lostSecret(transcript.session, content));
  const isRedacted = given.out === undefined && settings.redact === true && redact(content) !== content;
  // JSON says for itself that the content is redacted.
  const isPrinted = given.out === undefined && !settings.json;
  if (isLost && (isPrinted || given.out !== undefined)) throw new TsuzukiError(EXIT.notFound, words.lostSecret(path));
  if (isPrinted && isRedacted) throw new TsuzukiError(EXIT.wrongCall, words.holdsSecret(path));
  if (isPrinted && host.terminal('out') && printable(asRead(content)) !== asRead(content))
    throw new TsuzukiError(EXIT.wrongCall, words.holdsControls(path));

  const saved = given.out === undefined ? undefined : save(context, given.out, path, content);
  if (!isExact) warn(words.otherPath(path));
  if (mayBeUndone && content !== copies.onDisk) warn(words.undone);
  if (isFromGit) warn(everyFileWords[view.lang].fromGit);
  for (const { cause, ref } of doubts) warn(`${everyFileWords[view.lang].causes[cause]}${ref && ` [${ref}]`}`);
  return {
    path,
    content: saved ? '' : content,
    holes: doubts,
    redacted: isRedacted || isLost,
    ...(saved && { saved }),
  };
}

function save({ host, view }: Context, out: string, path: string, content: string): string {
  const named = outputPath(host, out);
  const target = isDirectory(named) || /[\\/]$/.test(out) ? join(named, baseName(path)) : named;
  if (lstatSync(target, { throwIfNoEntry: false }))
    throw new TsuzukiError(EXIT.wrongCall, oneFileWords[view.lang].exists(target));
  // It may hold secrets.
  writeWhole(target, content, 0o600);
  return target;
}
