// The session page works without this. It keeps the reader's view over Back, and follows a session that grows.
const POLL_MS = 2000;
/** Where a check is slow, as of a huge session, the next one waits this many times as long. */
const REST = 5;
const SAVE_DELAY_MS = 200;
/** A reader this near the end is taken to be following it. */
const END_PIXELS = 120;

const session = document.querySelector('.session');
const one = (selector) => session.querySelector(selector);
const keyOf = (element) => element.dataset.key ?? element.dataset.part;
const blocksIn = (root) => [...root.querySelectorAll('[data-key], [data-part]')];
const foldsIn = (block) => [...block.querySelectorAll('details')];
const openStates = (block) => foldsIn(block).map(({ open }) => open);

function reopen(block, states = []) {
  for (const [index, fold] of foldsIn(block).entries()) fold.open = states[index] ?? fold.open;
}

/** The first entry on screen, and how far down it stands. */
function readingPlace() {
  const entry = [...session.querySelectorAll('.entry')].find((each) => each.getBoundingClientRect().bottom > 0);
  return entry && { key: entry.dataset.key, turn: entry.dataset.turn, top: entry.getBoundingClientRect().top };
}

function returnTo(place) {
  const entry = place && one(`[data-key="${place.key}"]`);
  if (entry) scrollBy(0, entry.getBoundingClientRect().top - place.top);
}

function saveView() {
  const folds = Object.fromEntries(blocksIn(session).map((block) => [keyOf(block), openStates(block)]));
  history.replaceState({ folds, place: readingPlace() }, '');
}

function restoreView({ folds, place }) {
  for (const block of blocksIn(session)) reopen(block, folds[keyOf(block)]);
  returnTo(place);
  // The browser may still put back an offset of its own, which it measured with other calls open.
  addEventListener('pageshow', () => requestAnimationFrame(() => returnTo(place)), { once: true });
}

function showCurrentTurn() {
  const link = one(`.outline [data-turn="${readingPlace()?.turn}"]`);
  if (!link || link.ariaCurrent) return;
  one('.outline [aria-current]')?.removeAttribute('aria-current');
  link.ariaCurrent = 'true';
  const list = link.closest('ol');
  list.scrollTop = link.offsetTop - list.clientHeight / 2;
}

function isAtEnd() {
  return one('#end').getBoundingClientRect().top < innerHeight + END_PIXELS;
}

/** Each block as the server drew it. One that comes again the same is left alone, with any selection in it. */
const drawn = new Map();

function merge(fresh) {
  const shown = new Map(blocksIn(session).map((block) => [keyOf(block), block]));
  let previous;
  let hasNews = false;
  for (const block of blocksIn(fresh)) {
    const key = keyOf(block);
    const old = shown.get(key);
    const isSame = old && drawn.get(key) === block.outerHTML;
    drawn.set(key, block.outerHTML);
    shown.delete(key);
    if (!old) {
      if (previous) previous.after(block);
      else one('.entries').prepend(block);
      hasNews = true;
    } else if (!isSame) {
      reopen(block, openStates(old));
      old.replaceWith(block);
    }
    if (block.dataset.key) previous = isSame ? old : block;
  }
  for (const gone of shown.values()) gone.remove();
  return hasNews;
}

async function update() {
  const address = new URL(location.href);
  if ('last' in session.dataset) {
    address.searchParams.set('page', session.dataset.page);
    address.searchParams.set('onward', '1');
  }
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), 'text/html');
  const fresh = page.querySelector('.session');
  if (!fresh) {
    // The transcript is gone. What was read stays, under the server's word on why.
    one('.state').replaceChildren(page.querySelector('[role=alert]') ?? '');
    return;
  }
  const [place, isFollowing] = [readingPlace(), isAtEnd()];
  const hasNews = merge(fresh);
  address.hash = location.hash;
  history.replaceState(history.state, '', address);
  if (hasNews && isFollowing) one('#end').scrollIntoView({ block: 'end' });
  else returnTo(place);
  if (hasNews && !isFollowing) one('.news').hidden = false;
  showCurrentTurn();
}

async function check() {
  const response = await fetch(`/session/stamp?${new URLSearchParams({ id: session.dataset.id })}`);
  const stamp = await response.text();
  if (!response.ok || stamp === session.dataset.stamp) return;
  await update();
  session.dataset.stamp = stamp;
}

async function poll() {
  const began = performance.now();
  // If the server has stopped, the page stays as it is.
  if (!document.hidden) await check().catch(() => {});
  setTimeout(poll, Math.max(POLL_MS, REST * (performance.now() - began)));
}

if (session) {
  for (const block of blocksIn(session)) drawn.set(keyOf(block), block.outerHTML);
  const isNarrow = getComputedStyle(session).display !== 'grid';
  if (isNarrow) one('.outline details').open = false;
  if (history.state?.folds) restoreView(history.state);
  else document.getElementById(location.hash.slice(1))?.scrollIntoView();
  showCurrentTurn();

  let timer;
  const settle = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      saveView();
      showCurrentTurn();
      if (isAtEnd()) one('.news').hidden = true;
    }, SAVE_DELAY_MS);
  };
  addEventListener('scroll', settle, { passive: true });
  addEventListener('toggle', settle, true);
  addEventListener('click', saveView, true);
  setTimeout(poll, POLL_MS);
}
