import { html } from 'hono/html';
import confirmEntry from '../../../features/memory/commands/confirm-entry.ts';
import deleteDocument from '../../../features/memory/commands/delete.ts';
import openDocument from '../../../features/memory/commands/document.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { type Html, href, type Page, refHref, type Scene } from '../layout.ts';
import { memoryWords } from '../words/memory.ts';
import { absentPage, draftNotices, ifKept, outcomeNotice } from './memory-notices.ts';
import { prose } from './memory-prose.ts';

type Opened = Awaited<ReturnType<typeof openDocument.run>>;

export async function documentPage(scene: Scene): Promise<Page> {
  const { context, words, query } = scene;
  const { project } = query;
  const say = memoryWords[words.lang];
  const opened = await ifKept(context, dataOf(openDocument, context, { name: query.name ?? '' }));
  if (!opened) return absentPage(scene, say.noSuchDocument);
  const { name, text, proposed, anchors, versions } = opened;
  const traced = anchors.map(
    (anchor) =>
      html`<li>${'problem' in anchor ? html`${anchor.label} <span class="faint">(${anchor.problem})</span>` : html`<a href="${refHref(anchor.ref)}">${anchor.label}</a>`} <span class="faint">${anchor.under}</span></li>`,
  );
  const body = html`<div class="row memory-title"><h1 class="grow"><a href="${href('/memory', { project })}">${words.memory}</a> · ${name}</h1>
      <a href="${href('/memory/edit', { project, name })}">${say.edit}</a>
      ${versions > 0 && html`<a href="${href('/memory/history', { project, name })}">${say.versions}</a>`}
    </div>
    ${outcomeNotice(scene)}${draftNotices(scene, name)}
    ${proposed.length > 0 && html`<p class="faint">${say.noRuleYet}</p>`}${proposed.map((entry) => proposal(scene, name, entry))}
    <article class="card document">${prose(scene, text)}</article>
    ${traced.length > 0 && html`<h2>${say.lineage}</h2><ul>${traced}</ul>`}
    <details class="folded"><summary>${say.deleteDocument}</summary>
      <form class="card row" method="post" action="${href('/memory/delete', { project, name })}">
        <span class="grow">${say.deleteKeeps}</span><button class="danger">${say.delete}</button>
      </form>
    </details>`;
  return { title: name, body };
}

function proposal(scene: Scene, name: string, { heading, text, index, version }: Opened['proposed'][number]): Html {
  const say = memoryWords[scene.words.lang];
  return html`<form class="card unfinished proposal" method="post" action="${href('/memory/confirm', { project: scene.query.project, name })}">
    <p><span class="title">${heading}</span> <span class="badge">${say.proposed}</span></p>${prose(scene, text)}
    <input type="hidden" name="version" value="${version}"><button name="index" value="${index}">${say.confirm}</button>
  </form>`;
}

/** Gives the address that tells how it went. */
export async function submitConfirm(
  { context, query }: Scene,
  { index = '', version = '' }: Record<string, string | undefined>,
): Promise<string> {
  const { project, name = '' } = query;
  const { outcome } = await dataOf(confirmEntry, context, { name, index, version });
  return href('/memory/document', { project, name, done: outcome });
}

/** A second click finds the document gone, which is what was asked for. */
export async function submitDelete({ context, query }: Scene): Promise<string> {
  const { project, name = '' } = query;
  await ifKept(context, dataOf(deleteDocument, context, { name }));
  return href('/memory', { project, done: 'deleted' });
}
