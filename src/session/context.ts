import { join } from 'node:path';
import type { AllClients } from '../clients/all.ts';
import { type LoadedConfig, tsuzukiHome } from '../core/config/load.ts';
import type { Config, ConfigProblem } from '../core/config/types.ts';
import { EXIT, TsuzukiError } from '../core/errors.ts';
import type { Host } from '../core/host.ts';
import type { Link } from '../core/model/event.ts';
import type { ClientName, Session } from '../core/model/session.ts';
import type { Cleaner } from '../core/secrets/cleaner.ts';
import type { Redactor } from '../core/secrets/redactor.ts';
import type { Language } from '../core/words/language.ts';
import { senderMessages } from '../core/words/received.ts';
import type { View } from '../core/words/view.ts';
import type { Project } from './project.ts';

/** The options that every use case takes. */
export interface Settings {
  projectsDir?: string;
  client?: ClientName;
  session?: string | undefined;
  /** The argument of `show`, which may name a file too. */
  target?: unknown;
  project?: string;
  all?: boolean;
  exclude?: string[];
  budget?: number;
  lang?: Language;
  json?: boolean;
  redact?: boolean;
  /** The caller is on another machine, and gets redacted text whatever the settings say. */
  isRemote?: boolean;
}

export interface Context extends Cleaner {
  host: Host;
  settings: Settings;
  config: Config;
  configFiles: LoadedConfig['files'];
  configProblems: ConfigProblem[];
  project: Project;
  view: View;
  client: AllClients;
  /** The export that the call names, as it was typed. A server's requests name none. */
  named: { name: string; sessions: Session[] } | undefined;
  /** Stores of a version that we cannot read, as met so far. They may be why nothing was found. */
  unknownStores: string[];
  /** Knows the secrets of all that this call has read or cleaned, even if redaction is off. */
  redactor: Redactor;
  /** The transcript files that the redactor has learnt from. */
  studied: Set<string>;
  /** The exported sessions that a link of `later` may mean. With no link, those whose synced exports were retired here. */
  exportedSessions(from?: { link: Link; later: Session }): Promise<Session[]>;
  /** Runs a use case with other settings, in a context of its own. */
  reopen<T>(settings: Settings, useCase: (context: Context) => Promise<T>, host?: Host): Promise<T>;
  /** Says something on stderr, cleaned like the data. */
  warn(message: string): void;
  /** Tells how far a long loop is, in any unit. It is cheap, shows only once the call is slow, and needs no clearing. */
  progress(done: number, total: number): void;
  /** Runs a read of one file among many. If the system refuses it, that is reported and the rest go on. */
  attempt<T>(read: () => Promise<T>): Promise<T | undefined>;
}

/** Once a call is about an imported session, by whatever name it was reached, its requests are told as the sender's. */
export function speakOf({ view }: Context, { exported }: Session): void {
  if (exported?.isImported) Object.assign(view, { isImported: true, say: senderMessages(view.lang) });
}

export function requireDataDirectory({ client, view }: Context): void {
  if (!client.hasData()) {
    throw new TsuzukiError(EXIT.wrongCall, view.say.problems.noDataDirectory(client.dataDirectory));
  }
}

/** One argument, spelt so that sh and PowerShell read it alike. They escape a quote differently, so none is escaped. */
export function shellWord(text: string): string {
  if (/^[\w./:][\w./:-]*$/.test(text)) return text;
  // PowerShell takes curly quotes for straight ones.
  if (!/['‘-‛]/.test(text)) return `'${text}'`;
  if (!/["“-„$`!]|\\(?:[\\\n]|$)/.test(text)) return `"${text}"`;
  const pieces = (rest: string): string =>
    rest.replace(/(['‘-‛]+)|[^'‘-‛]+/g, (piece, quotes) => (quotes ? `"${piece}"` : `'${piece}'`));
  // PowerShell joins quoted pieces only in a word that begins bare. Failing that, this system's usual shell decides.
  const [bare] = /^[\p{L}\p{N}_/]/u.exec(text) ?? [];
  if (bare) return bare + pieces(text.slice(bare.length));
  return process.platform === 'win32' ? `'${text.replace(/['‘-‛]/g, '$&$&')}'` : pieces(text);
}

/** What a suggested command needs to reach the same project's memory. */
export function projectOption({ project }: Pick<Settings, 'project'>): string {
  return project === undefined ? '' : ` --project ${shellWord(project)}`;
}

export function archiveDirectory(host: Host): string {
  return join(tsuzukiHome(host), 'archive');
}
