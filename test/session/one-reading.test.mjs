// Every door takes a session from the same events, so all of them must say the same of it.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Server } from '../support/server.mjs';
import { ROOT, recording, World } from '../support/world.mjs';

const HOMES = {
  recorded: () => '.claude',
  'other-clients': (name) => (name.startsWith('codex') ? '.codex' : '.local/share'),
};
const FIXTURES = Object.keys(HOMES).flatMap((set) =>
  readdirSync(join(ROOT, 'fixtures', set)).map((name) => [set, name]),
);

const own = (items) => items.filter(({ from }) => !from);
const said = (items) => items.map(({ text, ref, mark }) => ({ text, ref, mark }));

test.each(FIXTURES)('all doors agree on %s/%s', async (set, name) => {
  const world = new World();
  cpSync(join(ROOT, 'fixtures', set, name), join(world.home, HOMES[set](name)), { recursive: true });
  const server = await Server.start(world);
  const { sessions } = await world.json('--list', '--all');
  expect(sessions).not.toEqual([]);
  for (const { id, cwd, ending, open, running } of sessions) {
    const briefing = await world.json('--session', id);
    const requests = said(own(briefing.requests));
    expect({ ending, open, running }).toEqual({
      ending: briefing.ending,
      running: briefing.session.running,
      open: {
        calls: briefing.openCalls.length,
        tasks: own(briefing.openTasks).length,
        agents: own(briefing.agents).filter(
          (agent) => agent.state !== 'completed' && !agent.relaunched && !agent.dismissed,
        ).length,
      },
    });
    expect((await world.json('show', id, '--view', 'meta')).ending).toEqual(ending);

    const { turns } = await world.json('show', id, '--view', 'full');
    const lines = turns.flatMap((turn) => turn.lines).filter(({ speaker }) => speaker === 'user');
    expect(said(lines.filter(({ mark }) => mark !== 'rewound'))).toEqual(requests);
    for (const { text, ref, mark } of lines) {
      const record = await world.json('show', ref, '--session', id);
      expect([record.mark, record.passages.filter(({ role }) => role === 'user')]).toMatchObject([mark, [{ text }]]);
      const { hits } = await world.json('search', text, '--session', id, '--role', 'user');
      expect(hits.map((hit) => [hit.ref, hit.mark])).toContainEqual([ref, mark]);
      for (const hit of hits) expect(lines.map((line) => line.ref)).toContain(hit.ref);
    }

    const { body } = await server.open('/session', { id });
    expect(/<p class="grow state">[\s\S]*?<\/p>/.exec(body)[0]).toContain(`badge ${ending.reason}`);
    expect(body.match(/class="message user/g) ?? []).toHaveLength(lines.length);

    if (set !== 'recorded') continue;
    const [path] = readdirSync(world.config, { recursive: true }).filter((file) => file.endsWith(`${id}.jsonl`));
    const call = { cwd, session_id: id, transcript_path: join(world.config, path) };
    const kept = await world.hook('SessionStart', { ...call, source: 'compact' });
    for (const { ref, mark } of lines) expect(kept.includes(`[${ref}]`)).toBe(mark !== 'rewound');
    await world.hook('SessionEnd', call);
    const entries = readdirSync(join(world.home, '.tsuzuki', 'memory'), { recursive: true })
      .filter((file) => /journal.*\.md$/.test(file))
      .flatMap((file) => readFileSync(join(world.home, '.tsuzuki', 'memory', file), 'utf8').split(/^## /m));
    const entry = entries.find((text) => text.includes(` ${id.slice(0, 8)} · `));
    expect(entry.split('\n', 1)[0]).toMatch(new RegExp(`${ending.reason.replace('_', ' ')}$`));
    expect(entry.match(/^- Asked/gm) ?? []).toHaveLength(requests.length);
  }
});

test('a search marks a request that was rewound, and so does its record', async () => {
  const world = new World();
  const hits = await world.text('search', 'Rust', '--role', 'user', ...recording('rewind'));
  const [, ref] = /\[(\S+)\] .* user \(rewound\)/.exec(hits);
  const where = recording('rewind').filter((argument) => argument !== '--all');
  expect(await world.text('show', ref, ...where)).toContain('(rewound)');
});

test.each([
  ['at work', (s) => s.call('Bash', { command: 'npm test' }), 'interrupted', 'still running'],
  ['waiting for the model', (s) => s, 'interrupted', 'still running'],
  ['at rest', (s) => s.reply('Fixed.'), 'completed', 'still open'],
])('a live session that is %s is called the same everywhere', async (_, play, reason, label) => {
  const world = new World();
  const { id } = play(world.session().user('Fix the total.')).save();
  world.write(join(world.config, 'sessions', '1.json'), JSON.stringify({ pid: process.pid, sessionId: id }));
  const { session, ending } = await world.json();
  expect([session.running, ending.reason]).toEqual([true, reason]);
  expect((await world.json('--list')).sessions).toMatchObject([{ running: true, ending }]);
  for (const call of [[], ['--list'], ['show', id, '--view', 'meta']]) {
    const text = await world.text(...call);
    expect(text).toContain(label);
    expect(text).not.toContain('interrupted');
  }
  world.env.CLAUDE_CODE_SESSION_ID = id;
  expect((await world.json('--session', id)).session.running).toBe(false);
});
