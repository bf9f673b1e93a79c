// The pages work without this. It copies, and keeps the key out of the address bar.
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
