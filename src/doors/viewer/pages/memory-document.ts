import { html } from 'hono/html';
import { MemoryError } from '../../../core/model/memory.ts';
import confirm from '../../../features/memory/commands/confirm.ts';
import openDocument from '../../../features/memory/commands/document.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { href, type Page, refHref, type Scene } from '../layout.ts';
import { memoryWords } from '../words/memory.ts';
import { draftNotices, outcomeNotice } from './memory-notices.ts';

export async function documentPage(scene: Scene): Promise<Page> {
  const { context, words, query } = scene;
  const { project } = query;
  const say = memoryWords[words.lang];
  const { name, text, version, proposed, anchors } = await dataOf(openDocument, context, { name: query.name ?? '' });
  const confirmations = proposed.map(
    (
      heading,
    ) => html`<form class="card row notice" method="post" action="${href('/memory/confirm', { project, name })}">
      <span class="grow">${heading} <span class="badge">${say.proposed}</span></span>
      <input type="hidden" name="version" value="${version}"><button name="section" value="${heading}">${say.confirm}</button>
    </form>`,
  );
  const traced = anchors.map(
    (anchor) =>
      html`<li>${'problem' in anchor ? html`${anchor.label} <span class="faint">(${anchor.problem})</span>` : html`<a href="${refHref(anchor.ref)}">${anchor.label}</a>`} <span class="faint">${anchor.under}</span></li>`,
  );
  const body = html`<div class="row memory-title"><h1 class="grow"><a href="${href('/memory', { project })}">${words.memory}</a> · ${name}</h1><a href="${href('/memory/edit', { project, name })}">${say.edit}</a></div>
    ${outcomeNotice(scene)}${query.done === 'changed' && html`<p class="card notice" role="alert">${say.notConfirmed}</p>`}${draftNotices(scene, name)}
    ${confirmations}<pre>${text}</pre>${traced.length > 0 && html`<h2>${say.lineage}</h2><ul>${traced}</ul>`}`;
  return { title: name, body };
}

/** Gives the address that tells how it went. */
export async function confirmSection(
  { context, query }: Scene,
  form: Record<string, string | undefined>,
): Promise<string> {
  const { project, name = '' } = query;
  const done = await dataOf(confirm, context, { name, section: form.section, version: form.version ?? '' }).then(
    () => 'confirmed',
    (error: unknown) => {
      if (error instanceof MemoryError && error.refusal.type === 'conflict') return 'changed';
      throw error;
    },
  );
  return href('/memory/document', { project, name, done });
}
