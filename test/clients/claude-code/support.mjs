import { readingOf, story } from '../../support/reading.mjs';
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

/** A session in /srv/shop, whose records `play` adds. */
export function played(play) {
  const world = new World();
  const session = world.session({ cwd: '/srv/shop' });
  play(session, world);
  session.save();
  return readingOf(world, session.id);
}

/** Its story, without the link to itself that its first message makes. */
export async function told(play) {
  const { events, session } = await played(play);
  return story(events.filter(({ kind, id }) => kind !== 'link' || id !== session.id));
}
