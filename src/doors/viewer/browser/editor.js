// Keeps what is typed in this tab until the server has it, so that a reload, a link or a failed save loses nothing.
const PREFIX = 'tsuzuki-draft ';
const SENT = 'tsuzuki-sent';

/** Storage may be full or turned off. The warning on leaving still holds then. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

if (document.querySelector('[data-received]')) {
  withStorage((storage) => {
    storage.removeItem(storage.getItem(SENT));
    storage.removeItem(SENT);
  });
}

const form = document.querySelector('form.editor');
if (form) {
  const { text, version, draft } = form.elements;
  const key = `${PREFIX}${form.action} ${draft.value}`;
  const stored = withStorage((storage) => JSON.parse(storage.getItem(key)));
  if (stored && stored.text !== text.value) {
    // The version goes with the text, so that a change made since is merged and not overwritten.
    text.value = stored.text;
    version.value = stored.version;
    document.querySelector('#restored').hidden = false;
  }
  withStorage((storage) => storage.removeItem(SENT));
  text.addEventListener('input', () =>
    withStorage((storage) => storage.setItem(key, JSON.stringify({ text: text.value, version: version.value }))),
  );

  const warn = (event) => text.value !== text.defaultValue && event.preventDefault();
  addEventListener('beforeunload', warn);

  // A server that has stopped, or has a new key, would answer with another page in place of this one.
  let isReachable = false;
  form.addEventListener('submit', async (event) => {
    if (isReachable) {
      removeEventListener('beforeunload', warn);
      withStorage((storage) => storage.setItem(SENT, key));
      return;
    }
    event.preventDefault();
    const answer = await fetch('/style.css', { method: 'HEAD' }).catch(() => undefined);
    isReachable = Boolean(answer?.ok);
    const notice = document.querySelector('#cut-off');
    notice.hidden = isReachable;
    if (isReachable) form.requestSubmit(event.submitter);
    else notice.scrollIntoView({ block: 'nearest' });
    isReachable = false;
  });
}
