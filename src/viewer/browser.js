// The pages work without this. It copies, keeps the key out of the address bar, and guards an unsaved draft.
const address = new URL(location.href);
if (address.searchParams.has('key')) {
  address.searchParams.delete('key');
  history.replaceState(null, '', address);
}

for (const button of document.querySelectorAll('button[data-copy]')) {
  button.addEventListener('click', async () => {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = button.dataset.done;
  });
}

for (const editor of document.querySelectorAll('textarea')) {
  const warn = (event) => editor.value !== editor.defaultValue && event.preventDefault();
  addEventListener('beforeunload', warn);
  editor.form.addEventListener('submit', () => removeEventListener('beforeunload', warn));
}
