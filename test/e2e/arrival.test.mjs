// Each client cuts a tool's output past some size. The largest briefings must stay below it.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Transcript } from '../support/transcript.mjs';
import { ROOT } from './checkout.mjs';
import { call } from './rig/api.mjs';
import { bash, CLAUDE, skillCommand } from './rig/claude-code.mjs';
import { CODEX, shellScript } from './rig/codex.mjs';
import { newMachine } from './rig/machine.mjs';
import { OPENCODE_1, OPENCODE_2 } from './rig/opencode.mjs';

const PROGRAM = [process.execPath, join(ROOT, 'scripts', 'tsuzuki.cjs')];
const SERVER = [...PROGRAM, 'mcp'];
const CONNECT_MS = 30_000;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Each is too long for one page, so its briefing is as large as one gets. */
const SESSIONS = [
  {
    id: 'aaaaaaaa',
    requests: times(150, (n) =>
      `Rule ${n}: keep the "total" of cart ${n} in cents, and round its tax down. `.repeat(4),
    ),
  },
  {
    id: 'bbbbbbbb',
    requests: times(150, (n) => `規則${n}：カート${n}の合計は円単位で持ち、消費税は切り捨ててください。`.repeat(3)),
  },
  { id: 'cccccccc', requests: times(600, (n) => times(20, (line) => `${n}-${line}`).join('\n')) },
];

function openCodeServer({ box }) {
  const mcp = { tsuzuki: { type: 'local', command: SERVER } };
  box.write(join(box.cwd, 'opencode.json'), JSON.stringify({ mcp }));
}

const CLIENTS = {
  'Claude Code': {
    // A person would be asked once whether the tool may run.
    start: [CLAUDE, ['-p', '/continue-work', '--allowedTools', 'mcp__tsuzuki__brief']],
    addServer: ({ box }) => box.run(CLAUDE, ['mcp', 'add', '--scope', 'user', 'tsuzuki', '--', ...SERVER]),
    shell: bash,
    brief: (input) => call('mcp__tsuzuki__brief', input),
  },
  Codex: {
    start: [CODEX, ['exec', '$continue-work']],
    addServer: ({ box }) => box.run(CODEX, ['mcp', 'add', 'tsuzuki', '--', ...SERVER]),
    shell: shellScript,
    // The whole result is printed as JSON, which is the longest way to pass it on.
    brief: (input) => call('exec', `text(await tools.mcp__tsuzuki__brief(${JSON.stringify(input)}));`),
    asRead: (text) => JSON.stringify(text).slice(1, -1),
  },
  'OpenCode 1': {
    start: [OPENCODE_1, ['run', 'continue where we left off']],
    addServer: openCodeServer,
    env: ['OPENCODE=1'],
    loadSkill: call('skill', { name: 'continue-work' }),
    shell: (command) => call('bash', { command, description: 'Brief' }),
    brief: (input) => call('tsuzuki_brief', input),
  },
  'OpenCode 2': {
    start: [OPENCODE_2, ['run', '--standalone', 'continue where we left off']],
    addServer: openCodeServer,
    env: ['OPENCODE=1'],
    loadSkill: call('skill', { id: 'continue-work' }),
    shell: (command) => call('shell', { command }),
    brief: (input) => call('execute', { code: `return await tools.tsuzuki.brief(${JSON.stringify(input)})` }),
  },
};

function saveSessions({ home, cwd }) {
  const folder = join(home, '.claude', 'projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'));
  // Ten days back, so that the age in a briefing does not change while the test runs.
  const time = Date.now() - 10.2 * 86_400_000;
  for (const { id: shortId, requests } of SESSIONS) {
    const id = `${shortId}-0000-4000-8000-000000000000`;
    const transcript = new Transcript(join(folder, `${id}.jsonl`), { id, cwd, time });
    for (const request of requests) transcript.user(request).reply('Done.');
    transcript.save();
  }
}

/** Makes each call in turn, and gives what the model then read. */
async function resultsOf({ api, box }, { start, loadSkill }, calls) {
  const results = [];
  const deadline = Date.now() + CONNECT_MS;
  let opening = loadSkill;
  let next = 0;
  api.answer = (request) => {
    if (!request.hasTools) return { text: 'Noted.' };
    if (opening) {
      opening = undefined;
      return loadSkill;
    }
    // A client may not wait for its server to connect, so the model tries until the tool is there.
    const isMissing = /is not a function|Unknown tool|No such tool/i.test(request.last) && Date.now() < deadline;
    if (next > 0 && isMissing) next--;
    else if (next > 0) results.push(request.last);
    return calls[next++]?.(request) ?? { text: 'Going on.' };
  };
  await box.run(...start);
  return results;
}

const bySkill = (shell, args) => (request) => shell(`${skillCommand(request)} ${args}`);
const nextPageIn = (text) => /`tsuzuki (--session \S+ --page [^`]+)`/.exec(text)[1];
const isLarge = (text) => Buffer.byteLength(text) > 27_000 || text.split('\n').length > 1500;

async function installed({ env = [] }) {
  const machine = await newMachine();
  saveSessions(machine.box);
  await machine.tsuzuki('install');
  /** What the program prints for this client. */
  const print = async (args) => (await machine.box.run('env', [...env, ...PROGRAM, ...args.split(' ')])).trim();
  return { ...machine, print };
}

describe.runIf(process.platform === 'linux')('the largest briefings reach the model whole', () => {
  test.for(Object.keys(CLIENTS))('in %s, by the skill and by MCP', async (name) => {
    const client = CLIENTS[name];
    const { shell, brief, asRead = (text) => text } = client;
    const machine = await installed(client);
    const skillCase = async (args) => ({ step: bySkill(shell, args), text: await machine.print(args) });
    const mcpCase = (input, text) => ({ step: () => brief(input), text, read: asRead(text) });

    const [english, japanese, lines, servedJapanese] = await Promise.all([
      skillCase('--session aaaaaaaa'),
      skillCase('--session bbbbbbbb --lang ja'),
      skillCase('--session cccccccc'),
      machine.print('--session bbbbbbbb'),
      client.addServer(machine),
    ]);
    const moreLines = await skillCase(nextPageIn(lines.text));
    const cases = Object.entries({
      English: english,
      Japanese: japanese,
      'short lines': lines,
      'their next page': moreLines,
      'English by MCP': mcpCase({ session: 'aaaaaaaa' }, english.text),
      'Japanese by MCP': mcpCase({ session: 'bbbbbbbb' }, servedJapanese),
      'short lines by MCP': mcpCase({ session: 'cccccccc' }, lines.text),
      'their next page by MCP': mcpCase({ session: 'cccccccc', page: 2 }, moreLines.text),
    });

    const steps = cases.map(([, { step }]) => step);
    const results = await resultsOf(machine, client, steps);
    for (const [index, [label, { text, read = text }]] of cases.entries()) {
      expect.soft(isLarge(text), `${label} is large`).toBe(true);
      expect.soft(results[index]?.includes(read), `${label} came as: ${results[index]?.slice(0, 300)}`).toBe(true);
    }
  });

  test('in Codex with a model that it does not know, in the parts that the skill falls back on', async () => {
    const client = { start: [CODEX, ['exec', '--model', 'unlisted', '$continue-work']] };
    const machine = await installed(client);
    const shell = (cmd) => call('functions.exec_command', { cmd, yield_time_ms: 30_000 });
    const first = '--session bbbbbbbb --lang ja';
    const smaller = (request) => bySkill(shell, `${first} ${/--budget \d+/.exec(request.all)}`)(request);
    const next = (request) => bySkill(shell, nextPageIn(request.last))(request);

    const [cut, ...parts] = await resultsOf(machine, client, [bySkill(shell, first), smaller, next, next, next]);
    expect(cut).toContain('truncated output');
    expect(parts.join('\n')).not.toContain('truncated');
    const rulesIn = (text) => [...new Set(text.match(/規則\d+/g))];
    const rules = rulesIn(await machine.print(first));
    expect(rules.length).toBeGreaterThan(50);
    expect(rulesIn(parts.join('\n'))).toEqual(expect.arrayContaining(rules));
  });
});
