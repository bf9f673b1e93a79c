import { earlierSession, storyOf } from '../../support/story.mjs';
import { World } from '../../support/world.mjs';

export const queue = (operation, content, reason) => ({ type: 'queue-operation', operation, content, reason });
export const blocks = (...texts) => texts.map((text) => ({ type: 'text', text }));
export const absorbed = (prompt, marks) => ({
  type: 'attachment',
  attachment: { type: 'queued_command', prompt, ...marks },
});
export const system = (subtype, fields) => ({ type: 'system', subtype, ...fields });

/** Pushes what came before out of the window, into the part of a transcript that is skimmed. */
export const far = (session) =>
  session.raw({ type: 'tag', tag: 'x'.repeat(140_000) }).raw({ type: 'assistant', message: { content: [] } });

/** A world with a session in /srv/shop, whose records `play` adds. */
export function played(play) {
  const world = new World();
  const session = world.session({ cwd: '/srv/shop' });
  play(session, world);
  return { world, session: session.save() };
}

/** Its story. */
export function toldWhole(play) {
  const { world, session } = played(play);
  earlierSession(world);
  return storyOf(world, session.id);
}

/** The story of what `play` adds to a finished turn. */
export const told = async (play) =>
  (await toldWhole((s, world) => play(s.user('Before.').reply('Done.'), world))).slice(2);
