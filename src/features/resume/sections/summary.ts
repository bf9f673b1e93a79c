import type { Facts } from '../../../core/model/briefing.ts';
import { once } from '../../../core/once.ts';
import type { Entry } from '../../../core/text/budget.ts';
import { plainProse } from '../../../core/text/clip.ts';
import { bullet, fence, ref } from '../../../core/text/markdown.ts';
import { byEnds, type Order, passage, proseFirst } from '../../../core/text/passage.ts';
import type { Scene } from './parts.ts';
import { inHistory, rank } from './ranks.ts';

/** After this many calls, what the summary says of the work in hand is history. */
const OVERTAKEN_CALLS = 30;
/** The goal and the last parts get this much before the parts between them get any. */
const HEAD_START_BYTES = 600;

export function summaryEntry(summary: Facts['compactSummary'], turns: number, { view, cwd, pageBytes }: Scene): Entry {
  if (!summary) return [];
  const { say } = view;
  const { text, callsSince, isOpening } = summary;
  // Where the transcript begins with it, nothing else tells of the earlier work.
  const distance = isOpening ? 0 : turns + callsSince / OVERTAKEN_CALLS;
  const lead = [say.summary, ' ', ref(summary.ref), callsSince > 0 && say.summaryOvertaken];
  return passage(
    [
      [distance < 1.5 ? rank('basis', 2) : inHistory('gist', distance), 1500],
      [inHistory('reply', distance), 3000],
      [inHistory('longReply', distance), 6000],
      [inHistory('whole', distance), Infinity],
    ],
    {
      text: once(() => plainProse(text, cwd)),
      order: proseFirst(byParts),
      pageBytes,
      block: (shown) => bullet(lead, fence(shown)),
    },
  );
}

// The parts are told by their place, since the model may write their titles in any language: the goal comes
// first, and pending tasks, current work and the next step come last. A title's number rises, and a list's begins anew.
const byParts: Order = (statements) => {
  let [last, part, depth] = [1, 0, 0];
  const places = statements.map(({ text, bytes }) => {
    const number = Number(/^(?:#+ )?(\d+)\. /.exec(text)?.[1]);
    if (number > last) [last, part, depth] = [number, part + 1, 0];
    const place = { part, depth };
    depth += bytes;
    return place;
  });
  if (part < 2) return byEnds(0.4)(statements);
  return places.map((place) => place.depth + (place.part > 0 && place.part <= part - 3 ? HEAD_START_BYTES : 0));
};
