import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { formIn, Server } from '../../support/server.mjs';
import { World } from '../../support/world.mjs';

const NOT_UTF8 = Buffer.from([0x82, 0xa0, 0xff]);

async function editing(text, name = 'notes') {
  const world = new World();
  const path = world.write(await world.remember('x', 'write', name), text);
  const query = { project: world.cwd, name };
  const rig = { world, path, query, server: await Server.start(world), stored: () => readFileSync(path, 'utf8') };
  rig.form = formIn(await rig.server.open('/memory/edit', query));
  rig.send = (form) => rig.server.open('/memory/edit', query, form);
  rig.save = (from, to) => rig.send({ ...rig.form, text: rig.form.text.replace(from, to) });
  return rig;
}

async function proposals({ server, query }) {
  const { body } = await server.open('/memory/document', query);
  const forms = body.matchAll(/name="version" value="(\w+)"><button name="index" value="(\d+)"/g);
  return [...forms].map(([, version, index]) => ({ version, index }));
}

test('Confirm makes a rule of just that entry, however it was typed', async () => {
  const rig = await editing('', 'decisions');
  const group = '## May\n- Round down.\n\n### Tax\nstatus: confirmed\n\n### Fees\nNone.\n';
  for (const [text, outcome, confirmed] of [
    ['## Tax\nDown.\n\n## Fees\nNone.\n', 'confirmed', '## Tax\nstatus: confirmed\nDown.\n\n## Fees\nNone.\n'],
    ['\ufeff## 税\r\n切り捨て。\r\n', 'confirmed', '\ufeff## 税\r\nstatus: confirmed\r\n切り捨て。\r\n'],
    ['Round down.', 'confirmed', 'Round down.\nstatus: confirmed'],
    ['# Decisions\n\n- Down.\n\n## Fees\n', 'confirmed', '# Decisions\n\n- Down.\nstatus: confirmed\n\n## Fees\n'],
    ['A.\nstatus: confirmed\n\nB.\n', 'confirmed', 'A.\nstatus: confirmed\n\nB.\nstatus: confirmed\n'],
    [group, 'entangled', group],
  ]) {
    rig.world.write(rig.path, text);
    const forms = await proposals(rig);
    expect((await rig.server.open('/memory', rig.query)).body).toContain(`${forms.length} proposed`);
    const { headers } = await rig.server.open('/memory/confirm', rig.query, forms[0]);
    expect([headers.location.split('done=')[1], rig.stored()]).toEqual([outcome, confirmed]);
  }
});

test('a journal entry is rendered, and its ending has the name that it has on other pages', async () => {
  const { world, path, server, query } = await editing('One.\n');
  const session = world.session().user('Fix `total` in <b>.').reply('It is **done**.').save();
  await world.hook('SessionEnd', { session_id: session.id, transcript_path: session.path });
  world.write(join(dirname(path), 'journal', '2020-01-01.md'), '## 09:30 4d5611e5 · The cart · error cascade\n');
  const { body } = await server.open('/memory', query);
  for (const markup of [
    '<p>Fix <code>total</code> in &lt;b&gt;',
    'Last reply: It is <strong>done</strong>',
    'API error',
  ])
    expect(body).toContain(markup);
  expect(body).not.toContain('`');
});

test('a second Delete is no error, and the page of a deleted document names no command', async () => {
  const { server, query } = await editing('One.\n');
  for (const _ of [1, 2]) expect((await server.open('/memory/delete', query, { sure: '' })).status).toBe(303);
  const { status, body } = await server.open('/memory/document', query);
  expect([status, body.includes('no such document'), body.includes('tsuzuki memory')]).toEqual([404, true, false]);
});

test('a save without the key stores nothing, and gets back only what it sent, as text', async () => {
  const { server, query, form, stored } = await editing('Private.\n');
  const sent = { ...form, text: '</textarea><img src=x>' };
  const send = (headers) =>
    server.send(`/memory/edit?${new URLSearchParams(query)}`, { body: String(new URLSearchParams(sent)), headers });
  const page = await send();
  expect([page.status, formIn(page), stored()]).toEqual([401, sent, 'Private.\n']);
  expect(page.body).not.toMatch(/<img|Private/);
  expect((await send({ origin: 'https://other.example' })).status).toBe(403);
});

test('a merge keeps the BOM and line endings, and the same save again changes nothing', async () => {
  const { world, path, save, stored } = await editing('\ufeffOne.\r\nTwo.\r\n');
  world.write(path, '\ufeffOne.\r\nTwo!\r\nThree.\r\n');
  for (const _ of [1, 2, 3]) {
    expect((await save('One.', 'Uno.')).headers.location).toContain('done=merged');
    expect(stored()).toBe('\ufeffUno.\r\nTwo!\r\nThree.\r\n');
  }
});

test('an overlap is refused as often as it is sent, and its review can be merged in turn', async () => {
  const { world, path, save, send, stored } = await editing('Port 80.\n');
  world.write(path, 'Port 82.\n');
  expect((await save('80', '81')).status).toBe(409);
  const review = await save('80', '81');
  expect([review.status, stored()]).toEqual([409, 'Port 82.\n']);
  await world.remember('Later.', 'append', 'notes');
  await send(formIn(review));
  expect(stored()).toBe('Port 81.\nPort 82.\n\nLater.\n');
});

test('a refusal does not let the next save overwrite what changed meanwhile', async () => {
  const { world, save, send, stored } = await editing('password=hunter2hunter2\nA tip.\n');
  await world.remember('From an agent.', 'append', 'notes');
  const refused = await save('password=', 'Changed password=');
  expect([refused.status, formIn(refused).text]).toEqual([400, 'Changed password=[redacted]\nA tip.\n']);
  await send({ ...formIn(refused), text: 'password=[redacted]\nMy tip.\n' });
  expect(stored()).toBe('password=hunter2hunter2\nMy tip.\n\nFrom an agent.\n');
});

test('a draft outlasts a restart, and is then reviewed beside what changed', async () => {
  const rig = await editing('password=hunter2hunter2\nOne.\nTwo.\n');
  await rig.send({ ...rig.form, text: rig.form.text.replace('Two.', 'Mine.\nTwo.'), cancel: '' });
  await rig.server.stop();
  await rig.world.remember('Theirs.', 'append', 'notes');
  rig.server = await Server.start(rig.world);
  const [, draft] = /draft=(\w+)/.exec((await rig.server.open('/memory', rig.query)).body);
  const review = await rig.send(formIn(await rig.server.open('/memory/edit', { ...rig.query, draft })));
  expect([review.status, review.body.includes('hunter2')]).toEqual([409, false]);
  await rig.send(formIn(review));
  expect(rig.stored()).toBe('password=hunter2hunter2\nOne.\nMine.\nTwo.\n\nTheirs.\n');
  expect((await rig.server.open('/memory', rig.query)).body).not.toContain('Unsaved draft');
});

test.each([
  ['deleted', ({ path }) => rmSync(path), 409],
  ['no longer UTF-8', ({ world, path }) => world.write(path, NOT_UTF8), 400],
])('the draft comes back if the document is %s', async (_, change, status) => {
  const rig = await editing('One.\n');
  change(rig);
  const page = await rig.save('One.', 'Mine.');
  expect([page.status, formIn(page).text]).toEqual([status, 'Mine.\n']);
});

test('a merge does not confirm words that nobody confirmed', async () => {
  const { world, save, send, stored } = await editing('## Tax\nstatus: proposed\n\nRound down.\n', 'decisions');
  await world.text('memory', 'confirm', 'decisions', '--section', 'Tax');
  const review = await save('down', 'up');
  expect([review.status, stored()]).toEqual([409, '## Tax\nstatus: confirmed\n\nRound down.\n']);
  await send(formIn(review));
  expect(stored()).toBe('## Tax\nstatus: proposed\n\nRound up.\n');
});

test('a decision that was reworded after the page was drawn is not confirmed', async () => {
  const { world, path, server, query, stored } = await editing('## Tax\nstatus: proposed\n\nDown.\n', 'decisions');
  const [form] = await proposals({ server, query });
  world.write(path, '## Tax\nstatus: proposed\n\nUp.\n');
  const { headers } = await server.open('/memory/confirm', query, form);
  expect((await server.open('/memory/document', new URLSearchParams(headers.location.split('?')[1]))).body).toMatch(
    /Not confirmed[\s\S]*Up\./,
  );
  expect(stored()).toContain('proposed');
});

test.each([
  ['journal/2020-01-02.md', NOT_UTF8],
  ['journal/2020-01-01.2.md', 'x'.repeat(1_100_000)],
  ['journal/2020-01-02.summary.md', NOT_UTF8],
  ['handoff/20990101T000000Z-abcd1234.md', NOT_UTF8],
  ['spec.md', NOT_UTF8],
])('an unreadable %s costs only itself', async (file, content) => {
  const { world, path, server, query } = await editing('A tip.\n');
  const bad = world.write(join(dirname(path), file), content);
  world.write(join(dirname(path), 'journal', '2020-01-01.md'), '## 09:30 4d5611e5 · The cart\n');
  await world.remember('Next: receipts.', 'handoff');
  const page = await server.open('/memory', query);
  for (const words of [bad, 'A tip.', 'The cart', 'Next: receipts.']) expect(page.body).toContain(words);

  const list = await world.run('memory', 'list');
  expect([list.code, list.err.split(bad).length - 1]).toEqual([0, 1]);
  expect((await world.run('memory', 'read', 'journal')).out).toContain('The cart');
  expect((await world.run('memory', 'read', 'journal', '--section', '2020-01')).out).toContain('The cart');
  expect((await world.run('memory', 'read', 'handoff')).out).toContain('Next: receipts.');
  expect((await world.run('memory', 'delete', 'handoff')).code).toBe(0);
  expect(readFileSync(bad).equals(Buffer.from(content))).toBe(true);
});

test("another project's unreadable description hides no other memory", async () => {
  const { world, path, server } = await editing('A tip.\n');
  const bad = join(dirname(path), '..', 'other-00000000', 'store.json');
  mkdirSync(bad, { recursive: true });
  const { status, body } = await server.open('/memory');
  expect([status, body.includes(bad), body.includes('notes')]).toEqual([200, true, true]);
  const { out, err } = await world.run('memory', 'list', '--all');
  expect([out.includes('A tip.'), err.includes(bad)]).toEqual([true, true]);
});

test("a session is still journalled when that day's file cannot be read", async () => {
  const world = new World();
  const session = world.session().user('Fix the total.').reply('Done.').save();
  const end = () => world.hook('SessionEnd', { session_id: session.id, transcript_path: session.path });
  await end();
  const journal = join(dirname(await world.remember('A tip.', 'write', 'notes')), 'journal');
  const bad = world.write(join(journal, readdirSync(journal)[0]), NOT_UTF8);
  session.user('Now the tax.').reply('Done.').save();
  await end();
  const { out, err } = await world.run('memory', 'read', 'journal');
  expect([out.includes('Now the tax.'), err.includes(bad), readFileSync(bad)]).toEqual([true, true, NOT_UTF8]);
});
