import { html } from 'hono/html';
import { MemoryError } from '../../../core/model/memory.ts';
import { baseName } from '../../../core/paths.ts';
import { byteSize } from '../../../core/words/counted.ts';
import { age } from '../../../core/words/view.ts';
import overview from '../../../features/memory/commands/overview.ts';
import listStores from '../../../features/memory/commands/stores.ts';
import { writableName } from '../../../features/memory/documents.ts';
import findProjects from '../../../features/resume/projects-command.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { defaultProject } from '../../mcp/requests.ts';
import { ifFound } from '../found.ts';
import { badge, type Html, href, type Page, pager, type Scene } from '../layout.ts';
import { memoryWords } from '../words/memory.ts';
import { draftNotices, outcomeNotice, problemNotices } from './memory-notices.ts';
import { prose } from './memory-prose.ts';

type Overview = Awaited<ReturnType<typeof overview.run>>;

export async function memoryPage(scene: Scene, page = 1): Promise<Page | string> {
  const { context, words, query } = scene;
  const { project } = query;
  if (!project) return projectChoice(scene);
  const say = memoryWords[words.lang];
  const nameProblem = query.create === undefined ? undefined : problemWithName(scene, query.create);
  if (query.create && !nameProblem) return href('/memory/edit', { project, name: query.create });
  const kept = await dataOf(overview, context, { page });
  const toPage = (number: number): string => `${href('/memory', { project, page: number })}#journal`;
  const body = html`<h1>${words.memory} · ${baseName(kept.project)}</h1><p class="faint">${kept.project}</p>
    ${outcomeNotice(scene)}${problemNotices(scene, kept.problems)}${draftNotices(scene)}
    <h2>${say.documents}</h2>${documentList(scene, kept)}
    ${newDocumentForm(scene, nameProblem)}${deletedList(scene, kept)}${handoffList(scene, kept)}
    ${kept.days.length > 0 && html`<h2 id="journal">${say.journal}</h2>${kept.days.map((day) => journalDay(scene, day))}`}
    ${pager(kept.page, kept.pages, kept.page < kept.pages, toPage, scene)}`;
  return { title: words.memory, body, status: nameProblem ? 400 : 200 };
}

function problemWithName({ words }: Scene, typed: string): string | undefined {
  const say = memoryWords[words.lang];
  try {
    writableName(typed);
    return undefined;
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    return error.refusal.type === 'reserved' ? say.reservedName : say.badName;
  }
}

function newDocumentForm({ words, query }: Scene, problem: string | undefined): Html {
  const say = memoryWords[words.lang];
  return html`<form class="row new-document" action="/memory">
      <input type="hidden" name="project" value="${query.project}">
      <input name="create" value="${query.create}" required placeholder="${say.newDocument}" aria-label="${say.newDocument}" size="24" ${problem && html`aria-invalid="true" aria-describedby="name-problem" autofocus`}><button>${say.create}</button>
    </form>
    ${problem && html`<p id="name-problem" role="alert">${problem}</p>`}`;
}

function deletedList({ words, query: { project } }: Scene, { deleted }: Overview): Html {
  const rows = deleted.map(
    (name) => html`<li><a href="${href('/memory/history', { project, name })}">${name}</a></li>`,
  );
  return folded(memoryWords[words.lang].deletedDocuments, rows.length, html`<ul>${rows}</ul>`);
}

/** The newest note of every branch stands open. */
function handoffList(scene: Scene, { handoffs }: Overview): Html {
  if (handoffs.length === 0) return html``;
  const say = memoryWords[scene.words.lang];
  const cards = (areOlder: boolean): Html[] =>
    handoffs.filter(({ isOlder }) => isOlder === areOlder).map((handoff) => handoffCard(scene, handoff));
  const older = cards(true);
  return html`<h2>${say.handoffs}</h2>${cards(false)}${folded(say.olderHandoffs, older.length, html`${older}`)}`;
}

function folded(label: string, count: number, content: Html): Html {
  return html`${count > 0 && html`<details class="folded"><summary>${label} (${count})</summary>${content}</details>`}`;
}

function documentList({ context: { view }, words, query: { project } }: Scene, { documents }: Overview): Html {
  if (documents.length === 0) return html`<p>${memoryWords[words.lang].noDocuments}</p>`;
  const rows = documents.map(
    ({ name, gist, bytes, modified, proposed }) => html`<li class="card">
      <a class="title" href="${href('/memory/document', { project, name })}">${name}</a>
      ${proposed > 0 && html`<span class="badge">${memoryWords[words.lang].proposedCount(proposed)}</span>`}
      <span class="faint">${byteSize(bytes)} · ${age(modified, view)}</span><div>${gist}</div>
    </li>`,
  );
  return html`<ul class="plain">${rows}</ul>`;
}

function handoffCard(scene: Scene, handoff: Overview['handoffs'][number]): Html {
  const { written, delivered, branch, worktree, text } = handoff;
  const say = memoryWords[scene.words.lang];
  return html`<article class="card">
    <div class="row"><span class="title">${say.written(age(written, scene.context.view))}</span>${sessionLink(scene, handoff)}</div>
    <div class="row faint">${branch && html`<span>${say.branch} <code>${branch}</code></span>`}${worktree && html`<span>${say.worktree} <code>${worktree}</code></span>`}<span>${say.delivered(delivered)}</span></div>
    ${prose(scene, text)}
  </article>`;
}

function journalDay(scene: Scene, { date, summary, entries }: Overview['days'][number]): Html {
  const cards = entries.map(
    (entry) => html`<article class="card">
      <div class="title">${prose(scene, entry.topic)}</div>
      <div class="row"><span class="faint">${entry.time}</span>${endingBadge(scene, entry.ending)}${sessionLink(scene, entry)}</div>
      ${prose(scene, entry.text)}
    </article>`,
  );
  return html`<h3 class="journal-day">${date}</h3>${summary && prose(scene, summary)}${cards}`;
}

function endingBadge(scene: Scene, ending: string): Html {
  const state = ending.replace(' ', '_');
  const isState = (name: string): name is keyof Scene['words']['states'] => Object.hasOwn(scene.words.states, name);
  return isState(state) ? badge(state, scene) : html`${ending && html`<span>${ending}</span>`}`;
}

function sessionLink({ words }: Scene, of: { session: string | undefined; transcript: string | undefined }): Html {
  const say = memoryWords[words.lang];
  const { session = '', transcript } = of;
  if (transcript) return html`<a href="${href('/session', { id: transcript })}">${say.session(session)}</a>`;
  return html`${session && html`<span class="faint">${say.session(session)} · ${say.noTranscript}</span>`}`;
}

async function projectChoice(scene: Scene): Promise<Page> {
  const { context, words } = scene;
  const say = memoryWords[words.lang];
  const { stores, problems, here } = await dataOf(listStores, context, {});
  const withSessions = (context.client.hasData() && (await ifFound(dataOf(findProjects, context, {})))) || [];
  const served = defaultProject(context.host, context.settings);
  const shown = new Set([...(served ? [here] : []), ...stores.map(({ project }) => project)]);
  const others = [...new Set(withSessions.map(({ path }) => path))].filter((path) => !shown.has(path));
  const row = (path: string): Html => {
    const names = stores.find(({ project }) => project === path)?.names ?? [];
    // With neither memory nor sessions, the server knows its own project only by the name that it was started with.
    const project = (path === here && served) || path;
    return html`<li class="card"><a class="title" href="${href('/memory', { project })}">${baseName(path) || path}</a> <span class="faint">${path}</span>
      ${names.length > 0 ? html`<div>${names.join(', ')}</div>` : html`<div class="faint">${say.noDocumentsYet}</div>`}</li>`;
  };
  const list = (paths: string[]): Html => html`<ul class="plain">${paths.map(row)}</ul>`;
  const body = html`<h1>${words.memory}</h1><p class="faint">${say.lead}</p>${problemNotices(scene, problems)}
    ${shown.size > 0 ? list([...shown]) : html`<p>${say.noProjects}</p>`}${folded(say.withoutMemory, others.length, list(others))}`;
  return { title: words.memory, body };
}
