// What stands in for a page that has nothing to show, or that failed.
import { html } from 'hono/html';
import { homesOf } from '../../../clients/registry.ts';
import { EXIT, TsuzukiError } from '../../../core/errors.ts';
import { ifReadable, isDirectory } from '../../../core/io/files.ts';
import { CLIENT_NAMES } from '../../../core/model/session.ts';
import type { Context } from '../../../session/context.ts';
import { candidateFiles } from '../../../session/find.ts';
import type { Html, Page, Scene } from '../layout.ts';
import { frameWords } from '../words/frame.ts';

const TERMINAL_ADVICE = /(?<![\w-])--[a-z]|\btsuzuki [a-z]/;

export function hasTranscripts(context: Context): boolean {
  return context.client.hasData() && candidateFiles(context, undefined).length > 0;
}

export function noSessionsPage(scene: Scene): Page {
  const title = frameWords[scene.words.lang].noSessions;
  return { title, body: html`<h1>${title}</h1>${whereItLooked(scene)}` };
}

/** For a page that has more to show than sessions. */
export function withSessionsNote(page: Page, scene: Scene): Page {
  if (hasTranscripts(scene.context)) return page;
  const note = html`<h2>${frameWords[scene.words.lang].noSessions}</h2>${whereItLooked(scene)}`;
  return { ...page, body: html`${page.body}${note}` };
}

function whereItLooked({ context, words }: Scene): Html {
  const say = frameWords[words.lang];
  const { host, settings, unknownStores } = context;
  const homes = homesOf(host, settings.projectsDir);
  const places = CLIENT_NAMES.filter((name) => name === (settings.client ?? name)).map((name) => {
    const { dataDirectory } = homes[name];
    const state = ifReadable(() => isDirectory(dataDirectory)) ? say.emptyFolder : say.noFolder;
    return html`<li><code>${dataDirectory}</code> <span class="faint">${name} · ${state}</span></li>`;
  });
  return html`<div class="card"><p>${say.lookedIn}</p><ul>${places}</ul></div>
    ${unknownStores.map((warning) => html`<p class="card notice">${warning}</p>`)}
    <h2>${say.whatToDo}</h2>
    <p>${say.workFirst}</p>
    <p>${say.elsewhere}</p><pre>tsuzuki serve --projects-dir DIR</pre>
    <p>${say.diagnose}</p><pre>tsuzuki doctor</pre>`;
}

export function errorPage(scene: Scene, error: unknown): Page {
  const { context, words } = scene;
  const { clean, client, view } = context;
  if (!(error instanceof TsuzukiError)) {
    const advice = html`<p>${frameWords[words.lang].unexpected}</p><pre>tsuzuki doctor</pre>`;
    return failure(500, html`<p>${clean(error instanceof Error ? error.message : String(error))}</p>${advice}`, scene);
  }
  if (error.message === clean(view.say.problems.noDataDirectory(client.dataDirectory).message))
    return noSessionsPage(scene);
  const reason = html`<p>${clean(error.message)}</p>${adviceOn(error, scene)}`;
  return failure(error.exitCode === EXIT.notFound ? 404 : 400, reason, scene);
}

/** An error's hint, unless it names an option or a command, which a page has no place for. */
export function adviceOn(error: unknown, { context }: Scene): Html {
  const hint = error instanceof TsuzukiError ? error.hint : undefined;
  return hint && !TERMINAL_ADVICE.test(hint) ? html`<p class="faint">${context.clean(hint)}</p>` : html``;
}

export function noSuchPage(scene: Scene): Page {
  const { words } = scene;
  return failure(
    404,
    html`<p>${words.noSuchPage}</p><p class="faint">${frameWords[words.lang].checkAddress}</p>`,
    scene,
  );
}

function failure(status: 400 | 404 | 500, reason: Html, { words }: Scene): Page {
  const say = frameWords[words.lang];
  const title = say.failures[status];
  const body = html`<h1>${title}</h1><div class="card notice" role="alert">${reason}</div>
    <p class="row"><a href="/">${say.toLog}</a><a href="/sessions">${say.toSessions}</a><a href="/search">${words.search}</a></p>`;
  return { title, body, status };
}
