// The front page: the `log` command's days, newest first.

import { html } from 'hono/html';
import { baseName } from '../../../core/paths.ts';
import type { Inline } from '../../../core/text/markdown.ts';
import { localTime, startOfDay, weekdayOf } from '../../../core/time.ts';
import { isUnderWay, shortEnding } from '../../../core/words/labels.ts';
import log from '../../../features/log/command.ts';
import { dayItem, isRoutineRun, openLines, SHOWN_SCRIPTED, stateOf, titleOf } from '../../../features/log/items.ts';
import type { LogEntry } from '../../../features/log/types.ts';
import { logWords } from '../../../features/log/words.ts';
import workDays from '../../../features/log/work-days-command.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { ifFound } from '../found.ts';
import { continueButton, type Html, href, type Page, type Scene } from '../layout.ts';
import { findingWords } from '../words/finding.ts';
import { dismissButton, dismissedNotice } from './dismiss.ts';
import { noSessionsPage } from './problems.ts';
import { projectHeading, projectList } from './projects.ts';

const SHOWN_LINES = 4;

export async function logPage(scene: Scene): Promise<Page> {
  const { context, words, query } = scene;
  const say = findingWords[words.lang];
  const { project } = query;
  const until = query.until || undefined;
  const { since, older } = await dataOf(workDays, context, { until });
  if (!since && !until && !project) return noSessionsPage(scene);
  const found = since ? await ifFound(dataOf(log, context, { since, until })) : undefined;
  const entries = found?.entries.toReversed() ?? [];
  const days = [...new Set(entries.map(({ day }) => day))].map((day) =>
    daySection(
      entries.filter((entry) => entry.day === day),
      scene,
    ),
  );
  const isQuiet = !until && entries.every(({ time }) => time < startOfDay(context.host.now, -7));
  const title = logWords[words.lang].heading;
  const body = html`<div class="row baseline">
      <h1 class="grow">${title}</h1>
      <a class="to-projects" href="#projects">${say.projects} ↓</a>
      <form class="row tight" action="/">
        ${project && html`<input type="hidden" name="project" value="${project}">`}
        <label class="faint">${say.upTo} <input type="date" name="until" value="${until}"></label><button>${say.go}</button>
      </form>
    </div>
    ${projectHeading('/', scene)}${await dismissedNotice(scene)}
    <div class="beside">
      <div>
        ${days.length === 0 ? html`<p>${say.noWork}</p>` : isQuiet && html`<p class="faint">${say.quietWeek}</p>`}
        ${days}
        <nav class="row pages">
          ${until && html`<a href="${href('/', { project })}">${say.latest}</a>`}
          ${older && html`<a rel="next" href="${href('/', { project, until: older })}">${say.older}</a>`}
        </nav>
      </div>
      ${await projectList(scene)}
    </div>`;
  return { title, body };
}

function daySection(entries: LogEntry[], scene: Scene): Html {
  const say = logWords[scene.words.lang];
  const { day = '', time = 0 } = entries[0] ?? {};
  const runs = entries.filter(isRoutineRun);
  const folded = runs.length > SHOWN_SCRIPTED ? runs : [];
  const cards = (some: LogEntry[]): Html => html`<ul class="plain">${some.map((entry) => card(entry, scene))}</ul>`;
  return html`<section>
    <h2>${say.day(day, weekdayOf(time))}</h2>
    ${cards(entries.filter((entry) => !folded.includes(entry)))}
    ${folded.length > 0 && html`<details><summary class="faint">${say.scriptedRuns(folded.length)}</summary>${cards(folded)}</details>`}
  </section>`;
}

function card(entry: LogEntry, scene: Scene): Html {
  const { view } = scene.context;
  const { id, shortId, time, project, branch, client, scripted, open, awaitsAnswer, running, ending } = entry;
  const isLive = !!ending && isUnderWay(ending);
  const isLeft = (!!open || !!awaitsAnswer) && !running && !isLive;
  const facts = [localTime(time).slice(-5), baseName(project), branch, client, shortId];
  return html`<li class="card entry ${isLeft && 'unfinished'}">
    <a class="title" href="${href('/session', { id })}">${inlineHtml(titleOf(entry, view))}</a>
    <span class="badge ${toneOf(entry)}">${isLive ? shortEnding(ending, view) : stateOf(entry, view)}</span>
    ${scripted && html`<span class="badge neutral">${logWords[view.lang].scripted}</span>`}
    ${lineList(dayItem(entry, view).below, scene)}${lineList(openLines(entry, view), scene)}
    <div class="row"><span class="faint grow">${facts.filter(Boolean).join(' · ')}</span>${isLeft && [dismissButton(id, 'dismiss', scene), continueButton(entry, scene)]}</div>
  </li>`;
}

function lineList(lines: Inline[], { words }: Scene): Html {
  const shown = lines.map((line) => html`<li>${inlineHtml(line)}</li>`);
  const more = shown.length > SHOWN_LINES + 1 ? shown.splice(SHOWN_LINES) : [];
  return html`${shown.length > 0 && html`<ul>${shown}</ul>`}
    ${more.length > 0 && html`<details><summary class="faint">${findingWords[words.lang].moreLines(more.length)}</summary><ul>${more}</ul></details>`}`;
}

function toneOf({ ending, continuedIn, awaitsAnswer }: LogEntry): string {
  if (awaitsAnswer) return 'interrupted';
  if (!ending || continuedIn || ending.cause === 'unconfirmed') return 'neutral';
  return isUnderWay(ending) ? 'live' : ending.reason;
}

function inlineHtml(inline: Inline): Html {
  if (!inline) return html``;
  if (typeof inline === 'string') return html`${inline}`;
  if (Array.isArray(inline)) return html`${inline.map(inlineHtml)}`;
  if (inline.type === 'inlineCode') return html`<code>${inline.value}</code>`;
  if ('children' in inline) return inlineHtml(inline.children);
  return html`${'value' in inline && inline.value}`;
}
