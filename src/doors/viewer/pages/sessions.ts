import { html } from 'hono/html';
import type { ListedSession } from '../../../core/model/briefing.ts';
import { baseName } from '../../../core/paths.ts';
import { clipEnd, oneLine } from '../../../core/text/text.ts';
import { localTime } from '../../../core/time.ts';
import { isUnderWay, openWorkLabel } from '../../../core/words/labels.ts';
import list from '../../../features/resume/list-command.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { isLeftToUser } from '../../../session/listing.ts';
import { ifFound } from '../found.ts';
import { continueButton, type Html, href, type Page, pager, type Scene, stateBadges } from '../layout.ts';
import { listedTitle } from '../titles.ts';
import { findingWords } from '../words/finding.ts';
import { dismissButton, dismissedNotice } from './dismiss.ts';
import { noSessionsPage } from './problems.ts';
import { projectHeading } from './projects.ts';

const PAGE_SESSIONS = 20;

export async function sessionsPage(scene: Scene, page = 1): Promise<Page> {
  const { context, words, query } = scene;
  const say = findingWords[words.lang];
  const { project } = query;
  const unfinished = query.unfinished === '1';
  const asked = { unfinished, leftToUser: true, limit: page * PAGE_SESSIONS + 1, skip: (page - 1) * PAGE_SESSIONS };
  const { sessions = [] } = (await ifFound(dataOf(list, context, asked))) ?? {};
  if (sessions.length === 0 && page === 1 && !project && !unfinished) return noSessionsPage(scene);
  const title = project ? baseName(project) || project : words.sessions;
  const to = (number: number): string => href('/sessions', { project, unfinished: query.unfinished, page: number });
  const cards = sessions.slice(0, PAGE_SESSIONS).map((session) => card(session, scene));
  const body = html`<h1>${title}</h1>${projectHeading('/sessions', scene)}
    <nav class="choices">
      <a href="${href('/sessions', { project })}" ${!unfinished && html`aria-current="true"`}>${say.all}</a>
      <a href="${href('/sessions', { project, unfinished: 1 })}" ${unfinished && html`aria-current="true"`}>${say.unfinished}</a>
    </nav>
    ${await dismissedNotice(scene)}
    ${unfinished && html`<p class="faint">${say.unfinishedNote}</p>`}
    ${cards.length === 0 && html`<p>${unfinished && page === 1 ? say.noneUnfinished : say.noneListed}</p>`}
    <ul class="plain">${cards}</ul>${pager(page, undefined, sessions.length > PAGE_SESSIONS, to, scene)}`;
  return { title, body };
}

function card(session: ListedSession, scene: Scene): Html {
  const { id, shortId, client, cwd, title, firstRequest, lastRequest, branch, lastActive, ending } = session;
  const { context, words, query } = scene;
  // A call that is still at work was not cut off.
  const work = !isUnderWay(ending) && openWorkLabel(session, context.view);
  const isLeft = isLeftToUser(session);
  const facts = [localTime(lastActive), cwd !== query.project && baseName(cwd), branch, client, shortId];
  const last = (title !== null || lastRequest !== firstRequest) && clipEnd(oneLine(lastRequest), 200);
  return html`<li class="card entry ${isLeft && 'unfinished'}">
    <a class="title" href="${href('/session', { id })}">${listedTitle(session)}</a>
    ${stateBadges(session, ending, scene)}
    ${ending.cause === 'waiting_on_user' && !session.dismissed && html`<span class="badge">${context.view.say.details.waiting_on_user}</span>`}
    ${work && html`<span class="badge">${work}</span>`}
    ${last && html`<p><span class="faint">${findingWords[words.lang].lastRequest}:</span> ${last}</p>`}
    <div class="row"><span class="faint grow">${facts.filter(Boolean).join(' · ')}</span>${session.dismissed && dismissButton(id, 'undo', scene)}${isLeft && [dismissButton(id, 'dismiss', scene), continueButton(session, scene)]}</div>
  </li>`;
}
