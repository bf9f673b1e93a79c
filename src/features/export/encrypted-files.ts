// Git never sends the plain text of a file that it encrypts, so an export's transcript must not either.

import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import type { Withheld } from '../../clients/export-scrub.ts';
import type { Call, Change } from '../../core/model/event.ts';
import { isWithin, relativeTo } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { checkoutOf } from '../../session/project.ts';
import { conversationsOf, entriesOf, type Transcript } from '../../session/transcript.ts';
import { ifGitFailed, namesIn, pathHere, smallFile } from './guarded-files.ts';
import { filtersOf, inertGit } from './patch.ts';

/** These store a file elsewhere, or tidy it. Any other filter may encrypt. */
const OPEN_FILTER = /lfs|annex|^(?:fat|media)$|nbstrip|nbdev|ipynb|jupyter|notebook/i;
const MAX_LEARNT_BYTES = 2_000_000;

/** What marks the records of such files, and their text, which a command or a reply may quote anywhere. */
export async function encryptedIn(context: Context, transcripts: Transcript[]): Promise<Withheld> {
  const withheld: Withheld = { handles: new Set(), texts: [] };
  for (const transcript of transcripts) {
    const root = checkoutOf(context, transcript.session);
    if (!root) continue;
    const calls = conversationsOf(transcript).flatMap(({ turns }) => entriesOf(turns, 'call'));
    const nameOf = ({ action }: Call): string | undefined => {
      const path = 'path' in action && action.path && pathHere(action.path);
      return path && path !== root && isWithin(path, root) ? relativeTo(root, path) : undefined;
    };
    const names = calls.map(nameOf);
    const encrypted = await encryptedAmong(root, [...(await namesIn(root)), ...names]);
    for (const name of encrypted) {
      const content = smallFile(join(root, name), MAX_LEARNT_BYTES);
      withheld.handles.add(join(root, name));
      if (content && isUtf8(content)) withheld.texts.push(content.toString());
    }
    for (const [index, { id, action }] of calls.entries()) {
      if (!encrypted.has(names[index] ?? '') || (action.type !== 'read' && action.type !== 'edit')) continue;
      withheld.handles.add(action.path);
      if (action.type === 'read') withheld.handles.add(id);
      else withheld.texts.push(...textsOf(action.change()));
    }
  }
  return withheld;
}

async function encryptedAmong(root: string, names: (string | undefined)[]): Promise<Set<string>> {
  const asked = [...new Set(names)].filter((name): name is string => !!name);
  const filters = await inertGit(root)
    .then((git) => filtersOf(git, asked))
    .catch(ifGitFailed([]));
  return new Set(filters.filter(({ filter }) => !OPEN_FILTER.test(filter)).map(({ path }) => path));
}

function textsOf(change: Change): string[] {
  if (change.type === 'write') return [change.content];
  return change.type === 'replace' ? change.replacements.flatMap(({ before, after }) => [before, after]) : [];
}
