// Finds the file that a typed name means, in whichever sessions knew it.
import { resolve } from 'node:path';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import type { Session } from '../../core/model/session.ts';
import { baseName, isWindowsPath, pathKey, samePath } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { FileHistory } from '../../work/files/file-history.ts';
import { type Evidence, rebuild } from '../../work/files/rebuild.ts';
import { evidenceIn, pathOf, type Strand, sessionsToSearch, strandsOf } from './evidence.ts';

/** What the sessions record of the file meant: the one at that very path if there is one, else the only one that ends so. */
export async function evidenceOf(
  context: Context,
  file: string,
  sessionName: string | undefined,
): Promise<{ path: string; isExact: boolean; evidence: Evidence[]; sources: Session[] }> {
  const { problems } = context.view.say;
  const searched: { session: Session; strands: Strand<FileHistory>[] }[] = [];
  const sources: Session[] = [];
  const alike = new Map<string, string>();
  let path: string | undefined;
  let evidence: Evidence[] = [];
  const gather = async (meant: string): Promise<void> => {
    for (const { session, strands } of searched.splice(0)) {
      if (pathsIn(strands).some((recorded) => pathKey(recorded) === pathKey(meant)))
        evidence = [
          ...(await evidenceIn(
            context,
            session,
            meant,
            strands.map((strand) => ({ ...strand, steps: strand.history.steps() })),
          )),
          ...evidence,
        ].sort((a, b) => a.time - b.time);
    }
  };
  // A file's time bounds its session's last edit, so older files cannot hold anything newer than a base already found.
  for await (const [session, modified] of sessionsToSearch(context, sessionName)) {
    if (evidence.some((item) => item.time > modified && rebuild([item]).content !== undefined)) break;
    const strands =
      (await context.attempt(() => strandsOf(context, session, () => new FileHistory(baseName(file))))) ?? [];
    const recorded = pathsIn(strands);
    if (recorded.length > 0) {
      searched.push({ session, strands });
      sources.push(session);
    }
    path ??= exactly(context, file, session, recorded);
    for (const other of recorded.filter((candidate) => endsWith(candidate, file))) alike.set(pathKey(other), other);
    if (path) await gather(path);
  }
  if (!path && alike.size > 1)
    throw new TsuzukiError(EXIT.wrongCall, problems.ambiguousFile(file, [...alike.values()]));
  // A bare name is a search. A path that fits only by its end may be another file's.
  const isExact = path !== undefined || relativeOf(file) === baseName(file);
  path ??= [...alike.values()][0];
  if (!path) throw new TsuzukiError(EXIT.notFound, problems.fileNotRecorded(file, context.client.dataDirectory));
  await gather(path);
  return { path, isExact, evidence, sources };
}

function pathsIn(strands: Strand<FileHistory>[]): string[] {
  return strands.flatMap(({ history }) => history.steps().flatMap((step) => pathOf(step) ?? []));
}

function relativeOf(typed: string): string {
  return typed.replaceAll('\\', '/').replace(/^(?:\.\/)+/, '');
}

/** From where the user is, or from the project's top. A session in a subdirectory has other files under the same name. */
function exactly(
  { host, project, settings }: Context,
  typed: string,
  { cwd }: Session,
  recorded: string[],
): string | undefined {
  const isTop = settings.all || settings.session !== undefined || project.roots.some((root) => samePath(root, cwd));
  const tops = [project.directory, ...(isTop ? [cwd] : [])];
  const places = [typed, resolve(host.cwd, typed), ...tops.map((top) => `${top}/${relativeOf(typed)}`)];
  return places.map((place) => recorded.find((path) => samePath(path, place))).find(Boolean);
}

function endsWith(path: string, typed: string): boolean {
  const relative = relativeOf(typed);
  return pathKey(path).endsWith(pathKey(`/${isWindowsPath(path) ? relative.toLowerCase() : relative}`));
}
