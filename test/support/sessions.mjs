// Short ways to build the sessions that these tests brief.
import { World } from './world.mjs';

/** Not on this machine, so that no test waits for git. */
export const PROJECT = '/home/dev/shop';
export const REFUSAL = "The user doesn't want to proceed with this tool use.";
export const ESC = '[Request interrupted by user for tool use]';

/** A world whose one session was asked to fix the total, and then did `work`. */
export function worldOf(work, options) {
  const world = new World();
  const session = world.session({ cwd: PROJECT, ...options });
  session.file = (path) => (/^(?:\/|\w:)/.test(path) ? path : `${session.cwd}/${path}`);
  work(session.user('Fix the total.'));
  session.save();
  return world;
}

export function jsonOf(work, options) {
  return worldOf(work, options).json('--all');
}

/** The briefing without its refs. */
export async function markdownOf(work, options) {
  return (await worldOf(work, options).text('--all')).replace(/ \[[\w.]+:\w+\]/g, '');
}

/** Plays a turn that the next prompt takes back. */
export function rewound(session, work) {
  const { parent } = session;
  work(session.user('Try another way.'));
  session.parent = parent;
  return session;
}

export function inBackground(session, command, id = 'b1') {
  const notice = `Command running in background with ID: ${id}. Output is being written to: /tmp/${id}.output`;
  return session.bash(command, notice);
}

/** The model asks for a background command's output, and learns that it has ended. */
export function collected(session, output, exitCode = 0, id = 'b1') {
  const task = { status: 'completed', output, exitCode };
  return session.call('TaskOutput', { task_id: id }).result(output, { toolUseResult: { task } });
}

export function notice(id, status = 'completed') {
  return `<task-notification>\n<task-id>${id}</task-id>\n<status>${status}</status>\n</task-notification>`;
}

export function queued(content) {
  return { type: 'queue-operation', operation: 'enqueue', content };
}

export function turnClosed(session, pendingBackgroundAgentCount) {
  return session.chained({ type: 'system', subtype: 'turn_duration', pendingBackgroundAgentCount });
}

export function times(count, session, work) {
  for (let index = 0; index < count; index++) work(session, index);
  return session;
}
