// The pages work without this. It copies, shows that a slow page is coming, and keeps the key out of the address bar.
const address = new URL(location.href);
if (address.searchParams.has('key')) {
  address.searchParams.delete('key');
  history.replaceState(null, '', address);
}

document.addEventListener('click', async ({ target }) => {
  const button = target.closest('button[data-copy]');
  const panel = button?.popoverTargetElement;
  if (!panel) return;
  const status = panel.querySelector('[role=status]');
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    status.textContent = status.dataset.copied;
  } catch {
    status.textContent = status.dataset.refused;
  }
});

const SHOWN_AFTER_MS = 500;
const loading = document.getElementById('loading');
let timer;
const hideLoading = () => {
  clearTimeout(timer);
  loading.hidden = true;
};
addEventListener('beforeunload', (event) => {
  hideLoading();
  // Where the editor asks whether to leave, the answer may be no.
  timer = setTimeout(() => {
    loading.hidden = event.defaultPrevented;
  }, SHOWN_AFTER_MS);
});
// The Back button may bring this page back as it was left.
addEventListener('pagehide', hideLoading);
addEventListener('keydown', ({ key }) => key === 'Escape' && hideLoading());
window.navigation?.addEventListener('navigateerror', hideLoading);
