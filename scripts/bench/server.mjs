import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generated, repeated } from './data.mjs';
import { LAUNCHER, median, REPORT_MEMORY, report } from './measure.mjs';

const CLIENTS = 50;
const SECONDS = 30;

export default async function benchServer({ scratch, generator, real, meter }) {
  const usual = generated(generator, join(scratch, 'usual'), { mb: 50, sessions: 200, 'big-mb': 2 });
  await underLoad(await serve(usual, meter.env), usual, scratch);

  const big = repeated(real, join(scratch, 'big'), usual.cwd, 100e6);
  const server = await serve(big, meter.env);
  const briefing = [process.execPath, LAUNCHER, '--projects-dir', big.projects, '--session', 'bbbbbbbb'];
  const [pages, briefings] = [[], []];
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    await server.ask('/session?id=bbbbbbbb');
    pages.push(performance.now() - start);
    briefings.push(...meter.times([briefing], 1));
  }
  await server.stop();
  const ratio = median(pages) / median(briefings);
  const figure = `${ratio.toFixed(1)} times its briefing (${median(pages).toFixed(0)} ms)`;
  report('First page of a 100 MB session', figure, 'at most 2', ratio <= 2);
}

async function serve({ projects, cwd }, env) {
  const args = ['--require', REPORT_MEMORY, LAUNCHER, 'serve', '--port', '0', '--projects-dir', projects];
  const child = spawn(process.execPath, [...args, '--project', cwd], { env, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  const address = new URL(String(await once(child.stdout, 'data')));
  const headers = {
    authorization: `Bearer ${address.searchParams.get('key')}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  const ask = async (path, body) => {
    const response = await fetch(new URL(path, address), { method: body ? 'POST' : 'GET', headers, body });
    const text = await response.text();
    if (!response.ok || (body && /"isError":true|"error":/.test(text))) throw new Error(`${path}: ${text}`);
  };
  return {
    ask,
    call: (name, args) =>
      ask('/mcp', JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } })),
    /** Gives its peak memory in MB. */
    async stop() {
      child.disconnect();
      return (Number(/peak (\d+)/.exec(await once(child.stderr, 'data'))[1]) * 1024) / 1e6;
    },
  };
}

/** Each client reads pages, calls tools and appends to one shared document, with no pause. */
async function underLoad(server, { file, needles }, home) {
  const id = /([\w-]+)\.jsonl$/.exec(file)[1];
  const written = [];
  const counts = { requests: 0, errors: 0 };
  const end = Date.now() + SECONDS * 1000;
  const client = async (_, number) => {
    const steps = [
      () => server.ask('/sessions'),
      () => server.ask(`/session?id=${id}`),
      () => server.ask(`/search?q=${encodeURIComponent(needles[0].needle)}`),
      () => server.call('brief', {}),
      () => server.call('memory_read', {}),
      async (text) => {
        await server.call('memory_write', { action: 'append', name: 'notes', text });
        written.push(text);
      },
    ];
    for (let step = number; Date.now() < end; step++, counts.requests++)
      await steps[step % steps.length](`- note ${number}.${step};`).catch(() => counts.errors++);
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  const peak = await server.stop();

  const memory = join(home, '.tsuzuki', 'memory');
  const notes = readFileSync(join(memory, readdirSync(memory)[0], 'notes.md'), 'utf8');
  const lost = written.filter((text) => !notes.includes(text)).length;
  const figure = `${counts.errors} errors in ${counts.requests}; ${lost} of ${written.length} writes lost`;
  report(`${CLIENTS} clients for ${SECONDS} s`, figure, 'none', counts.errors + lost === 0);
  report('Peak memory of the server', `${peak.toFixed(0)} MB`, 'at most 250', peak <= 250);
}
