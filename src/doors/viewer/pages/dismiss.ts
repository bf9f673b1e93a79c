// Takes work off the unfinished lists, and puts it back. The forms post to the log or the list that they stand on.
import { html } from 'hono/html';
import dismiss from '../../../features/continue/dismiss-command.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { requireId } from '../../mcp/requests.ts';
import { ifFound } from '../found.ts';
import { type Html, href, type Scene } from '../layout.ts';
import { listedTitle, readListings } from '../titles.ts';
import { findingWords } from '../words/finding.ts';

/** Gives the address to go back to. */
export async function submitDismissal(scene: Scene, form: Record<string, string | undefined>): Promise<string> {
  const { id = '', undo } = form;
  requireId(scene.context, id);
  const done = await dataOf(dismiss, scene.context, { id, undo: undo === '1' });
  return samePage(scene, done.dismissed ? done.id : undefined);
}

export function dismissButton(id: string, action: 'dismiss' | 'undo', scene: Scene): Html {
  return html`<form method="post" action="${samePage(scene)}">
    <input type="hidden" name="id" value="${id}">
    <button class="dismiss" name="undo" value="${action === 'undo' ? 1 : 0}">${findingWords[scene.words.lang][action]}</button>
  </form>`;
}

/** Names what was just dismissed, since its card may have left the page. */
export async function dismissedNotice(scene: Scene): Promise<Html> {
  const { context, query, words } = scene;
  if (!query.dismissed) return html``;
  requireId(context, query.dismissed);
  const [session] = (await ifFound(dataOf(readListings, context, { ids: [query.dismissed] }))) ?? [];
  if (!session?.dismissed) return html``;
  return html`<div class="card row" role="status">
    <span class="grow">${findingWords[words.lang].dismissed(listedTitle(session))}</span>${dismissButton(session.id, 'undo', scene)}
  </div>`;
}

function samePage({ path, query }: Scene, dismissed?: string): string {
  return href(path, { ...query, key: undefined, dismissed });
}
