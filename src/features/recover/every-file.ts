// Rebuilds every file that one session edited, into a directory.
import { existsSync } from 'node:fs';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { lostSecret } from '../../core/model/export.ts';
import { baseName, pathKey, samePath } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import type { Ledger } from '../../work/files/ledger.ts';
import { recordsOf } from '../../work/files/records.ts';
import { type Replayed, replay } from '../../work/files/replay.ts';
import type { ProjectFile } from '../../work/paths/checkout-paths.ts';
import { withSlashes } from '../../work/paths/checkouts.ts';
import { workOf } from '../../work/work.ts';
import { Output, outputPath } from './output.ts';
import { cutOffPaths, type Places, placesOf, readLedger, sessionsToSearch } from './sources.ts';
import type { Doubt, RecoveredFile, Recovery } from './types.ts';
import { everyFileWords } from './words.ts';

interface Edits {
  ledger: Ledger;
  paths: string[];
}

type Work = Omit<Replayed, 'doubts'> & { path: string; doubts: Doubt[] };

export async function recoverEveryFile(
  context: Context,
  given: { session: string | undefined; out: string },
): Promise<Recovery> {
  const edits = await latestEdits(context, given.session);
  const { transcript, checkouts } = edits.ledger;
  const output = new Output(outputPath(context.host, given.out));
  const places = placesOf(context, edits.ledger, edits.paths);
  const folderOf = (root: string): string =>
    output.folder(samePath(root, checkouts.ownRoot()) ? 'files' : `worktree-${baseName(root)}`, pathKey(root));
  const copies = new Map<string, Recovery['copies'][number]>();
  const files: RecoveredFile[] = [];
  for (const work of await replayAll(context, edits, places)) {
    const place = places.placeOf(work.path);
    const folder = (): string => (place ? folderOf(place.recordedCheckout) : output.folder('outside'));
    const file = saved(work, { place, output, folder });
    files.push(file);
    if (place && file.saved)
      copies.set(folder(), {
        command: output.copyCommand(folder(), place.checkout),
        goneCheckout: existsSync(place.recordedCheckout) ? null : place.recordedCheckout,
      });
  }
  const { id, shortId } = transcript.session;
  return { sessionId: id, shortId, directory: output.directory, files, copies: [...copies.values()] };
}

/** The named session, or else the newest that edited a file, by its records' times. */
async function latestEdits(context: Context, name: string | undefined): Promise<Edits> {
  let latest: Edits | undefined;
  for await (const [session, modified] of sessionsToSearch(context, name)) {
    const toBeat = latest?.ledger.transcript.session.lastActive ?? -Infinity;
    if (modified < toBeat) break;
    const ledger = session.lastActive > toBeat ? await readLedger(context, session) : undefined;
    if (!ledger) continue;
    const { changed, removed } = workOf(ledger.transcript, ledger).files.lists();
    const edited = [...editedPaths(ledger), ...cutOffPaths(ledger)];
    const all = [...changed.filter((path) => !removed.includes(path)), ...edited];
    const paths = [...new Map(all.map((path) => [pathKey(path), path])).values()];
    if ((name === undefined ? edited : paths).length > 0) latest = { ledger, paths };
  }
  if (latest) return latest;
  throw new TsuzukiError(EXIT.notFound, everyFileWords[context.view.lang].noEdits(name));
}

/** What the shell wrote counts only inside the project, and where its text is on record. */
function editedPaths({ accounts, checkouts }: Ledger): string[] {
  return accounts.flatMap(({ steps }) =>
    steps.flatMap((step) => {
      if (step.type !== 'edit') return [];
      const counts =
        step.by === 'tool' || (step.isVerbatim && step.change().type !== 'opaque' && checkouts.holds(step.path));
      return counts ? checkouts.spell(step.path) : [];
    }),
  );
}

async function replayAll(context: Context, { ledger, paths }: Edits, places: Places): Promise<Work[]> {
  const works: Work[] = [];
  const formerNames = new Set<string>();
  for (const [index, path] of paths.entries()) {
    context.progress(index, paths.length);
    const { records, names } = await recordsOf(context, ledger, path);
    const work: Work = { path, ...(await replay(records, places.copiesOf(names))) };
    for (const name of names.slice(0, -1)) formerNames.add(pathKey(name));
    if (!work.isEdited) work.content = undefined;
    if (!records.some(({ type }) => type === 'edit' || type === 'cut_off'))
      work.doubts = [{ cause: 'shell_only', ref: '' }];
    // Copied back, the mark would take the place of a real secret.
    if (lostSecret(ledger.transcript.session, work.content))
      Object.assign(work, { content: undefined, doubts: [{ cause: 'redacted', ref: '' }] });
    if (!work.isRemoved || work.content !== undefined) works.push(work);
  }
  return works.filter(({ path, mayBeGone }) => !(mayBeGone && formerNames.has(pathKey(path))));
}

function saved(
  work: Work,
  { place, output, folder }: { place: ProjectFile | undefined; output: Output; folder(): string },
): RecoveredFile {
  const { path, content, isRemoved, isFromGit } = work;
  const name = place?.name ?? withSlashes(path);
  const setAside = isRemoved && content !== undefined ? [...work.earlier, content] : work.earlier;
  const earlier = setAside.flatMap(
    (version, index) => output.write(output.folder('earlier'), `${index + 1}/${name}`, version) ?? [],
  );
  const isWanted = content !== undefined && !isRemoved;
  const written = isWanted ? output.write(folder(), name, content) : undefined;
  const doubts: Doubt[] = isWanted && !written ? [{ cause: 'unwritable', ref: '' }] : work.doubts;
  const states = [
    ['removed', isRemoved],
    ['not_rebuilt', !written],
    ['doubtful', doubts.length > 0],
  ] as const;
  return {
    path,
    name,
    state: states.find(([, holds]) => holds)?.[0] ?? 'exact',
    saved: written ?? null,
    isFromGit,
    doubts,
    earlier,
    isOutside: !place,
    replacesOther: written !== undefined && work.replacesOther,
  };
}
