// Saves a person's own edit of a whole document. No writer's rule applies to it, and nobody else's change is lost.
import { diffArrays } from 'diff';
import { changeDocument } from './documents.ts';
import { withSecretsOf } from './store/kept-secrets.ts';
import { mergeTexts } from './store/merge.ts';
import { type Store, withinLimits } from './store/store.ts';
import { withoutUnearnedStatus } from './store/unearned-status.ts';
import { heldVersion, textAt, versionOf } from './versions.ts';

const MAX_EDITS = 2000;

export interface Draft {
  /** With marks for the secrets that the editor hid. */
  text: string;
  /** Of the document as it was opened. After an overlap, `_` and that of the text which the editor was given follow. */
  version: string;
}

/** Nothing was saved. `both` holds the lines of either side, and is to be saved with `version`. */
interface Overlap {
  outcome: 'overlap';
  yours: string;
  theirs: string;
  both: string;
  version: string;
}

export type Saving = { outcome: 'saved' | 'merged' } | Overlap;

/** For each document, its last merge. To merge that draft again would be to merge it with itself. */
const lastMerges = new Map<string, string>();

export async function saveDraft(store: Store, typed: string, draft: Draft): Promise<Saving> {
  let saving: Saving = { outcome: 'saved' };
  await changeDocument(store, typed, (old, { key }, name) => {
    const mergeInto = (text: string | undefined): string => versionOf([draft.version, draft.text, text].join('\0'));
    if (lastMerges.get(`${key}/${name}`) === mergeInto(old)) {
      saving = { outcome: 'merged' };
      return old;
    }
    const present = heldVersion(old);
    const [opened = '', given = opened] = draft.version.split('_');
    const theirs = plain(old ?? '');
    const base = textAt(opened);
    const yours = withSecretsOf(textAt(given) ?? base ?? theirs, withinLimits(name, plain(draft.text)));
    if (yours === theirs && old !== undefined) return old;
    if (opened === present) return spelledLike(old, yours);

    const merged = base === undefined ? undefined : mergeTexts(plain(base), yours, theirs);
    if (merged?.conflicts === 0) {
      const text = spelledLike(old, merged.text);
      lastMerges.set(`${key}/${name}`, mergeInto(text));
      saving = { outcome: 'merged' };
      return text;
    }
    const both = merged?.text ?? unionOf(yours, theirs);
    saving = { outcome: 'overlap', yours, theirs, both, version: `${present}_${heldVersion(both)}` };
    return old;
  });
  return saving;
}

/** Whether the editor's text is still the one that it was given. */
export function isUntouched({ text, version }: Draft, hide: (text: string) => string): boolean {
  const given = textAt(version.split('_').at(-1) ?? '');
  return given !== undefined && hide(plain(given)) === plain(text);
}

/** With no base to tell a deletion from an addition, every line stays, and only the document's confirmations count. */
function unionOf(yours: string, theirs: string): string {
  const parts = diffArrays(yours.split('\n'), theirs.split('\n'), { maxEditLength: MAX_EDITS }) ?? [];
  const shared = parts.flatMap(({ added, removed, value }) => (added || removed ? [] : value));
  return withoutUnearnedStatus(mergeTexts(shared.join('\n'), yours, theirs).text, [theirs]);
}

/** A browser sends CRLF whatever the file had. */
function plain(text: string): string {
  return text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
}

function spelledLike(old: string | undefined, text: string): string {
  return (old?.startsWith('\ufeff') ? '\ufeff' : '') + (old?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}
