// What the clients hand to the layers above, where the command line shows only some of it.
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { allClients } from '../../src/clients/all.ts';
import { Sieve } from '../../src/core/io/sieve.ts';
import { ROOT } from './world.mjs';

/** Every client of a world, behind one face. What it could not read is in its `warnings`. */
export async function clientsOf({ env, home, cwd, now }, where) {
  const warnings = [];
  const host = { env, home, cwd, now, packageRoot: ROOT };
  const archive = join(home, '.tsuzuki', 'archive');
  const clients = await allClients(host, { archive, ...where }, ({ message }) => warnings.push(message));
  onTestFinished(() => clients.close());
  return { ...clients, warnings };
}

/** A world's session, by default its only one, with its events. */
export async function readingOf(world, id) {
  const clients = await clientsOf(world);
  const session = await clients.probe(clients.listFiles().find((file) => file.id === (id ?? file.id)));
  const events = [];
  const inline = [];
  const inlineAgent = () => {
    const own = [];
    inline.push(own);
    return (event) => own.push(event);
  };
  await clients.read(session, { main: (event) => events.push(event), inlineAgent });
  return { clients, session, events, inline };
}

export async function agentEvents({ clients, session }, agent) {
  const events = [];
  await clients.readAgent(session, agent, (event) => events.push(event));
  return events;
}

/** What a search for a word of three or more letters is given. */
export async function scanned(clients, source, word) {
  const entries = [];
  const sieve = new Sieve({ bytes: Buffer.from(word), probes: [0, 1, 2], codePoints: [], lead: 0xff });
  await clients.scan(source, sieve, true, (entry) => entries.push(entry));
  return entries;
}

/** A record's passages, each as `role label: text`. */
export function lines(view) {
  return view?.passages.map(({ role, label, text }) => `${words(role, label)}: ${text}`);
}

/** An action with everything that is lazy in it read. */
export function forced(action) {
  const entries = Object.entries(action).map(([key, value]) => [key, typeof value === 'function' ? value() : value]);
  return Object.fromEntries(entries);
}

export const ofKind = (events, kind) => events.filter((event) => event.kind === kind);

const words = (...parts) => parts.filter(Boolean).join(' ');
const aside = (text) => text && `(${text})`;
const FINALITY = { true: 'reply', false: 'remark', undefined: 'text' };

const TELLERS = {
  request: ({ source, about, doubt, isPlan, text }) => [
    words(source, aside(about), aside(doubt), isPlan && 'plan'),
    text,
  ],
  reply: ({ body }) => [FINALITY[body().final], body().text],
  call: ({ name, action }) => {
    const { path, command, subject, description, text } = forced(action);
    return [words(action.type, name), text ?? path ?? command ?? subject ?? description];
  },
  result: ({ outcome, created, background, agentId, output }) => [
    words(outcome, created && 'created', background && 'background', agentId),
    output().trim(),
  ],
  apiError: ({ cause, text }) => [words('apiError', cause), text],
  retry: ({ cause, text }) => [words('retry', cause), text],
  jobStart: ({ type, id, call, alias, outputPath }) => [
    words('started', type, id !== call.id && id, aside(alias)),
    outputPath,
  ],
  jobEnd: ({ status, id, delivered, text }) => [
    words('ended', id.replace(/^call_.*/, ''), status, !delivered && 'unread'),
    text.trim(),
  ],
  link: ({ via, id }) => [via, id],
  turnEnd: ({ pendingJobs }) => ['turnEnd', pendingJobs],
  taskList: ({ tasks }) => ['tasks', tasks.map(({ subject, status }) => `${subject} ${status}`).join(', ')],
  task: ({ id, status, subject, description }) => [words('task', id, status), words(subject, aside(description))],
  title: ({ text, byUser }) => [byUser ? 'named' : 'title', text],
  changed: ({ paths }) => ['changed', paths.join(', ')],
};

/** Each event on a line, such as `prompt: Fix it.`, `command Bash: ls` and `ok: a.js`. */
export function story(events) {
  return events.map((event) => {
    const [head, body] = TELLERS[event.kind]?.(event) ?? [event.kind, event.text];
    return body ? `${head}: ${body}` : head;
  });
}
