import { html } from 'hono/html';
import { parseTerms } from '../../../core/matching/terms.ts';
import type { Hit } from '../../../core/model/search.ts';
import { baseName } from '../../../core/paths.ts';
import { localTime } from '../../../core/time.ts';
import { speakerLabel } from '../../../core/words/view.ts';
import findHits from '../../../features/search/command.ts';
import { lookupWords } from '../../../features/search/lookup-words.ts';
import { dataOf } from '../../../session/command/runner.ts';
import { ifFound } from '../found.ts';
import { type Html, href, type Page, pager, refHref, type Scene } from '../layout.ts';
import { listedTitle, readListings } from '../titles.ts';
import { findingWords } from '../words/finding.ts';
import { projectHeading } from './projects.ts';

const PAGE_HITS = 30;

export async function searchPage(scene: Scene, page = 1): Promise<Page> {
  const { words, query } = scene;
  const say = findingWords[words.lang];
  const { q = '', tools, project } = query;
  const loose = query.loose === '1';
  const form = html`<form class="search" role="search" action="/search">
    ${project && html`<input type="hidden" name="project" value="${project}">`}
    <input type="search" name="q" value="${q}" aria-label="${words.search}" ${!q && 'autofocus'}>
    <button class="primary">${words.search}</button>
    <div class="row">
      <label><input type="radio" name="loose" value="0" ${!loose && 'checked'}> ${say.exact}</label>
      <label><input type="radio" name="loose" value="1" ${loose && 'checked'}> ${say.ranked}</label>
      <label><input type="checkbox" name="tools" value="1" ${tools && 'checked'}> ${say.withTools}</label>
    </div>
  </form>`;
  const found = parseTerms(q).length > 0 ? await results(scene, q, page) : html`<p class="faint">${say.searchHelp}</p>`;
  return {
    title: q || words.search,
    body: html`<h1>${words.search}</h1>${projectHeading(href('/search', { q }), scene)}${form}${found}`,
  };
}

async function results(scene: Scene, q: string, page: number): Promise<Html> {
  const { context, words, query } = scene;
  const say = findingWords[words.lang];
  const { project, tools } = query;
  // In a search box, spaces part words unless they are in quotes.
  const terms = /["“「]/.test(q) ? [q] : q.trim().split(/\s+/);
  const search = (loose: boolean) =>
    ifFound(dataOf(findHits, context, { terms, loose, limit: page * PAGE_HITS, tools: !!tools }));
  const wantsRanked = query.loose === '1';
  const literal = wantsRanked ? undefined : await search(false);
  const found = literal ?? (await search(true));
  if (!found) {
    const wider = href('/search', { q, project, loose: query.loose, tools: 1 });
    return html`<p>${say.noHit(q)}</p><p class="faint">${say.tryOther} ${!tools && html`<a href="${wider}">${say.tryTools}</a>`}</p>`;
  }
  const { hits, hasMore, missing = [] } = found;
  const marked = { q, loose: literal ? undefined : 1 };
  const shown = hits.slice((page - 1) * PAGE_HITS);
  const ids = shown.flatMap(({ speaker, sessionId }) => (speaker === 'memory' ? [] : sessionId));
  const listings = await dataOf(readListings, context, { ids });
  const titles = new Map(listings.map((listing) => [listing.id, listedTitle(listing)]));
  const cards = shown.map((hit) => card(hit, titles.get(hit.sessionId), marked, scene));
  const to = (number: number): string => href('/search', { q, project, tools, loose: query.loose, page: number });
  return html`${!literal && html`<p class="${wantsRanked ? 'faint' : 'card notice'}">${wantsRanked ? say.bestFirst : say.fellBack}</p>`}
    ${missing.length > 0 && html`<p class="faint">${lookupWords[words.lang].missing}${missing.join(context.view.say.comma)}</p>`}
    ${!hasMore && html`<p class="faint">${context.view.say.search.count(hits.length, false)}</p>`}
    <ol class="plain">${cards}</ol>${pager(page, undefined, hasMore, to, scene)}`;
}

/** `marked` tells the session's page what to mark. */
function card(
  hit: Hit,
  title: string | undefined,
  marked: { q: string; loose: number | undefined },
  { context }: Scene,
): Html {
  const { ref, time, speaker, cwd, branch, shortId, snippet } = hit;
  const to = speaker === 'memory' ? refHref(ref) : `${href('/session', { id: ref, ...marked })}#target`;
  const said = `${speakerLabel(hit, context.view)} · ${localTime(time)}`;
  return html`<li class="card entry">
    <a class="title" href="${to}">${title ?? said}</a>
    <div class="faint">${[title && said, baseName(cwd), branch, shortId].filter(Boolean).join(' · ')}</div>
    <p>${snippet.map(({ text, isMatch }) => (isMatch ? html`<mark>${text}</mark>` : text))}</p>
  </li>`;
}
