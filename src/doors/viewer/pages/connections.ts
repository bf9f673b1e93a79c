import type { OAuthClientInformationFull as App } from '@modelcontextprotocol/sdk/shared/auth.js';
import { html } from 'hono/html';
import { clipEnd, oneLine, printable } from '../../../core/text/text.ts';
import type { Language } from '../../../core/words/language.ts';
import type { Grants } from '../grants.ts';
import { type Html, href, type Page, type Scene } from '../layout.ts';
import { connectionWords } from '../words/connections.ts';

export function connectionsPage(scene: Scene, grants: Grants): Page {
  const { words } = scene;
  const { lang } = words;
  const say = connectionWords[lang];
  const waiting = grants
    .open()
    .filter(({ verdict }) => verdict === 'waiting')
    .map(
      ({ code, app, params }) => html`<form class="card notice connector" method="post" action="/connections">
      <p class="title">${say.asks(appName(app, lang))}</p><p class="number">${code}</p>
      <p>${say.approveNote}</p><p class="faint">${say.returnsTo(placeOf(params.redirectUri))}</p>
      <p>${say.ifApproved}</p>${accessList(grants, lang)}
      <div class="row"><button class="primary" name="approve" value="${code}">${say.approve}</button><button name="deny" value="${code}">${say.deny}</button></div>
    </form>`,
    );
  const apps = grants.apps.approvedOnce().map((app) => {
    const standing = grants.standing(app.client_id);
    return html`<form class="card row" method="post" action="/connections">
      <div class="grow"><span class="title">${appName(app, lang)}</span> <span class="faint">${placeOf(app.redirect_uris[0] ?? '')}</span><p>${say.standings[standing]}</p></div>
      <button name="disconnect" value="${app.client_id}">${say.disconnect}</button>
    </form>`;
  });
  const body = html`<h1>${words.connections}</h1>${outcome(scene, grants)}${waiting}
    <h2>${say.apps}</h2>${apps.length > 0 ? apps : html`<p>${say.noApps}</p>`}
    ${waiting.length === 0 && html`<h2>${say.access}</h2>${accessList(grants, lang)}`}
    <h2>${say.howTo}</h2><p>${say.addConnector} <code>${grants.address}</code></p><p>${say.thenReload}</p>`;
  return { title: words.connections, body };
}

/** Does what the owner chose, and gives the address that tells how it went. */
export function decideConnection(grants: Grants, form: Record<string, string | undefined>): string {
  const { approve, deny, disconnect } = form;
  if (disconnect) {
    grants.disconnect(disconnect);
    return href('/connections', { done: 'disconnected', app: disconnect });
  }
  const request = grants.decide(approve ?? deny ?? '', approve !== undefined);
  if (!request) return href('/connections', { done: 'expired' });
  return href('/connections', {
    done: request.verdict === 'denied' ? 'denied' : 'approved',
    app: request.app.client_id,
  });
}

export function accessList({ sharesTranscripts }: Grants, lang: Language): Html {
  const { memory, transcripts, noTranscripts, redacted } = connectionWords[lang].grants;
  return html`<ul>${[memory, sharesTranscripts ? transcripts : noTranscripts, redacted].map((line) => html`<li>${line}</li>`)}</ul>`;
}

export function appName({ client_name: name = '' }: App, lang: Language): string {
  return clipEnd(oneLine(printable(name)), 100).trim() || connectionWords[lang].unnamed;
}

function outcome({ words: { lang }, query }: Scene, grants: Grants): Html | undefined {
  const say = connectionWords[lang];
  if (query.done === 'expired') return html`<p class="card notice" role="alert">${say.expired}</p>`;
  const app = grants.apps.get(query.app ?? '');
  if (!app) return undefined;
  // The address may be opened again later, when what it tells of no longer holds.
  const hasAccess = grants.standing(app.client_id) !== 'signedOut';
  const done = (hasAccess ? (['approved', 'denied'] as const) : (['denied', 'disconnected'] as const)).find(
    (name) => name === query.done,
  );
  return done && html`<p class="card success" role="status">${say.outcomes[done](appName(app, lang))}</p>`;
}

/** The app chooses its own name, but cannot choose who owns this address. */
function placeOf(redirectUri: string): string {
  const url = URL.canParse(redirectUri) ? new URL(redirectUri) : undefined;
  return url?.protocol.startsWith('http') ? url.host : clipEnd(printable(redirectUri), 200);
}
