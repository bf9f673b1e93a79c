import { join, resolve } from 'node:path';
import { type AllClients, allClients } from '../clients/all.ts';
import { UnknownFormat } from '../clients/opencode/unknown-format.ts';
import { type LoadedConfig, loadConfig, tsuzukiHome } from '../core/config/load.ts';
import type { Config, ConfigProblem } from '../core/config/types.ts';
import { EXIT, isSystemError, TsuzukiError } from '../core/errors.ts';
import type { Host } from '../core/host.ts';
import { MemoryError } from '../core/model/memory.ts';
import type { ClientName, Session } from '../core/model/session.ts';
import { Redactor } from '../core/secrets/redactor.ts';
import { mapStrings, printable } from '../core/text/text.ts';
import { type Period, parseTime } from '../core/time.ts';
import { type Language, languageOf } from '../core/words/language.ts';
import { MESSAGES, type View } from '../core/words/view.ts';
import { arrivals } from '../features/export/arrivals.ts';
import { senderMessages } from '../features/export/received-words.ts';
import { type Project, projectAt } from './project.ts';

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

export interface Context {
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
  /** Makes transcript text fit to leave the program: printable and, unless turned off, redacted. */
  clean<T>(data: T, first?: (text: string) => string): T;
  /** What `render` makes of the cleaned data. It costs less than `clean`, and may call `render` more than once. */
  shown<T, Out>(
    data: T,
    first: ((text: string) => string) | undefined,
    render: (data: T) => Out | Promise<Out>,
  ): Promise<Out>;
  /** Says something on stderr, cleaned like the data. */
  warn(message: string): void;
  /** Runs a read of one file among many. If the system refuses it, that is reported and the rest go on. */
  attempt<T>(read: () => Promise<T>): Promise<T | undefined>;
}

async function createContext(host: Host, given: Settings): Promise<Context> {
  const project = projectAt(host, given.project);
  const { config, files, problems } = await loadConfig(host, project.repository?.checkout ?? project.directory);
  const settings = { ...given, redact: given.isRemote || (given.redact !== false && config.redact) };
  const language = languageOf(settings.lang ?? config.lang, host.env);
  const name = settings.session ?? (typeof settings.target === 'string' ? settings.target : undefined);
  const { synced, named } = await arrivals({ host, config, project, lang: language }, name);
  const say = MESSAGES[language];
  const unknownStores: string[] = [];
  const warn = (error: Error): void => {
    if (error instanceof UnknownFormat) unknownStores.push(printable(say.unknownOpenCode(error.path, error.evidence)));
    else host.err(`tsuzuki: ${printable(say.unreadable(error.message))}\n`);
  };
  const client = await allClients(
    host,
    {
      projectsDir: settings.projectsDir,
      only: settings.client,
      archive: archiveDirectory(host),
      named: settings.session,
      synced,
    },
    warn,
  );
  const redactor = new Redactor();
  const where = settings.projectsDir ? ` --projects-dir ${shellWord(resolve(host.cwd, settings.projectsDir))}` : '';
  const cleanText = (text: string, field?: string): string =>
    settings.redact ? redactor.redact(printable(text), field) : printable(text);
  const cleaned: Context['clean'] = (data, first) =>
    mapStrings(data, first ? (text, field) => cleanText(first(text), field) : cleanText);
  const { budget = config.budget, lang } = settings;
  const layout = [
    budget !== config.budget && ` --budget ${budget}`,
    lang && ` --lang ${lang}`,
    given.redact === false && ' --no-redact',
  ];
  const context: Context = {
    host,
    settings,
    config,
    configFiles: files,
    configProblems: problems,
    project,
    client,
    named: name && named.length > 0 ? { name, sessions: client.admit(named) } : undefined,
    unknownStores,
    view: {
      lang: language,
      say,
      isImported: false,
      now: host.now,
      budget,
      layout: layout.filter(Boolean).join(''),
      projectOption: settings.project ? ` --project ${shellWord(project.directory)}` : '',
      command: (args) => `tsuzuki ${args}${where}`,
    },
    redactor,
    studied: new Set(),
    clean(data, first) {
      // A value may stand bare before the text that labels it.
      if (settings.redact && typeof data === 'object') redactor.learn(data);
      return cleaned(data, first);
    },
    shown: (data, first, render) => redactor.settled(() => render(cleaned(data, first))),
    warn: (message) => host.err(`tsuzuki: ${cleanText(message)}\n`),
    attempt: (read) =>
      read().catch((error: unknown) => {
        if (!isSystemError(error)) throw error;
        if (error.code !== 'ENOENT') warn(error);
        return undefined;
      }),
  };
  if (named[0]) speakOf(context, named[0].session);
  return context;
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

export function periodOf({ host, view }: Context, typed: string, now = host.now): Period {
  const period = parseTime(typed, now);
  if (typeof period === 'string') throw new TsuzukiError(EXIT.wrongCall, view.say.problems.badTime(typed, period));
  return period;
}

export function archiveDirectory(host: Host): string {
  return join(tsuzukiHome(host), 'archive');
}

/** The error as the user should see it. */
export function worded({ view }: Context, error: unknown): unknown {
  if (isSystemError(error)) {
    const hint = view.say.systemHints[error.code ?? ''];
    return hint && !error.syscall?.startsWith('spawn')
      ? new TsuzukiError(EXIT.wrongCall, { message: error.message, hint })
      : error;
  }
  if (!(error instanceof MemoryError)) return error;
  const isAbsent = ['missing', 'no_section', 'no_versions'].includes(error.refusal.type);
  return new TsuzukiError(isAbsent ? EXIT.notFound : EXIT.wrongCall, view.say.memory.refusal(error.refusal));
}

/** Runs a use case with a context of its own, and cleans up after it. */
export async function withContext<T>(
  host: Host,
  settings: Settings,
  useCase: (context: Context) => Promise<T>,
): Promise<T> {
  const context = await createContext(host, settings);
  try {
    return await useCase(context);
  } catch (error) {
    // In the error, the cause also reaches callers that never see stderr.
    if (error instanceof TsuzukiError && error.exitCode === EXIT.notFound && context.unknownStores.length > 0)
      throw new TsuzukiError(EXIT.notFound, {
        message: error.message,
        hint: context.unknownStores.splice(0).join('\n'),
      });
    throw worded(context, error);
  } finally {
    for (const warning of context.unknownStores) host.err(`tsuzuki: ${warning}\n`);
    await context.client.close();
  }
}

/** Reads memory that is only an addition: if the store refuses, that is reported and the rest goes on. */
export async function unlessRefused<T>(context: Context, read: () => Promise<T>): Promise<T | undefined> {
  return context.attempt(read).catch((error: unknown) => {
    if (!(error instanceof MemoryError)) throw error;
    context.host.err(`tsuzuki: ${printable(context.view.say.memory.refusal(error.refusal).message)}\n`);
    return undefined;
  });
}
