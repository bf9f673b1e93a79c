import { html } from 'hono/html';
import { clipEnd } from '../../model/text.ts';
import type { Grants } from '../grants.ts';
import type { Page, Scene } from '../layout.ts';

export function connectionsPage({ context, words }: Scene, grants: Grants): Page {
  const nameOf = (name: string | undefined): string => clipEnd(context.clean(name ?? '?'), 100);
  const waiting = grants
    .open()
    .filter(({ verdict }) => verdict === 'waiting')
    .map(
      ({ code, app, params }) => html`<form class="card row notice" method="post" action="/connections">
      <span class="grow"><span class="title">${code}</span> · ${nameOf(app.client_name)} <span class="faint">→ ${clipEnd(params.redirectUri, 200)}</span></span>
      <button class="primary" name="approve" value="${code}">${words.approve}</button><button name="deny" value="${code}">${words.deny}</button>
    </form>`,
    );
  const connected = grants
    .connected()
    .map(
      (app) =>
        html`<form class="card row" method="post" action="/connections"><span class="grow">${nameOf(app.client_name)}</span><button name="disconnect" value="${app.client_id}">${words.disconnect}</button></form>`,
    );
  const body = html`<h1>${words.connections}</h1>${waiting.length > 0 && html`<p>${words.approveNote}</p>`}${waiting}${connected}${waiting.length + connected.length === 0 && html`<p>${words.nothing}</p>`}`;
  return { title: words.connections, body };
}
