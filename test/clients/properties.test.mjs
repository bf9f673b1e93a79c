import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awkwardText, play, SEEDED, turns } from '../support/arbitrary.mjs';
import { World } from '../support/world.mjs';

/** Refs are offsets, which any change of layout moves. */
function withoutRefs(briefing) {
  return JSON.parse(JSON.stringify(briefing, (key, value) => (key === 'ref' ? undefined : value)));
}

function reversedKeys(record) {
  return Object.fromEntries(Object.entries(record).reverse());
}

test('the skim gives the facts of a full parse', async () => {
  const world = new World();
  const property = fc.asyncProperty(turns, async (played) => {
    const session = play(world.session({ id: 'aaaaaaaa-1', time: 0 }), played);
    session.user('Now look at the logs.').bulk(100_000).reply('Nothing there.').save();
    const skimmed = await world.json();
    // The skim passes over only the client's own key order, and parses every other line.
    session.records = session.records.map(reversedKeys);
    session.save();
    expect(withoutRefs(skimmed)).toEqual(withoutRefs(await world.json()));
    expect(skimmed.requests).toHaveLength(played.length + 1);
  });
  await fc.assert(property, SEEDED);
});

test('noise and unknown records change no fact', async () => {
  const world = new World();
  const noise = fc.oneof(
    awkwardText.map((text) => ({ type: 'api-request-blob', message: { role: 'user', content: text } })),
    awkwardText.map((text) => ({ type: 'record-of-the-future', text })),
    awkwardText.map((text) => ({ type: 'user', isMeta: true, message: { role: 'user', content: text } })),
    awkwardText.map((text) => ({ type: 'attachment', attachment: { type: 'skill_listing', content: text } })),
    fc.constant({ type: 'user', message: { role: 'user', content: '<command-name>/exit</command-name>' } }),
  );
  const property = fc.asyncProperty(turns, fc.array(fc.tuple(fc.nat(), noise)), async (played, insertions) => {
    const session = play(world.session({ id: 'aaaaaaaa-1', time: 0 }), played).save();
    const clean = await world.json();
    for (const [place, record] of insertions) session.records.splice(place % (session.records.length + 1), 0, record);
    session.save();
    expect(withoutRefs(await world.json())).toEqual(withoutRefs(clean));
  });
  await fc.assert(property, SEEDED);
});

test('a session cut at any byte between a request and its final reply is never completed', async () => {
  const world = new World();
  const property = fc.asyncProperty(turns, fc.array(fc.nat(), { minLength: 4 }), async (played, cuts) => {
    const session = play(world.session({ id: 'aaaaaaaa-1' }), played.slice(0, -1));
    const before = session.records.length;
    const whole = Buffer.from(play(session, played.slice(-1)).toString());
    session.records.length = before + 1;
    const asked = Buffer.byteLength(session.toString());
    for (const cut of cuts) {
      session.save(whole.subarray(0, asked + (cut % (whole.length - asked - 1))));
      expect((await world.json()).ending.reason).toMatch(/^(interrupted|abandoned)$/);
    }
    session.save(whole);
    expect((await world.json()).ending.reason).toBe('completed');
  });
  await fc.assert(property, SEEDED);
});
