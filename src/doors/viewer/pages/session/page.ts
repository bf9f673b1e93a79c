import { html } from 'hono/html';
import { finderOf } from '../../../../core/matching/finder.ts';
import { localTime } from '../../../../core/time.ts';
import { renderBriefing } from '../../../../features/resume/briefing-text.ts';
import { rendered } from '../../../../session/command/runner.ts';
import readTimeline, { type Timeline } from '../../conversation/command.ts';
import { continueButton, type Html, href, type Page, pager, type Scene, stateBadges } from '../../layout.ts';
import { briefingHtml } from '../../markdown.ts';
import { sessionWords } from '../../words/session.ts';
import { agentName, agentsCard } from './agents.ts';
import { agentBadge, entriesHtml, type Setting } from './entry.ts';

export function sessionPage(scene: Scene, target: string, page: number | undefined): Promise<Page> {
  const asked = { target, page, onward: !!scene.query.onward };
  return rendered(readTimeline, scene.context, asked, (timeline) => timelinePage(timeline, scene));
}

/** `data-part` names what the page's script replaces when the session changes. */
function timelinePage(timeline: Timeline, scene: Scene): Page {
  const { context, query } = scene;
  const { view } = context;
  const words = sessionWords[view.lang];
  const { place, session, subagent, briefing, entries, address, stamp, page, lastPage, pages } = timeline;
  const texts = place.record?.passages.map(({ text }) => text) ?? [];
  const search = query.q?.trim() ? { find: finderOf(query.q, !!query.loose), texts } : undefined;
  const setting: Setting = { words, view, cwd: session.cwd, search };
  const title = subagent ? agentName(subagent.description ?? view.say.subagent) : timeline.title;
  const pagerAt = (shown: number): Html =>
    pager(
      shown,
      pages,
      shown < pages,
      (number) => `${href('/session', { id: address, page: number })}#timeline`,
      scene,
    );
  const body = html`<div class="session" data-stamp="${stamp}" data-id="${address}" data-page="${page}" ${lastPage === pages && 'data-last'} ${session.gone && 'data-deleted'}>
    <div class="session-head" data-part="head">${heading(timeline, title, scene)}</div>
    <div class="conversation">
      <a class="skip" href="#outline">${words.toOutline}</a>
      <div data-part="overview">
        ${briefing && html`<details class="card briefing"><summary><b>${words.briefing}</b> <span class="faint">${words.briefingNote}</span></summary><div class="prose">${briefingHtml(renderBriefing(briefing, view))}</div></details>`}
        ${agentsCard(timeline, scene)}
      </div>
      <section id="timeline" aria-label="${words.conversation}">
        <div data-part="before">${page > 1 && pagerAt(page)}</div>
        <div class="entries">${entriesHtml(entries, setting)}</div>
        <div data-part="after" id="end">${lastPage === pages && ending(timeline, scene)}${pagerAt(lastPage)}</div>
      </section>
      <a class="news" href="#end" hidden>${words.newEntries}</a>
      <div role="alert">${Object.entries(words.losses).map(([cause, text]) => html`<p class="card notice loss" data-cause="${cause}" hidden>${text}</p>`)}</div>
    </div>
    <aside class="outline" id="outline" data-part="outline">${outline(timeline, scene)}</aside>
  </div>`;
  return { title, body };
}

function heading(timeline: Timeline, title: string, scene: Scene): Html {
  const { session, subagent, briefing, project, activity } = timeline;
  const { id, shortId, client, cwd, branch, lastActive, running } = session;
  const words = sessionWords[scene.context.view.lang];
  const canContinue = !subagent && !running && activity === 'stopped';
  const facts = [branch, client, shortId, localTime(lastActive)].filter(Boolean).join(' · ');
  return html`${subagent && html`<p class="faint">${words.subagentOf} <a href="${href('/session', { id })}">${timeline.title}</a></p>`}
    <h1>${title}</h1>
    <p class="faint"><a href="${href('/sessions', { project })}">${cwd}</a> · ${facts}${!briefing && !subagent && html` · <a href="${href('/session', { id })}">${words.briefing}</a>`}</p>
    <div class="row"><p class="grow state">${state(timeline, scene)}</p>${canContinue && continueButton(session, scene)}</div>`;
}

function state({ session, ending, subagent, activity }: Timeline, scene: Scene): Html {
  const { say, lang } = scene.context.view;
  const words = sessionWords[lang];
  if (subagent) return html`${subagent.state && agentBadge(subagent.state, words)} ${subagent.type}`;
  if (session.gone) return html`<span class="badge">${words.deleted}</span> ${words.deletedNote}`;
  if (activity === 'stopped') return html`${stateBadges(session, ending, scene)} ${say.details[ending.cause]}`;
  return html`<span class="while-live">${stateBadges(session, ending, scene)} ${words[`${activity}Note`]}</span>`;
}

/** The state again, where the reader arrives at it. */
function ending(timeline: Timeline, scene: Scene): Html {
  return html`<p class="state end">${state(timeline, scene)}</p>`;
}

function outline({ outline: rows, address, title, page, lastPage, pages }: Timeline, scene: Scene): Html {
  const { say, lang } = scene.context.view;
  const words = sessionWords[lang];
  const to = (number: number, anchor: string): string =>
    `${number >= page && number <= lastPage ? '' : href('/session', { id: address, page: number })}#${anchor}`;
  const items = rows.map(
    ({ turn, page: number, text, mark }) =>
      html`<li><a class="${mark}" href="${to(number, `turn-${turn}`)}" data-turn="${turn}" title="${text}"><span>${turn}</span><span>${text || say.turn(turn)}</span></a></li>`,
  );
  return html`<a class="outline-title" href="#content">${title}</a>
    <details open><summary>${say.turnCount(rows.length)}</summary><ol class="plain">${items}</ol></details>
    <a class="latest" href="${to(pages, 'end')}">${words.latest} ↓</a>`;
}
