// What a transcript shows to be a secret is kept out of the changes that travel with it.
import type { LeftOut } from '../../core/model/export.ts';
import type { Redactor } from '../../core/secrets/redactor.ts';
import type { Uncommitted } from './patch.ts';

/** A redacted patch would not apply, so a file whose patch holds a known secret is moved to those left out. */
export function leaveOutKnownSecrets(changes: Uncommitted, redactor: Redactor): void {
  const secret = changes.files.filter(({ patch }) => redactor.secretsIn(patch.toString(), 'patch', []).length > 0);
  const why = new Map<string, LeftOut['why']>(secret.map(({ path }) => [path, 'secret']));
  // The old half of a rename would arrive as a deletion.
  for (const { from, to } of changes.renames) if (why.has(to) && !why.has(from)) why.set(from, 'renamed');
  for (const { path } of changes.files) {
    const reason = why.get(path);
    if (reason) changes.leftOut.push({ path, why: reason });
  }
  changes.files = changes.files.filter(({ path }) => !why.has(path));
}
