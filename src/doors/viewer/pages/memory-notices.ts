// What the memory's pages say above their content.
import { html } from 'hono/html';
import { clipEnd, oneLine } from '../../../core/text/text.ts';
import { age } from '../../../core/words/view.ts';
import { keptDrafts } from '../drafts.ts';
import { type Html, href, type Scene } from '../layout.ts';
import { memoryWords } from '../words/memory.ts';

const OUTCOMES = ['saved', 'merged', 'secret', 'confirmed', 'kept', 'discarded'] as const;

/** How the last form went. `data-received` tells the script that the tab need not keep its text any longer. */
export function outcomeNotice({ words, query }: Scene): Html | undefined {
  if (query.done === 'closed') return html`<span data-received hidden></span>`;
  const done = OUTCOMES.find((name) => name === query.done);
  const isOfEditor = done !== 'confirmed' && done !== 'discarded';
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

export function problemNotices({ words }: Scene, problems: string[]): Html[] {
  const { leftOut } = memoryWords[words.lang];
  return problems.map(
    (problem) => html`<div class="card notice" role="alert"><p>${problem}</p><p class="faint">${leftOut}</p></div>`,
  );
}
