// Rebuilds every file that one session edited, into a directory.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { pastVersions } from '../../core/git/past-versions.ts';
import { lookAt } from '../../core/io/disk.ts';
import { lostSecret } from '../../core/model/export.ts';
import type { Session } from '../../core/model/session.ts';
import { baseName, pathKey, samePath } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { readFacts } from '../../work/facts.ts';
import { EditHistory } from '../../work/files/edit-history.ts';
import type { FileStep } from '../../work/files/file-history.ts';
import { lastWork, type Work } from '../../work/files/last-work.ts';
import type { Evidence } from '../../work/files/rebuild.ts';
import { type ProjectFile, projectFiles, recordedCheckouts } from '../../work/paths/checkout-paths.ts';
import { type Checkouts, withSlashes } from '../../work/paths/checkouts.ts';
import { evidenceIn, type Strand, sessionsToSearch, strandsOf } from './evidence.ts';
import { hereDocumentOf } from './here-documents.ts';
import { Output } from './output.ts';
import type { Doubt, RecoveredFile, Recovery } from './types.ts';
import { everyFileWords } from './words.ts';

interface Edits {
  session: Session;
  checkouts: Checkouts;
  strands: Strand<EditHistory>[];
  /** Each file's names, oldest first. It has two if the shell or a patch moved it. */
  files: string[][];
}

export async function recoverEveryFile(
  context: Context,
  given: { session: string | undefined; out: string },
): Promise<Recovery> {
  const { host } = context;
  const edits = await latestEdits(context, given.session);
  const { session, checkouts } = edits;
  const output = new Output(
    resolve(
      host.cwd,
      given.out.replace(/^~(?=$|[\\/])/, () => host.home),
    ),
  );
  const paths = edits.files.flat();
  const visited = edits.strands.flatMap(({ history }) => [...history.directories]);
  const placeOf = projectFiles(context, session, { files: paths, visited, checkouts });
  const folderOf = (root: string): string =>
    output.folder(samePath(root, checkouts.ownRoot()) ? 'files' : `worktree-${baseName(root)}`, pathKey(root));
  const gits = new Map<string, ReturnType<typeof pastVersions>>();
  const copies = new Map<string, Recovery['copies'][number]>();
  const files: RecoveredFile[] = [];
  for (const names of edits.files) {
    const path = names.at(-1) ?? '';
    const place = placeOf(path);
    const origin = placeOf(names[0] ?? path);
    if (origin && !gits.has(origin.checkout)) gits.set(origin.checkout, pastVersions(origin.checkout, session.branch));
    const evidence = await evidenceOf(context, edits, names);
    const work = await lastWork(evidence, {
      onDisk: place && lookAt(place.path)?.text(),
      inGit: async (time) => (origin && (await gits.get(origin.checkout)?.(origin.name, time))) ?? [],
    });
    if (work.isRemoved && work.content === undefined) continue;
    if (!evidence.some(({ type }) => type === 'edit' || type === 'cut_off'))
      work.doubts = [{ cause: 'shell_only', ref: '' }];
    // Copied back, the mark would take the place of a real secret.
    if (lostSecret(session, work.content))
      Object.assign(work, { content: undefined, doubts: [{ cause: 'redacted', ref: '' }] });
    const folder = (): string => (place ? folderOf(place.recordedCheckout) : output.folder('outside'));
    const file = saved(work, { path, place, output, folder });
    files.push(file);
    if (place && file.saved)
      copies.set(folder(), {
        command: output.copyCommand(folder(), place.checkout),
        goneCheckout: existsSync(place.recordedCheckout) ? null : place.recordedCheckout,
      });
  }
  return {
    sessionId: session.id,
    shortId: session.shortId,
    directory: output.directory,
    files,
    copies: [...copies.values()],
  };
}

/** The named session, or else the newest that changed a file. */
async function latestEdits(context: Context, name: string | undefined): Promise<Edits> {
  for await (const [session] of sessionsToSearch(context, name)) {
    const checkouts = recordedCheckouts(context, session);
    const strands = (await context.attempt(() => strandsOf(context, session, () => new EditHistory(checkouts)))) ?? [];
    const edited = strands.flatMap(({ history }) => history.editedPaths());
    if (edited.length === 0 && name === undefined) continue;
    const { changed, removed, moved } = (await readFacts(context, session)).facts.files;
    const paths = new Map(
      [...changed.filter((path) => !removed.includes(path)), ...edited].map((path) => [pathKey(path), [path]]),
    );
    // A file that was made and then moved is, to the briefing, only a new file.
    const movedNew = [...new Set(edited)].flatMap((from) => {
      const destinations = strands.flatMap(({ history }) => history.destinationsOf(from));
      const to = changed.find((path) => destinations.some((destination) => samePath(destination, path)));
      return to ? [{ from, to }] : [];
    });
    const byShell = [...moved, ...movedNew].filter(({ from }) => !changed.includes(from));
    for (const { from, to } of [...byShell, ...movesByPatch(strands, changed)]) {
      if (!paths.has(pathKey(to))) continue;
      paths.delete(pathKey(from));
      paths.set(pathKey(to), [from, to]);
    }
    if (paths.size > 0) return { session, checkouts, strands, files: [...paths.values()] };
  }
  throw new TsuzukiError(EXIT.notFound, everyFileWords[context.view.lang].noEdits(name));
}

/** Only where the move is the last of the old name and the first of the new, so that both tell of one file. */
function movesByPatch(strands: Edits['strands'], changed: string[]): { from: string; to: string }[] {
  const editsOf = (path: string): FileStep[] =>
    strands.flatMap(({ history }) => history.stepsFor(path, true)).filter(({ call }) => call.action.type === 'edit');
  return changed.flatMap((to) => {
    const [first] = editsOf(to);
    const from = first?.result && first.call.action.type === 'edit' && first.call.action.movedFrom;
    return from && editsOf(from).at(-1)?.call.at === first.call.at ? [{ from, to }] : [];
  });
}

async function evidenceOf(
  context: Context,
  { session, strands, checkouts }: Edits,
  names: string[],
): Promise<Evidence[]> {
  const evidence: Evidence[] = [];
  for (const name of names) {
    const own = strands.map((strand) => ({
      ...strand,
      steps: strand.history
        .stepsFor(name, names.length > 1)
        .map((step) => ({ ...step, written: hereDocumentOf(step, name, checkouts) })),
    }));
    evidence.push(...(await evidenceIn(context, session, name, own)));
  }
  return evidence.sort((a, b) => a.time - b.time);
}

function saved(
  work: Work,
  { path, place, output, folder }: { path: string; place: ProjectFile | undefined; output: Output; folder(): string },
): RecoveredFile {
  const { content, isRemoved, isFromGit } = work;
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
