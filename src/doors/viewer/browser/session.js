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
      const states = openStates(old);
      // A call that has become the first of a run stays open inside it.
      const joinsRun = block.querySelector('.run') && !old.querySelector('.run');
      reopen(block, joinsRun ? [states[0], ...states] : states);
      old.replaceWith(block);
    }
    if (block.dataset.key) previous = isSame ? old : block;
  }
  for (const gone of shown.values()) gone.remove();
  return hasNews;
}

/** Says why the page no longer follows its session. With no cause, takes that back. */
function showLoss(cause) {
  for (const notice of session.querySelectorAll('.loss')) notice.hidden = notice.dataset.cause !== cause;
}

/** Why the page cannot follow, as of its last update. */
let loss;

async function update() {
  const address = new URL(location.href);
  if ('last' in session.dataset) {
    address.searchParams.set('page', session.dataset.page);
    address.searchParams.set('onward', '1');
  }
  const response = await fetch(address);
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('.session');
  if (!fresh && response.status !== 404) throw new Error(response.statusText);
  // What was read stays, since the server has less of a deleted transcript, or nothing.
  const isDeleted = !fresh || ('deleted' in fresh.dataset && !('deleted' in session.dataset));
  loss = isDeleted ? 'transcript' : undefined;
  if (isDeleted) return;
  const [place, isFollowing] = [readingPlace(), isAtEnd()];
  const hasNews = merge(fresh);
  address.hash = location.hash;
  history.replaceState(history.state, '', address);
  if (hasNews && isFollowing) one('#end').scrollIntoView({ block: 'end' });
  else returnTo(place);
  if (hasNews && !isFollowing) one('.news').hidden = false;
  showCurrentTurn();
}

/** Gives the cause if the page cannot follow. */
async function check() {
  const response = await fetch(`/session/stamp?${new URLSearchParams({ id: session.dataset.id })}`);
  const stamp = await response.text();
  if (!response.ok) return response.status === 401 ? 'key' : 'server';
  if (stamp !== session.dataset.stamp) await update();
  session.dataset.stamp = stamp;
  return loss;
}

async function poll() {
  const began = performance.now();
  if (!document.hidden) showLoss(await check().catch(() => loss ?? 'server'));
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
