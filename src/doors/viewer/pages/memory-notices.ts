// What the memory's pages say above their content, or in its place.
import { html } from 'hono/html';
import { clipEnd, oneLine } from '../../../core/text/text.ts';
import { age } from '../../../core/words/view.ts';
import { worded } from '../../../features/memory/refusals.ts';
import type { Context } from '../../../session/context.ts';
import { keptDrafts } from '../drafts.ts';
import { ifFound } from '../found.ts';
import { type Html, href, type Page, type Scene } from '../layout.ts';
import { memoryWords } from '../words/memory.ts';

const OF_EDITOR = ['saved', 'merged', 'secret', 'kept'] as const;
const OUTCOMES = [...OF_EDITOR, 'confirmed', 'discarded', 'deleted', 'restored'] as const;

/** How the last form went. `data-received` tells the script that the tab need not keep its text any longer. */
export function outcomeNotice({ words, query }: Scene): Html | undefined {
  if (query.done === 'closed') return html`<span data-received hidden></span>`;
  if (query.done === 'changed' || query.done === 'entangled')
    return html`<p class="card notice" role="alert">${memoryWords[words.lang].notConfirmed[query.done]}</p>`;
  const done = OUTCOMES.find((name) => name === query.done);
  const isOfEditor = OF_EDITOR.some((name) => name === done);
  return (
    done &&
    html`<p class="card success" role="status" ${isOfEditor && html`data-received`}>${memoryWords[words.lang].outcomes[done]}</p>`
  );
}

/** The drafts of one document, or with no name those of all. */
export function draftNotices({ context, words, query }: Scene, ofName?: string): Html[] {
  const say = memoryWords[words.lang];
  const { project } = query;
  return keptDrafts(context)
    .filter(({ id, name }) => id !== query.draft && name === (ofName ?? name))
    .map(
      ({
        id,
        name,
        kept,
      }) => html`<form class="card row notice" method="post" action="${href('/memory/edit', { project, name })}">
      <span class="grow">${say.draftOf(clipEnd(oneLine(name), 200), age(kept, context.view))}</span>
      <a href="${href('/memory/edit', { project, name, draft: id })}">${say.continueDraft}</a>
      <button name="discard" value="${id}">${say.discard}</button>
    </form>`,
    );
}

/** Undefined if the memory has no such document or version. */
export function ifKept<Data>(context: Context, data: Promise<Data>): Promise<Data | undefined> {
  return ifFound(data.catch((error: unknown) => Promise.reject(worded(context, error))));
}

export function absentPage({ words, query: { project } }: Scene, title: string): Page {
  const body = html`<h1>${title}</h1><p><a href="${href('/memory', { project })}">${memoryWords[words.lang].toMemory}</a></p>`;
  return { title, body, status: 404 };
}

export function problemNotices({ words }: Scene, problems: string[]): Html[] {
  const { leftOut } = memoryWords[words.lang];
  return problems.map(
    (problem) => html`<div class="card notice" role="alert"><p>${problem}</p><p class="faint">${leftOut}</p></div>`,
  );
}
