// The user's words. Only these lines are marked "User".

import type { UserWords } from '../../../core/model/briefing.ts';
import type { Entry, Size } from '../../../core/text/budget.ts';
import { sizes } from '../../../core/text/budget.ts';
import { clipOutline, clipText } from '../../../core/text/clip.ts';
import { type Inline, quoted, quotingBullet, ref, strong } from '../../../core/text/markdown.ts';
import { byteLength, oneLine } from '../../../core/text/text.ts';
import { receivedWords } from '../../../core/words/received.ts';
import { callLabel, origin, type Scene } from './parts.ts';
import { inHistory, rank } from './ranks.ts';

/** A request up to this size may be a rule. */
const SHORT_CHARACTERS = 320;
const SHORT_BYTES = 640;
const GIST_BYTES = 240;
/** Any request may hold a rule, so it ages this much more slowly than the agent's text. */
const AGEING = 0.2;
/** One this short says nothing without what it answers. Bytes, so that 「はい」 weighs about as much as "yes". */
const BARE_BYTES = 18;
/** Rules are often laid down at the start. */
const OPENING_REQUESTS = 3;
/** After this many later prompts, the work has probably moved past a plan. */
export const PLAN_PROMPTS = 3;

export function isBare({ text, about }: UserWords): boolean {
  return byteLength(text) <= BARE_BYTES && !about;
}

/** When a short request gets its room. Undefined for one that is too long or too bare to be a rule. */
export function ruleRank(request: UserWords, { places }: Scene): number | undefined {
  const { length } = request.text;
  if (length > SHORT_CHARACTERS || byteLength(request.text) > SHORT_BYTES) return undefined;
  if (isBare(request) || request.mark === 'doubtful') return undefined;
  return rank('rules', (places.get(request.ref) ?? Infinity) < OPENING_REQUESTS ? length / 8 : length);
}

/** `distance` is how many turns back it lies. */
export function requestEntry(request: UserWords, distance: number, scene: Scene): Entry {
  const { isPlan } = request;
  const text = request.text.trim();
  const key = scene.keyRequests.get(request.ref);
  const rule = ruleRank(request, scene);
  const steps: (Size | false)[] = [
    !!key && [rank('essential', 1), 200],
    rule !== undefined && [rule, SHORT_BYTES],
    [
      inHistory('request', isBare(request) ? distance : distance * AGEING),
      rule === undefined ? GIST_BYTES : SHORT_BYTES,
    ],
    [inHistory('request', distance), SHORT_BYTES],
    !!key && [rank('goal'), 800],
    [inHistory('longRequest', distance), 900],
    key === 'last' && !isPlan && [rank('lastTurn'), 2000],
    !!isPlan && distance <= PLAN_PROMPTS && [rank('basis', 1), 3500],
    [inHistory(isPlan ? 'reply' : 'longReply', distance), isPlan ? 3500 : 2500],
    [inHistory(isPlan ? 'longReply' : 'whole', distance), 6000],
    [inHistory('longOutput', distance), scene.view.budget],
  ];
  return sizes(steps, (bytes) =>
    quotingBullet(
      requestLead(request, scene),
      (isPlan ? clipOutline : clipText)(text, Math.min(bytes, Math.max(SHORT_BYTES, scene.messageBytes(text)))),
    ),
  );
}

function requestLead(request: UserWords, scene: Scene): Inline {
  const { view } = scene;
  const { say } = view;
  const { source, refused, about, mark, isPlan } = request;
  const notes: Inline[] = [
    mark && say.marks[mark],
    source === 'mid_turn' && say.midTurn,
    isPlan && say.approvedPlan,
    refused && [say.afterRefusing[0], callLabel(refused, 80, scene), say.afterRefusing[1]],
    source === 'feedback' && about && say.refusing(about),
    source === 'answer' && about && [say.asked, ' ', quoted(clipText(oneLine(about), 240, 0.3)), ' →'],
  ];
  const note = notes.find(Boolean);
  return [
    strong(request.imported ? receivedWords[view.lang].sender : say.roles.user),
    ' ',
    ref(request.ref),
    origin(request, view),
    note && [' ', note],
  ];
}
