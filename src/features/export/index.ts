// What other features use. Most calls meet no export, so the heavy parts are loaded only when they are needed.
import type { Link } from '../../core/model/event.ts';
import type { Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';

export const receipt: typeof import('./received.ts').receipt = async (...args) =>
  (await import('./received.ts')).receipt(...args);

export const buildExport: typeof import('./build.ts').buildExport = async (...args) =>
  (await import('./build.ts')).buildExport(...args);

export const sendableChanges: typeof import('./changes.ts').sendableChanges = async (...args) =>
  (await import('./changes.ts')).sendableChanges(...args);

export async function exportedSessions(context: Context, from?: { link: Link; later: Session }): Promise<Session[]> {
  const { exportedBefore, retiredSessions } = await import('./linked.ts');
  return from ? exportedBefore(context, from.link, from.later) : retiredSessions(context);
}

export { exportsFolder, exportsIn, retiredFolder } from './arrivals.ts';
export { leftOutLine } from './left-out-text.ts';
export { exportWords } from './words.ts';
