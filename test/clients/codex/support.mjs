import { idOf, rollout, sent, start, turn } from '../../support/rollout.mjs';
import { earlierSession, storyOf } from '../../support/story.mjs';
import { World } from '../../support/world.mjs';

export const ID = idOf(1);

/** A world with a session in /srv/shop that holds these steps. */
export function played(steps, meta) {
  const world = new World();
  return { world, path: rollout(world, steps, { cwd: '/srv/shop', ...meta }) };
}

function storyWith(...steps) {
  const { world } = played(steps);
  earlierSession(world);
  return storyOf(world, ID);
}

/** The story of what follows a finished turn. */
export const told = async (...steps) => (await storyWith(turn('Before.'), steps)).slice(2);

/** The story of a turn, after its prompt. */
export const toldInTurn = async (...steps) => (await storyWith(start(), sent('Go.'), steps)).slice(1);
