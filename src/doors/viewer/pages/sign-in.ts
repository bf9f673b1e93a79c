// What an app's sign-in window shows. It is reached through the tunnel, so it has no part of the viewer.
import type { OAuthClientInformationFull as App } from '@modelcontextprotocol/sdk/shared/auth.js';
import { html } from 'hono/html';
import type { Language } from '../../../core/words/language.ts';
import type { Grants } from '../grants.ts';
import type { Html } from '../layout.ts';
import { connectionWords } from '../words/connections.ts';
import { accessList, appName } from './connections.ts';

export function waitingPage(lang: Language, { code, app, grants }: { code: string; app: App; grants: Grants }): Html {
  const say = connectionWords[lang];
  const body = html`<p class="title">${say.asks(appName(app, lang))}</p>
    <div class="card"><h1>${code}</h1><p>${say.approveThere}</p></div>
    <p>${say.ifApproved}</p>${accessList(grants, lang)}`;
  return signInWindow(lang, body, html`<meta http-equiv="refresh" content="2">`);
}

export function expiredPage(lang: Language): Html {
  return signInWindow(lang, html`<p class="card notice">${connectionWords[lang].expired}</p>`);
}

function signInWindow(lang: Language, body: Html, head?: Html): Html {
  return html`<!doctype html>
<html lang="${lang}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">${head}<title>tsuzuki</title><link rel="stylesheet" href="/authorize/style.css"></head>
<body><main class="sign-in">${body}</main></body>
</html>`;
}
