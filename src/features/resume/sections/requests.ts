// The user's words. Only these lines are marked "User".

import type { UserWords } from '../../../core/model/briefing.ts';
import type { Entry, Size } from '../../../core/text/budget.ts';
import { clipText, UNIT } from '../../../core/text/clip.ts';
import { bullet, type Inline, quoted, quotingBullet, ref, strong } from '../../../core/text/markdown.ts';
import { byEnds, byOutline, passage, proseBytes, proseFirst } from '../../../core/text/passage.ts';
import { byteLength, oneLine } from '../../../core/text/text.ts';
import { receivedWords } from '../../../core/words/received.ts';
import { callLabel, origin, type Scene } from './parts.ts';
import { inHistory, rank } from './ranks.ts';

/** A message up to this size is shown whole or not at all. */
const SHORT_BYTES = 640;
/** So much of a paste shows what it was. */
const GIST_BYTES = 300;
/** People seldom type headings, or so many lines. */
const DOCUMENT = /^#{1,6} \S|^(?:.+\n+){25}/m;
const SHORT_QUESTION = 140;
/** One this short says nothing without what it answers. Bytes, so that 「はい」 weighs about as much as "yes". */
const BARE_BYTES = 18;
/** Rules are often laid down at the start. */
const OPENING_REQUESTS = 3;
/** After this many later prompts, the work has probably moved past a plan. */
export const PLAN_PROMPTS = 3;

export function isBare(text: string): boolean {
  return byteLength(text) <= BARE_BYTES;
}

/** The size of a message without most of the code and logs that were pasted into it. */
export function typedBytes(text: string): number {
  const bytes = byteLength(text);
  return bytes <= SHORT_BYTES ? bytes : Math.min(bytes, proseBytes(text) + GIST_BYTES);
}

/** When a message first gets room. An old one-line rule still binds, so the shortest go first, and then the newest. */
export function ruleRank({ text, ref: at }: UserWords, distance: number, { places }: Scene): number {
  const length = Math.min(text.length, SHORT_BYTES) + distance / (distance + 1);
  return rank('rules', (places.get(at) ?? Infinity) < OPENING_REQUESTS ? length / 8 : length);
}

/** `distance` is how many turns back it lies. */
export function requestEntry(request: UserWords, distance: number, scene: Scene): Entry {
  const text = request.text.trim();
  const most = Math.max(SHORT_BYTES, scene.messageBytes(text));
  const steps = requestSizes(request, distance, scene).map(
    (size): Size | false => size && [size[0], Math.min(size[1], most)],
  );
  const forms = passage(steps, {
    text: () => text,
    order: proseFirst(request.isPlan ? byOutline : byEnds(0.6)),
    pageBytes: scene.pageBytes,
    block: (shown) => quotingBullet(requestLead(request, distance, scene), shown),
  });
  return Object.assign(forms, { reminder: () => bullet([scene.view.say.afterMessage, ref(request.ref)]) });
}

function requestSizes(request: UserWords, distance: number, scene: Scene): (Size | false)[] {
  const { text, isPlan, mark } = request;
  const key = scene.keyRequests.get(request.ref);
  const isShort = byteLength(text) <= SHORT_BYTES;
  const first = mark === 'doubtful' ? inHistory('request', distance) : ruleRank(request, distance, scene);
  const start: (Size | false)[] = [
    !!key && [rank('essential', 1), 200],
    !!key && [rank('goal'), 800],
    [first, isShort ? SHORT_BYTES : GIST_BYTES],
    [mark === 'doubtful' ? first : rank('typed', distance), isShort ? SHORT_BYTES : GIST_BYTES],
  ];
  if (isShort) return start;
  const typed = isPlan ? Infinity : typedBytes(text);
  const isInForce = isPlan ? distance <= PLAN_PROMPTS : key === 'last';
  const isTyped = mark !== 'doubtful' && !isPlan && (!!key || !DOCUMENT.test(text));
  return [
    ...start,
    isInForce && [rank('next'), Math.max(typed, 2000)],
    isTyped && [rank('typed', key ? 0 : distance), typed],
    // A session that a program began has its task there.
    !isTyped && (mark !== 'doubtful' || scene.places.get(request.ref) === 0) && [rank('documents', distance), typed],
    [inHistory('longRequest', distance), 2000],
    [inHistory('longReply', distance), typed],
    [inHistory('longOutput', distance), Infinity],
  ];
}

/** Once the work has moved on, a long question needs only the sentences that ask, without the reasons for asking. */
function questionOf(about: string, distance: number): string {
  const text = oneLine(about);
  if (distance < 1 || text.length <= SHORT_QUESTION) return clipText(text, 400, 0.3);
  const sentences = text.split(UNIT);
  const asking = sentences.filter((sentence) => /[?？]\s*$/.test(sentence)).join('');
  // "How should we go on?" says nothing alone.
  return asking.length > SHORT_QUESTION / 4 ? clipText(asking.trim(), 240, 0.3) : clipText(text, 240, 0.3);
}

function requestLead(request: UserWords, distance: number, scene: Scene): Inline {
  const { view } = scene;
  const { say } = view;
  const { source, refused, about, mark, isPlan } = request;
  const notes: Inline[] = [
    mark && say.marks[mark],
    source === 'mid_turn' && say.midTurn,
    isPlan && say.approvedPlan,
    refused && [say.afterRefusing[0], callLabel(refused, 80, scene), say.afterRefusing[1]],
    source === 'feedback' && about && say.refusing(about),
    source === 'answer' && about && [say.asked, ' ', quoted(questionOf(about, distance)), ' →'],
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
