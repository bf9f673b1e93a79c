// Which of OpenCode's sessions count, when each was last worked on, and what the doctor says of them.
import { expect, test } from 'vitest';
import { HOUR, NOW, World } from '../../support/world.mjs';
import { call, exported, ID, message, played, said, step, text, user } from './support.mjs';

test('a command that runs as a subtask is a request, without its template', async () => {
  const asked = said('user', {}, { type: 'subtask', command: 'review', prompt: 'You are a code reviewer.' });
  const world = played([asked, said('assistant', { finish: 'stop' }, text('Fine.'))], { format: undefined });
  const { session, requests } = await world.json('--all');
  expect([session.id, requests.map(({ text }) => text)]).toEqual([ID, ['/review']]);
});

test('a session is as recent as its last message, whenever its row was touched', async () => {
  const session = (id, hours, updated) => ({
    id,
    updated,
    messages: [user('Go.'), step({ finish: 'stop', time: { created: NOW - hours * HOUR } }, text('Done.'))],
  });
  const world = exported(new World(), session('ses_old', 9, NOW - HOUR), session('ses_new', 2, NOW - 2 * HOUR));
  expect((await world.json('--all')).session.id).toBe('ses_new');
});

test('the doctor names what a session holds that is neither read nor noise', async () => {
  const calls = [
    call('teleport', {}),
    call('hub_pr', {}),
    call('shell', {}, { metadata: { exit: 0, verdict: 'secret' } }),
  ];
  const world = played([user('Go.'), message('dream', {}), step({}, { type: 'vision' }, ...calls)]);
  const { findings } = JSON.parse((await world.run('doctor', '--json')).out);
  expect(findings.find(({ id, client }) => id === 'format' && client === 'opencode').unknown).toEqual({
    types: ['dream', 'part/vision'],
    tools: ['teleport'],
    fields: ['shell.verdict'],
  });
});
