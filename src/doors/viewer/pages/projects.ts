import { html } from 'hono/html';
import { baseName } from '../../../core/paths.ts';
import { localDay } from '../../../core/time.ts';
import findProjects from '../../../features/resume/projects-command.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { ifFound } from '../found.ts';
import { type Html, href, type Scene } from '../layout.ts';
import { findingWords } from '../words/finding.ts';

const SHOWN_PROJECTS = 8;

/** Each project, with a link to its sessions. */
export async function projectList({ context, words, query }: Scene): Promise<Html> {
  const say = findingWords[words.lang];
  const projects = (await ifFound(dataOf(findProjects, context, {}))) ?? [];
  const rows = projects.map(
    ({ path, sessions, lastActive }) => html`<li>
      <a class="title" href="${href('/sessions', { project: path })}" title="${path}" ${path === query.project && html`aria-current="true"`}>${baseName(path) || path}</a>
      <div class="faint path"><bdi>${path}</bdi></div>
      <div class="faint">${context.view.say.sessionCount(sessions)} · ${localDay(lastActive)}</div>
    </li>`,
  );
  const more = rows.splice(SHOWN_PROJECTS);
  return html`<aside class="projects" id="projects">
    <h2>${say.projects}</h2><ul class="plain">${rows}</ul>
    ${more.length > 0 && html`<details><summary class="faint">${say.otherProjects(more.length)}</summary><ul class="plain">${more}</ul></details>`}
  </aside>`;
}

/** Says which project a page is about, with the way back to all of them at `path`. */
export function projectHeading(path: string, { words, query: { project } }: Scene): Html {
  return html`${project && html`<p class="faint">${project} · <a href="${path}">${words.allProjects}</a></p>`}`;
}
