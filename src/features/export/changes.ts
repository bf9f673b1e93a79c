// The uncommitted changes that an export may carry.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifReadable } from '../../core/io/files.ts';
import { EXPORT_ENDING, LEFT_OUT_REASONS } from '../../core/model/export.ts';
import type { Session } from '../../core/model/session.ts';
import { isKeyFile } from '../../core/secrets/key-files.ts';
import { secretsIn } from '../../core/secrets/redact.ts';
import type { Redactor } from '../../core/secrets/redactor.ts';
import type { Context } from '../../session/context.ts';
import { ownAmong } from './own-files.ts';
import { committedContent, type FilePatch, type Uncommitted, uncommittedIn } from './patch.ts';

/** The changes that may leave this machine. Without `work`, no untracked file is known to be its own. */
export async function sendableChanges(
  root: string,
  redacts: boolean,
  work: { context: Context; session: Session },
): Promise<Uncommitted> {
  const { base, files, leftOut, untracked, renames } = await uncommittedIn(root);
  const why = new Map(leftOut.map((file) => [file.path, file.why]));
  const unstaged = files.filter((file) => untracked.has(file.path) && isNew(file)).map(({ path }) => path);
  const own = new Set(await ownAmong(work.context, work.session, root, unstaged));
  const strangers = new Set(unstaged.filter((path) => !own.has(path)));
  for (const file of files) {
    const versions = await versionsOf(root, base, file);
    if (versions.some((content) => isKeyFile(file.path, content))) why.set(file.path, 'key');
    else if (redacts && showsSecret(file, versions)) why.set(file.path, 'secret');
    else if (strangers.has(file.path)) why.set(file.path, 'untracked');
  }
  return settled({ base, files, renames, leftOut: [...why].map(([path, reason]) => ({ path, why: reason })) });
}

/** Without the files that hold a secret of the transcript's. Those are known only once all of it has been read. */
export function withoutKnownSecrets(changes: Uncommitted, redactor: Redactor): Uncommitted {
  const secret = changes.files
    .filter(({ patch }) => redactor.secretsIn(patch.toString(), 'patch', []).length > 0)
    .map(({ path }) => ({ path, why: 'secret' as const }));
  return settled({ ...changes, leftOut: [...changes.leftOut, ...secret] });
}

/** Takes out what is left out, with the other half of any rename, and puts the weightiest reasons first. */
function settled({ base, files, leftOut, renames }: Uncommitted): Uncommitted {
  const why = new Map(leftOut.map((file) => [file.path, file.why]));
  for (const { from, to } of renames) {
    const reason = why.get(from);
    // A new name does not make it fit to send.
    if (reason === 'key' || reason === 'filtered') why.set(to, reason);
    else if (!reason && why.has(to)) why.set(from, 'renamed');
  }
  return {
    base,
    renames,
    files: files.filter(({ path }) => !why.has(path)),
    leftOut: LEFT_OUT_REASONS.flatMap((reason) =>
      [...why.keys()].filter((path) => why.get(path) === reason).map((path) => ({ path, why: reason })),
    ),
  };
}

function isNew({ patch }: FilePatch): boolean {
  return patch.includes('\nnew file mode ');
}

/** The file as it is, and what its patch gives away of how it was. */
async function versionsOf(root: string, base: string | undefined, file: FilePatch): Promise<Buffer[]> {
  const now = ifReadable(() => readFileSync(join(root, file.path)));
  const versions = now ? [now] : [];
  if (!base || isNew(file)) return versions;
  const before = file.isBinary ? await committedContent(root, base, file.path) : undefined;
  return [...versions, before ?? Buffer.from(withoutSigns(file.patch))];
}

/** A redacted patch would not apply, so a file whose patch shows a secret is left out whole. */
function showsSecret({ path, patch, isBinary }: FilePatch, versions: Buffer[]): boolean {
  // An export is packed, so its secrets would not be seen.
  if (path.endsWith(EXPORT_ENDING)) return true;
  // Git also takes UTF-16 text for binary, and any file that its attributes call so.
  const readings = isBinary
    ? versions.map((content) => content.toString('latin1').replaceAll('\0', ''))
    : [patch.toString(), withoutSigns(patch)];
  return readings.some((text) => secretsIn(text).length > 0);
}

function withoutSigns(patch: Buffer): string {
  const text = patch.toString();
  return text.slice(text.indexOf('\n@@')).replace(/^@@.*|^[ +-]/gm, '');
}
