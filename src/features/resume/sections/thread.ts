// The turns in order: each request with what was said and done for it.

import type { Facts, FileChange, Moment, ThreadTurn } from '../../../core/model/briefing.ts';
import { once } from '../../../core/once.ts';
import { type Entry, entry, type Form, type Section, type Size, sizes } from '../../../core/text/budget.ts';
import { clipText, plainProse, UNIT } from '../../../core/text/clip.ts';
import {
  type Block,
  bullet,
  heading,
  type Inline,
  joined,
  quotingBullet,
  ref,
  words,
} from '../../../core/text/markdown.ts';
import { byEnds, passage, proseFirst } from '../../../core/text/passage.ts';
import { byteLength } from '../../../core/text/text.ts';
import { effectLabel, pathList } from '../../../core/words/labels.ts';
import type { Scene } from './parts.ts';
import { planEntry } from './plan.ts';
import { inHistory, rank } from './ranks.ts';
import { isBare, requestEntry, ruleRank } from './requests.ts';
import { dispatchEntry, type Place, stepEntries } from './steps.ts';
import { summaryEntry } from './summary.ts';

export type Told = Pick<Facts, 'thread' | 'plan' | 'compactSummary' | 'agents' | 'effects' | 'recap' | 'openCalls'>;
type Remark = Extract<Moment, { type: 'remark' }>;

/** Among so many last moments, even an announcement tells what the agent was about to do. */
const LATEST_MOMENTS = 8;
const LAST_REPLY_BYTES = 5000;
const FINDING_BYTES = 140;
/** A shorter remark between calls is a note on progress. */
const NOTE_BYTES = 280;
/** A sentence such as "Good." or "The build works." */
const EXCLAMATION_BYTES = 30;
/** A longer message, in characters, makes sense without the question that it answers. */
const SHORT_ANSWER = 100;
/** A bare "yes" that is older than this agreed to work that is done. */
const RECENT_TURNS = 5;
/** So many moments back within a turn count as one turn back. */
const MOMENTS_A_TURN = 20;
/** A last turn of more steps than this opens with what it has changed so far. */
const FEW_STEPS = 8;
/** To mark so few missing steps would take half the room of showing them. */
const UNMARKED_GAP = 2;
/** So few missing requests are named by their refs. */
const NAMED_GAP = 3;
const CHANGES: FileChange['how'][] = ['created', 'edited', 'written', 'moved', 'removed', 'restored'];

export function threadSection(facts: Told, scene: Scene): Section {
  const { thread, recap } = facts;
  const { say } = scene.view;
  const distances = distancesOf(thread);
  const requestGap = (refs: string[]): Inline => [
    say.moreMessages(refs.length),
    refs.length <= NAMED_GAP && refs.map((at) => at && [' ', ref(at)]),
  ];
  const entries = thread.flatMap((turn, index) => {
    const distance = distances[index] ?? 0;
    // Of a very long session, only the two ends are offered.
    if (index > scene.mostEntries && thread.length - index > scene.mostEntries)
      return [Object.assign([], { gap: requestGap })];
    const next = thread
      .slice(index + 1, index + 4)
      .find(({ rewound }) => !rewound)
      ?.moments()[0];
    if (turn.rewound) return [rewoundEntry(turn, distance, scene)];
    return turnEntries(turn, next, distance, facts, scene).map((forms) =>
      forms.ref ? Object.assign(forms, { gap: requestGap }) : forms,
    );
  });
  if (recap)
    entries.push(
      entry(inHistory('gist'), () => bullet([say.recap, ' ', ref(recap.ref), ': ', words(recap.text, 500)])),
    );
  return { heading: heading(2, say.headings.thread), entries, marksGaps: true };
}

/** A turn that was cut goes on in the next, so only one that closed with a reply is a turn further back. */
function distancesOf(thread: ThreadTurn[]): number[] {
  const distances: number[] = [];
  for (let index = thread.length - 1, distance = 0; index >= 0; index--) {
    distances[index] = distance;
    const earlier = distance < 3 ? thread[index - 1]?.moments().at(-1) : undefined;
    distance += earlier?.type === 'step' ? 0.25 : 1;
  }
  return distances;
}

function turnEntries(turn: ThreadTurn, next: Moment | undefined, distance: number, facts: Told, scene: Scene): Entry[] {
  const { say } = scene.view;
  const moments = turn.moments();
  const isLast = distance < 1;
  const placeAt = (index: number): Place => {
    const age = moments.length - 1 - index + distance * 4 * MOMENTS_A_TURN;
    return { age: isLast ? age : undefined, distance: distance + (moments.length - 1 - index) / MOMENTS_A_TURN };
  };
  const stepGap = ({ length }: string[]): Inline => length > UNMARKED_GAP && say.moreSteps(length);
  const steps = stepEntries(moments, placeAt, distance, facts, scene);
  const entries: Entry[] = [];
  let head: Entry | undefined;
  const add = (child: Entry | undefined, gap?: Entry['gap']): void => {
    if (child?.length) entries.push(Object.assign(child, { under: head, gap }));
  };
  const changes = changesEntry(turn, distance, facts, scene);
  // Commands that the user ran at the prompt may come before the first request.
  const opening = Math.max(
    0,
    moments.findIndex((moment) => moment.type === 'user' && moment.words.source === 'prompt'),
  );
  const closing = moments.findLastIndex((moment) => moment.type === 'remark' && moment.closes);
  for (const [index, moment] of moments.entries()) {
    if (index === closing && !isLast) add(changes);
    if (moment.type === 'step' && moment.step.type === 'agent') add(dispatchEntry(moment, distance, facts, scene));
    const gap = isLast ? stepGap : undefined;
    if (moment.type === 'user' || moment.type === 'scheduled') {
      head =
        moment.type === 'user' ? requestEntry(moment.words, distance, scene) : scheduledEntry(moment, distance, scene);
      head.reminder ??= () => bullet(say.scheduled);
      entries.push(Object.assign(head, { ref: moment.type === 'user' ? moment.words.ref : undefined }));
    } else if (moment.type === 'remark') add(remarkEntry(moment, placeAt(index), next, scene), gap);
    else if (moment.type === 'plan') add(facts.plan && planEntry(facts.plan, scene));
    else if (moment.type === 'summary') add(summaryEntry(facts.compactSummary, distance, scene));
    else add(steps.get(index), gap);
    if (index === opening && isLast && turn.stepCount() > FEW_STEPS) add(changes);
  }
  if (closing < 0 && !isLast) add(changes);
  return entries;
}

function scheduledEntry({ text, ref: at }: { text: string; ref: string }, distance: number, { view }: Scene): Entry {
  return entry(inHistory('reply', distance), () => bullet([view.say.scheduled, ' ', ref(at), ': ', words(text, 200)]));
}

function remarkEntry(remark: Remark, { age, distance }: Place, next: Moment | undefined, scene: Scene): Entry {
  const { say } = scene.view;
  if (!scene.tells(remark)) return [];
  const whole = once(() => plainProse(remark.text(), scene.cwd));
  const text = once(() => clipText(whole(), scene.messageBytes(whole())));
  const quote = (shown: string): Block | undefined =>
    shown ? quotingBullet([say.agent, shown !== whole() && [' ', ref(remark.ref)], ':'], shown) : undefined;
  const forms = (steps: (Size | false)[]): Entry =>
    passage(
      [
        ...steps,
        [inHistory('reply', distance), 1500],
        [inHistory('longReply', distance), 3500],
        [inHistory('whole', distance), Infinity],
      ],
      { text, order: proseFirst(byEnds(0.45)), pageBytes: scene.pageBytes, block: quote },
    );
  if (!remark.closes) {
    const finding = forms([
      age !== undefined && [rank('lastTurn', age / 4), 700],
      [inHistory('finding', distance), 700],
    ]);
    const isShort = (): boolean => isAnnouncement(text()) || (age === undefined && byteLength(text()) < NOTE_BYTES);
    // An earlier turn's reply sums up its notes on progress, and makes its announcements needless.
    const isLatest = age !== undefined && age < LATEST_MOMENTS;
    const shortRank = isLatest ? rank('lastTurn', age) : inHistory(age === undefined ? 'note' : 'remark', distance);
    const short = (): Block | undefined =>
      isShort() && (age !== undefined || !isAnnouncement(text())) ? quote(text()) : undefined;
    // Which it is shows only in its text, which is read no earlier than a finding would be.
    const long = finding.map((form): Form => ({ ...form, block: () => (isShort() ? undefined : form.block()) }));
    const rest: Entry['rest'] = (index) => (index < long.length && finding.rest?.(index)) || [];
    return Object.assign([...long, { rank: shortRank, block: short }], { rest });
  }
  // "No, leave it" means nothing without the offer that it refused.
  const answer = next?.type === 'user' && next.words.text.length <= SHORT_ANSWER ? next.words : undefined;
  const asks = !!answer && /[?？]/.test(whole().slice(-120));
  return forms([
    asks && [
      distance <= RECENT_TURNS || !isBare(answer.text)
        ? ruleRank(answer, distance - 1, scene)
        : inHistory('request', distance),
      200,
    ],
    [inHistory('gist', distance), 600],
    age !== undefined && [rank('state'), 600],
    age !== undefined && [rank('next'), 1500],
    distance <= 1.5 && [rank('basis'), 1500],
    distance <= 1.5 && [inHistory('request'), LAST_REPLY_BYTES],
    age !== undefined && [rank('basis'), LAST_REPLY_BYTES],
  ]);
}

/** "Now let me check…": one short sentence between calls. A finding comes with what follows from it, or is longer. */
function isAnnouncement(text: string): boolean {
  return (
    byteLength(text) < FINDING_BYTES &&
    !text
      .split(UNIT)
      .slice(0, -1)
      .some((sentence) => byteLength(sentence) > EXCLAMATION_BYTES)
  );
}

/** One line on the files that a turn changed and the commits that it made. */
function changesEntry(turn: ThreadTurn, distance: number, { effects }: Told, scene: Scene): Entry {
  const line = (limit: number): ReturnType<typeof bullet> | undefined => {
    const made = effects.filter(({ at, from }) => !from && at >= turn.from && at <= turn.to);
    const distinct = [...new Map(made.map((effect) => [`${effect.kind} ${effect.id}`, effect])).values()];
    const parts = [
      ...changeLists(turn, limit, scene),
      ...distinct.slice(-limit).map((effect) => effectLabel(effect, scene.view)),
    ];
    // Beside the diffs of a recent turn, the line must not read as one more edit.
    const isBesideDiffs = distance < 1 || turn.moments().some((moment) => moment.type === 'step' && moment.step.edit);
    const lead = isBesideDiffs && scene.view.say.turnChanges;
    return parts.length > 0 ? bullet([lead, joined(parts, scene.view.say.semicolon)]) : undefined;
  };
  return sizes(
    [
      [distance < 1 ? rank('lastTurn') : inHistory('changes', distance), distance < 1 ? 8 : 3],
      [inHistory('step', distance), 12],
    ],
    line,
  );
}

function rewoundEntry(turn: ThreadTurn, distance: number, scene: Scene): Entry {
  return entry(inHistory('request', distance), () => {
    const lists = changeLists(turn, 6, scene);
    return lists.length > 0 ? bullet([scene.view.say.rewoundTurn, joined(lists, scene.view.say.semicolon)]) : undefined;
  });
}

function changeLists({ changes }: ThreadTurn, limit: number, scene: Scene): Inline[] {
  return CHANGES.flatMap((how) => {
    const paths = changes()
      .filter((change) => change.how === how)
      .map(({ path }) => path);
    return paths.length > 0 ? [[scene.view.say.changes[how], pathList(paths, limit, scene)]] : [];
  });
}
