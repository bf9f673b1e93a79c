import { html } from 'hono/html';
import type { Html, Scene } from '../layout.ts';
import { messageHtml } from '../markdown.ts';
import { sessionWords } from '../words/session.ts';

export function prose({ words }: Scene, markdown: string): Html {
  return html`<div class="prose memory-text">${messageHtml(markdown.replace(/^\ufeff/, ''), sessionWords[words.lang].image)}</div>`;
}
