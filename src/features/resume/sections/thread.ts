// The turns in order: each request with what was said and done for it.

import type { Facts, FileChange, Moment, ThreadTurn } from '../../../core/model/briefing.ts';
import { once } from '../../../core/once.ts';
import type { Size } from '../../../core/text/budget.ts';
import { type Entry, entry, type Section, sizes } from '../../../core/text/budget.ts';
import { clipText, plainProse } from '../../../core/text/clip.ts';
import { bullet, heading, type Inline, joined, quotingBullet, ref, words } from '../../../core/text/markdown.ts';
import { byteLength } from '../../../core/text/text.ts';
import { effectLabel, pathList } from '../../../core/words/labels.ts';
import type { Scene } from './parts.ts';
import { planEntry } from './plan.ts';
import { inHistory, rank } from './ranks.ts';
import { isBare, requestEntry, ruleRank } from './requests.ts';
import { type Place, stepEntries } from './steps.ts';
import { summaryEntry } from './summary.ts';

export type Told = Pick<Facts, 'thread' | 'plan' | 'compactSummary' | 'agents' | 'effects' | 'recap' | 'openCalls'>;
type Remark = Extract<Moment, { type: 'remark' }>;

/** Between calls, a shorter remark only announces the next one. A longer one holds a finding or a decision. */
const FINDING_BYTES = 140;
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
    const gap = isLast ? stepGap : undefined;
    if (moment.type === 'user' || moment.type === 'scheduled') {
      head =
        moment.type === 'user' ? requestEntry(moment.words, distance, scene) : scheduledEntry(moment, distance, scene);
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
  const text = once(() => plainProse(remark.text(), scene.cwd));
  const quote = (shown: string): ReturnType<typeof bullet> =>
    quotingBullet([say.agent, shown !== text() && [' ', ref(remark.ref)], ':'], shown);
  const forms = (steps: (Size | false)[]): Entry =>
    sizes(steps, (bytes) =>
      text() ? quote(clipText(text(), Math.min(bytes, scene.messageBytes(text())))) : undefined,
    );
  const longer: Size[] = [
    [inHistory('reply', distance), 800],
    [inHistory('longReply', distance), 2000],
    [inHistory('whole', distance), 4500],
    [inHistory('longOutput', distance), scene.view.budget],
  ];
  if (!remark.closes) {
    // Whether it is a finding shows only in its text, which is read no earlier than a finding would be.
    const findings = forms([
      age !== undefined && [rank('lastTurn', age / 4), 500],
      [inHistory('finding', distance), 350],
      ...longer,
    ]);
    return [
      ...forms([age !== undefined && [rank('lastTurn', age), 300], [inHistory('remark', distance), 300]]),
      ...findings.map((form) => ({
        ...form,
        block: () => (byteLength(text()) < FINDING_BYTES ? undefined : form.block()),
      })),
    ];
  }
  // "No, leave it" means nothing without the offer that it refused.
  const answer = next?.type === 'user' ? next.words : undefined;
  const asked = answer && (ruleRank(answer, scene) ?? inHistory('request', isBare(answer) ? distance - 1 : distance));
  const question = (): ReturnType<typeof bullet> | undefined => {
    const ending = clipText(text(), 200, 0);
    return /[?？]/.test(ending.slice(-120)) ? quote(ending) : undefined;
  };
  return [
    ...(asked ? entry(asked, question) : []),
    ...forms([
      [inHistory('gist', distance), 300],
      age !== undefined && [rank('state'), 500],
      distance <= 1.5 && [rank('basis'), 900],
      age !== undefined && [rank('lastTurn'), 2500],
      ...longer,
    ]),
  ];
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
    const lead =
      distance < 1
        ? scene.view.say.soFar
        : turn.moments().some((moment) => moment.type === 'step' && moment.step.edit) && scene.view.say.inAll;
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
