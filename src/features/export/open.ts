// An export's sessions, as the clients' readers take them.
import type { Packed } from '../../clients/all.ts';
import {
  CHANGES_PART,
  type ExportPart,
  ExportRefused,
  layOut,
  readHeader,
  readParts,
} from '../../clients/export-file.ts';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import type { Language } from '../../core/words/language.ts';
import type { Project } from '../../session/project.ts';
import { exportWords } from './words.ts';

export interface Arrival {
  project: Project;
  lang: Language;
  /** Only the file's place can say so: it is in the user's own memory. */
  isOwn: boolean;
  isListed: boolean;
}

/** The exported session first, and then those that it continues. A file from outside is checked whole at once. */
export function openExport(file: string, { project, lang, isOwn, isListed }: Arrival): Packed[] {
  const { header } = refusing(file, lang, () => readHeader(file));
  let read: ExportPart[] | undefined;
  const parts = (): ExportPart[] => (read ??= refusing(file, lang, () => readParts(file)));
  if (!isListed) parts();
  return header.sessions.map(({ main, title, checkout, isImported, isRedacted, ...member }, index) => ({
    main,
    title,
    session: {
      ...member,
      branch: member.branch,
      started: member.started,
      hasRequest: true,
      path: file,
      archive: `${file}#${index}#${isOwn}`,
      stats: { modified: member.lastActive, size: header.bytes },
      exported: {
        file,
        isImported: !isOwn || isImported === true,
        isRedacted,
        isListed: isListed && !isImported,
        recordedCheckout: checkout,
        checkout: project.repository?.checkout ?? project.directory,
        changes: index === 0 ? header.changes : undefined,
      },
    },
    layOut: (root) =>
      layOut(
        parts().filter(({ session }) => session === index),
        root,
        member.lastActive,
      ),
  }));
}

export function patchIn(file: string, lang: Language): Buffer | undefined {
  return refusing(file, lang, () => readParts(file)).find(({ name }) => name === CHANGES_PART)?.content;
}

export function refusing<T>(file: string, lang: Language, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ExportRefused)) throw error;
    throw new TsuzukiError(EXIT.wrongCall, exportWords[lang].refused(file, error.problem));
  }
}
