// Every value goes through `html`, which escapes it. Nothing in the viewer builds markup any other way.

import { html } from 'hono/html';
import { presentSetups } from '../../clients/setups.ts';
import type { Ending, SessionLabel } from '../../core/model/briefing.ts';
import { isUnderWay, shortEnding } from '../../core/words/labels.ts';
import { launchOf } from '../../features/continue/index.ts';
import type { Context } from '../../session/context.ts';
import { findingWords } from './words/finding.ts';
import { frameWords } from './words/frame.ts';
import type { Words } from './words/general.ts';

export type Html = ReturnType<typeof html>;

/** What a page is drawn with. */
export interface Scene {
  context: Context;
  words: Words;
  query: Record<string, string | undefined>;
  path: string;
  hasConnections: boolean;
}

export interface Page {
  title: string;
  body: Html;
  status?: 200 | 400 | 404 | 409 | 500;
}

export function href(path: string, query: Record<string, string | number | undefined> = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value === undefined || value === '' ? [] : [[name, String(value)]],
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

export function refHref(ref: string): string {
  return ref.startsWith('memory/') ? href('/record', { ref }) : `${href('/session', { id: ref })}#target`;
}

export function refLink(ref: string): Html {
  return html`<a class="ref" href="${refHref(ref)}">${ref}</a>`;
}

export function badge(state: keyof Words['states'], { words }: Scene): Html {
  return html`<span class="badge ${state}">${words.states[state]}</span>`;
}

/** The button shows the command even without script. A session that is running has none. */
export function continueButton(
  session: Pick<SessionLabel, 'id' | 'shortId' | 'client' | 'cwd' | 'running'>,
  { context, words }: Scene,
): Html {
  if (session.running) return html``;
  const say = findingWords[words.lang];
  const { line, shell, product, directory } = launchOf(context, session);
  const panel = `continue-${encodeURIComponent(session.id)}`;
  const others = presentSetups(context.host)
    .filter(({ name }) => name !== session.client)
    .map(({ name }) => launchOf(context, session, { client: name }))
    .map(
      (other) => html`<details><summary>${say.continueIn(other.product)}</summary><pre>${other.line}</pre>
        <button type="button" popovertarget="${panel}" popovertargetaction="show" data-copy="${other.line}">${say.copyFor(other.product)}</button>
      </details>`,
    );
  return html`<button type="button" class="continue" popovertarget="${panel}" popovertargetaction="show" data-copy="${line}">${say.copy}</button>
    <div id="${panel}" class="card command" popover>
      <p class="title" role="status" data-copied="${say.copied}" data-refused="${say.notCopied}"></p>
      <p>${say.paste(shell === 'powershell', product)}</p>
      <pre>${line}</pre>
      ${!directory && html`<p class="faint">${say.directoryGone(session.cwd)}</p>`}
      ${others}
      <button type="button" popovertarget="${panel}" popovertargetaction="hide">${say.close}</button>
    </div>`;
}

/** `pages` is undefined where only the next page is known of. */
export function pager(
  page: number,
  pages: number | undefined,
  hasNext: boolean,
  to: (page: number) => string,
  { words }: Scene,
): Html {
  if (page === 1 && !hasNext) return html``;
  return html`<nav class="row pages">
    ${page > 1 && html`<a rel="prev" href="${to(page - 1)}">${words.previous}</a>`}
    <span class="faint">${page}${pages && ` / ${pages}`}</span>
    ${hasNext && html`<a rel="next" href="${to(page + 1)}">${words.next}</a>`}
    ${hasNext && pages && html`<a href="${to(pages)}">${words.last}</a>`}
  </nav>`;
}

export function layout({ title, body }: Page, scene: Scene): Html {
  const { words } = scene;
  return html`<!doctype html>
<html lang="${words.lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · tsuzuki</title>
<link rel="stylesheet" href="/style.css">
<script src="/browser.js" type="module"></script>
</head>
<body>
<a class="skip" href="#content">${words.skip}</a>
<div id="loading" role="status" hidden>${frameWords[words.lang].loading}<progress></progress></div>
${header(scene)}
<main id="content">${body}</main>
</body>
</html>`;
}

function header({ words, query, path, hasConnections }: Scene): Html {
  const { log, searchAll } = frameWords[words.lang];
  const { project } = query;
  const other = words.lang === 'ja' ? 'en' : 'ja';
  const tab = (label: string, to: string, paths: RegExp): Html =>
    html`<a href="${to}" ${paths.test(path) && html`aria-current="page"`}>${label}</a>`;
  return html`<header class="top"><div>
  <a class="brand" href="/">tsuzuki</a>
  <nav>
    ${tab(log, href('/', { project }), /^\/$/)}
    ${tab(words.sessions, href('/sessions', { project }), /^\/(?:session|record)/)}
    ${tab(words.memory, href('/memory', { project }), /^\/memory/)}
    ${tab(words.usage, href('/usage', { project }), /^\/usage/)}
    ${hasConnections && tab(words.connections, '/connections', /^\/connections/)}
  </nav>
  ${path !== '/search' && html`<form role="search" action="/search"><input type="search" name="q" placeholder="${searchAll}" aria-label="${words.search}"></form>`}
  <a class="language" lang="${other}" href="${href(path, { ...query, key: undefined, lang: other })}">${words.otherLanguage}</a>
</div></header>`;
}

export function stateBadges({ running }: { running: boolean }, ending: Ending, scene: Scene): Html {
  const { view } = scene.context;
  if (isUnderWay(ending)) return html`<span class="badge live">${shortEnding(ending, view)}</span>`;
  if (ending.cause === 'continued') return html`<span class="badge">${shortEnding(ending, view)}</span>`;
  return html`${badge(ending.reason, scene)}${running && html`<span class="badge live">${view.say.running}</span>`}`;
}
