import { html } from 'hono/html';
import { byteSize } from '../../../core/words/counted.ts';
import { age } from '../../../core/words/view.ts';
import earlierVersion from '../../../features/memory/commands/earlier-version.ts';
import history from '../../../features/memory/commands/history.ts';
import restore from '../../../features/memory/commands/restore.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { href, type Page, type Scene } from '../layout.ts';
import { memoryWords } from '../words/memory.ts';
import { absentPage, ifKept } from './memory-notices.ts';
import { prose } from './memory-prose.ts';

/** One earlier version, by default the newest, with links to the others. */
export async function historyPage(scene: Scene): Promise<Page> {
  const { context, words, query } = scene;
  const { project, name = '' } = query;
  const say = memoryWords[words.lang];
  const versions = (await ifKept(context, dataOf(history, context, { name })))?.versions.toReversed() ?? [];
  const shown = versions.find(({ number }) => String(number) === query.number) ?? versions[0];
  if (!shown) return absentPage(scene, say.noVersions);
  const { text } = await dataOf(earlierVersion, context, { name, number: shown.number });
  const links = versions.map(
    ({ number }) =>
      html`<a href="${href('/memory/history', { project, name, number })}" ${number === shown.number && html`aria-current="page"`}>${say.version(number)}</a>`,
  );
  const body = html`<h1><a href="${href('/memory', { project })}">${words.memory}</a> · ${name} · ${say.versions}</h1>
    <nav class="choices versions">${links}</nav>
    <form class="row" method="post" action="${href('/memory/restore', { project, name })}">
      <span class="grow faint">${say.keptUntil(age(shown.modified, context.view))} · ${byteSize(shown.bytes)}<br>${say.restoreKeeps}</span>
      <button class="primary" name="number" value="${shown.number}">${say.restore}</button>
    </form>
    <article class="card document">${prose(scene, text)}</article>`;
  return { title: `${name} · ${say.versions}`, body };
}

export async function submitRestore(
  { context, query }: Scene,
  form: Record<string, string | undefined>,
): Promise<string> {
  const { project, name = '' } = query;
  await dataOf(restore, context, { name, number: Number(form.number) });
  return href('/memory/document', { project, name, done: 'restored' });
}
