import { html } from 'hono/html';
import { clipEnd, oneLine } from '../../../../core/text/text.ts';
import { localTime } from '../../../../core/time.ts';
import show from '../../../../features/show/command.ts';
import type { NamedCall } from '../../../../features/show/types.ts';
import { exchangeWords } from '../../../../features/show/words.ts';
import { dataOf } from '../../../../session/command/runner.ts';
import { type Html, href, type Page, pager, refHref, type Scene } from '../../layout.ts';
import { sessionWords } from '../../words/session.ts';

/** A browser lays out about this much text without a long wait. */
const PAGE_CHARACTERS = 500_000;

interface Part {
  heading: Html | string;
  text: string;
}

/** One record, or one section of memory, uncut. */
export async function recordPage(scene: Scene, ref: string, asked = 1): Promise<Page> {
  const { say, lang } = scene.context.view;
  const words = sessionWords[lang];
  const shown = await dataOf(show, scene.context, { target: ref });
  if (shown.kind === 'memory') return { title: ref, body: html`<h1>${ref}</h1><pre>${shown.text}</pre>` };
  const { passages = [], calls = [], answers = [], mark, time } = shown.kind === 'record' ? shown.record : {};
  const parts: Part[] = [
    // A kept output stands before its preview.
    ...passages
      .toSorted((a, b) => Number(!a.isKept) - Number(!b.isKept))
      .map(({ role, label, text, isKept }) => ({
        heading: isKept ? words.keptOutput : `${say.roles[role]} ${label ?? ''}`,
        text,
      })),
    ...calls.flatMap(({ result }) => {
      if (!result) return [];
      const link = html`<a href="${href('/record', { ref: result.ref })}">${say.roles.result}</a>`;
      const outcome = words.outcomes[result.outcome];
      return {
        heading: html`${link} ${outcome && html`<span class="badge ${result.outcome}">${outcome}</span>`}`,
        text: result.text,
      };
    }),
  ];
  const pages = pagesOf(parts);
  const page = Math.min(asked, pages.length);
  const nav = pager(page, pages.length, page < pages.length, (number) => href('/record', { ref, page: number }), scene);
  const answered = ({ name, subject, ref: call }: NamedCall): Html =>
    html`<p>${exchangeWords[lang].resultOf}<a href="${href('/record', { ref: call })}">${name}</a> <code>${clipEnd(oneLine(subject), 200)}</code></p>`;
  const body = html`<p><a href="${refHref(ref)}">${words.backToConversation}</a></p>
    <h1>${words.record} ${ref} ${mark && html`<span class="badge">${words.marks[mark]}</span>`}</h1>
    <p class="faint">${time !== undefined && localTime(time)}</p>${answers.map(answered)}
    ${pages[page - 1]?.map(({ heading, text }) => html`<h2>${heading}</h2><pre>\n${text}</pre>`)}${nav}`;
  return { title: `${words.record} ${ref}`, body };
}

function pagesOf(parts: Part[]): Part[][] {
  const pages: Part[][] = [[]];
  let room = PAGE_CHARACTERS;
  for (const { heading, text } of parts) {
    let rest = text;
    while (rest.length > room) {
      const end = rest.lastIndexOf('\n', room) + 1 || room;
      pages.at(-1)?.push({ heading, text: rest.slice(0, end) });
      pages.push([]);
      rest = rest.slice(end);
      room = PAGE_CHARACTERS;
    }
    pages.at(-1)?.push({ heading, text: rest });
    room -= rest.length;
  }
  return pages;
}
