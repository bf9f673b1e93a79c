// Claude Code and the archive name a folder after a directory, with a dash for all but letters and digits.
import { spellingsOf } from '../core/paths.ts';

const WSL_SHARE = /^(?:----unc|-)-wsl-(?:-|localhost-)/;

export function dashed(path: string): string {
  return path.replace(/[^A-Za-z0-9]/g, '-');
}

/**
 * Whether a name, cut at `maxLength`, may be of one of these directories or of one below, however it was spelled.
 * Dashes lose characters, so this only narrows a search. The recorded directory decides.
 */
export function mayName(directories: string[], maxLength: number): (name: string) => boolean {
  const forms = directories
    .flatMap(spellingsOf)
    .flatMap((path) => [path.normalize('NFC'), path.normalize('NFD'), path.toLowerCase()]);
  const prefixes = [...new Set(forms.map((path) => `${dashed(path)}-`.slice(0, maxLength).toLowerCase()))];
  return (name) => {
    const plain = `${dashed(name)}-`.toLowerCase();
    // Where the distribution's name ends cannot be told.
    if (WSL_SHARE.test(plain)) return name.length >= maxLength || prefixes.some((prefix) => plain.includes(prefix));
    return prefixes.some((prefix) => plain.startsWith(prefix));
  };
}
