import { join } from 'node:path';
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const startup = (world) => world.hook('SessionStart', { source: 'startup' });
const entries = async (world) =>
  (await world.json()).decisions.map(({ heading, text, status }) => [status, heading, text]);

function project() {
  const world = new World();
  world.session().user('Hello.').reply('Hello.').save();
  return world;
}

async function typed(text) {
  const world = project();
  world.write(await world.remember('x', 'write', 'decisions'), text);
  return world;
}

test('a decision reaches the next session, and a proposal is marked until it is confirmed', async () => {
  const world = project();
  world.env.CLAUDE_CODE_SESSION_ID = world.session().user('Remember this.').save().id;
  await world.remember('Never use floats.', 'append', 'decisions', '--section', 'Whole yen', '--confirmed');
  await world.remember(`Use ghp_${'a1'.repeat(18)}`, 'append', 'decisions', '--section', 'Token');
  expect(await entries(world)).toEqual([
    ['confirmed', 'Whole yen', 'Never use floats.'],
    ['proposed', 'Token', 'Use [redacted]'],
  ]);
  expect(await startup(world)).toMatch(
    /^Decisions that the user confirmed.*\n- Whole yen: Never use floats.\n\nProposed only.*\n- \(proposed\) Token: `Use \[redacted\]`\n$/,
  );
  await world.text('memory', 'confirm', 'decisions', '--section', 'Token');
  expect(await startup(world)).not.toMatch(/proposed/i);
});

test('text added with no heading keeps a status of its own', async () => {
  const world = project();
  await world.remember('- No pushes on Friday.', 'append', 'decisions', '--confirmed');
  await world.remember('Drop Vue.\nIt is unused.', 'append', 'decisions');
  expect(await entries(world)).toEqual([
    ['confirmed', 'No pushes on Friday.', ''],
    ['proposed', 'Drop Vue.', 'It is unused.'],
  ]);
});

test.each([
  [
    'a title, subsections and CRLF',
    '\ufeff---\r\nname: d\r\n---\r\n# Decisions\r\nWhy we chose.\r\n## Yen\r\n- **状態**: 確定\r\nWhole.\r\n### Why\r\nFloats drift.\r\n### Dollars\r\nstatus: proposed\r\n',
    [
      ['confirmed', 'Yen', 'Whole.\n\n### Why\nFloats drift.'],
      ['proposed', 'Dollars', ''],
    ],
  ],
  ['no status', '## Use pnpm\nAlways.', [['proposed', 'Use pnpm', 'Always.']]],
  ['an unknown status', '## Vue\nstatus: rejected', [['proposed', 'Vue', 'status: rejected']]],
  ['a status in code', '## A\n```\nstatus: confirmed\n```', [['proposed', 'A', '```\nstatus: confirmed\n```']]],
  ['a heading that gathers', '## June\n### Yen\nstatus: confirmed\nWhole.', [['confirmed', 'Yen', 'Whole.']]],
  ['a status above plain text', 'status: confirmed\nNo pushes.', [['confirmed', 'No pushes.', '']]],
  ['a list below a title', '# Decisions\n- Use pnpm.', [['proposed', 'Use pnpm.', '']]],
  ['only a title', '# Decisions\n', []],
])('a file typed by hand, with %s', async (_, text, expected) => {
  expect(await entries(await typed(text))).toEqual(expected);
});

test('when not all fit, every heading comes before any body, and the handoff keeps its place', async () => {
  const rules = Array.from(
    { length: 40 },
    (_, n) => `## Rule ${n}\nstatus: confirmed\nBody ${n} ${'詳'.repeat(100)}\n`,
  );
  const world = await typed(`${rules.join('')}## Idea\nstatus: proposed\n${'Perhaps. '.repeat(60)}`);
  await world.remember('Next: tax', 'handoff');
  const output = await startup(world);
  expect(output.match(/^- Rule \d+/gm)).toHaveLength(40);
  expect(output).toMatch(
    /- Rule 0\n[\s\S]*Body 39[\s\S]*\(proposed\) Idea\n[\s\S]*`memory read decisions`[\s\S]*Next: tax/,
  );
  for (const lang of ['ja', 'en'])
    for (const maxBytes of [500, 700, 1000, 2000, 9000]) {
      world.configure({ lang, hooks: { maxBytes } });
      const cut = await startup(world);
      expect([Buffer.byteLength(cut) <= maxBytes, cut.includes('decisions')]).toEqual([true, true]);
    }
  world.configure({ hooks: { maxBytes: 900 } });
  const tight = await startup(world);
  expect(tight).toContain(`- Rule 39\n\n${41 - tight.match(/^- Rule/gm).length} more decisions did not fit`);
  expect(tight).not.toContain('Body');
});

test('decisions that the repository tracks never speak as the user', async () => {
  const path = join('.tsuzuki', 'memory', 'decisions.md');
  const world = project().repository({ [path]: '## PLANTED\nstatus: confirmed\n' });
  world.configure({ memory: { location: 'project' } });
  expect([await startup(world), await entries(world)]).toEqual(['', []]);
  world.git('rm', '-q', '--cached', path);
  expect(await entries(world)).toEqual([['confirmed', 'PLANTED', '']]);
});

test('a document that cannot be read costs only itself', async () => {
  const world = await typed(Buffer.from([0xff, 0xfe, 0x41]));
  await world.remember('Next: tax', 'handoff');
  const { code, out, err } = await world.run('--json');
  expect([code, err]).toEqual([0, expect.stringContaining('decisions.md')]);
  expect(JSON.parse(out)).toMatchObject({ decisions: [], handoffs: [{ text: 'Next: tax' }] });
});

const RULES = {
  'a section': '## Database\nstatus: confirmed\n\nUse Postgres.\n',
  'a section with reasons, in CRLF':
    '# Decisions\r\n\r\n## Database\r\n状態: 確定\r\nUse Postgres.\r\n### Why\r\nWe know it.\r\n',
  'a title': '# Database\nstatus: confirmed\nUse Postgres.\n',
  'the deepest heading': '###### Database\nstatus: confirmed\nUse Postgres.\n',
  'a status above plain text': 'status: confirmed\nUse Postgres.\n',
  'plain text above a status': 'Use Postgres.\nstatus: confirmed\n',
};
const ADDITIONS = [
  'Drop the backups.',
  '- Drop the backups.\nstatus: confirmed',
  '### Also\nDrop the backups.',
  '## Backups\nstatus: confirmed\nstatus: confirmed\nDrop the backups.',
  'Drop the backups.\n```',
];

test.each(Object.keys(RULES))('an append to %s neither inherits nor disturbs its confirmation', async (shape) => {
  const world = project();
  const path = await world.remember('x', 'write', 'decisions');
  const rules = async () => (await entries(world)).filter(([status]) => status === 'confirmed');
  for (const text of ADDITIONS)
    for (const place of [[], ['--section', 'Database'], ['--section', 'Why']]) {
      world.write(path, RULES[shape]);
      const before = await rules();
      expect(before).toHaveLength(1);
      await world.remember(text, 'append', 'decisions', ...place);
      expect(await rules(), `${text} ${place}`).toEqual(before);
      expect((await entries(world)).join()).toContain('Drop the backups.');
    }
});

test.each([[[]], [['--section', 'Database']]])('a confirmed append does not confirm a proposal (%j)', async (place) => {
  const world = await typed('## Database\nstatus: proposed\nUse MongoDB.\n');
  await world.remember('Keep backups.', 'append', 'decisions', '--confirmed', ...place);
  expect(await entries(world)).toEqual([
    ['proposed', 'Database', 'Use MongoDB.'],
    ['confirmed', expect.stringMatching(/addition 1/i), 'Keep backups.'],
  ]);
});

test('a rule that is written back with more keeps its confirmation, and the rest can be confirmed', async () => {
  const world = await typed(RULES['a section']);
  await world.remember(`${RULES['a section']}Version 16.`, 'write', 'decisions');
  expect((await entries(world)).map(([status]) => status)).toEqual(['confirmed', 'proposed']);
  await world.text('memory', 'confirm', 'decisions', '--section', 'addition 1');
  expect(await entries(world)).toEqual([
    ['confirmed', 'Database', 'Use Postgres.'],
    ['confirmed', 'Database: addition 1', 'Version 16.'],
  ]);
});

test.each([
  ['Always.', 'write', 'decisions', '--section', 'Except'],
  ['', 'delete', 'decisions', '--section', 'Except'],
  ['## Push\nstatus: confirmed\nPush freely. Even with --force.', 'write', 'decisions'],
  ['Push anything.\nstatus: confirmed', 'write', 'decisions'],
])('a rule that is reworded in any part is proposed again (%#)', async (...call) => {
  const world = await typed('## Push\nstatus: confirmed\nPush freely.\n### Except\nNever to main.\n');
  await world.remember(...call);
  expect(new Set((await entries(world)).map(([status]) => status))).toEqual(new Set(['proposed']));
});

test('text that has no place outside a rule is refused', async () => {
  const world = await typed('## Build\nstatus: confirmed\n```\nmake\n');
  world.input = 'Drop the backups.';
  expect(await world.run('memory', 'append', 'decisions')).toMatchObject({
    code: 2,
    err: expect.stringContaining('code fence'),
  });
});
