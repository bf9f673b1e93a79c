// A session as the commands tell it, put into short lines that a table of cases can hold.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { HOUR, NOW } from './world.mjs';

const SPEAKERS = { assistant: 'reply', summary: 'summary', client: 'client' };
/** These endings only repeat the last line, unless that is a reply. */
const EVIDENT = ['the last message got no reply', 'between steps', 'during a tool call'];
const FINISHED = 'the last turn finished';
export const CUT_SHORT = 'ending: between steps';
export const STOPPED = 'ending: stopped by the user';

const line = (head, body) => [head.filter(Boolean).join(' '), body?.trim()].filter(Boolean).join(': ');

/** Saves the session `abc`, for others to go on from. */
export function earlierSession(world) {
  world
    .session({ id: 'abc', cwd: '/srv/shop', time: NOW - 200 * HOUR })
    .user('Earlier.')
    .reply('Done.')
    .save();
}

/** What `show --view full` gives, such as `prompt: Fix it.`, `Bash: ls` and `ok: a.js`. Each result follows its call. */
export async function dialogueOf(world, target) {
  const { turns } = await world.json('show', target, '--view', 'full');
  const told = [];
  for (const { lines, rewound } of turns) {
    for (const [index, each] of lines.entries()) {
      const { speaker, text, ref, mark, tool } = each;
      if (speaker === 'call') {
        const { calls } = await world.json('show', ref);
        const { result } = calls[lines.slice(0, index).filter((other) => other.tool && other.ref === ref).length];
        told.push(line([tool], text), ...(result ? [line([result.outcome], result.text)] : []));
      } else {
        const byPlace = index === 0 ? 'prompt' : 'mid_turn';
        const head = SPEAKERS[speaker] ?? (mark === 'undelivered' ? mark : byPlace);
        const doubt = mark === 'doubtful' && `(${await doubtfulShapes(world)})`;
        told.push(line([rewound && 'rewound', head, doubt], text));
      }
    }
  }
  return told;
}

export const findingsOf = async (world) => JSON.parse((await world.run('doctor', '--json')).out).findings;

async function doubtfulShapes(world) {
  return (await findingsOf(world)).find(({ id }) => id === 'senders').message.replace(/^.*Their shapes: |\.$/g, '');
}

/** The dialogue, and then whatever more the briefing says. */
export async function storyOf(world, id) {
  const dialogue = await dialogueOf(world, id);
  const { session, ending, continues, openTasks, plan, agents, files, skippedLines } = await world.json(
    '--session',
    id,
  );
  const markdown = await world.text('--session', id);
  const endsInReply = dialogue.at(-1)?.startsWith('reply');
  const isEvident = ending.detail === FINISHED || (!endsInReply && EVIDENT.includes(ending.detail));
  const lists = {
    title: session.title ? [session.title] : [],
    continues,
    tasks: openTasks.map(({ subject, status }) => `${subject} ${status}`),
    'files read': files.read,
    changed: files.changed,
    removed: files.removed,
    running: [...markdown.matchAll(/Background command, no end recorded: `([^`]+)`/g)].map(([, command]) => command),
    damaged: skippedLines ? [skippedLines] : [],
  };
  return [
    ...dialogue,
    ...Object.entries(lists).flatMap(([name, items]) => (items.length > 0 ? `${name}: ${items.join(', ')}` : [])),
    ...(plan ? [line(['plan', plan.status], plan.text)] : []),
    ...agents.map(({ state, delivered, result, lastOutput }) =>
      line(['agent', state, !delivered && 'unread'], result ?? lastOutput),
    ),
    ...(isEvident ? [] : [`ending: ${ending.detail.split(': ')[0]}`]),
  ];
}

/** The passages of the record at an offset, each as `role label: text`, or nothing if `show` knows no such record. */
export async function passagesAt(world, handle, offset) {
  const { code, out } = await world.run('show', `${handle}:${offset.toString(36)}`, '--json');
  expect([0, 1]).toContain(code);
  if (code !== 0) return undefined;
  return JSON.parse(out).passages.map(({ role, label, text }) => line([role, label], text));
}

/** A file's last content, if `recover` is sure of it. */
export async function recovered(world, id, path) {
  const { code, out } = await world.run('recover', path, '--session', id, '--json');
  expect([0, 1]).toContain(code);
  const { content, holes } = code === 0 ? JSON.parse(out) : {};
  return holes?.length === 0 ? content : undefined;
}

/** What a command that may find nothing gives. */
export async function found(world, ...argv) {
  const { code, out } = await world.run(...argv, '--json');
  expect([0, 1]).toContain(code);
  return { sessions: [], hits: [], ...(out && JSON.parse(out)) };
}

export const listed = async (world, ...argv) =>
  (await found(world, '--list', '--limit', '200', ...argv)).sessions.map(({ id }) => id);

/** Whether a session in /srv/shop is passed over for a person's earlier one, as one that a program started is. */
export async function isPassedOver(world) {
  world.session({ id: 'abc', cwd: '/srv/shop', time: 0 }).user('Earlier.').reply('Done.').save();
  return (await world.json('--project', '/srv/shop')).session.id === 'abc';
}

/** What a search of every project finds, each as `speaker: text`, sorted. */
export const searched = async (world, ...argv) =>
  (await found(world, 'search', '--all', ...argv)).hits.map(({ speaker, text }) => `${speaker}: ${text}`).sort();

/** The files of which `archive` keeps a copy, as it names them. */
export async function archivedNames(world, id) {
  await world.text('archive', '--all');
  const archive = join(world.home, '.tsuzuki', 'archive');
  const manifest = readdirSync(archive, { recursive: true }).find((name) => name.endsWith(join(id, 'session.json')));
  return Object.keys(JSON.parse(readFileSync(join(archive, manifest), 'utf8')).sizes);
}
