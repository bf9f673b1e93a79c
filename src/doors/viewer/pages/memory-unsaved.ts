// The answer to a Save that came with the key of an earlier server. With no key there is no style sheet, and nothing
// is read or stored: the page holds only what was sent.
import type { Context } from 'hono';
import { getCookie } from 'hono/cookie';
import { html } from 'hono/html';
import { href } from '../layout.ts';
import { wordsFor } from '../words/general.ts';
import { memoryWords } from '../words/memory.ts';

export async function unsavedPage(c: Context): Promise<Response | undefined> {
  if (c.req.method !== 'POST' || c.req.path !== '/memory/edit') return undefined;
  const { text, version, draft } = Object.fromEntries(new URLSearchParams(await c.req.text()));
  if (text === undefined) return undefined;
  const { project, name } = c.req.query();
  const { lang } = wordsFor(getCookie(c, 'tsuzuki-lang') ?? c.req.header('accept-language'));
  const say = memoryWords[lang];
  const page = html`<!doctype html>
<html lang="${lang}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark"><title>${name} · tsuzuki</title></head>
<body><main>
  <div role="alert"><h2>${say.cutOff}</h2><p>${say.cutOffHow}</p></div>
  <form method="post" action="${href('/memory/edit', { project, name })}">
    <input type="hidden" name="version" value="${version}"><input type="hidden" name="draft" value="${draft}">
    <textarea name="text" aria-label="${name}" rows="20" cols="38">${`\n${text}`}</textarea>
    <p><button>${say.save}</button></p>
  </form>
</main></body>
</html>`;
  return c.html(page, 401);
}
