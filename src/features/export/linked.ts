// Where a chain goes on into an export.
import { isAbsolute } from 'node:path';
import { TsuzukiError } from '../../core/errors.ts';
import type { Link } from '../../core/model/event.ts';
import type { Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import { isExportFile, ownExports, retiredFolder } from './arrivals.ts';
import { openExport } from './open.ts';

/** The exported sessions that a link of `later` may mean. A path is followed only from a transcript of this machine. */
export async function exportedBefore(context: Context, { imported }: Link, later: Session): Promise<Session[]> {
  const { client, view, warn } = context;
  const receiver = { ...context, lang: view.lang };
  if (!later.exported && !imported) return retiredSessions(context);
  const file = later.exported?.file ?? imported?.file;
  if (!file || !isAbsolute(file) || !isExportFile(file)) return [];
  const isOwn = later.exported?.isImported === false && !imported;
  try {
    return client.admit(openExport(file, { ...receiver, isOwn, isListed: false }));
  } catch (error) {
    if (!(error instanceof TsuzukiError)) throw error;
    warn(error.message);
    return [];
  }
}

/** The sessions whose synced exports were retired here. Their refs still open. */
export async function retiredSessions(context: Context): Promise<Session[]> {
  return context.client.admit(await ownExports({ ...context, lang: context.view.lang }, retiredFolder));
}
