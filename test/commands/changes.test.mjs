import { readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { forge, journey, part } from '../support/exports.mjs';

const posix = test.skipIf(process.platform === 'win32');

test('changes nothing where one file does not fit', async () => {
  const { sender, receiver, send } = journey();
  sender.write('new.js', 'new\n');
  receiver.write('cart.js', 'mine\n');
  const file = await send('--with-changes');
  expect(await receiver.text('--session', file)).toContain('do not fit this checkout');
  const { code, err } = await receiver.run('changes', '--apply', '--session', file);
  expect([code, receiver.git('status', '--short')]).toEqual([2, 'M cart.js']);
  expect(err).toContain(sender.git('rev-parse', '--short', 'HEAD'));
});

posix.each([
  ['../escaped', '100644'],
  ['.git/hooks/pre-commit', '100755'],
  ['link/escaped', '100644'],
  ['new-link', '120000'],
  ['new-link', '+120000'],
])('cannot write %s by its diff', async (path, mode) => {
  const { receiver, send } = journey();
  symlinkSync(receiver.home, join(receiver.cwd, 'link'));
  const patch = `diff --git a/${path} b/${path}\nnew file mode ${mode}\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+x\n`;
  const file = forge(receiver, await send(), (header, body) => {
    header.changes = { count: 1 };
    return body + part({ name: 'changes.patch' }, patch);
  });
  expect((await receiver.run('changes', '--apply', '--session', file)).code).toBe(2);
  expect(readdirSync(dirname(join(receiver.cwd, path)))).not.toContain(path.split('/').at(-1));
});

test.each(['../private.txt', '.git/config'])('cannot copy %s into the checkout by its diff', async (source) => {
  const { receiver, send } = journey();
  receiver.write('../private.txt', 'pin = 1234\n');
  const patch = `diff --git a/${source} b/copy\nsimilarity index 100%\ncopy from ${source}\ncopy to copy\n`;
  const file = forge(receiver, await send(), (header, body) => {
    header.changes = { count: 1 };
    return body + part({ name: 'changes.patch' }, patch);
  });
  expect(await receiver.text('--session', file)).toContain('do not fit');
  expect((await receiver.run('changes', '--apply', '--session', file)).code).toBe(2);
  expect(receiver.git('status', '--porcelain')).toBe('');
});
