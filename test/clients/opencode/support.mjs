import { join } from 'node:path';
import { earlierSession, storyOf } from '../../support/story.mjs';
import { World } from '../../support/world.mjs';

export const dataOf = ({ home }, ...names) => join(home, '.local', 'share', 'opencode', ...names);

/** Saves sessions in the form of the archive's export, which holds either version's rows as they were. */
export function exported(world, ...sessions) {
  const whole = sessions.map(({ messages = [], ...info }) => ({
    info: { id: 'ses_main', directory: '/srv/shop', updated: 9, format: 2, ...info },
    messages: messages.flat().map((message, index) => ({ id: `m${index}`, parts: [], ...message })),
  }));
  world.write(dataOf(world, 'export.json'), JSON.stringify(whole));
  return world;
}

export const ID = 'ses_main';
export const played = (messages, info) => exported(new World(), { messages, ...info });

/** The story of what follows a finished turn. */
export async function told(messages, { format } = { format: 2 }) {
  const before = format
    ? [user('Before.'), step({ finish: 'stop' }, text('Done.'))]
    : [said('user', {}, text('Before.')), said('assistant', { finish: 'stop' }, text('Done.'))];
  const world = played([before, ...messages], { format });
  earlierSession(world);
  return (await storyOf(world, ID)).slice(2);
}

/** A message of version 1. */
export const said = (role, info, ...parts) => ({ info: { role, ...info }, parts });
export const text = (words, marks) => ({ type: 'text', text: words, ...marks });
export const message = (type, info, ...parts) => ({ type, info, parts });
export const user = (words, info) => message('user', { text: words, ...info });
export const step = (info, ...parts) => message('assistant', info, ...parts);
export const call = (name, input, state) => ({ type: 'tool', name, state: { status: 'completed', input, ...state } });
