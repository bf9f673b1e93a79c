// What a transcript shows to be a secret is kept out of the changes that travel with it.
import type { Redactor } from '../../model/secrets/redactor.ts';
import type { Uncommitted } from '../../workspace/patch.ts';

/** A redacted patch would not apply, so a file whose patch holds a known secret is moved to those left out. */
export function leaveOutKnownSecrets(changes: Uncommitted, redactor: Redactor): void {
  const secret = changes.files.filter(({ patch }) => redactor.secretsIn(patch.toString(), 'patch', []).length > 0);
  changes.files = changes.files.filter((file) => !secret.includes(file));
  for (const { path } of secret) changes.leftOut.push({ path, why: 'secret' });
}
