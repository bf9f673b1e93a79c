// Users' programs depend on every line of surface.txt. A line may be added there, but never changed or taken away.
// `UPDATE_SURFACE=1 npx vitest run test/surface` adds what is new. For a new call or route, first write one line for it.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { helpsOf } from './support/help.mjs';
import { overStdio, Server } from './support/server.mjs';
import { HOUR, NOW, ROOT, World } from './support/world.mjs';

const FILE = join(ROOT, 'test', 'surface.txt');
const listed = () => readFileSync(FILE, 'utf8').trim().split(/\r?\n/);
const promised = (kind) => listed().filter((line) => line.startsWith(`${kind} `));

function expectPromised(kind, found) {
  if (process.env.UPDATE_SURFACE) {
    const lines = listed();
    for (const [index, line] of found.entries())
      if (!lines.includes(line)) lines.splice(lines.indexOf(found[index - 1]) + 1, 0, line);
    writeFileSync(FILE, `${lines.join('\n')}\n`);
  }
  const known = promised(kind);
  expect({
    // An argument may become optional.
    lost: known.filter((line) => !found.includes(line) && !found.includes(line.replace(/<(\w+)>$/, '[$1]'))),
    unlisted: found.filter((line) => !known.includes(line)),
  }).toEqual({ lost: [], unlisted: [] });
}

function namesIn({ path, help }) {
  const lead = ['cli', 'tsuzuki', ...path].join(' ');
  const args = /^Usage: (.*)/.exec(help)[1].match(/[<[](?!options|command)\S+/g) ?? [];
  const lines = [lead, ...args.map((_, index) => [lead, ...args.slice(0, index + 1)].join(' '))];
  for (const option of help.split(/^ {2}(?=-)/m)) {
    const [, flag, takesValue] = /^(?:-\w, )?(--(?!help)[\w-]+)( <)?/.exec(option) ?? [];
    const choices = /choices:([^);]*)/.exec(option)?.[1].match(/[\w-]+/g) ?? [];
    if (flag)
      lines.push(`${lead} ${flag}${takesValue ? '=' : ''}`, ...choices.map((word) => `${lead} ${flag}=${word}`));
  }
  return lines;
}

function fieldsOf(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (value === null || typeof value !== 'object') return [value === null ? path : `${path}:${typeof value}`];
  return Object.entries(value).flatMap(([key, field]) => fieldsOf(field, `${path}.${key}`));
}

/** A project in which every list of the JSON has an item. */
async function busyWorld() {
  const world = new World().repository({ 'cart.js': 'old', 'tax.js': 'old' });
  const earlier = world.session().user('Fix the total.').todos({ Tax: 'pending' }).reply('Later.').save();
  const session = world
    .session()
    .user('Go on.')
    .bash('tsuzuki', await world.text('--session', earlier.id));
  session
    .raw({ type: 'ai-title', aiTitle: 'Cart' })
    .read('cart.js', 'old')
    .read('README.md', 'Shop')
    .compact('So far.');
  session.call('ExitPlanMode', { plan: 'Fix it.', planFilePath: 'plan.md' }).result('Approved.');
  session
    .bash('npm test', '1 failed', true)
    .edit('cart.js', 'old', 'new')
    .bash('git rm README.md', '')
    .bash('git commit -m Fix', '[main abcdef1] Fix');
  session.agent('Audit', 'Go.', (agent) => agent.write('audit.md', 'Fine.').reply('Fine.')).notify();
  session.agent('Tax', 'Add it.', (agent) => agent.remark('Adding.').beginEdit('tax.js', 'old', 'new'));
  session.remark('Now the rest.').beginEdit('cart.js', 'new', 'newer').save();
  world.gitTime = NOW - HOUR;
  world.git('commit', '-q', '--allow-empty', '-m', 'Later');
  world.git('switch', '-qc', 'other');
  world.write('stray.js', '');
  rmSync(join(world.cwd, 'cart.js'));
  world.write(join(world.folderOf(world.cwd), 'memory', 'MEMORY.md'), '- [Gone](gone.md)');
  const anchor = `lineage: ${session.shortId} ${new Date(session.time).toISOString()}`;
  for (const text of ['## Tax\n\nUp.', `## Tax\n\nDown.\n\n${anchor}`])
    await world.remember(text, 'write', 'decisions');
  await world.remember('Next: tax.', 'handoff');
  await world.hook('SessionEnd', { transcript_path: session.path });
  const remote = join(world.home, 'memory.git');
  world.git('init', '-q', '--bare', '-b', 'main', remote);
  world.git('clone', '-q', '--no-checkout', remote, join(world.home, 'clone'));
  world.git('init', '-q', '--separate-git-dir', join(world.home, 'clone', '.git'), join(world.home, '.tsuzuki'));
  world.input = 'A tip.';
  return { world, session };
}

function projectWithSideQuestion(world) {
  const cwd = join(world.home, 'aside');
  world.session({ cwd }).user('Migrate billing.').call('Bash', { command: 'make' }).save();
  world.session({ cwd }).user('What is a rebase?').reply('A move.').save();
  return cwd;
}

function sessionFromElsewhere(world) {
  const session = world.session({ cwd: '/srv/shop', branch: 'tax', folder: join(world.home, 'inbox') });
  session.user('Add the rate.').write('rate.js', '10').write('../notes.md', '10');
  return session.bash('git commit -m Rate', '[tax abcdef2] Rate').reply('Done.').save().path;
}

function projectWithWrittenLine(world) {
  const cwd = join(world.home, 'rates');
  world
    .session({ cwd })
    .user('Add the rate.')
    .remark('Adding.')
    .write('rate.js', 'const rate = 10;')
    .reply('Done.')
    .save();
  world.write(join(cwd, 'rate.js'), 'const rate = 10;');
  return cwd;
}

test('commands, arguments and flags', async () => {
  const world = new World();
  // `tsuzuki --list` takes options that `tsuzuki` alone does not.
  const withList = { path: [], help: await world.text('--list', '--help') };
  expectPromised('cli', [...new Set([...(await helpsOf(world)), withList].flatMap(namesIn))]);
});

test('exit codes and JSON fields', async () => {
  const { world, session } = await busyWorld();
  const calls = [...new Set(promised('json').map((line) => /`(.*)`/.exec(line)[1]))];
  const { turns } = await world.json('show', session.shortId, '--view', 'full');
  const step = turns.flatMap((turn) => turn.lines).find(({ resultRef }) => resultRef);
  const names = { SESSION: session.shortId, CALL: step.ref, RESULT: step.resultRef };
  const lines = [];
  for (const call of calls) {
    // Added last, so that every other call meets the project as it was.
    if (call.includes('ASIDE')) names.ASIDE = projectWithSideQuestion(world);
    if (call.includes('SENT')) names.SENT = sessionFromElsewhere(world);
    if (call.includes('WHY')) names.WHY = projectWithWrittenLine(world);
    const argv = call
      .split(' ')
      .slice(1)
      .map((word) => word.replace(/^[A-Z]+/, (name) => names[name] ?? name));
    const { code, out } = await world.run(...argv, '--json');
    const fields = out ? [...new Set(fieldsOf(JSON.parse(out)))] : [];
    const typed = fields.filter((field) => !fields.some((other) => other.startsWith(`${field}:`)));
    lines.push(...[`exit ${code}`, ...typed.sort()].map((fact) => `json \`${call}\` ${fact}`));
  }
  expectPromised('json', lines);
});

test('MCP tools and their arguments', async () => {
  const { tools } = await (await overStdio(new World())).listTools();
  const lines = tools.flatMap(({ name, inputSchema: { properties, required = [] } }) => {
    const argument = ([key, { type, enum: values = [type] }]) =>
      values.map((value) => `mcp ${name} ${key}${required.includes(key) ? '' : '?'}:${value}`);
    return [`mcp ${name}`, ...Object.entries(properties).flatMap(argument)];
  });
  expectPromised('mcp', lines);
});

test('routes', async () => {
  const { world, session } = await busyWorld();
  const server = await Server.start(world, '--public-url', 'https://tunnel.example');
  const lines = [];
  for (const [, method, route] of promised('route').map((line) => line.split(' '))) {
    const path = route.replace('SESSION', session.shortId).replace('PROJECT', encodeURIComponent(world.cwd));
    const { status } = await server.send(path, { method, headers: { authorization: `Bearer ${server.key}` } });
    lines.push(`route ${method} ${route} ${status}`);
  }
  expectPromised('route', lines);
});
