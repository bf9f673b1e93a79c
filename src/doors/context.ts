// Sets up what one call needs, whichever door it came through.

import { resolve } from 'node:path';
import { allClients } from '../clients/all.ts';
import { UnknownFormat } from '../clients/opencode/unknown-format.ts';
import { loadConfig } from '../core/config/load.ts';
import { EXIT, isSystemError, TsuzukiError } from '../core/errors.ts';
import type { Host } from '../core/host.ts';
import { cleanerOf } from '../core/secrets/cleaner.ts';
import { Redactor } from '../core/secrets/redactor.ts';
import { printable } from '../core/text/text.ts';
import { languageOf } from '../core/words/language.ts';
import { MESSAGES } from '../core/words/view.ts';
import { arrivals } from '../features/export/arrivals.ts';
import { exportedSessions } from '../features/export/index.ts';
import { worded } from '../features/memory/refusals.ts';
import type { Context, Settings } from '../session/context.ts';
import { archiveDirectory, shellWord, speakOf } from '../session/context.ts';
import { projectAt } from '../session/project.ts';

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

async function createContext(host: Host, given: Settings): Promise<Context> {
  const project = projectAt(host, given.project);
  const { config, isBudgetSet, files, problems } = await loadConfig(
    host,
    project.repository?.checkout ?? project.directory,
  );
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
  const { clean, shown } = cleanerOf(settings.redact ? redactor : undefined);
  const { budget = config.budget, lang } = settings;
  const layout = [
    settings.budget && ` --budget ${budget}`,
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
      mayGrow: !settings.budget && !isBudgetSet,
      layout: layout.filter(Boolean).join(''),
      projectOption: settings.project ? ` --project ${shellWord(project.directory)}` : '',
      command: (args) => `tsuzuki ${args}${args.startsWith('memory ') ? '' : where}`,
    },
    redactor,
    studied: new Set(),
    clean,
    shown,
    exportedSessions: (from) => exportedSessions(context, from),
    reopen: (other, useCase, otherHost = host) => withContext(otherHost, other, useCase),
    warn: (message) => host.err(`tsuzuki: ${clean(message)}\n`),
    progress: (done, total) => host.progress?.(done, total),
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
