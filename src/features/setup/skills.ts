// Writes and removes skills. What the user added to one stays in place, or is saved first.
import { lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { ClientSetup } from '../../clients/client-setup.ts';
import { allSetups } from '../../clients/setups.ts';
import { tsuzukiHome } from '../../core/config/load.ts';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { realPath } from '../../core/git/repository.ts';
import type { Host } from '../../core/host.ts';
import { ifPresent, ifReadable, listEntries, readText } from '../../core/io/files.ts';
import { writeSafely } from '../../core/io/write.ts';
import type { Context } from '../../session/context.ts';
import { type Change, removal, stillUsed, writing } from './change.ts';
import { nodeCommand } from './node.ts';
import { programDirectory, skillNames } from './places.ts';
import { digest, installedText, isEdited, isOurSkill, launcherOf, stampOf } from './skill-text.ts';

const SKILL_FILE = 'SKILL.md';

/** The files of our skills in a folder. */
export function ourSkillFiles(host: Host, folder: string): string[] {
  return skillNames(host)
    .map((name) => join(folder, name, SKILL_FILE))
    .filter((path) => isOurSkill(ifReadable(() => readText(path)) ?? ''));
}

/** A skill is written once for all the clients that read it, be it in one folder or through a link. */
export function skillWrites(context: Context, clients: ClientSetup[]): Change[] {
  const { host } = context;
  const all = allSetups(host);
  return skillNames(host).flatMap((name) => {
    const folderOf = ({ skillsFolder }: ClientSetup): string => join(skillsFolder, name);
    const takers = clients.filter((client) => skillNames(host, client).includes(name));
    return [...new Set(takers.map(folderOf).map(placeOf))].flatMap((place) => {
      const readers = all.filter((client) => placeOf(folderOf(client)) === place);
      return readers.slice(0, 1).flatMap((first) => skillWrite(context, folderOf(first), readers));
    });
  });
}

function skillWrite(context: Context, folder: string, readers: ClientSetup[]): Change[] {
  const { host, view } = context;
  const path = join(folder, SKILL_FILE);
  const program = programDirectory(host);
  const text = installedText(sourceOf(host, folder), nodeCommand(host), program, readers);
  const present = readText(path);
  if (!present) return [writing(path, text)];
  if (!isOurSkill(present)) throw new TsuzukiError(EXIT.wrongCall, view.say.problems.foreignSkill(folder));
  const isCurrent = stampOf(present) === stampOf(text) && launcherOf(present, program) === launcherOf(text, program);
  if (!isCurrent) return [...backup(host, folder), writing(path, text)];
  return isEdited(present, sourceOf(host, folder)) ? [{ step: { action: 'keepEdited', path } }] : [];
}

/** `keptFolders` are those of the clients that stay, which may reach the same skills through a link. */
export function skillRemovals(host: Host, folders: string[], keptFolders: string[]): Change[] {
  const kept = keptFolders.flatMap((folder) => ourSkillFiles(host, folder));
  const seen = new Set<string>();
  return folders
    .flatMap((folder) => ourSkillFiles(host, folder))
    .flatMap((path) => {
      const folder = dirname(path);
      // Only the link goes, so nothing behind it is lost.
      if (isLink(folder)) return [removal(folder)];
      const place = realPath(folder);
      const user = kept.find((other) => realPath(other).startsWith(place + sep));
      if (user) return [stillUsed(folder, dirname(user))];
      if (seen.has(place)) return [];
      seen.add(place);
      const removals: Change[] = hasAdditions(folder, packagedFolder(host, folder))
        ? [removal(path), { step: { action: 'keepAdditions', path: folder } }]
        : [removal(folder)];
      return [...backup(host, folder), ...removals];
    });
}

// It goes outside the skills' folders, where no client takes it for another skill.
function backup(host: Host, folder: string): Change[] {
  const path = join(folder, SKILL_FILE);
  if (!isEdited(readText(path) ?? '', sourceOf(host, folder))) return [];
  const bytes = readFileSync(path);
  const copy = join(tsuzukiHome(host), 'backups', `${basename(folder)}-${digest(bytes.toString('hex'))}.md`);
  return [{ step: { action: 'backUp', path, copy }, apply: () => writeSafely(copy, bytes, { isPrivate: true }) }];
}

function hasAdditions(folder: string, packaged: string, isTop = true): boolean {
  return listEntries(folder).some((entry) => {
    const [path, original] = [join(folder, entry.name), join(packaged, entry.name)];
    if (isTop && entry.name === SKILL_FILE) return false;
    if (entry.isDirectory()) return hasAdditions(path, original, false);
    return !entry.isFile() || !ifReadable(() => readFileSync(original).equals(readFileSync(path)));
  });
}

function packagedFolder({ packageRoot }: Host, folder: string): string {
  return join(packageRoot, 'skills', basename(folder));
}

function sourceOf(host: Host, folder: string): string {
  return readFileSync(join(packagedFolder(host, folder), SKILL_FILE), 'utf8');
}

/** Where a folder is behind any links, or will be once it is made. */
function placeOf(folder: string): string {
  const isThere = ifPresent(() => lstatSync(folder)) || dirname(folder) === folder;
  return isThere ? realPath(folder) : join(placeOf(dirname(folder)), basename(folder));
}

function isLink(path: string): boolean {
  return lstatSync(path).isSymbolicLink();
}
